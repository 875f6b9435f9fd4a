//! Finds the first place at which a program takes another step than the rules do, so that a finding can start there.
//!
//! Only which sentences come is compared. Their numbers are left to `check`.

use crate::check::Checker;
use crate::engine::rules::{MessageId, Role, When};
use crate::engine::transcript::{Cast, Line, Phrase, words};

pub enum Difference<'a> {
    OtherStep(Divergence<'a>),
    Surplus(SurplusLine),
}

/// One of the script's lines, which came after all that were due.
pub struct SurplusLine {
    pub message: MessageId,
    pub line: usize,
    pub text: String,
}

pub struct Divergence<'a> {
    /// The line that was due.
    pub due: &'a Line,
    /// The number of the line that stands in its place, or of the last line.
    pub line: usize,
    /// `None` if the program printed nothing more.
    pub found: Option<String>,
    /// Whether only the game's last lines were still to come.
    pub is_the_end: bool,
}

pub fn first_difference<'a>(
    checker: &Checker,
    cast: &Cast,
    lines: &'a [Line],
    output: &str,
) -> Option<Difference<'a>> {
    let Checker { book, game, .. } = checker;
    let names = Vec::from_iter(cast.0.iter().map(|player| player.name.clone()));
    let phrases = Vec::from_iter(book.all(output, 0, Some(&names)));
    let is_scripts = |phrase: &Phrase| {
        book.usages(phrase)
            .iter()
            .all(|usage| usage.when == When::Script)
    };
    let (mut next, mut read_to) = (0, 0);
    for (place, due) in lines.iter().enumerate() {
        let message = &game.rules.messages[due.message];
        let is_a_step =
            due.is_scripts() || message.is_closing() || due.role() == Some(Role::Declined);
        let is_due = |phrase: &Phrase| {
            book.usages(phrase)
                .iter()
                .any(|usage| usage.message == due.message)
        };
        let sentences = book.all(&due.text, 0, Some(&names)).count();
        // A heading that is out of place is no step of the game.
        let skipped = phrases[next..]
            .iter()
            .take_while(|phrase| is_a_step && !is_due(phrase) && !is_scripts(phrase))
            .count();
        let heard = phrases[next + skipped..]
            .iter()
            .take(sentences)
            .take_while(|phrase| is_due(phrase))
            .count();
        if heard > 0 {
            next += skipped + heard;
            read_to = phrases[next - 1].span.end;
            continue;
        }
        let gap_end = phrases
            .get(next)
            .map_or(output.len(), |phrase| phrase.span.start);
        let may_be_reworded = words(&output[read_to..gap_end]).next().is_some()
            || message.is_free[cast[due.seat].kind];
        if is_a_step && sentences > 0 && !may_be_reworded {
            let is_the_end = lines[place + 1..].iter().all(|later| !later.is_scripts());
            return Some(Difference::OtherStep(Divergence {
                is_the_end,
                ..at_next_line(due, output, read_to)
            }));
        }
    }
    let surplus = phrases[next..].iter().find(|phrase| is_scripts(phrase))?;
    let lines_before = output[..surplus.span.start].matches('\n').count();
    let text = output.lines().nth(lines_before)?.trim().to_owned();
    Some(Difference::Surplus(SurplusLine {
        message: book.usages(surplus)[0].message,
        line: lines_before + 1,
        text,
    }))
}

fn at_next_line<'a>(due: &'a Line, output: &str, read_to: usize) -> Divergence<'a> {
    let lines_read = output[..read_to].lines().count();
    let next = (1..)
        .zip(output.lines())
        .skip(lines_read)
        .find(|(_, text)| !text.trim().is_empty());
    Divergence {
        due,
        is_the_end: false,
        line: next.map_or(lines_read.max(1), |(line, _)| line),
        found: next.map(|(_, text)| text.trim().to_owned()),
    }
}
