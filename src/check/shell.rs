//! Knows the lines that a shell or an editor prints around a game.

/// As in `ann@lab:~/hw3$`, `[ann@lab hw3]$`, `lab %`, `C:\hw3>` or `➜ hw3`.
fn starts_with_prompt(line: &str) -> bool {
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

pub fn is_command(line: &str) -> bool {
    starts_with_prompt(line)
        || line.starts_with('/') && !line.starts_with("//")
        || line.contains("./")
        || line.ends_with(".exe")
}

pub fn is_epilogue(line: &str) -> bool {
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
