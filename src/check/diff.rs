//! Compares a transcript's words with the narrator's. All that it finds is `format`.
//!
//! Between two lines that are right is a gap, with the lines that were due there and the text that stood there instead.

use std::ops::Range;

use super::Extent;
use super::faults::Findings;
use super::locate::Locator;
use super::page::Page;
use super::story::{Story, Told};
use crate::engine::rules::{Role, Rules};
use crate::engine::text::same_word;
use crate::engine::transcript::{Cast, Glyphs, Level, Line, same_at};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// Only this many lines of a gap are tried as a missing line's other words.
const MOST_COMPARED: usize = 40;

/// Two lines that share fewer of their pairs of letters than this have nothing to do with each other.
const LEAST_LIKENESS: f64 = 0.2;

struct Gap<'a> {
    span: Range<usize>,
    /// The right lines on each side.
    after: Option<&'a Told>,
    before: Option<&'a Told>,
    missing: Vec<&'a Told>,
}

struct Judge<'a> {
    locator: Locator<'a>,
    findings: &'a mut Findings,
}

pub fn compare(
    rules: &Rules,
    cast: &Cast,
    page: &Page,
    story: &Story,
    level: Level,
    findings: &mut Findings,
) {
    let mut judge = Judge {
        locator: Locator {
            rules,
            cast,
            page,
            level,
        },
        findings,
    };
    let places = judge.locator.places(story);
    let mut found = Vec::from_iter(
        (0..)
            .zip(&places)
            .filter_map(|(index, place)| Some((place.clone()?, index))),
    );
    if let Some([_, (place, index)]) = found
        .array_windows()
        .find(|[(first, _), (second, _)]| second.start < first.start)
    {
        let line = &story.lines[*index].line;
        judge.add(
            judge
                .wording(line, "the set-up's lines are in another order")
                .quoting(page, place),
        );
    }
    found.sort_by_key(|(place, _)| place.start);

    let missing_from = |first: usize| {
        Vec::from_iter(
            (first..places.len())
                .take_while(|&index| places[index].is_none())
                .map(|index| &story.lines[index]),
        )
    };
    let mut gap = Gap {
        span: 0..0,
        after: None,
        before: None,
        missing: missing_from(0),
    };
    for (place, index) in found {
        let told = Some(&story.lines[index]);
        let next = Gap {
            span: place.end..place.end,
            after: told,
            before: None,
            missing: missing_from(index + 1),
        };
        let Gap {
            span,
            after,
            missing,
            ..
        } = std::mem::replace(&mut gap, next);
        judge.gap(
            Gap {
                span: span.start..place.start.max(span.start),
                after,
                before: told,
                missing,
            },
            true,
        );
    }
    gap.span.end = page.text.len();
    match story.extent {
        Extent::GameEnd => judge.gap(gap, true),
        // What follows is the next turn's, which is not being judged.
        Extent::InputsEnd => judge.gap(gap, false),
        _ => {}
    }
}

impl Judge<'_> {
    fn add(&mut self, finding: Finding) {
        self.findings.add(finding);
    }

    fn wording(&self, line: &Line, what: &str) -> Finding {
        let code = Code::Wording(self.locator.rules.messages[line.message].name.clone());
        self.format(code, line, what)
    }

    fn format(&self, code: Code, line: &Line, what: &str) -> Finding {
        Finding::new(
            FindingKind::Format,
            code,
            format!(
                "{}: {what}",
                line.context(self.locator.rules, self.locator.cast)
            ),
        )
    }

    fn gap(&mut self, mut gap: Gap, may_have_extras: bool) {
        let Locator {
            rules, cast, page, ..
        } = self.locator;
        let Some(near) = gap
            .before
            .or(gap.after)
            .or(gap.missing.first().copied())
            .map(|told| &told.line)
        else {
            return;
        };
        let blanks = String::from_iter(
            gap.missing
                .extract_if(.., |told| told.line.to_string().trim().is_empty())
                .map(|told| told.line.to_string()),
        );
        let prompt = gap.after.filter(|told| told.line.answer.is_some());
        // A question is asked again after a bad answer.
        if let Some(question) = prompt.filter(|told| !rules.messages[told.line.message].pauses) {
            gap.span.start = self
                .locator
                .occurrences(question, gap.span.clone())
                .pop()
                .map_or(gap.span.start, |again| again.end);
        }
        let mut pieces = self.pieces(&gap);
        if let Some(complaint) = pieces
            .iter()
            .find(|piece| is_shell_complaint(&page.text[(*piece).clone()]))
        {
            let finding = self.format(
                Code::FailedCommand,
                near,
                "the program runs a command that this system does not have",
            );
            self.add(finding.quoting(page, complaint).help("`system(\"pause\")` and `system(\"cls\")` work only on Windows; wait with `getline`"));
            pieces.retain(|piece| !is_shell_complaint(&page.text[piece.clone()]));
        } else if let Some(prompt) = prompt.filter(|_| {
            page.shows_enter && gap.before.is_some() && !page.text[gap.span.clone()].contains('\n')
        }) {
            let finding = self.format(
                Code::SkippedInput,
                &prompt.line,
                "the program did not wait for input here",
            );
            self.add(finding.quoting(page, &(gap.span.start..gap.span.start)).help("`cin >>` leaves the line break unread; read whole lines with `getline`, or call `cin.ignore`"));
        }

        // Only a spin may go without words.
        let is_silent = pieces.is_empty()
            && gap
                .missing
                .iter()
                .any(|told| told.line.role() == Some(Role::Cry));
        let is_free = |line: &Line| {
            rules.messages[line.message].is_free[cast[line.seat].kind]
                && !(is_silent && line.role() == Some(Role::Won))
        };
        let unheard = gap
            .missing
            .iter()
            .filter(|told| told.heard.is_none())
            .count();
        let has_a_line_for_each = pieces.len() >= unheard
            && (!page.echoes || gap.after.is_some() && gap.before.is_some());
        for told in gap.missing.iter().filter(|told| !is_free(&told.line)) {
            // With fewer lines here than are due, or beside a terminal's own lines, only a line that is like it can be it.
            self.reworded(
                told,
                &mut pieces,
                gap.span.start,
                if has_a_line_for_each {
                    0.0
                } else {
                    LEAST_LIKENESS
                },
            );
        }
        if !gap.missing.is_empty() || !may_have_extras {
            return;
        }
        for piece in &pieces {
            let shares_a_line = |between: Range<usize>| !page.text[between].contains('\n');
            let after = gap.after.filter(|told| {
                shares_a_line(gap.span.start..piece.start)
                    && (page.shows_enter || told.line.answer.is_none())
            });
            let finding = match after.or(gap
                .before
                .filter(|_| shares_a_line(piece.end..gap.span.end)))
            {
                Some(told) if is_free(&told.line) => continue,
                Some(told) => self
                    .wording(&told.line, "the wording differs")
                    .expecting(&told.line),
                None if gap
                    .after
                    .into_iter()
                    .chain(gap.before)
                    .any(|told| is_free(&told.line)) =>
                {
                    continue;
                }
                None => self.format(
                    Code::ExtraLine,
                    near,
                    "this line is not part of the game's output",
                ),
            };
            self.add(finding.quoting(page, piece));
        }
        if pieces.is_empty() {
            self.spacing(&gap, &blanks);
        }
    }

    /// The gap's lines of text, without what was typed.
    fn pieces(&self, gap: &Gap) -> Vec<Range<usize>> {
        let Locator { page, level, .. } = self.locator;
        let text = |piece: &Range<usize>| &page.text[piece.clone()];
        let mut pieces = Vec::new();
        let mut start = gap.span.start;
        for line in text(&gap.span).split_inclusive('\n') {
            let end = start + line.trim_end().len();
            pieces.push(end - line.trim().len()..end);
            start += line.len();
        }
        pieces.retain(|piece| {
            !piece.is_empty()
                && (level < Level::Loose || text(piece).contains(char::is_alphanumeric))
        });
        if !page.echoes {
            return pieces;
        }
        let answer = gap.after.and_then(|told| told.line.answer.as_ref());
        let is_typed = |typed: &str, answer: &String| {
            same_word(typed, answer) || typed.chars().all(char::is_alphanumeric)
        };
        let is_answered = pieces
            .first()
            .zip(answer)
            .is_some_and(|(piece, answer)| is_typed(text(piece), answer));
        // Whatever stands before a pasted game's first line, or after its last, may be the terminal's own.
        let is_outside = gap.missing.is_empty() && (gap.after.is_none() || gap.before.is_none());
        if is_outside {
            pieces.retain(|piece| is_shell_complaint(text(piece)));
        } else if is_answered {
            pieces.remove(0);
        }
        pieces
    }

    /// Charges a line that is not there as it should be, and quotes the piece that is most like it.
    fn reworded(
        &mut self,
        told: &Told,
        pieces: &mut Vec<Range<usize>>,
        at: usize,
        least_likeness: f64,
    ) {
        let Locator {
            rules, page, level, ..
        } = self.locator;
        let line = &told.line;
        if self
            .findings
            .count_again(&Code::Wording(rules.messages[line.message].name.clone()).to_string())
        {
            return;
        }
        let likeness = |piece: &Range<usize>| {
            strsim::sorensen_dice(
                &line.text.to_lowercase(),
                &page.text[piece.clone()].to_lowercase(),
            )
        };
        let likest = (0..pieces.len().min(MOST_COMPARED))
            .rev()
            .max_by(|&a, &b| likeness(&pieces[a]).total_cmp(&likeness(&pieces[b])))
            .filter(|&index| likeness(&pieces[index]) >= least_likeness);
        let Some(span) = told
            .heard
            .clone()
            .or(likest.map(|index| pieces.remove(index)))
        else {
            let finding = self.wording(line, "a line is missing here").expecting(line);
            return self.add(Finding {
                line: Some(page.line_at(at) + usize::from(at > 0)),
                ..finding
            });
        };
        let finding = self
            .wording(line, "the wording differs")
            .expecting(line)
            .quoting(page, &span);
        let found = finding.found.as_deref().unwrap_or_default();
        if finding.expected.as_deref() == Some(found.trim()) {
            let misplaced = self.wording(line, "this line is in the wrong place");
            return self.add(misplaced.quoting(page, &span));
        }
        let passing = level
            .looser()
            .find(|&(_, level)| same_at(level, &Glyphs::of(rules), &line.text, found));
        self.add(Finding {
            help: passing.map(|(_, level)| {
                let what = if level == Level::Loose {
                    "capitals or punctuation"
                } else {
                    "spacing"
                };
                format!("only its {what} should change")
            }),
            ..finding
        });
    }

    /// At a level that counts them, holds the line breaks and indentation between two right lines.
    fn spacing(&mut self, gap: &Gap, blanks: &str) {
        let Locator { page, level, .. } = self.locator;
        let (Some(after), Some(before), true) = (gap.after, gap.before, level < Level::Words)
        else {
            return;
        };
        let (last, next) = (&after.line.text, &before.line.text);
        let due = format!(
            "{}\n{blanks}{}",
            &last[last.trim_end().len()..],
            &next[..next.len() - next.trim_start().len()]
        );
        let past_first_line = |text: &str| text.split_once('\n').map(|(_, rest)| rest.to_owned());
        let found = &page.text[gap.span.clone()];
        let is_right = match after.line.answer {
            Some(_) => {
                !page.shows_enter
                    || !found.contains('\n')
                    || past_first_line(found) == past_first_line(&due)
            }
            None => {
                found == due
                    || level == Level::Lines && past_first_line(found) == past_first_line(&due)
            }
        };
        if !is_right && !after.is_faulted && !before.is_faulted {
            let finding = self.format(
                Code::Spacing,
                &before.line,
                "the spacing before this line differs",
            );
            self.add(finding.quoting(page, &(gap.span.end..gap.span.end)));
        }
    }
}

/// As in `sh: 1: pause: not found` or `sh: cls: command not found`.
fn is_shell_complaint(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("sh: ") && line.ends_with("not found")
}
