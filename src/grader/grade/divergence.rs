//! Finds the first place at which a program takes a different step from the rules, so that a finding can start there.
//!
//! Only the sequence of messages is compared, such as `You lose.` where `The point is 4.` was due. The numbers in them
//! are left to `check`.

use crate::check::Checker;
use crate::engine::rules::{MessageId, Role};
use crate::engine::transcript::{Line, Lineup, Phrase, end_of_words, words};

pub enum StepDifference<'a> {
    OtherStep(Divergence<'a>),
    Surplus(SurplusLine),
}

/// A line of the script that the program printed after all the lines that were due.
pub struct SurplusLine {
    pub message: MessageId,
    pub line: usize,
    pub text: String,
}

/// A line that was due, and what the program printed in its place.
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

/// Matches the expected `lines` with the phrases of `output` in order, and returns the first difference. A missing line
/// is passed over if the program may only have reworded it. `retried` are the questions that get a bad answer.
pub fn first_difference<'a>(
    checker: &Checker,
    lineup: &Lineup,
    lines: &'a [Line],
    retried: &[MessageId],
    output: &str,
) -> Option<StepDifference<'a>> {
    let Checker { matcher, game, .. } = checker;
    let names = Vec::from_iter(lineup.0.iter().map(|player| player.name.clone()));
    let phrases = Vec::from_iter(matcher.all(output, 0, Some(&names)));
    let (mut next, mut read_to) = (0, 0);
    for (place, due) in lines.iter().enumerate() {
        let message = &game.rules.messages[due.message];
        let is_free = message.is_free[lineup[due.seat].kind];
        let is_a_step =
            due.is_from_script() || message.is_closing() || due.role() == Some(Role::Declined);
        let is_due = |phrase: &Phrase| {
            matcher
                .usages(phrase)
                .iter()
                .any(|usage| usage.message == due.message)
        };
        let sentences = matcher.all(&due.text, 0, Some(&names)).count();
        // A heading that is out of place is no step of the game.
        let skipped = phrases[next..]
            .iter()
            .take_while(|phrase| is_a_step && !is_due(phrase) && !matcher.is_from_script(phrase))
            .count();
        let matched = phrases[next + skipped..]
            .iter()
            .take(sentences)
            .take_while(|phrase| is_due(phrase))
            .count();
        if matched > 0 {
            next += skipped + matched;
            // After a bad answer come a complaint and the question again, and `lines` has neither.
            let is_due_again = lines
                .get(place + 1)
                .is_some_and(|it| it.message == due.message);
            if retried.contains(&due.message) && !is_due_again {
                next += phrases[next..].iter().take_while(|it| is_due(it)).count();
            }
            read_to = phrases[next - 1].span.end;
            // Two messages may start alike, as `You rolled 4. Lost!` and `You rolled 4. Doubled!` do.
            let goes_on_otherwise = matched < sentences
                && phrases.get(next).is_some_and(|phrase| {
                    matcher.is_from_script(phrase)
                        && is_same_line(&output[read_to..phrase.span.start])
                });
            if due.is_from_script() && !is_free && goes_on_otherwise {
                let line_start = output[..read_to].rfind('\n').map_or(0, |end| end + 1);
                return Some(StepDifference::OtherStep(at_next_line(
                    due, output, line_start,
                )));
            }
            continue;
        }
        // A line of placeholders alone, such as `Plums | Bells | Plums`, is no phrase, but it is no rewording either.
        if sentences == 0
            && let Some(length) = length_if_next(&output[read_to..], &due.text)
        {
            read_to += length;
            next += phrases[next..]
                .iter()
                .take_while(|it| it.span.start < read_to)
                .count();
            continue;
        }
        let gap_end = phrases
            .get(next)
            .map_or(output.len(), |phrase| phrase.span.start.max(read_to));
        let may_be_reworded = words(&output[read_to..gap_end]).next().is_some() || is_free;
        if is_a_step && sentences > 0 && !may_be_reworded {
            let is_the_end = lines[place + 1..]
                .iter()
                .all(|later| !later.is_from_script());
            return Some(StepDifference::OtherStep(Divergence {
                is_the_end,
                ..at_next_line(due, output, read_to)
            }));
        }
    }
    let surplus = phrases[next..]
        .iter()
        .find(|phrase| matcher.is_from_script(phrase))?;
    let lines_before = output[..surplus.span.start].matches('\n').count();
    let text = output.lines().nth(lines_before)?.trim().to_owned();
    Some(StepDifference::Surplus(SurplusLine {
        message: matcher.usages(surplus)[0].message,
        line: lines_before + 1,
        text,
    }))
}

/// Returns where the words of `line` end, if `text` starts with them.
fn length_if_next(text: &str, line: &str) -> Option<usize> {
    end_of_words(text, &words(text).next()?, line)
}

/// Whether the text between two sentences has neither words nor a line break.
fn is_same_line(gap: &str) -> bool {
    !gap.contains('\n') && words(gap).next().is_none()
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
