//! Drops what a shell or an editor printed around the game.

use super::{Page, Piece, Role};

pub fn trim(page: &mut Page) {
    let is_text = |piece: &Piece| piece.role == Role::Text;
    let last_turn = page
        .pieces
        .iter()
        .rposition(|piece| piece.role.is_play())
        .unwrap_or(page.pieces.len());
    let after = page.pieces[last_turn..]
        .iter()
        .position(|piece| is_text(piece) && is_epilogue(page.text(piece).trim()));
    page.pieces
        .truncate(after.map_or(usize::MAX, |after| last_turn + after));

    let before = page
        .pieces
        .iter()
        .take_while(|piece| is_text(piece))
        .count();
    let command = page.pieces[..before]
        .iter()
        .rposition(|piece| is_command(page.text(piece).trim()));
    page.pieces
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
