//! Judges whether the game ends when it should.

use super::frame::LOOKAHEAD;
use super::path::{End, Path};
use super::{Cause, Follower};
use crate::check::read::Role;
use crate::rules::{Field, Flow};
use crate::state::{Ending, Phase};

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
        for (at, piece) in self
            .pieces
            .iter()
            .enumerate()
            .take(self.known_end)
            .skip(path.next)
            .take(10 * LOOKAHEAD)
        {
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
                return (
                    at,
                    path.at.state.ending().is_none() && at < self.play_end && !path.overtime,
                );
            }
            if piece.role.is_play() {
                return (self.pieces.len(), true);
            }
        }
        (self.pieces.len(), path.next < self.play_end)
    }

    fn play_on(&self, path: &mut Path, seat: usize, ending: Ending) {
        let next_turn = (path.next..self.play_end)
            .find(|&at| self.pieces[at].role.is_play())
            .unwrap_or(path.next);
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
        if let Some(at) = (told_from..self.pieces.len())
            .take(LOOKAHEAD)
            .find(|&at| self.page.hails(at))
        {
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
}
