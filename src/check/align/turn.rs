//! Follows one turn: whose it is, and what its spin did.

use super::path::Path;
use super::result::Told;
use super::tell::Trial;
use super::trail::TrailEntry;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::Role;
use crate::check::{Extent, Slip, Turn};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{Faces, Flow};
use crate::engine::state::{Order, Phase};

/// Silent turns in a row that a path may take before it must give up a claim as extra.
const STALLS: usize = 24;

impl Aligner<'_> {
    /// Every way worth keeping to explain the next spin, and all that follows up to the one after.
    pub fn turn(&self, game: &mut Game, mut path: Path) -> Result<Vec<Path>> {
        if self.has_run_out(&path) {
            return Ok(vec![path.ended(Extent::InputsEnd)]);
        }
        if path.stalls > STALLS {
            let at = path.at;
            self.skip(&mut path, self.page.from(at).take(1));
        }
        let from = path.at;
        let stalls = path.stalls;
        let lead_in = self.narrator.lead_in(&path.position);
        let is_headed = lead_in
            .first()
            .is_some_and(|line| line.flow() == Some(Flow::Turn) && !line.text.trim().is_empty());

        // A player whose turns have headings takes none after the last heading.
        if from >= self.play_end
            && self.headed.has(path.position.state.seat())
            && let Some(stopped) = self.stop_here(&path, lead_in.first())
        {
            return Ok(vec![stopped]);
        }
        let mut paths = Vec::new();
        if is_headed && self.exact_end(from, &lead_in[0]).is_none() {
            self.out_of_order(game, &path, &mut paths)?;
        }
        for led in self.frame(vec![path], &lead_in) {
            // A turn that leaves no trace was not taken.
            self.spin(game, led, is_headed.then_some(from), &mut paths)?;
        }
        for path in &mut paths {
            path.stalls = if path.at == from { stalls + 1 } else { 0 };
        }
        paths.retain(|path| path.stalls <= STALLS || path.at < self.end || path.extent.is_some());
        Ok(paths)
    }

    /// Explains the next sure claim as another player's turn, or as the end of the round.
    fn out_of_order(&self, game: &mut Game, path: &Path, paths: &mut Vec<Path>) -> Result<()> {
        let Some(next) = self
            .page
            .from(path.at)
            .take(LOOKAHEAD)
            .find(|claim| claim.role.is_sure())
        else {
            return Ok(());
        };
        let due = path.position.state.seat();
        // A turn whose heading is in other words may lie in the text before that claim.
        let is_next = self
            .page
            .from(path.at)
            .next()
            .is_some_and(|first| first.end == next.end);
        if !is_next && !self.headed.has(due) {
            return Ok(());
        }
        let taken_by = match next.role {
            Role::Flow(Flow::Turn) if next.seat.is_some_and(|seat| seat != due) => next.seat,
            Role::Flow(Flow::Row | Flow::Round | Flow::Standings) => None,
            _ => return Ok(()),
        };
        let mut path = path.clone();
        self.charge(&mut path, Slip::Order { due, taken_by }, Some(&next), None);
        if let Some(seat) = taken_by {
            path.position.state.order.seat = seat;
            paths.push(path);
            return Ok(());
        }
        let mut events = Vec::new();
        if game
            .conclude(&mut path.position.state, false, &mut events)
            .is_ok()
        {
            self.aftermath(path, &events, paths);
        }
        Ok(())
    }

    /// Tries each face that the spin may have been. A path that is still at `untold` after it is dropped.
    fn spin(
        &self,
        game: &mut Game,
        mut path: Path,
        untold: Option<usize>,
        paths: &mut Vec<Path>,
    ) -> Result<()> {
        if path.extent.is_some() {
            paths.push(path);
            return Ok(());
        }
        // A pause that is not due, as on a computer's turn, must not hide the result after it.
        let is_human = self.page.cast[path.position.state.seat()].kind.is_human();
        if untold.is_some_and(|from| path.at > from) {
            let at = path.at;
            self.skip(
                &mut path,
                self.page.from(at).take_while(|claim| {
                    claim.role == Role::ShellError
                        || claim.role == Role::Flow(Flow::BeforeSpin) && !is_human
                }),
            );
        }
        let order = path.position.state.order;
        let mut trials = Vec::new();
        for (stepped, events) in self.faces_to_try(game, &path)? {
            self.tell(game, Told::new(stepped), &events, &mut trials)?;
        }
        trials
            .retain(|trial| Some(trial.told.path.at) != untold || trial.told.path.extent.is_some());
        for Trial { told, .. } in &mut trials {
            if self.has_overrun(&told.path) {
                told.path.cost += cost::AGAINST_THE_WORDS;
            }
        }
        trials.sort_by_key(|trial| trial.told.path.cost);

        for (trial, faces) in worth_keeping(&trials) {
            self.settle(game, &path, order, trial, faces, paths);
        }
        Ok(())
    }

    /// Records a trial's turn. A wrong total gives two paths: it was a misprint, or play goes on from it.
    fn settle(
        &self,
        game: &mut Game,
        before: &Path,
        order: Order,
        trial: &Trial,
        faces: Faces,
        paths: &mut Vec<Path>,
    ) {
        let mut path = trial.told.path.clone();
        let (Some(spin), None) = (path.spin, path.extent) else {
            return paths.push(path);
        };
        let was_impossible = path.seat(spin.seat).impossible_total.take().is_some();
        path.seat(spin.seat).last_spin = Some(spin);
        path.spins += 1;
        let turn = Turn {
            seat: spin.seat,
            line: self
                .page
                .from(before.at)
                .next()
                .map_or(0, |claim| claim.line as usize),
            before: spin.before,
            after: path.position.state.basket(spin.seat),
            face: spin.face,
            faces,
            breaks_a_rule: path.broken_rules > before.broken_rules || was_impossible,
            is_confirmed: path.seat(spin.seat).is_confirmed,
        };
        path.records.push(TrailEntry::Turn(turn));

        if let Some((seat, total)) = trial.told.wrong_total {
            let mut changed = path.clone();
            let spins_again = changed.position.state.phase == Phase::Again;
            changed.adopt(self.rules, seat, total);
            changed.position.state.order = order;
            let mut events = Vec::new();
            if game
                .conclude(&mut changed.position.state, spins_again, &mut events)
                .is_ok()
            {
                self.aftermath(changed, &events, paths);
            }
            path.cost += cost::ODD;
        }
        self.aftermath(path, &trial.rest, paths);
    }
}

/// The best of each set of trials that lead to the same place, with every face that fits as well.
/// `trials` are in order of cost.
fn worth_keeping(trials: &[Trial]) -> Vec<(&Trial, Faces)> {
    let mut kept = Vec::new();
    for (place, trial) in trials.iter().enumerate() {
        let path = &trial.told.path;
        let best = &trials[0].told.path;
        let is_alike = |other: &Trial| {
            other.told.path.meets(path) && other.told.wrong_total == trial.told.wrong_total
        };
        if path.cost > best.cost + cost::MARGIN
            || path.is_outdone_by(best)
            || trials[..place].iter().any(is_alike)
        {
            continue;
        }
        let faces = trials
            .iter()
            .filter(|other| is_alike(other))
            .filter(|other| other.told.path.cost < path.cost + cost::AGAINST_THE_WORDS / 2)
            .filter_map(|other| Some(other.told.path.spin?.face));
        kept.push((trial, faces.collect()));
    }
    kept
}
