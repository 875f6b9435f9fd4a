//! Follows what comes after a spin, and judges whether the game ends when it should.

use super::path::Path;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::{Claim, Role, key};
use crate::check::{Extent, Mistake, Slip};
use crate::rules::{Field, Flow, Seats};
use crate::state::{Ending, Event};
use crate::transcript::Line;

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

    /// Explains the rest of the transcript as the closing lines.
    fn close(&self, path: Path, ending: Ending, lines: &[Line], paths: &mut Vec<Path>) {
        let from = path.at;
        let mut ways = vec![path];
        for (index, line) in lines.iter().enumerate() {
            let follows_free =
                index > 0 && lines[..index].iter().any(|earlier| self.is_free(earlier));
            for mut path in std::mem::take(&mut ways) {
                if path.extent.is_none() && self.is_torn(&path, line) {
                    self.charge(&mut path, Slip::Unfinished, None, Some(line));
                    ways.push(path.ended(Extent::CutShort));
                } else if self.is_free(line) && path.extent.is_none() && from < self.end {
                    // The student's own words for one free line may have covered the next too.
                    let is_covered =
                        follows_free && self.has_own_words(from, path.at, &lines[..index]);
                    self.take_free_closing(&mut path, line, &lines[index + 1..], is_covered);
                    ways.push(path);
                } else {
                    self.expect(path, line, &mut ways);
                }
            }
            ways = super::fittest(ways);
        }
        for mut path in ways {
            if path.extent.is_none() {
                self.judge_own_closing(&mut path, ending, from, lines);
                let at = path.at;
                self.skip(&mut path, self.page.from(at));
                path = path.ended(Extent::GameEnd);
            }
            paths.push(path);
        }
    }

    /// Whether the text that was read from `from` to `to` is anything but `lines` word for word.
    fn has_own_words(&self, from: usize, to: usize, lines: &[Line]) -> bool {
        let ours: String = lines.iter().map(|line| key(&line.text)).collect();
        to > from && key(&self.page.text[from..to]) != ours
    }

    /// Whether the transcript stops part of the way through this line.
    fn is_torn(&self, path: &Path, line: &Line) -> bool {
        let rest = &self.page.text[path.at..];
        let is_start = |theirs: &str, ours: &str| {
            !theirs.is_empty() && ours.len() > theirs.len() && ours.starts_with(theirs)
        };
        !rest.ends_with('\n')
            && rest.len() <= 2 * line.text.len()
            && is_start(&key(rest), &key(&line.text))
    }

    /// A free line covers any words up to the first of the fixed lines that are still `to_come`.
    fn take_free_closing(&self, path: &mut Path, line: &Line, to_come: &[Line], is_covered: bool) {
        let exact_end = self.exact_end(path.at, line);
        if let Some(end) = exact_end {
            self.take_exact(path, line, end);
            if !to_come.is_empty() {
                return;
            }
        }
        let is_words = |claim: &Claim| {
            claim.role == Role::Text
                || claim.role == Role::Flow(Flow::Round)
                || claim.role.is(Flow::is_ending)
        };
        let is_to_come = |claim: &Claim| {
            to_come
                .iter()
                .any(|line| !self.is_free(line) && claim.role.message() == Some(line.message))
        };
        let is_said = is_covered || exact_end.is_some();
        if let Some(first) = self
            .page
            .from(path.at)
            .take(LOOKAHEAD)
            .find(is_words)
            .filter(|_| !is_said)
        {
            self.skip_to(path, &first);
        }
        let words: Vec<Claim> = self
            .page
            .from(path.at)
            .take(LOOKAHEAD)
            .take_while(|claim| is_words(claim) && !is_to_come(claim))
            .collect();
        match words.last() {
            Some(last) => {
                path.cost += cost::FURTHER_LINE * (words.len() - 1) as u64;
                path.move_to(last.end);
            }
            None if !is_said => self.charge_missing(path, line),
            None => {}
        }
    }

    /// The round count and the winner must be right in any words.
    fn judge_own_closing(&self, path: &mut Path, ending: Ending, from: usize, lines: &[Line]) {
        let Some(last) = lines.iter().rfind(|line| !line.text.trim().is_empty()) else {
            return;
        };
        let is_ours = |claim: &Claim| {
            lines
                .iter()
                .any(|line| key(&line.text).contains(&key(self.page.text_of(claim))))
        };
        let is_judged = |claim: &Claim| {
            lines
                .iter()
                .any(|line| !self.is_free(line) && claim.role.message() == Some(line.message))
        };
        let said = self
            .page
            .from(from)
            .take(LOOKAHEAD)
            .take_while(|claim| claim.role != Role::Again);
        let said: Vec<Claim> = said
            .filter(|claim| !is_ours(claim) && !is_judged(claim) && claim.role != Role::OwnRow)
            .collect();
        let cues = &self.rules.grading.cues;

        let round_in = |claim: &Claim| {
            self.page
                .field(claim, Field::Round)
                .map(super::facts::number)
                .or_else(|| self.page.phrase_of(claim).rounds(cues))
        };
        let rounds: Vec<(&Claim, i64)> = said
            .iter()
            .filter_map(|claim| Some((claim, round_in(claim)?)))
            .collect();
        let is_right = |&(_, round): &(&Claim, i64)| {
            round == last.round as i64 || Some(round) == path.wrong_round
        };
        if let Some(&(claim, found)) = rounds.first().filter(|_| !rounds.iter().any(is_right)) {
            self.charge(path, Slip::RoundCount(found), Some(claim), Some(last));
        }

        let Ending::Won { crier, winners } = ending else {
            return;
        };
        let crowned = |claim: &Claim| {
            self.page
                .phrase_of(claim)
                .winners(cues)
                .without(self.common_words())
        };
        let names_a_winner =
            |claim: &Claim| !(self.page.phrase_of(claim).names() & winners).is_empty();
        let wrong = said
            .iter()
            .filter(|claim| !names_a_winner(claim))
            .find_map(|claim| Some((claim, crowned(claim).iter().next()?)));
        if let Some((claim, found)) = wrong.filter(|_| {
            said.iter()
                .all(|claim| (crowned(claim) & winners).is_empty())
        }) {
            self.charge(
                path,
                Slip::Winner { due: crier, found },
                Some(claim),
                Some(last),
            );
        }
    }

    /// The seats whose names are also words of the closing lines, as `You` and `Cherry` are.
    fn common_words(&self) -> Seats {
        let is_common = |name: &str| {
            let name = crate::check::Phrase::of(name);
            [Flow::Cry, Flow::Won]
                .iter()
                .any(|flow| self.page.patterns.likeness(&name, flow.id()) > 0.0)
        };
        self.page
            .cast
            .iter()
            .filter(|(_, player)| is_common(&player.name))
            .map(|(seat, _)| seat)
            .collect()
    }
}
