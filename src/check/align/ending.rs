//! Follows what comes after a spin, and judges whether the game ends when it should.

use super::path::Path;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::{Claim, Role};
use crate::check::{Extent, Mistake, Slip};
use crate::engine::rules::{Field, Flow};
use crate::engine::state::{Ending, Event};
use crate::engine::transcript::Line;

/// The words that end a game are among its last few claims, before any final standings and farewell.
const CLOSING_CLAIMS: usize = 16;

impl<'a> Aligner<'a> {
    /// Explains the lines for the rest of a step's events: standings and headings, or the close.
    pub fn aftermath(&self, mut path: Path, events: &[Event], paths: &mut Vec<Path>) {
        if path.extent.is_some() {
            return paths.push(path);
        }
        let Some(ending) = path.position.state.ending() else {
            paths.extend(self.stop_here(&path, None));
            let lines = self.narrator.tell(events, &mut path.position);
            return paths.extend(self.frame(vec![path], &lines));
        };
        let lines = self.narrator.tell(events, &mut path.position);
        match self.next_turn(&path) {
            Some(claim) => {
                let winner = if let Ending::Won { crier, .. } = ending {
                    Some(crier)
                } else {
                    None
                };
                // A win that is only a guess must not be a cheap way to leave the rest unexplained.
                let is_told = path
                    .spin
                    .is_some_and(|spin| path.seat(spin.seat).is_confirmed);
                if winner.is_some() && !is_told && self.known.inputs.is_none() {
                    let unread = self.page.claims.len()
                        - self.page.claims.partition_point(|it| it.end <= path.at);
                    path.cost += cost::AGAINST_THE_WORDS * unread as u64;
                }
                let mistake = self.mistake(&path, Slip::PlaysOn { winner }, Some(&claim), None);
                path.charge(
                    self.rules,
                    Mistake {
                        spin: path.spin,
                        ..mistake
                    },
                );
                paths.push(path.ended(Extent::GameEnd));
            }
            None => self.close(path, ending, &lines, paths),
        }
    }

    /// The next sure claim of a turn, unless another game starts first.
    fn next_turn(&self, path: &Path) -> Option<Claim> {
        let starts_afresh = |claim: &Claim| {
            let is_first_round = claim.role == Role::Flow(Flow::Round)
                && self.page.field(claim, Field::Round) == Some("1");
            claim.role == Role::Again
                || claim.role == Role::Flow(Flow::AskKind)
                || is_first_round && path.wrong_round.is_none()
        };
        let this_game = self
            .page
            .from(path.at)
            .take(10 * LOOKAHEAD)
            .take_while(|claim| !starts_afresh(claim));
        let mut turns = this_game.filter(|claim| claim.role.is_play());
        turns.find(|claim| {
            claim
                .role
                .message()
                .is_some_and(|message| self.page.patterns.is_sure(message))
                && !self.could_be_closing(claim)
        })
    }

    /// A name or a rule set's own words can make a closing line look like a turn's.
    fn could_be_closing(&self, claim: &Claim) -> bool {
        let closings = [
            Flow::Cry,
            Flow::Won,
            Flow::SharedWin,
            Flow::AllWon,
            Flow::AllLost,
            Flow::Row,
        ];
        closings.iter().any(|flow| {
            self.page.fillings(claim, flow.id()).is_some() && self.page.patterns.is_sure(flow.id())
        })
    }

    /// The path on which the program stops here, before the game's end. There is none while sure
    /// claims of play are still to come.
    pub fn stop_here(&self, path: &Path, due: Option<&Line>) -> Option<Path> {
        let is_over =
            path.position.state.ending().is_some() && due.is_some_and(|line| line.flow().is_some());
        // A program may fail as it takes one more spin, but it does not announce the end before it.
        let may_be_untold = usize::from(self.announcement.is_none());
        let goes_on = is_over || self.spins_to_come(path) > may_be_untold;
        if path.at < self.play_end || goes_on && path.at < self.end {
            return None;
        }
        let announcement = self.announcement.filter(|_| !is_over && path.spins > 0);
        if announcement.is_none() && path.at < self.sure_end {
            return None;
        }
        let mut path = path.clone();
        let unread_end = announcement.map_or(self.end, |claim| claim.span.start);
        let place = |at: usize| self.page.claims.partition_point(|claim| claim.end <= at);
        path.cost += cost::STRAY_LINE * place(unread_end).saturating_sub(place(path.at)) as u64;
        let Some(announcement) = announcement else {
            self.charge(&mut path, Slip::Unfinished, None, due);
            return Some(path.ended(Extent::CutShort));
        };
        // A spin that would fill the basket if it were allowed is the likely cause.
        let would_fill = |spin: &crate::check::Spin| {
            let amount = self.rules.faces[spin.face].amount;
            path.position.state.basket(spin.seat) == spin.before
                && i64::from(spin.before) + amount > self.rules.cherries(spin.seat).into()
        };
        let spin = path.spin.filter(would_fill);
        let mistake = self.mistake(&path, Slip::EarlyEnd, Some(announcement), None);
        path.charge(self.rules, Mistake { spin, ..mistake });
        Some(path.ended(Extent::GameEnd))
    }

    /// The claim near the end, and after all sure play, that says that the game is over.
    pub fn find_announcement(&self) -> Option<&'a Claim> {
        let claims = &self.page.claims;
        claims[claims.len().saturating_sub(CLOSING_CLAIMS)..]
            .iter()
            .filter(|claim| claim.end > self.play_end)
            .find(|claim| self.page.announces_end(claim) && !self.follows_lead_in(claim))
    }

    /// A turn's first line tells the spin, even if it speaks of winning.
    fn follows_lead_in(&self, claim: &Claim) -> bool {
        let index = self
            .page
            .claims
            .partition_point(|other| other.end < claim.end);
        let before = self.page.claims[..index].last().map(|before| before.role);
        !claim.role.is_sure()
            && matches!(
                before,
                Some(Role::OwnTurn | Role::Flow(Flow::Turn | Flow::BeforeSpin))
            )
    }
}
