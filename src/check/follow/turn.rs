//! Follows one spin: whose it is, every face and answer that it could be, and what comes after it.

use super::frame::LOOKAHEAD;
use super::path::{End, Faces, Path, Record, Spin, Turn};
use super::telling::Telling;
use super::{AGAINST_STANDINGS, Cause, Follower, UNLIKELY};
use crate::base::error::Result;
use crate::base::limits;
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
    /// Every way worth keeping to explain the next spin.
    pub fn turn(&self, game: &mut Game, mut path: Path) -> Result<Vec<Path>> {
        let from = path.next;
        if path.faults > limits::TRANSCRIPT_FAULTS {
            self.fault(&mut path, Cause::Unfinished, from, None, "there are too many faults to read on");
            return Ok(vec![Path { end: Some(End::CutShort), ..path }]);
        }
        if path.stalls > 2 * self.rules.seats + 8 {
            self.skip_to(&mut path, (from + 1).min(self.pieces.len()));
        }
        let mut paths = Vec::new();
        if !self.lead_in(&mut path) {
            let seat = path.at.state.seat;
            game.conclude(&mut path.at.state, false, &mut Vec::new())?;
            self.aftermath(path, seat, from, &mut paths);
        } else if path.end.is_some() {
            paths.push(path);
        } else {
            let (seat, told_from) = (path.at.state.seat, path.next);
            for path in self.spin(game, &path)? {
                self.aftermath(path, seat, told_from, &mut paths);
            }
        }
        paths.iter_mut().for_each(|path| path.stalls = if path.next == from { path.stalls + 1 } else { 0 });
        Ok(paths)
    }

    /// Explains the heading and the pause. `false` if the player never got the turn.
    fn lead_in(&self, path: &mut Path) -> bool {
        let seat = path.at.state.seat;
        let has_heading = self.rules.messages[Flow::Turn.id()].wording(self.page.cast.0[seat].human).is_some();
        if path.at.state.phase == Phase::Turn && has_heading && self.seek(path.next, Flow::Turn, seat).is_none() {
            match self.pieces.get(path.next).map(|piece| (piece, piece.role)) {
                Some((heading, Role::Flow(Flow::Turn))) => {
                    path.at.state.seat = heading.first_seat();
                    let what = format!("it is {}'s turn, not {}'s", self.name(seat), self.name(heading.first_seat()));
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
        self.narrator.lead_in(&path.at).iter().for_each(|line| _ = self.expect(path, line));
        // Unknown words right after the last heading may be a result. Any later ones are not.
        if path.end.is_none() && self.is_spent(path) && (path.next > self.known_end || path.next >= self.pieces.len()) {
            self.cut_short(path, None);
        }
        true
    }

    /// Tries every face, and keeps those that break the fewest rules.
    fn spin(&self, game: &mut Game, from: &Path) -> Result<Vec<Path>> {
        let seat = from.at.state.seat;
        let mut stepped = Vec::new();
        for face in self.rules.live_faces() {
            let spin = Spin { seat, face, before: from.basket(seat), claim: None, unproven: None };
            stepped.push(self.step(
                game,
                Trial { path: from.clone(), spin, answers: Answers::new() },
                Input::Spin(face),
            )?);
        }
        // Our own words for one face rule out the others, and save judging them.
        let is_ours = |lines: &[Line]| lines.first().is_some_and(|line| self.is_word_for_word(line, from.next));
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
            let is_alike = |other: &&Trial| other.path.at == trial.path.at && other.spin.claim == trial.spin.claim;
            if !trials[..place].iter().filter(is_alike).any(|other| other.path.next == trial.path.next) {
                let faces = trials.iter().filter(is_alike).map(|other| other.spin.face).collect();
                let unsure = !trials.iter().all(|other| is_alike(&other));
                self.settle(game, trial, from, (faces, unsure), &mut paths)?;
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
            let asked =
                self.pieces.get(trial.path.next).filter(|piece| self.page.slots(piece, prompt.message).is_some());
            let Some(asked) = asked.filter(|_| !self.is_blank(&mut trial.path, &prompt)) else {
                self.missing(&mut trial.path, &prompt);
                continue;
            };
            self.take(&mut trial.path, &prompt);
            options =
                self.page.cast.option(&question, self.page.answer(asked)).map_or(options, |option| option..option + 1);
        }
        for option in options {
            let mut branch = Trial { path: trial.path.clone(), spin: trial.spin, answers: trial.answers.clone() };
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
        from: &Path,
        (faces, unsure): (Faces, bool),
        paths: &mut Vec<Path>,
    ) -> Result<()> {
        let Spin { seat, face, before, claim, .. } = trial.spin;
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
        let peek = (unsure || claim.is_some()).then(|| self.next_total(trial.path.next, seat)).flatten();
        for mut path in ways {
            let (after, line) = (path.basket(seat), self.pieces.get(from.next).map_or(0, |piece| piece.line as usize));
            path.cost +=
                if peek.as_ref().is_some_and(|totals| !totals.contains(&after.into())) { AGAINST_STANDINGS } else { 0 };
            let faulty = path.broken_rules > from.broken_rules || from.astray[seat].is_some() || from.overtime;
            path.fresh.push(Record::Turn(Turn {
                seat,
                line,
                before,
                after,
                face,
                faces,
                answers: trial.answers.clone(),
                faulty,
                unsure,
            }));
            paths.push(path);
        }
        Ok(())
    }

    fn next_total(&self, from: usize, seat: usize) -> Option<Vec<i64>> {
        let mut ahead =
            self.pieces.iter().skip(from).take(2 * LOOKAHEAD).take_while(|piece| piece.role != Role::Flow(Flow::Round));
        let row = ahead.find(|piece| piece.role == Role::Flow(Flow::Row) && piece.could_be(seat))?;
        Some(self.row_numbers(row, seat)).filter(|totals| !totals.is_empty())
    }

    /// Explains what follows `seat`'s spin, whose words began at piece `told_from`.
    fn aftermath(&self, mut path: Path, seat: usize, told_from: usize, paths: &mut Vec<Path>) {
        if self.concludes(&mut path, seat, told_from) {
            return paths.push(path);
        }
        // Another turn where the standings are due is out of order, and no reason to miss them.
        let is_out_of_turn =
            self.pieces.get(path.next).is_some_and(|next| next.role == Role::Flow(Flow::Turn) && !next.could_be(0));
        if is_out_of_turn && path.at.state.opens_round() {
            return paths.push(path);
        }
        let lines = self.narrator.aftermath(seat, &mut path.at);
        let claims: Vec<_> = lines.iter().filter_map(|line| Some((line.seat, self.expect(&mut path, line)?))).collect();
        if !claims.is_empty() {
            let mut adopted = path.clone();
            claims.into_iter().for_each(|(seat, total)| adopted.adopt(seat, total, self.rules.cherries));
            paths.push(adopted);
        }
        paths.push(path);
    }
}
