//! Follows one turn: whose it is, which face it spun, and any answers.

use super::path::{Path, Record};
use super::result::Told;
use super::{Aligner, LOOKAHEAD, cost, fittest};
use crate::base::error::Result;
use crate::check::claims::Role;
use crate::check::{Extent, Mistake, Slip, Spin, Turn};
use crate::game::Game;
use crate::rules::{FaceId, Faces, Flow};
use crate::state::{Event, Input, Order, Phase};
use crate::transcript::Line;

/// Silent turns in a row that a path may take before it must give up a claim as extra.
const STALLS: usize = 24;
/// The most runs of answers that are tried for one spin.
const BRANCHES: usize = 2_000;

/// A path that has read all of a spin's words, and the events that are still to be told.
struct Trial {
    told: Told,
    rest: Vec<Event>,
}

impl Aligner<'_> {
    /// Every way worth keeping to explain the next spin, and all that follows up to the one after.
    pub fn turn(&self, game: &mut Game, mut path: Path) -> Result<Vec<Path>> {
        if self
            .known
            .inputs
            .is_some_and(|inputs| path.inputs >= inputs.len())
        {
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
            self.tell(
                game,
                Told {
                    path: stepped,
                    wrong_total: None,
                },
                &events,
                &mut trials,
            )?;
        }
        trials
            .retain(|trial| Some(trial.told.path.at) != untold || trial.told.path.extent.is_some());
        trials.sort_by_key(|trial| trial.told.path.cost);

        for (place, trial) in trials.iter().enumerate() {
            let least = trials[0].told.path.cost;
            let is_alike = |other: &&Trial| {
                other.told.path.meets(&trial.told.path)
                    && other.told.wrong_total == trial.told.wrong_total
            };
            if trial.told.path.cost > least + cost::MARGIN
                || trial.told.path.is_outdone_by(&trials[0].told.path)
                || trials[..place].iter().any(|other| is_alike(&other))
            {
                continue;
            }
            let fits_as_well = |other: &&Trial| {
                other.told.path.cost < trial.told.path.cost + cost::AGAINST_THE_WORDS / 2
            };
            let faces = trials
                .iter()
                .filter(is_alike)
                .filter(fits_as_well)
                .filter_map(|other| Some(other.told.path.spin?.face));
            self.settle(game, &path, order, trial, faces.collect(), paths);
        }
        Ok(())
    }

    /// The path after each face that is worth trying, with the step's events.
    fn faces_to_try(&self, game: &mut Game, from: &Path) -> Result<Vec<(Path, Vec<Event>)>> {
        let known = self
            .known
            .inputs
            .and_then(|inputs| inputs.get(from.inputs).copied());
        let faces: Vec<FaceId> = match known {
            Some(Input::Spin(face)) => vec![face],
            _ => self.rules.live_faces().collect(),
        };
        let mut stepped = Vec::new();
        let mut exact = Faces::default();
        let mut silent = Faces::default();
        let mut unusual = Faces::default();
        for face in faces {
            let Some((path, events)) = self.step(game, from, Input::Spin(face))? else {
                continue;
            };
            let lines = self
                .narrator
                .tell(said(&events), &mut path.position.clone());
            match lines.iter().find(|line| !line.text.trim().is_empty()) {
                None => silent = silent | face.into(),
                Some(line) if self.exact_end(from.at, line).is_some() => {
                    exact = exact | face.into()
                }
                Some(line)
                    if self
                        .rules
                        .message(&self.rules.faces[face].message)
                        .is_some_and(|usual| usual != line.message) =>
                {
                    unusual = unusual | face.into()
                }
                Some(_) => {}
            }
            stepped.push((face, path, events));
        }
        // The rules' own words for one face rule out the others, and save judging them.
        let named = if exact.is_empty() {
            self.faces_named(&self.words_of_turn(from), unusual)
        } else {
            exact | silent
        };
        stepped.retain(|(face, ..)| exact.is_empty() || named.has(*face));

        let mut tries = Vec::new();
        for (face, mut path, events) in stepped {
            let seat = from.position.state.seat();
            let message = said(&events).iter().rev().find_map(|event| match event {
                Event::Said(said) => Some(said.message),
                _ => None,
            });
            let fills_basket = path.position.state.ending().is_some()
                && path.position.state.basket(seat) == self.rules.cherries(seat);
            let is_certain = known.is_some() || named == face.into();
            path.spin = Some(Spin {
                index: from.spins,
                seat,
                before: from.position.state.basket(seat),
                face,
                is_certain,
                message,
                fills_basket,
            });
            path.seat(seat).is_confirmed = false;
            if !named.is_empty() && !named.has(face) && !silent.has(face) {
                if known.is_none() {
                    path.cost += cost::AGAINST_THE_WORDS;
                } else if self.known.cast.is_some() && self.known.kinds.is_empty() {
                    let slip = self.mistake(
                        &path,
                        Slip::OtherFace,
                        self.page.from(from.at).next().as_ref(),
                        None,
                    );
                    path.charge(
                        self.rules,
                        Mistake {
                            spin: path.spin,
                            ..slip
                        },
                    );
                }
            }
            tries.push((path, events));
        }
        Ok(tries)
    }

    /// The claims that can only be about the turn that `path` is in: up to one that names another player.
    fn words_of_turn(&self, path: &Path) -> Vec<crate::check::claims::Claim> {
        let seat = path.position.state.seat();
        let mut run = self.run(path.at);
        let is_others = |claim| {
            !self
                .page
                .seats_named(&self.page.phrase_of(claim))
                .without(seat)
                .is_empty()
        };
        let first_result = run
            .iter()
            .position(|claim| claim.role.is_sure())
            .map(|index| index + 1);
        let next_seat = run.iter().position(is_others);
        let ends_surely = run
            .last()
            .and_then(|last| self.page.from(last.end).next())
            .is_some_and(|next| next.role.is_sure());
        run.truncate(
            first_result
                .into_iter()
                .chain(next_seat)
                .min()
                .unwrap_or(if ends_surely { LOOKAHEAD } else { 1 }),
        );
        run
    }

    /// `None` if a wrong total has led to a state that no game reaches, and that the scripts cannot play.
    fn step(
        &self,
        game: &mut Game,
        from: &Path,
        input: Input,
    ) -> Result<Option<(Path, Vec<Event>)>> {
        let mut path = from.clone();
        let mut events = Vec::new();
        match game.step(&mut path.position.state, input, &mut events) {
            Err(error) if from.broken_rules == 0 => return Err(error),
            Err(_) => return Ok(None),
            Ok(()) => {}
        }
        // Where only the spins are known, an answer that was found takes no place among them.
        let is_known = self.known.inputs.and_then(|inputs| inputs.get(path.inputs)) == Some(&input);
        path.inputs += usize::from(is_known);
        path.records.push(Record::Input(input));
        Ok(Some((path, events)))
    }

    /// Explains a step's own lines, and then follows each answer to any question that it asks.
    fn tell(
        &self,
        game: &mut Game,
        told: Told,
        events: &[Event],
        trials: &mut Vec<Trial>,
    ) -> Result<()> {
        let (own, rest) = events.split_at(said(events).len());
        let mut position = told.path.position.clone();
        let lines = self.narrator.tell(own, &mut position);
        let is_plain = lines.len() == 1
            && !self.is_free(&lines[0])
            && self.exact_end(told.path.at, &lines[0]).is_some();
        let later: Vec<Line> = if is_plain {
            Vec::new()
        } else {
            [
                self.narrator.tell(rest, &mut position),
                self.narrator.lead_in(&position),
            ]
            .concat()
        };

        let mut ways = vec![told];
        for (index, line) in lines.iter().enumerate() {
            let then = lines[index + 1..]
                .iter()
                .chain(&later)
                .find(|line| !line.text.trim().is_empty());
            for told in std::mem::take(&mut ways) {
                self.result(told, line, then, &mut ways);
            }
            ways.sort_by_key(|told| told.path.cost);
            ways.truncate(LOOKAHEAD);
        }
        for told in ways {
            if told.path.extent.is_some() || told.path.position.state.question().is_none() {
                trials.push(Trial {
                    told,
                    rest: rest.to_vec(),
                });
            } else if trials.len() < BRANCHES {
                self.answer(game, told, trials)?;
            }
        }
        Ok(())
    }

    fn answer(&self, game: &mut Game, told: Told, trials: &mut Vec<Trial>) -> Result<()> {
        let Some(question) = told.path.position.state.question().cloned() else {
            return Ok(());
        };
        let prompts = self.narrator.lead_in(&told.path.position);
        let prompt_end = prompts
            .first()
            .and_then(|prompt| self.exact_end(told.path.at, prompt));
        let typed_from = |path: &Path| {
            let typed = self.page.text.get(prompt_end?..path.at)?.lines().last()?;
            let typed = typed.rsplit(prompts[0].text.trim()).next()?;
            self.page.cast.option(&question, typed)
        };
        for path in self.frame(vec![told.path.clone()], &prompts) {
            let options = match (
                self.known.inputs.and_then(|inputs| inputs.get(path.inputs)),
                typed_from(&path),
            ) {
                _ if path.extent.is_some() => {
                    trials.push(Trial {
                        told: Told {
                            path,
                            wrong_total: None,
                        },
                        rest: Vec::new(),
                    });
                    continue;
                }
                (Some(&Input::Answer(option)), _) | (_, Some(option))
                    if option < question.options.len() =>
                {
                    option..option + 1
                }
                _ => 0..question.options.len(),
            };
            let mut stepped = Vec::new();
            for option in options {
                stepped.extend(self.step(game, &path, Input::Answer(option))?);
            }
            let first_line = |(path, events): &(Path, Vec<Event>)| {
                self.narrator
                    .tell(said(events), &mut path.position.clone())
                    .into_iter()
                    .next()
            };
            let is_exact = |step: &(Path, Vec<Event>)| {
                first_line(step).map(|line| self.exact_end(path.at, &line).is_some())
            };
            if stepped.iter().any(|step| is_exact(step) == Some(true)) {
                stepped.retain(|step| is_exact(step) != Some(false));
            }
            for (path, events) in stepped {
                self.tell(
                    game,
                    Told {
                        path,
                        wrong_total: told.wrong_total,
                    },
                    &events,
                    trials,
                )?;
            }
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
        path.records.push(Record::Turn(turn));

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

    /// Explains the game's set-up, whose events these are, up to the first turn.
    pub fn follow_step(
        &self,
        game: &mut Game,
        path: Path,
        events: &[Event],
        paths: &mut Vec<Path>,
    ) -> Result<()> {
        let mut trials = Vec::new();
        self.tell(
            game,
            Told {
                path,
                wrong_total: None,
            },
            events,
            &mut trials,
        )?;
        let mut ways = Vec::new();
        for trial in trials {
            self.aftermath(trial.told.path, &trial.rest, &mut ways);
        }
        paths.extend(fittest(ways));
        Ok(())
    }
}

/// The events at the start of a step that come from its script.
fn said(events: &[Event]) -> &[Event] {
    let count = events
        .iter()
        .take_while(|event| matches!(event, Event::Said(_) | Event::Trace(_)))
        .count();
    &events[..count]
}
