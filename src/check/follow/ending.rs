//! Judges the end of the game: that it comes when it should, and what it says.

use std::ops::Range;

use super::frame::LOOKAHEAD;
use super::judge::Wrong;
use super::path::{End, Path};
use super::{Cause, Follower};
use crate::check::read::{Role, key};
use crate::rules::{Field, Flow};
use crate::state::{Ending, Phase};
use crate::transcript::Line;

impl Follower<'_> {
    /// Explains the rest of the transcript if the game, or the program, ends with `seat`'s spin.
    pub fn concludes(&self, path: &mut Path, seat: usize, told_from: usize) -> bool {
        let (second_game, plays_on) = self.what_follows(path);
        match path.at.state.ending() {
            Some(ending) if plays_on => self.play_on(path, seat, ending),
            Some(_) if !path.overtime => self.closing(path, seat, second_game),
            _ if path.overtime && !plays_on => path.end = Some(End::Finished),
            _ if !plays_on => self.early_end(path, seat, told_from),
            _ => {}
        }
        path.end.is_some()
    }

    /// Where this game's pieces end, and whether more of its turns come first.
    fn what_follows(&self, path: &Path) -> (usize, bool) {
        for (at, piece) in self.pieces.iter().enumerate().take(self.known_end).skip(path.next).take(10 * LOOKAHEAD) {
            let starts_afresh = || {
                piece.role == Role::Flow(Flow::Round)
                    && path.at.round > 1
                    && path.heading.is_none()
                    && self.page.field(piece, Field::Round) == Some("1")
            };
            if piece.role == Role::Again
                || piece.role.is_set_up()
                || path.at.state.ending().is_some() && starts_afresh()
            {
                return (at, path.at.state.ending().is_none() && at < self.play_end && !path.overtime);
            }
            if piece.role.is_play() {
                return (self.pieces.len(), true);
            }
        }
        (self.pieces.len(), path.next < self.play_end)
    }

    fn play_on(&self, path: &mut Path, seat: usize, ending: Ending) {
        let next_turn = (path.next..self.play_end).find(|&at| self.pieces[at].role.is_play()).unwrap_or(path.next);
        if !path.overtime {
            let why = if let Ending::Winner(winner) = ending {
                format!("{} has won", self.name(winner))
            } else {
                "it is over".to_owned()
            };
            self.fault(
                path,
                Cause::PlaysOn,
                next_turn,
                None,
                &format!("{why}, so the game should stop, but play goes on"),
            );
        }
        let cries = self.pieces[path.next..next_turn]
            .iter()
            .take_while(|piece| piece.role == Role::Text || piece.role.is_ending());
        (path.next, path.gap, path.overtime) = (path.next + cries.count(), 0..=usize::MAX, true);
        (path.at.state.seat, path.at.state.phase) = ((seat + 1) % self.rules.seats, Phase::Turn);
    }

    fn early_end(&self, path: &mut Path, seat: usize, told_from: usize) {
        let declares = |&at: &usize| {
            self.pieces[at].role.is_ending()
                || self.pieces[at].role == Role::Text
                    && self.page.words(&self.pieces[at..=at]).has(&self.rules.grading.cues.win)
        };
        if let Some(at) = (told_from..self.pieces.len()).take(LOOKAHEAD).find(declares) {
            let what = format!(
                "the game ends here, but {} has {} of {} and nobody has won",
                self.name(seat),
                path.basket(seat),
                self.rules.cherries
            );
            self.fault(path, Cause::EarlyEnd, at, None, &what);
            (path.next, path.end) = (self.pieces.len(), Some(End::Finished));
        }
    }

    /// Explains the pieces up to `end` as the closing lines.
    fn closing(&self, path: &mut Path, seat: usize, end: usize) {
        let (from, lines) = (path.next, self.narrator.aftermath(seat, &mut path.at));
        let spoken: Vec<&Line> = lines.iter().filter(|line| !line.text.trim().is_empty()).collect();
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
            let is_later_line = |at: usize| {
                lines[place + 1..]
                    .iter()
                    .any(|later| !self.is_free(later) && self.page.slots(&self.pieces[at], later.message).is_some())
            };
            let is_words = |&at: &usize| {
                matches!(self.pieces[at].role, Role::Text | Role::Flow(Flow::Round)) || self.pieces[at].role.is_ending()
            };
            let start = if covered { Some(path.next) } else { (path.next..end).take(LOOKAHEAD).find(is_words) }
                .unwrap_or(path.next);
            self.skip_to(path, start);
            let told = start..start + (start..end).take_while(|at| is_words(at) && !is_later_line(*at)).count();
            if told.is_empty() && !covered {
                self.missing(path, line);
            }
            // Our own words are not a free message when the next of our lines is all that they lack.
            covered |= told.len() > usize::from(self.is_word_for_word(line, start));
            (path.next, path.gap) = (told.end, 0..=usize::MAX);
        }
        if let Some(last) = spoken.last() {
            self.closing_facts(path, last, from..end.min(from + LOOKAHEAD));
            let (ours, theirs) =
                (key(&last.text), self.pieces.last().map(|piece| key(self.page.text(piece))).unwrap_or_default());
            let ours = [ours, spoken.iter().map(|line| key(&line.text)).collect()];
            if !self.page.text.ends_with('\n')
                && ours.iter().any(|ours| ours.len() > theirs.len() && ours.starts_with(&theirs))
                && ours[0] != theirs
            {
                return self.cut_short(path, Some(last));
            }
        }
        self.skip_to(path, self.pieces.len());
        path.end = Some(End::Finished);
    }

    /// The round count and the winner must be right in any words.
    fn closing_facts(&self, path: &mut Path, last: &Line, told: Range<usize>) {
        let is_judged = |at: usize| !self.is_free(last) && self.pieces[at].is_exact();
        let told: Vec<usize> = told
            .filter(|&at| {
                !is_judged(at) && self.role(at) != Some(Role::Flow(Flow::Row)) && !self.pieces[at].role.is_pause()
            })
            .collect();
        let words = |at: usize| self.page.words(&self.pieces[at..=at]);
        let wrong_round = |&at: &usize| {
            let claimed = match self.wrong_fact(last, at, &[]) {
                Some(Wrong::Round(round)) => Some(round),
                _ => words(at).rounds(&self.rules.grading.cues),
            };
            claimed.filter(|&round| round != last.round as i64 && Some(round) != path.heading).map(|round| (at, round))
        };
        if let Some((at, round)) = told.iter().find_map(wrong_round) {
            self.charge(path, last, at, Wrong::Round(round));
        }
        let Some(Ending::Winner(winner)) = path.at.state.ending() else { return };
        let named: Vec<(usize, u8)> =
            told.iter().map(|&at| (at, self.page.seats_named(&words(at)))).filter(|&(_, seats)| seats != 0).collect();
        let crowns_another = |&&(at, _): &&(usize, u8)| {
            let seats =
                Some(words(at).named).filter(|&named| named != 0).unwrap_or_else(|| self.page.seats_named(&words(at)));
            seats & 1 << winner == 0
                && (words(at).has(&self.rules.grading.cues.win)
                    || named.iter().all(|(_, seats)| seats & 1 << winner == 0))
        };
        if let Some(&(at, seats)) = named.iter().find(crowns_another) {
            let other = self.name((seats & !(1 << winner)).trailing_zeros() as usize % self.rules.seats);
            self.charge(path, last, at, Wrong::Other(format!("the winner is {}, not {other}", self.name(winner))));
        }
    }
}
