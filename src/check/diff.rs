//! Compares a transcript's words with the lines that the rules print. Every finding here is of the kind `format`.
//!
//! The lines that are right are set aside first. In each gap between them, a line that was due is paired with the piece
//! of text that is most like it, and is reported as reworded or missing. A piece that is left over is an extra line.

use std::ops::Range;

use super::Extent;
use super::alignment::{AlignedLine, Alignment};
use super::faults::Findings;
use super::gap::{Gap, found_lines, gaps};
use super::locate::Locator;
use super::parsed::ParsedTranscript;
use crate::engine::rules::{Role, Rules};
use crate::engine::text::same_word;
use crate::engine::transcript::{Glyphs, Level, Line, Lineup, same_at};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// Only this many lines of a gap are tried as a rewording of a missing line.
const MOST_COMPARED: usize = 40;

/// Two lines are unrelated if their Sørensen–Dice similarity, the share of letter pairs in common, is below this.
const LEAST_LIKENESS: f64 = 0.2;

struct WordingComparer<'a> {
    locator: Locator<'a>,
    findings: &'a mut Findings,
}

pub fn compare(
    rules: &Rules,
    lineup: &Lineup,
    parsed: &ParsedTranscript,
    alignment: &Alignment,
    level: Level,
    findings: &mut Findings,
) {
    let locator = Locator {
        rules,
        lineup,
        parsed,
        level,
    };
    let places = locator.places(alignment);
    let mut comparer = WordingComparer { locator, findings };
    comparer.check_order(alignment, &places);
    for mut gap in gaps(alignment, &places, parsed.text.len()) {
        if gap.next.is_some() || alignment.extent == Extent::GameEnd {
            comparer.check_gap(gap);
        } else if alignment.extent == Extent::InputsEnd {
            // Any other text here belongs to the next turn, which is not being judged.
            gap.take_blank_lines();
            comparer.check_due_lines(&mut gap);
        }
    }
}

impl WordingComparer<'_> {
    fn add(&mut self, finding: Finding) {
        self.findings.add(finding);
    }

    fn wording(&self, line: &Line, what: &str) -> Finding {
        let code = Code::wording(&self.locator.rules.messages[line.message].name);
        self.format(code, line, what)
    }

    fn format(&self, code: Code, line: &Line, what: &str) -> Finding {
        Finding::new(
            FindingKind::Format,
            code,
            format!(
                "{}: {what}",
                line.context(self.locator.rules, self.locator.lineup)
            ),
        )
    }

    /// Reports set-up lines that are out of order. No other lines are looked for out of order.
    fn check_order(&mut self, alignment: &Alignment, places: &[Option<Range<usize>>]) {
        let found = found_lines(places);
        let swapped = found
            .array_windows()
            .find(|[(_, first), (_, second)]| second.start < first.start);
        if let Some([_, (index, place)]) = swapped {
            let line = &alignment.lines[*index].line;
            let finding = self.wording(line, "the set-up's lines are in another order");
            self.add(finding.quoting(self.locator.parsed, place));
        }
    }

    fn check_gap(&mut self, mut gap: Gap) {
        let Some(near) = gap.nearest_line() else {
            return;
        };
        let blanks = gap.take_blank_lines();
        let pieces = self.check_due_lines(&mut gap);
        if !gap.missing.is_empty() {
            return;
        }
        for piece in &pieces {
            self.extra_text(&gap, piece, &near.line);
        }
        if pieces.is_empty() {
            self.spacing(&gap, &blanks);
        }
    }

    /// Reports a wait that did not happen and each line that is missing. Returns the pieces of text that are left over.
    fn check_due_lines(&mut self, gap: &mut Gap) -> Vec<Range<usize>> {
        self.skip_repeated_question(gap);
        let mut pieces = self.pieces(gap);
        self.check_waiting(gap, &mut pieces);
        self.missing_lines(gap, &mut pieces);
        pieces
    }

    /// Moves the gap's start past any repeats of the question before it, since a question is rightly asked again after
    /// a bad answer.
    fn skip_repeated_question(&self, gap: &mut Gap) {
        if let Some(question) = gap.prompt()
            && !self.locator.rules.messages[question.line.message].pauses
            && let Some(again) = self.locator.occurrences(question, gap.span.clone()).pop()
        {
            gap.span.start = again.end;
        }
    }

    /// Reports the two usual ways in which a program fails to wait for ENTER.
    fn check_waiting(&mut self, gap: &Gap, pieces: &mut Vec<Range<usize>>) {
        let parsed = self.locator.parsed;
        let is_complaint = |piece: &Range<usize>| is_shell_complaint(&parsed.text[piece.clone()]);
        let complaint = pieces.iter().find(|piece| is_complaint(piece));
        if let (Some(complaint), Some(near)) = (complaint, gap.nearest_line()) {
            let what = "the program runs a command that this system does not have";
            let help = "`system(\"pause\")` and `system(\"cls\")` work only on Windows; wait with `getline`";
            let finding = self.format(Code::FAILED_COMMAND, &near.line, what);
            self.add(finding.quoting(parsed, complaint).help(help));
            pieces.retain(|piece| !is_complaint(piece));
        } else if let Some(prompt) = gap.prompt()
            && parsed.shows_enter
            && gap.next.is_some()
            && !parsed.text[gap.span.clone()].contains('\n')
        {
            let what = "the program did not wait for input here";
            let help = "`cin >>` leaves the line break unread; read whole lines with `getline`, or call `cin.ignore`";
            let finding = self.format(Code::SKIPPED_INPUT, &prompt.line, what);
            let start = gap.span.start;
            self.add(finding.quoting(parsed, &(start..start)).help(help));
        }
    }

    /// Whether the rules let a program word this line as it likes.
    fn is_free(&self, line: &Line) -> bool {
        let Locator { rules, lineup, .. } = self.locator;
        rules.messages[line.message].is_free[lineup[line.seat].kind]
    }

    fn missing_lines(&mut self, gap: &Gap, pieces: &mut Vec<Range<usize>>) {
        let missing = || gap.missing.iter();
        // The winner may be announced in any words, but not in none.
        let is_win_silent =
            pieces.is_empty() && missing().any(|due| due.line.role() == Some(Role::Cry));

        // Usually any piece may stand for a missing line. If there are fewer pieces than missing lines, or the gap may
        // hold the terminal's own lines, a piece must also resemble the line.
        let unmatched = missing().filter(|due| due.matched.is_none()).count();
        let may_hold_terminal_lines = self.locator.parsed.echoes && !gap.is_between_right_lines();
        let least_likeness = if pieces.len() < unmatched || may_hold_terminal_lines {
            LEAST_LIKENESS
        } else {
            0.0
        };
        for due in missing() {
            if !self.is_free(&due.line) || is_win_silent && due.line.role() == Some(Role::Won) {
                self.reworded(due, pieces, gap.span.start, least_likeness);
            }
        }
    }

    /// Reports text that no line accounts for. If the text shares a line of the transcript with a right line, it is
    /// reported as wrong wording of that line.
    fn extra_text(&mut self, gap: &Gap, piece: &Range<usize>, near: &Line) {
        let parsed = self.locator.parsed;
        let is_one_line = |between: Range<usize>| !parsed.text[between].contains('\n');
        let may_end_line =
            |aligned: &AlignedLine| parsed.shows_enter || aligned.line.answer.is_none();
        let owner =
            if gap.previous.is_some_and(may_end_line) && is_one_line(gap.span.start..piece.start) {
                gap.previous
            } else if is_one_line(piece.end..gap.span.end) {
                gap.next
            } else {
                None
            };
        let mut neighbours = gap.previous.iter().chain(&gap.next);
        let finding = match owner {
            Some(owner) if self.is_free(&owner.line) => return,
            Some(owner) => self
                .wording(&owner.line, "the wording differs")
                .expecting(&owner.line),
            // Free wording may run to several lines.
            None if neighbours.any(|aligned| self.is_free(&aligned.line)) => return,
            None => {
                let what = "this line is not part of the game's output";
                self.format(Code::EXTRA_LINE, near, what)
            }
        };
        self.add(finding.quoting(parsed, piece));
    }

    /// Returns the gap's lines of text, without what was typed.
    fn pieces(&self, gap: &Gap) -> Vec<Range<usize>> {
        let Locator { parsed, level, .. } = self.locator;
        let text = |piece: &Range<usize>| &parsed.text[piece.clone()];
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
        if !parsed.echoes {
            return pieces;
        }
        let answer = gap
            .previous
            .and_then(|aligned| aligned.line.answer.as_ref());
        let is_typed = |typed: &str, answer: &String| {
            same_word(typed, answer) || typed.chars().all(char::is_alphanumeric)
        };
        let is_answered = pieces
            .first()
            .zip(answer)
            .is_some_and(|(piece, answer)| is_typed(text(piece), answer));
        // Whatever stands before a pasted game's first line, or after its last, may be the terminal's own.
        let is_outside = gap.missing.is_empty() && !gap.is_between_right_lines();
        if is_outside {
            pieces.retain(|piece| is_shell_complaint(text(piece)));
        } else if is_answered {
            pieces.remove(0);
        }
        pieces
    }

    /// Reports a line as missing, misplaced or reworded. A reworded line quotes the text that was recognised, or else
    /// takes the piece that is most like the line.
    fn reworded(
        &mut self,
        aligned: &AlignedLine,
        pieces: &mut Vec<Range<usize>>,
        at: usize,
        least_likeness: f64,
    ) {
        let Locator {
            rules,
            parsed,
            level,
            ..
        } = self.locator;
        let line = &aligned.line;
        if self
            .findings
            .count_again(&Code::wording(&rules.messages[line.message].name).to_string())
        {
            return;
        }
        let likeness = |piece: &Range<usize>| {
            strsim::sorensen_dice(
                &line.text.to_lowercase(),
                &parsed.text[piece.clone()].to_lowercase(),
            )
        };
        let most_alike = (0..pieces.len().min(MOST_COMPARED))
            .rev()
            .max_by(|&a, &b| likeness(&pieces[a]).total_cmp(&likeness(&pieces[b])))
            .filter(|&index| likeness(&pieces[index]) >= least_likeness);
        let Some(span) = aligned
            .matched
            .clone()
            .or(most_alike.map(|index| pieces.remove(index)))
        else {
            let finding = self.wording(line, "a line is missing here").expecting(line);
            return self.add(Finding {
                line: Some(parsed.line_at(at) + usize::from(at > 0)),
                ..finding
            });
        };
        let finding = self
            .wording(line, "the wording differs")
            .expecting(line)
            .quoting(parsed, &span);
        let found = finding.found.as_deref().unwrap_or_default();
        if finding.expected.as_deref() == Some(found.trim()) {
            let misplaced = self.wording(line, "this line is in the wrong place");
            return self.add(misplaced.quoting(parsed, &span));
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

    /// Checks the line breaks and indentation between two right lines, unless the level ignores spacing.
    fn spacing(&mut self, gap: &Gap, blanks: &str) {
        let Locator { parsed, level, .. } = self.locator;
        let (Some(previous), Some(next)) = (gap.previous, gap.next) else {
            return;
        };
        if level >= Level::Words {
            return;
        }
        let (above, below) = (&previous.line.text, &next.line.text);
        let due = format!(
            "{}\n{blanks}{}",
            &above[above.trim_end().len()..],
            &below[..below.len() - below.trim_start().len()]
        );
        let past_first_line = |text: &str| text.split_once('\n').map(|(_, rest)| rest.to_owned());
        let found = &parsed.text[gap.span.clone()];
        let is_right = match previous.line.answer {
            Some(_) => {
                !parsed.shows_enter
                    || !found.contains('\n')
                    || past_first_line(found) == past_first_line(&due)
            }
            None => {
                found == due
                    || level == Level::Lines && past_first_line(found) == past_first_line(&due)
            }
        };
        if !is_right && !previous.is_faulted && !next.is_faulted {
            let finding = self.format(
                Code::SPACING,
                &next.line,
                "the spacing before this line differs",
            );
            self.add(finding.quoting(parsed, &(gap.span.end..gap.span.end)));
        }
    }
}

/// Whether a line is a shell's error, such as `sh: 1: pause: not found` or `sh: cls: command not found`.
fn is_shell_complaint(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("sh: ") && line.ends_with("not found")
}
