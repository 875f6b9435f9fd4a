//! Refuses valid YAML that does not say what its author meant.

use crate::engine::error::Result;
use crate::engine::text::quote;
use crate::engine::yaml::Node;

/// Refuses a script in which YAML's line folding, as with `script: >`, has joined code onto the end of a comment.
pub fn refuse_folded(script: &Node) -> Result<()> {
    let file = &script.place.source;
    let lines: Vec<&str> = file.text.lines().map(str::trim).collect();
    let has_comment = |line: &str| line.split('"').step_by(2).any(|code| code.contains("//"));
    for &[line, next] in lines.array_windows() {
        let is_code = !next.is_empty() && !next.starts_with("//");
        if has_comment(line) && is_code && script.spelling().contains(&format!("{line} {next}")) {
            return Err(file
                .place(file.span_of(line))
                .error("YAML joins the next line to this comment, so that code would be ignored")
                .help("write `script: |`, which keeps the lines apart"));
        }
    }
    Ok(())
}

/// Refuses an inherited face or counter that is given no value. The author may have meant to remove it, or may have
/// forgotten to indent its keys.
pub fn refuse_empty_entries(layer: &Node, inherited: &Node) -> Result<()> {
    for section in ["spinner", "counters"] {
        for (key, value) in layer.entries_of(section)? {
            let name = key.spelling();
            let is_inherited = inherited
                .get(section)
                .is_some_and(|map| map.get(name).is_some());
            if is_inherited && value.is_empty() && !is_followed_by_comment(key) {
                let help = format!(
                    "write `{name}: null` to remove it; to change it, indent its keys under it"
                );
                return Err(key
                    .error(format!("{} has no value", quote(name)))
                    .help(help));
            }
        }
    }
    Ok(())
}

/// Whether a key's value is only commented out, which leaves the inherited value as it was.
fn is_followed_by_comment(key: &Node) -> bool {
    let after = key
        .place
        .source
        .text
        .get(key.place.span.end..)
        .unwrap_or_default();
    let next = after.trim_start_matches(|c: char| c == ':' || c.is_whitespace());
    next.starts_with('#')
        && next
            .lines()
            .next()
            .is_some_and(|comment| comment.contains(':'))
}
