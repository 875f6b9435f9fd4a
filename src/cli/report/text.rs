//! Reports for a person to read.

use unicode_width::UnicodeWidthStr;

use crate::cli::output::{BOLD, DIM, GREEN, RED, YELLOW, one_line};
use crate::cli::report::Report;
use crate::engine::log;
use crate::engine::text::{argument, counted, list, shorten};
use crate::engine::verdict::Code;
use crate::engine::verdict::{Finding, Verdict};
use crate::grader::marks::{Mark, Options, PartScore};

/// The most characters that are shown of one line.
const LONGEST_LINE: usize = 200;
/// The limit for each part of a line that differs: the text before the difference, the difference, and the text after
/// it.
const LONGEST_PART: usize = 100;

pub fn render(reports: &[Report]) -> String {
    let mut text: String = reports.iter().map(report).collect();
    #[cfg(unix)]
    if reports.len() > 1 && reports.iter().all(|report| report.mark.is_some()) {
        text += &format!("\n{}", crate::cli::grader::class::table(reports));
    }
    if !matches!(reports, [Report { mark: Some(_), .. }]) {
        text += &tally(reports);
    }
    text
}

pub fn tally(reports: &[Report]) -> String {
    let count = |verdict| {
        reports
            .iter()
            .filter(|report| report.verdict() == verdict)
            .count()
    };
    let mut text = format!(
        "{} passed, {} failed",
        count(Verdict::Pass),
        count(Verdict::Fail)
    );
    for (verdict, words) in [
        (Verdict::Partial, "partly checked"),
        (Verdict::Error, "not checked"),
    ] {
        if count(verdict) > 0 {
            text += &format!(", {} {words}", count(verdict));
        }
    }
    text + "\n"
}

pub fn report(report: &Report) -> String {
    let verdict = report.verdict();
    let style = match verdict {
        Verdict::Pass => GREEN,
        Verdict::Fail => RED,
        Verdict::Partial | Verdict::Error => YELLOW,
    };
    let cause = report
        .error
        .as_ref()
        .map(|error| format!(": {}", one_line(error.cause())))
        .unwrap_or_default();
    let mut text = format!(
        "{style}{:<5}{style:#} {}{cause}\n",
        verdict.name(),
        one_line(&report.input)
    );
    // A submission from a class download has no path on disk, so its commands use `.`, the student's own folder.
    let program = if std::path::Path::new(&report.input).exists() {
        &report.input
    } else {
        "."
    };
    text.extend(
        report
            .findings
            .iter()
            .map(|it| finding(report, it, program)),
    );
    if let Some(mark) = &report.mark
        && let Some(score) = mark.score()
    {
        let games = counted(mark.games, "game", "games");
        text += &format!(
            "  {BOLD}score: {score}/{}{BOLD:#} ({}), from {games}\n",
            mark.max_score,
            parts(mark)
        );
    }
    text
}

/// Lists the score for each part of the rubric, as in `rules 17/25 and format 10/10`.
pub fn parts(mark: &Mark) -> String {
    let part = |part: &PartScore| {
        let score = part.score.map_or("-".to_owned(), |score| score.to_string());
        format!("{} {score}/{}", one_line(&part.name), part.max_score)
    };
    list(mark.parts.iter().map(part), "and")
}

/// Removes the colours from text, for a file or another format.
pub fn without_colour(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// Formats one finding. `program` is the path to use in the command that reproduces the finding.
pub fn finding(report: &Report, finding: &Finding, program: &str) -> String {
    let style = if finding.is_note() { BOLD } else { RED };
    let times = if finding.count > 1 {
        format!(" ({} times)", finding.count)
    } else {
        String::new()
    };
    let code = if report.mark.is_some() {
        format!(" {DIM}[{}]{DIM:#}", finding.code)
    } else {
        String::new()
    };
    let mut text = format!(
        "  {style}{}{style:#}: {}{times}{code}\n",
        finding.kind.name(),
        one_line(&finding.message)
    );
    // A game that `grade` played is in no file unless it was kept, so its lines are all there is to show.
    if let (Some(line), None) = (finding.line, &report.mark) {
        text += &format!(
            "    {DIM}-->{DIM:#} {}:{line}\n",
            one_line(finding.file.as_deref().unwrap_or(&report.input))
        );
    }
    text += &expected_and_found(finding);
    for (number, line) in &finding.excerpt {
        let pointer = if Some(*number) == finding.line {
            '>'
        } else {
            ' '
        };
        text += format!("  {pointer} {DIM}{number:>4} |{DIM:#} {}", one_line(line)).trim_end();
        text.push('\n');
    }
    for line in finding.output.iter().flat_map(|output| output.lines()) {
        text += &format!(
            "    {DIM}|{DIM:#} {}\n",
            one_line(&shorten(line, LONGEST_LINE))
        );
    }
    if let Some(rule) = &finding.rule {
        text += &format!("    {BOLD}rule{BOLD:#}: {}\n", one_line(rule));
    }
    if let Some(help) = &finding.help {
        text += &format!("    {BOLD}help{BOLD:#}: {}\n", one_line(help));
    }
    if let Some(command) = report
        .mark
        .as_ref()
        .and_then(|mark| reproduce_command(finding, mark, program))
    {
        text += &format!("    {BOLD}again{BOLD:#}: {}\n", one_line(&command));
    }
    text
}

/// Formats the lines of a finding that show what was expected and what was found.
fn expected_and_found(finding: &Finding) -> String {
    let labels = if finding.is(&Code::DIFFERS_FROM_REPLAY) {
        ["replay", "transcript"]
    } else {
        ["expected", "found"]
    };
    let width = labels[0].len().max(labels[1].len());
    let [expected_label, found_label] = labels.map(|label| format!("    {label:>width$}: "));
    match (&finding.expected, &finding.found) {
        (Some(expected), Some(found)) => {
            difference([&expected_label, &found_label], expected, found)
        }
        (Some(expected), None) => format!(
            "{expected_label}{}\n",
            shorten(&visible(expected), LONGEST_LINE)
        ),
        (None, Some(found)) if finding.excerpt.is_empty() => {
            format!("{found_label}{}\n", shorten(&visible(found), LONGEST_LINE))
        }
        (None, _) => String::new(),
    }
}

/// Returns a command that reproduces a finding, and needs no file to be saved first.
fn reproduce_command(finding: &Finding, mark: &Mark, program: &str) -> Option<String> {
    let Options { rules, build } = &mark.options;
    let program = argument(program);
    match &finding.log {
        Some(log) => Some(format!(
            "echo {} | cherryo verify - --program {program}{build}",
            argument(log::on_one_line(log))
        )),
        None if finding.is_note() => None,
        None => Some(format!("cherryo grade {program}{rules}{build}")),
    }
}

/// Shows the expected line above the line that was found, with carets under the words that differ.
fn difference([expected_label, found_label]: [&str; 2], expected: &str, found: &str) -> String {
    // A line break shows only where it is what differs.
    let both_end = expected.ends_with('\n') && found.ends_with('\n') && !found.ends_with("\r\n");
    let [expected, found] =
        [expected, found].map(|text| visible(&text[..text.len() - usize::from(both_end)]));

    let same_start = shared_bytes(expected.chars(), found.chars());
    let start = found[..same_start]
        .trim_end_matches(char::is_alphanumeric)
        .len();
    let same_end = shared_bytes(
        expected[start..].chars().rev(),
        found[start..].chars().rev(),
    );
    let tail = found[found.len() - same_end..]
        .trim_start_matches(char::is_alphanumeric)
        .len();

    let skipped = found.floor_char_boundary(start.saturating_sub(LONGEST_PART));
    let lead = format!(
        "{}{}",
        if skipped > 0 { "…" } else { "" },
        &found[skipped..start]
    );
    let wanted = shorten(&expected[start..expected.len() - tail], LONGEST_PART);
    let got = shorten(&found[start..found.len() - tail], LONGEST_PART);
    let after = shorten(&found[found.len() - tail..], LONGEST_PART);
    let carets = "^".repeat(got.width().max(1));
    let naming = look_alike(&expected[same_start..], &found[same_start..]).unwrap_or_default();
    [
        format!("{expected_label}{lead}{GREEN}{wanted}{GREEN:#}{after}\n"),
        format!("{found_label}{lead}{RED}{got}{RED:#}{after}\n"),
        format!(
            "{}{RED}{carets}{RED:#}{naming}\n",
            " ".repeat(found_label.len() + lead.width())
        ),
    ]
    .concat()
}

/// Returns the length in bytes of the common prefix of two sequences of characters.
fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b)
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum()
}

/// Gives the code points of the first characters if either is not ASCII, since the two may look alike.
fn look_alike(expected: &str, found: &str) -> Option<String> {
    let wanted = expected.chars().next()?;
    let got = found
        .chars()
        .next()
        .filter(|got| !got.is_ascii() || !wanted.is_ascii())?;
    let alphabet = match got {
        '\u{370}'..='\u{3ff}' => "the Greek ",
        '\u{400}'..='\u{52f}' => "the Cyrillic ",
        _ => "",
    };
    Some(format!(
        " {alphabet}{got} is U+{:04X}, and {wanted} is U+{:04X}",
        u32::from(got),
        u32::from(wanted)
    ))
}

/// Escapes text as `one_line` does, and also shows trailing spaces, non-breaking spaces and an empty line.
fn visible(text: &str) -> String {
    let body = text.trim_end_matches([' ', '\r', '\n']);
    let ending = one_line(&text[body.len()..]).replace(' ', "·");
    let shown = [one_line(body), ending].concat();
    if shown.is_empty() {
        "(a blank line)".to_owned()
    } else {
        shown.replace('\u{a0}', "\\u{a0}")
    }
}
