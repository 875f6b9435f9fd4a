//! Judges how a transcript ends: whether enough of it was recognised, whether it was cut short, and whether an ending
//! in the student's own words gives the right number of rounds.

use super::alignment::{AlignedLine, Alignment};
use super::faults::{Findings, round_count};
use super::parsed::ParsedTranscript;
use super::{Extent, KnownGame};
use crate::engine::rules::{Field, Part, Rules};
use crate::engine::state::Value;
use crate::engine::text::same_word;
use crate::engine::transcript::{Lineup, is_singular_of, words};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// If a transcript ends with more unrecognised lines than this, the game may well have gone on in other words.
const MOST_UNRECOGNISED_AT_END: usize = 6;

/// Adds the findings about the ending, and may change the alignment's extent to `Lost` or `CutShort`.
pub fn judge(
    rules: &Rules,
    lineup: &Lineup,
    parsed: &ParsedTranscript,
    alignment: &mut Alignment,
    known: KnownGame,
    findings: &mut Findings,
) {
    let unconfirmed = alignment
        .turns
        .iter()
        .filter(|turn| !turn.is_confirmed && !turn.is_recognised)
        .count();
    let is_vague = unconfirmed > rules.seat_count() && 2 * unconfirmed > alignment.turns.len();
    let goes_on = alignment.extent == Extent::CutShort
        && parsed.unrecognised_lines_before(parsed.phrases.len()) > MOST_UNRECOGNISED_AT_END;
    if known.inputs.is_none()
        && !matches!(alignment.extent, Extent::BrokenRule | Extent::TooManyGames)
        && (is_vague || goes_on)
    {
        alignment.extent = Extent::Lost;
    }

    let first = alignment
        .lines
        .iter()
        .position(|aligned| rules.messages[aligned.line.message].is_closing());
    if alignment.extent == Extent::GameEnd
        && let Some(first) = first
    {
        let ending = &alignment.lines[first..];
        let from = alignment.recognised_up_to(first);
        if !known.is_output && is_cut_short(&parsed.text[from..], ending) {
            alignment.extent = Extent::CutShort;
            alignment.lines.truncate(first);
        } else if let Some(finding) = ending
            .iter()
            .find_map(|aligned| wrong_rounds(rules, lineup, parsed, from, aligned))
        {
            findings.add(finding);
        }
    }
    if alignment.extent == Extent::CutShort {
        let finding = Finding::new(
            FindingKind::Run,
            Code::UNFINISHED,
            "the output stops before the game ends",
        );
        findings.add(Finding {
            line: Some(parsed.line_at(parsed.text.trim_end().len())),
            ..finding
        });
    }
}

/// Whether the transcript's last words are missing, or are only the start of the ending that the rules print.
fn is_cut_short(last_words: &str, ending: &[AlignedLine]) -> bool {
    let due = String::from_iter(ending.iter().map(|aligned| aligned.line.to_string()));
    let said = &last_words[words(last_words)
        .next()
        .map_or(last_words.len(), |word| word.span.start)..];
    let due = &due[words(&due).next().map_or(due.len(), |word| word.span.start)..];
    due.starts_with(said) && said.trim_end() != due.trim_end()
}

/// Checks the number of rounds in a closing line that was not recognised.
///
/// Whatever the wording, a number just before the rules' own word for rounds is taken as the count, as in `Done after 7
/// rounds!`.
fn wrong_rounds(
    rules: &Rules,
    lineup: &Lineup,
    parsed: &ParsedTranscript,
    from: usize,
    aligned: &AlignedLine,
) -> Option<Finding> {
    let AlignedLine {
        line,
        matched: None,
        ..
    } = aligned
    else {
        return None;
    };
    let message = &rules.messages[line.message];
    let unit = message
        .wording(lineup[line.seat].kind)?
        .0
        .windows(2)
        .find_map(|parts| match parts {
            [Part::Placeholder(index, _), Part::Text(after)]
                if message.placeholders[*index].field == Field::Round =>
            {
                words(after).next()
            }
            _ => None,
        })?;
    let said = Vec::from_iter(words(&parsed.text[from..]));
    let counts = said.windows(2).filter_map(|pair| {
        let [number, word] = pair else { return None };
        let is_unit = same_word(word.text, unit.text)
            || number.text == "1" && is_singular_of(word.text, unit.text);
        let is_beside = &parsed.text[from..][number.span.end..word.span.start] == " ";
        if !is_unit || !is_beside {
            return None;
        }
        let count: i64 = number.text.parse().ok()?;
        Some((count, from + number.span.start))
    });
    let counts = Vec::from_iter(counts);
    if counts.iter().any(|&(count, _)| count == line.round as i64) {
        return None;
    }
    let &(found, at) = counts.first()?;
    let message = format!(
        "{}: {}",
        line.context(rules, lineup),
        round_count(line.round, &Value::Number(found))
    );
    Some(Finding::new(FindingKind::Rules, Code::ROUND_COUNT, message).quoting(parsed, &(at..at)))
}
