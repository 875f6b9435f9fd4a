//! Tries every face, and every answer, that could explain one spin's words.

use super::frame::LOOKAHEAD;
use super::path::{Path, Record, Spin, Turn};
use super::telling::Telling;
use super::{AGAINST_STANDINGS, Follower, UNLIKELY};
use crate::base::error::Result;
use crate::check::read::Role;
use crate::game::Game;
use crate::rules::Flow;
use crate::state::{Answers, Input, Phase};
use crate::transcript::Line;

/// The most runs of answers that are tried for one face.
const BRANCHES: usize = 300;

/// A path that has just taken a spin.
struct Trial {
    path: Path,
    spin: Spin,
    answers: Answers,
}

impl Follower<'_> {
    /// Tries every face, and keeps those that break the fewest rules. `broken_rules` is the count before this turn.
    pub fn spin(&self, game: &mut Game, from: &Path, broken_rules: u32) -> Result<Vec<Path>> {
        let seat = from.at.state.seat;
        let mut stepped = Vec::new();
        for face in self.rules.live_faces() {
            let spin = Spin {
                seat,
                face,
                before: from.basket(seat),
                claim: None,
                unproven: None,
            };
            stepped.push(self.step(
                game,
                Trial {
                    path: from.clone(),
                    spin,
                    answers: Answers::new(),
                },
                Input::Spin(face),
            )?);
        }
        // Our own words for one face rule out the others, and save judging them.
        let is_ours = |lines: &[Line]| {
            lines
                .first()
                .is_some_and(|line| self.is_word_for_word(line, from.next))
        };
        if stepped.iter().any(|(_, lines)| is_ours(lines)) {
            stepped.retain(|(trial, lines)| {
                is_ours(lines) || lines.is_empty() && trial.path.at.state.question().is_some()
            });
        }

        let (telling, mut trials) = (Telling::new(self, from.next, seat), Vec::new());
        for (trial, lines) in stepped {
            let mut branches = BRANCHES;
            self.explain(game, trial, &lines, &telling, &mut trials, &mut branches)?;
        }
        let fewest = trials.iter().map(|trial| trial.path.broken_rules).min();
        trials.retain(|trial| Some(trial.path.broken_rules) == fewest);
        trials.sort_by_key(|trial| trial.path.cost);

        let mut paths = Vec::new();
        for (place, trial) in trials.iter().enumerate() {
            let is_alike = |other: &&Trial| {
                other.path.at == trial.path.at && other.spin.claim == trial.spin.claim
            };
            if !trials[..place]
                .iter()
                .filter(is_alike)
                .any(|other| other.path.next == trial.path.next)
            {
                let faces = trials
                    .iter()
                    .filter(is_alike)
                    .map(|other| other.spin.face)
                    .collect();
                let unsure = !trials.iter().all(|other| is_alike(&other));
                let faulty = trial.path.broken_rules > broken_rules
                    || from.astray[seat].is_some()
                    || from.overtime;
                let (Spin { face, before, .. }, answers) = (trial.spin, trial.answers.clone());
                let line = self
                    .pieces
                    .get(from.next)
                    .map_or(0, |piece| piece.line as usize);
                let turn = Turn {
                    seat,
                    line,
                    before,
                    after: before,
                    face,
                    faces,
                    answers,
                    faulty,
                    unsure,
                };
                self.settle(game, trial, &turn, &mut paths)?;
            }
        }
        Ok(paths)
    }

    fn step(&self, game: &mut Game, mut trial: Trial, input: Input) -> Result<(Trial, Vec<Line>)> {
        let mut events = Vec::new();
        game.step(&mut trial.path.at.state, input, &mut events)?;
        let lines = self.narrator.told(&events, &trial.path.at);
        Ok((trial, lines))
    }

    /// Explains a step's lines, then follows each answer to any question that it asks.
    fn explain(
        &self,
        game: &mut Game,
        mut trial: Trial,
        lines: &[Line],
        telling: &Telling,
        trials: &mut Vec<Trial>,
        branches: &mut usize,
    ) -> Result<()> {
        self.result(&mut trial.path, &mut trial.spin, lines, telling);
        let Some(question) = trial.path.at.state.question().cloned() else {
            trials.push(trial);
            return Ok(());
        };
        let mut options = 0..question.options.len();
        for prompt in self.narrator.lead_in(&trial.path.at) {
            let asked = self
                .pieces
                .get(trial.path.next)
                .filter(|piece| self.page.slots(piece, prompt.message).is_some());
            let Some(asked) = asked.filter(|_| !self.is_blank(&mut trial.path, &prompt)) else {
                self.missing(&mut trial.path, &prompt);
                continue;
            };
            self.take(&mut trial.path, &prompt);
            options = self
                .page
                .cast
                .option(&question, self.page.answer(asked))
                .map_or(options, |option| option..option + 1);
        }
        for option in options {
            let mut branch = Trial {
                path: trial.path.clone(),
                spin: trial.spin,
                answers: trial.answers.clone(),
            };
            branch.answers.push(option as u16);
            let (branch, lines) = self.step(game, branch, Input::Answer(option))?;
            self.explain(game, branch, &lines, telling, trials, branches)?;
            *branches = branches.saturating_sub(1);
            if *branches == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Records a trial's turn. A wrong total gives two paths: it was a misprint, or play goes on from it.
    fn settle(
        &self,
        game: &mut Game,
        trial: &Trial,
        turn: &Turn,
        paths: &mut Vec<Path>,
    ) -> Result<()> {
        let Spin { seat, claim, .. } = trial.spin;
        let mut kept = trial.path.clone();
        (kept.last[seat], kept.astray[seat]) = (Some(trial.spin), None);
        let mut ways = vec![kept];
        if let Some((owner, total)) = claim {
            let mut adopted = ways[0].clone();
            let again = adopted.at.state.phase == Phase::Again;
            adopted.adopt(owner, total, self.rules.cherries);
            adopted.at.state.seat = seat;
            game.conclude(&mut adopted.at.state, again, &mut Vec::new())?;
            ways[0].cost += UNLIKELY;
            ways.push(adopted);
        }
        // Peeking at the standings keeps the right path in the beam when a turn gives no total.
        let peek = (turn.unsure || claim.is_some())
            .then(|| self.next_total(trial.path.next, seat))
            .flatten();
        for mut path in ways {
            let after = path.basket(seat);
            if peek
                .as_ref()
                .is_some_and(|totals| !totals.contains(&after.into()))
            {
                path.cost += AGAINST_STANDINGS;
            }
            path.fresh.push(Record::Turn(Turn {
                after,
                ..turn.clone()
            }));
            paths.push(path);
        }
        Ok(())
    }

    fn next_total(&self, from: usize, seat: usize) -> Option<Vec<i64>> {
        let mut ahead = self
            .pieces
            .iter()
            .skip(from)
            .take(2 * LOOKAHEAD)
            .take_while(|piece| piece.role != Role::Flow(Flow::Round));
        let row =
            ahead.find(|piece| piece.role == Role::Flow(Flow::Row) && piece.could_be(seat))?;
        Some(self.row_numbers(row, seat)).filter(|totals| !totals.is_empty())
    }
}
