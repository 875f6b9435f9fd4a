//! Drops what a shell or an editor printed around the game.

use super::{Claim, Page, Role};

pub fn trim(page: &mut Page) {
    let is_text = |claim: &Claim| claim.role == Role::Text;
    let last_turn = page
        .claims
        .iter()
        .rposition(|claim| claim.role.is_play())
        .unwrap_or(page.claims.len());
    let after = page.claims[last_turn..]
        .iter()
        .position(|claim| is_text(claim) && is_epilogue(page.text_of(claim).trim()));
    page.claims
        .truncate(after.map_or(usize::MAX, |after| last_turn + after));

    let before = page
        .claims
        .iter()
        .take_while(|claim| is_text(claim))
        .count();
    let command = page.claims[..before]
        .iter()
        .rposition(|claim| is_command(page.text_of(claim).trim()));
    page.claims
        .drain(..command.map_or(0, |command| command + 1));
}

/// As in `ann@lab:~/hw3$`, `[ann@lab hw3]$`, `lab %`, `C:\hw3>` or `➜ hw3`.
pub fn starts_with_prompt(line: &str) -> bool {
    let is_prompt = |word: &str| {
        let named = word.contains(['@', '~', '/', '\\'])
            || word.starts_with("bash-")
            || word.starts_with("sh-");
        word.ends_with('$') && !word.ends_with("$$")
            || word.ends_with('%') && !word.contains(|c: char| c.is_ascii_digit())
            || word.ends_with(['#', '>']) && named
            || word.contains(":\\")
            || word.contains(['❯', '➜'])
            || word
                .split_once('@')
                .is_some_and(|(user, host)| !user.is_empty() && host.contains(':'))
    };
    line.split_whitespace().take(4).any(is_prompt)
}

fn is_command(line: &str) -> bool {
    starts_with_prompt(line)
        || line.starts_with('/') && !line.starts_with("//")
        || line.contains("./")
        || line.ends_with(".exe")
}

fn is_epilogue(line: &str) -> bool {
    let bare = line.trim_start_matches(['#', '>', ' ']);
    starts_with_prompt(line)
        || ["exit", "logout"].contains(&bare)
        || bare.is_empty() && line.len() == 1
        || [
            "exit code",
            "exit status",
            "exited with",
            "Process returned",
            "Process completed",
        ]
        .iter()
        .any(|words| line.contains(words))
}

/// As in `sh: 1: pause: not found` or `sh: cls: command not found`.
pub fn is_complaint(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("sh: ") && line.ends_with("not found")
}
