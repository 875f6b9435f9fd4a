//! Reports for a person to read.

use unicode_width::UnicodeWidthStr;

use crate::base::text::{printable, shorten};
use crate::cli::output::{BOLD, DIM, GREEN, RED, YELLOW};
use crate::rules::Kind;
use crate::verdict::{Finding, Report, Verdict};

pub fn all(reports: &[Report]) -> String {
    reports.iter().map(one).chain([tally(reports)]).collect()
}

pub fn tally(reports: &[Report]) -> String {
    let count = |verdict| {
        reports
            .iter()
            .filter(|report| report.verdict() == verdict)
            .count()
    };
    let errors = Some(count(Verdict::Error)).filter(|&errors| errors > 0);
    let errors = errors
        .map(|errors| format!(", {errors} not checked"))
        .unwrap_or_default();
    format!(
        "{} passed, {} failed{errors}\n",
        count(Verdict::Pass),
        count(Verdict::Fail)
    )
}

pub fn one(report: &Report) -> String {
    let verdict = report.verdict();
    let style = [GREEN, RED, YELLOW][verdict as usize];
    let cause = report
        .error
        .as_ref()
        .map(|error| format!(": {}", one_line(error.cause())))
        .unwrap_or_default();
    format!(
        "{style}{:<5}{style:#} {}{cause}\n{}",
        verdict.name(),
        one_line(&report.input),
        findings(report, |_| true)
    )
}

pub fn findings(report: &Report, wanted: impl Fn(Kind) -> bool) -> String {
    report
        .findings
        .iter()
        .filter(|found| wanted(found.kind))
        .map(|found| finding(&report.input, found))
        .collect()
}

/// Without its colours, for a file or another format.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

fn finding(input: &str, finding: &Finding) -> String {
    let style = if finding.kind == Kind::Note {
        BOLD
    } else {
        RED
    };
    let times = if finding.count > 1 {
        format!(" ({} times)", finding.count)
    } else {
        String::new()
    };
    let mut text = format!(
        "  {style}{}{style:#}: {}{times}\n",
        finding.kind.name(),
        one_line(&finding.message)
    );
    if let Some(line) = finding.line {
        text += &format!(
            "    {DIM}-->{DIM:#} {}:{line}\n",
            one_line(finding.file.as_deref().unwrap_or(input))
        );
    }
    text += &difference(finding.expected.as_deref(), finding.found.as_deref());
    for line in finding.output.iter().flat_map(|output| output.lines()) {
        text += &format!("    {DIM}|{DIM:#} {}\n", one_line(&shorten(line, 200)));
    }
    text.extend(
        finding
            .help
            .iter()
            .map(|help| format!("    {BOLD}help{BOLD:#}: {}\n", one_line(help))),
    );
    text
}

/// Expected above found, with carets under the words that differ.
fn difference(expected: Option<&str>, found: Option<&str>) -> String {
    let (Some(expected), Some(found)) = (expected, found) else {
        let row = |label, text| format!("    {label:>8}: {}\n", shorten(&visible(text), 200));
        return expected
            .map(|text| row("expected", text))
            .or(found.map(|text| row("found", text)))
            .unwrap_or_default();
    };
    let both_end = expected.ends_with('\n') && found.ends_with('\n') && !found.ends_with("\r\n");
    let [expected, found] =
        [expected, found].map(|text| visible(&text[..text.len() - usize::from(both_end)]));
    let same = |(a, b): &(char, char)| a == b;
    let start: usize = expected
        .chars()
        .zip(found.chars())
        .take_while(same)
        .map(|(c, _)| c.len_utf8())
        .sum();
    let start = found[..start].trim_end_matches(char::is_alphanumeric).len();
    let tail = expected[start..]
        .chars()
        .rev()
        .zip(found[start..].chars().rev())
        .take_while(same);
    let tail: usize = tail.map(|(c, _)| c.len_utf8()).sum();
    let tail = found[found.len() - tail..]
        .trim_start_matches(char::is_alphanumeric)
        .len();

    let skipped = found.floor_char_boundary(start.saturating_sub(100));
    let lead = format!(
        "{}{}",
        if skipped > 0 { "…" } else { "" },
        &found[skipped..start]
    );
    let parts = |text: &str| {
        (
            shorten(&text[start..text.len() - tail], 100),
            shorten(&text[text.len() - tail..], 100),
        )
    };
    let ((wanted, after), (got, _)) = (parts(&expected), parts(&found));
    let carets = format!(
        "{}{RED}{}{RED:#}",
        " ".repeat(lead.width()),
        "^".repeat(got.width().max(1))
    );
    format!(
        "    expected: {lead}{GREEN}{wanted}{GREEN:#}{after}\n       found: {lead}{RED}{got}{RED:#}{after}\n              {carets}\n"
    )
}

/// Also shows what is printable but cannot be seen.
fn visible(text: &str) -> String {
    let body = text.trim_end_matches([' ', '\r', '\n']);
    let shown = [
        one_line(body),
        one_line(&text[body.len()..]).replace(' ', "·"),
    ]
    .concat();
    if shown.is_empty() {
        "(a blank line)".to_owned()
    } else {
        shown.replace('\u{a0}', "\\u{a0}")
    }
}
