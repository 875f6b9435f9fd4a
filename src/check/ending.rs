//! Judges how a transcript ends: whether enough was recognised, whether it is whole, and the rounds in a free ending.

use super::faults::{Findings, round_count};
use super::page::Page;
use super::story::{Story, Told};
use super::{Extent, Known};
use crate::engine::rules::{Field, Part, Rules};
use crate::engine::state::Value;
use crate::engine::text::same_word;
use crate::engine::transcript::{Cast, is_singular_of, words};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// After more lines than this that are not recognised, the game may well have gone on in other words.
const LAST_WORDS: usize = 6;

pub fn judge(
    rules: &Rules,
    cast: &Cast,
    page: &Page,
    story: &mut Story,
    known: Known,
    findings: &mut Findings,
) {
    let unconfirmed = story
        .turns
        .iter()
        .filter(|turn| !turn.is_confirmed && !turn.is_recognised)
        .count();
    let is_vague = unconfirmed > rules.seat_count() && 2 * unconfirmed > story.turns.len();
    let goes_on = story.extent == Extent::CutShort
        && page.strange_lines_before(page.phrases.len()) > LAST_WORDS;
    if known.inputs.is_none()
        && !matches!(story.extent, Extent::BrokenRule | Extent::TooManyGames)
        && (is_vague || goes_on)
    {
        story.extent = Extent::Lost;
    }

    let first = story
        .lines
        .iter()
        .position(|told| rules.messages[told.line.message].is_closing());
    if let Some(first) = first.filter(|_| story.extent == Extent::GameEnd) {
        let (before, ending) = story.lines.split_at(first);
        let from = before
            .iter()
            .rev()
            .find_map(|told| told.heard.as_ref())
            .map_or(0, |span| span.end);
        if !known.is_output && is_cut_short(&page.text[from..], ending) {
            story.extent = Extent::CutShort;
            story.lines.truncate(first);
        } else if let Some(finding) = ending
            .iter()
            .find_map(|told| wrong_rounds(rules, cast, page, from, told))
        {
            findings.add(finding);
        }
    }
    if story.extent == Extent::CutShort {
        let finding = Finding::new(
            FindingKind::Run,
            Code::Unfinished,
            "the output stops before the game ends",
        );
        findings.add(Finding {
            line: Some(page.line_at(page.text.trim_end().len())),
            ..finding
        });
    }
}

/// Whether the last words are none, or only the start of the rules' own.
fn is_cut_short(last_words: &str, ending: &[Told]) -> bool {
    let due = String::from_iter(ending.iter().map(|told| told.line.to_string()));
    let said = &last_words[words(last_words)
        .next()
        .map_or(last_words.len(), |word| word.span.start)..];
    let due = &due[words(&due).next().map_or(due.len(), |word| word.span.start)..];
    due.starts_with(said) && said.trim_end() != due.trim_end()
}

/// In any words, the number before the rules' own word for rounds is the count of them.
fn wrong_rounds(
    rules: &Rules,
    cast: &Cast,
    page: &Page,
    from: usize,
    told: &Told,
) -> Option<Finding> {
    let Told {
        line, heard: None, ..
    } = told
    else {
        return None;
    };
    let message = &rules.messages[line.message];
    let unit = message
        .wording(cast[line.seat].kind)?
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
    let said = Vec::from_iter(words(&page.text[from..]));
    let counts = said.windows(2).filter_map(|pair| {
        let [number, word] = pair else { return None };
        let is_unit = same_word(word.text, unit.text)
            || number.text == "1" && is_singular_of(word.text, unit.text);
        let is_beside = &page.text[from..][number.span.end..word.span.start] == " ";
        Some((
            number
                .text
                .parse::<i64>()
                .ok()
                .filter(|_| is_unit && is_beside)?,
            from + number.span.start,
        ))
    });
    let counts = Vec::from_iter(counts);
    let &(found, at) = counts
        .first()
        .filter(|_| counts.iter().all(|&(count, _)| count != line.round as i64))?;
    let message = format!(
        "{}: {}",
        line.context(rules, cast),
        round_count(line.round, &Value::Number(found))
    );
    Some(Finding::new(FindingKind::Rules, Code::RoundCount, message).quoting(page, &(at..at)))
}
