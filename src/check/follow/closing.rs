//! Judges the words that close a game which has ended when it should.

use std::ops::Range;

use super::Follower;
use super::frame::LOOKAHEAD;
use super::judge::Wrong;
use super::path::{End, Path};
use crate::check::read::{Role, key};
use crate::rules::Flow;
use crate::state::Ending;
use crate::transcript::Line;

impl Follower<'_> {
    /// Explains the pieces up to `end` as the closing lines.
    pub fn closing(&self, path: &mut Path, seat: usize, end: usize) {
        let (from, lines) = (path.next, self.narrator.aftermath(seat, &mut path.at));
        let spoken: Vec<&Line> = lines
            .iter()
            .filter(|line| !line.text.trim().is_empty())
            .collect();
        if from >= self.pieces.len() && !spoken.is_empty() {
            return self.cut_short(path, spoken.first().copied());
        }
        // Whether the last words were free, and so may have covered the next free line too.
        let mut covered = false;
        for (place, line) in lines.iter().enumerate() {
            if !self.is_free(line) {
                self.expect(path, line);
                covered = false;
                continue;
            }
            let told = self.free_words(path.next..end, &lines[place + 1..], covered);
            self.skip_to(path, told.start);
            if told.is_empty() && !covered {
                self.missing(path, line);
            }
            // Our own words are not a free message when the next of our lines is all that they lack.
            covered |= told.len() > usize::from(self.is_word_for_word(line, told.start));
            (path.next, path.gap) = (told.end, 0..=usize::MAX);
        }
        if let Some(last) = spoken.last() {
            self.closing_facts(path, last, from..end.min(from + LOOKAHEAD));
            if self.is_torn(last, &spoken) {
                return self.cut_short(path, Some(last));
            }
        }
        self.skip_to(path, self.pieces.len());
        path.end = Some(End::Finished);
    }

    /// The pieces that a free line may cover, up to the first of the fixed lines still `to_come`.
    fn free_words(
        &self,
        within: Range<usize>,
        to_come: &[Line],
        starts_at_once: bool,
    ) -> Range<usize> {
        let is_words = |&at: &usize| {
            matches!(self.pieces[at].role, Role::Text | Role::Flow(Flow::Round))
                || self.pieces[at].role.is_ending()
        };
        let is_to_come = |&at: &usize| {
            to_come.iter().any(|line| {
                !self.is_free(line) && self.page.slots(&self.pieces[at], line.message).is_some()
            })
        };
        let start = within
            .clone()
            .take(LOOKAHEAD)
            .find(|at| starts_at_once || is_words(at))
            .unwrap_or(within.start);
        start
            ..start
                + (start..within.end)
                    .take_while(|at| is_words(at) && !is_to_come(at))
                    .count()
    }

    /// Whether the transcript stops part of the way through our own closing words.
    fn is_torn(&self, last: &Line, spoken: &[&Line]) -> bool {
        let theirs = self
            .pieces
            .last()
            .map(|piece| key(self.page.text(piece)))
            .unwrap_or_default();
        let (last, all) = (
            key(&last.text),
            spoken.iter().map(|line| key(&line.text)).collect(),
        );
        let starts = |ours: &String| ours.len() > theirs.len() && ours.starts_with(&theirs);
        !self.page.text.ends_with('\n') && last != theirs && (starts(&last) || starts(&all))
    }

    /// The round count and the winner must be right in any words.
    fn closing_facts(&self, path: &mut Path, last: &Line, told: Range<usize>) {
        let is_judged = |at: usize| !self.is_free(last) && self.pieces[at].is_exact();
        let told: Vec<usize> = told
            .filter(|&at| {
                !is_judged(at)
                    && self.role(at) != Some(Role::Flow(Flow::Row))
                    && !self.pieces[at].role.is_pause()
            })
            .collect();
        let words = |at: usize| self.page.words(&self.pieces[at..=at]);
        let wrong_round = |&at: &usize| {
            let claimed = match self.wrong_fact(last, at, &[]) {
                Some(Wrong::Round(round)) => Some(round),
                _ => words(at).rounds(&self.rules.grading.cues),
            };
            claimed
                .filter(|&round| round != last.round as i64 && Some(round) != path.heading)
                .map(|round| (at, round))
        };
        if let Some((at, round)) = told.iter().find_map(wrong_round) {
            self.charge(path, last, at, Wrong::Round(round));
        }
        let Some(Ending::Winner(winner)) = path.at.state.ending() else {
            return;
        };
        let named: Vec<(usize, u8)> = told
            .iter()
            .map(|&at| (at, self.page.seats_named(&words(at))))
            .filter(|&(_, seats)| seats != 0)
            .collect();
        let crowns_another = |&&(at, _): &&(usize, u8)| {
            let seats = Some(words(at).named)
                .filter(|&named| named != 0)
                .unwrap_or_else(|| self.page.seats_named(&words(at)));
            seats & 1 << winner == 0
                && (words(at).has(&self.rules.grading.cues.win)
                    || named.iter().all(|(_, seats)| seats & 1 << winner == 0))
        };
        if let Some(&(at, seats)) = named.iter().find(crowns_another) {
            let other =
                self.name((seats & !(1 << winner)).trailing_zeros() as usize % self.rules.seats);
            self.charge(
                path,
                last,
                at,
                Wrong::Other(format!("the winner is {}, not {other}", self.name(winner))),
            );
        }
    }
}
