//! Takes a line that stands in the transcript word for word, which is how most lines are read.

use super::Aligner;
use super::path::Path;
use crate::check::claims::{Claim, Role};
use crate::check::{Slip, prompt_for};
use crate::engine::rules::Flow;
use crate::engine::transcript::Level;
use crate::engine::transcript::{Line, same_at};

impl Aligner<'_> {
    /// Where `line` ends, if it is what comes next after `at`, in any wording that the rules accept.
    pub fn exact_end(&self, at: usize, line: &Line) -> Option<usize> {
        let accepted = self.rules.messages[line.message].accept.iter();
        let mut others = accepted.map(|wording| line.worded(self.rules, &self.page.cast, wording));
        self.end_of_words(at, line, &line.text)
            .or_else(|| others.find_map(|words| self.end_of_words(at, line, &words)))
    }

    fn end_of_words(&self, at: usize, line: &Line, words: &str) -> Option<usize> {
        let text = &self.page.text[..self.end];
        let start = at + text.get(at..)?.find(|c: char| !c.is_whitespace())?;
        let end = start
            + length_of(words.trim(), &text[start..])
                .or_else(|| self.loose_length(start, words))?;

        let rest = text[end..].split('\n').next().unwrap_or_default();
        let is_whole = rest.trim().is_empty()
            || self
                .page
                .from(end)
                .next()
                .is_some_and(|next| next.role.is_sure() && next.span.start >= end);
        // Anything may be typed after a prompt, but a longer prompt is another one.
        let is_prompt = line.answer.is_some() && !words.trim_end().ends_with(char::is_alphanumeric);
        let own_start = text[at..start]
            .rfind('\n')
            .map_or(start, |newline| at + newline + 1);
        let keeps_layout = self.level >= Level::Words
            || same_at(
                Level::Lines,
                &self.glyphs,
                words.trim_matches('\n'),
                &text[own_start..end],
            );
        ((is_whole || is_prompt) && keeps_layout).then_some(end)
    }

    /// At the loosest level a claim is compared whole.
    fn loose_length(&self, start: usize, words: &str) -> Option<usize> {
        let claim = self
            .page
            .from(start)
            .next()
            .filter(|_| self.level == Level::Loose)?;
        same_at(Level::Loose, &self.glyphs, words, self.page.text_of(&claim))
            .then(|| claim.span.end - start)
    }

    /// Explains the text up to `end` as `line`, and then whatever was typed after it.
    pub fn take_exact(&self, path: &mut Path, line: &Line, end: usize) {
        let text = self.page.text;
        let space = &text[path.at..end];
        let space = &space[..space.len() - space.trim_start().len()];
        let own_breaks = line.text.len() - line.text.trim_start_matches('\n').len();
        let breaks = space.matches('\n').count().saturating_sub(own_breaks);
        if self.level < Level::Words && !path.breaks.contains(&breaks) {
            self.charge(
                path,
                Slip::Spacing,
                self.page.from(path.at).next().as_ref(),
                None,
            );
        }
        let due = 1 + line.text.len() - line.text.trim_end_matches('\n').len();
        // A prompt's line break is the echo of ENTER, so it need not show.
        path.breaks = due - usize::from(line.answer.is_some())..=due;
        path.at = end;
        let prompt = self
            .page
            .claims
            .get(self.page.claims.partition_point(|claim| claim.end < end));
        if let Some(prompt) = prompt.filter(|_| line.answer.is_some()) {
            self.take_answer(path, line, prompt);
        }
    }

    /// Moves past what was typed at a prompt, and past any second tries. `path` is at the prompt's end.
    pub fn take_answer(&self, path: &mut Path, line: &Line, prompt: &Claim) {
        let rest = self.page.text[path.at..]
            .split('\n')
            .next()
            .unwrap_or_default();
        let due = line.answer.as_deref().unwrap_or_default();
        if self.page.echoes && !due.is_empty() && rest.trim() == due {
            path.at += rest.len();
        } else if prompt.role.is_sure() && prompt.end > prompt.span.end {
            path.at = path.at.max(prompt.end);
        } else if self.page.echoes
            && !rest.trim().is_empty()
            && prompt.role.is_sure()
            && line.flow() != Some(Flow::AskKind)
        {
            self.charge(path, Slip::SkippedInput, Some(prompt), None);
        }
        while let Some(retry) = self.retry(path, line, prompt) {
            path.move_to(retry.end);
        }
    }

    /// The same prompt again, after a complaint about the answer.
    fn retry(&self, path: &Path, line: &Line, prompt: &Claim) -> Option<Claim> {
        const LONGEST_COMPLAINT: usize = 4;
        let near = self.page.from(path.at).take(LONGEST_COMPLAINT + 1);
        let (complaint, next) = near
            .enumerate()
            .find(|(_, claim)| claim.role != Role::Text)?;
        let is_same = next.role == prompt.role
            && self.page.text_of(&next).trim() == self.page.text_of(prompt).trim();
        let was_refused = match line.flow() {
            Some(Flow::AskKind) => {
                self.rules.messages[line.message].has(crate::engine::rules::Field::Seat)
                    || complaint > 0
                        && self.page.echoes
                        && self
                            .rules
                            .dialogue
                            .kind_typed(self.page.answer(prompt))
                            .is_none()
            }
            Some(Flow::AskName | Flow::AskAge) => {
                let is_blank = self.page.echoes && self.page.answer(prompt).is_empty();
                let mut between = self.page.from(path.at).take(complaint);
                let is_for_next_seat = between.any(|claim| {
                    prompt_for(
                        self.rules,
                        &self.page.patterns.cues,
                        self.page.text_of(&claim),
                    ) == Some(Flow::AskKind)
                });
                (complaint > 0 || is_blank) && !is_for_next_seat
            }
            Some(_) => false,
            None => {
                complaint > 0
                    && self.page.echoes
                    && path.position.state.question().is_some_and(|question| {
                        self.page
                            .cast
                            .option(question, self.page.answer(prompt))
                            .is_none()
                    })
            }
        };
        (is_same && was_refused).then_some(next)
    }

    /// Notes a line that prints nothing but line breaks.
    pub fn take_blank(&self, path: &mut Path, line: &Line) -> bool {
        let is_blank = line.text.trim().is_empty();
        if is_blank {
            let breaks = 1 + line.text.matches('\n').count();
            let fewest = path.breaks.start() + breaks - usize::from(line.answer.is_some());
            path.breaks = fewest..=path.breaks.end().saturating_add(breaks);
        }
        is_blank
    }
}

/// The length of the start of `text` that is `words`, but for spacing. Two words must stay apart.
fn length_of(words: &str, text: &str) -> Option<usize> {
    if text.starts_with(words) {
        return Some(words.len());
    }
    let mut rest = text;
    let mut words = words;
    let mut last = ' ';
    while let Some(wanted) = words.trim_start().chars().next() {
        let is_due_apart = words.starts_with(char::is_whitespace);
        let is_apart = rest.starts_with(char::is_whitespace);
        if last.is_alphanumeric() && wanted.is_alphanumeric() && is_due_apart != is_apart {
            return None;
        }
        rest = rest.trim_start().strip_prefix(wanted)?;
        words = &words.trim_start()[wanted.len_utf8()..];
        last = wanted;
    }
    Some(text.len() - rest.len())
}
