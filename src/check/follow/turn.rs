//! Follows one turn: whose it is, its spin, and what comes after it.

use super::path::Path;
use super::{Cause, Follower};
use crate::base::error::Result;
use crate::check::read::Role;
use crate::game::Game;
use crate::rules::Flow;
use crate::state::Phase;

impl Follower<'_> {
    /// Every way worth keeping to explain the next spin.
    pub fn turn(&self, game: &mut Game, mut path: Path) -> Result<Vec<Path>> {
        let from = path.next;
        if path.stalls > 2 * self.rules.seats + 8 {
            self.skip_to(&mut path, (from + 1).min(self.pieces.len()));
        }
        let (mut paths, broken_rules) = (Vec::new(), path.broken_rules);
        if !self.lead_in(&mut path) {
            let seat = path.at.state.seat;
            game.conclude(&mut path.at.state, false, &mut Vec::new())?;
            self.aftermath(path, seat, from, &mut paths);
        } else if path.end.is_some() {
            paths.push(path);
        } else {
            let (seat, told_from) = (path.at.state.seat, path.next);
            for path in self.spin(game, &path, broken_rules)? {
                self.aftermath(path, seat, told_from, &mut paths);
            }
        }
        paths.iter_mut().for_each(|path| {
            path.stalls = if path.next == from {
                path.stalls + 1
            } else {
                0
            }
        });
        Ok(paths)
    }

    /// Explains the heading and the pause. `false` if the player never got the turn.
    fn lead_in(&self, path: &mut Path) -> bool {
        let seat = path.at.state.seat;
        if seat >= self.seats {
            return false;
        }
        let has_heading = self.rules.messages[Flow::Turn.id()]
            .wording(self.page.cast.0[seat].human)
            .is_some();
        if path.at.state.phase == Phase::Turn
            && has_heading
            && self.seek(path.next, Flow::Turn, seat).is_none()
        {
            match self.pieces.get(path.next).map(|piece| (piece, piece.role)) {
                Some((heading, Role::Flow(Flow::Turn))) => {
                    path.at.state.seat = heading.first_seat();
                    let what = format!(
                        "it is {}'s turn, not {}'s",
                        self.name(seat),
                        self.name(heading.first_seat())
                    );
                    self.fault(path, Cause::Order, path.next, None, &what);
                }
                Some((_, Role::Flow(Flow::Row | Flow::Round | Flow::Standings))) => {
                    let what = format!("{} has not had a turn yet", self.name(seat));
                    self.fault(path, Cause::Order, path.next, None, &what);
                    return false;
                }
                _ => {}
            }
        }
        self.narrator
            .lead_in(&path.at)
            .iter()
            .for_each(|line| _ = self.expect(path, line));
        // A pause that is not due, as on a computer's turn, must not hide the result after it.
        if self.pieces[..path.next]
            .last()
            .is_some_and(|piece| piece.role.leads_in())
        {
            let pauses = self.pieces[path.next..]
                .iter()
                .take_while(|piece| piece.role.is_pause());
            self.skip_to(path, path.next + pauses.count());
        }
        // Unknown words right after the last heading may be a result. Any later ones are not.
        if path.end.is_none()
            && self.is_spent(path)
            && (path.next > self.known_end || path.next >= self.pieces.len())
        {
            self.cut_short(path, None);
        }
        true
    }

    /// Explains what follows `seat`'s spin, whose words began at piece `told_from`.
    fn aftermath(&self, mut path: Path, seat: usize, told_from: usize, paths: &mut Vec<Path>) {
        if self.concludes(&mut path, seat, told_from) {
            return paths.push(path);
        }
        // Another turn where the standings are due is out of order, and no reason to miss them.
        let is_out_of_turn = self
            .pieces
            .get(path.next)
            .is_some_and(|next| next.role == Role::Flow(Flow::Turn) && !next.could_be(0));
        if is_out_of_turn && path.at.state.opens_round() {
            return paths.push(path);
        }
        let lines = self.narrator.aftermath(seat, &mut path.at);
        let claims: Vec<_> = lines
            .iter()
            .filter_map(|line| Some((line.seat, self.expect(&mut path, line)?)))
            .collect();
        if !claims.is_empty() {
            let mut adopted = path.clone();
            claims
                .into_iter()
                .for_each(|(seat, total)| adopted.adopt(seat, total, self.rules.cherries));
            paths.push(adopted);
        }
        paths.push(path);
    }
}
