//! Steps the game, and explains the script's lines and questions that come of it.

use std::ops::Range;

use super::path::Path;
use super::result::Told;
use super::trail::TrailEntry;
use super::{Aligner, LOOKAHEAD, fittest};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::state::{Event, Input};
use crate::engine::transcript::Line;

/// The most runs of answers that are tried for one spin.
const BRANCHES: usize = 2_000;

/// A path that has read all of a spin's words, and the events that are still to be told.
pub struct Trial {
    pub told: Told,
    pub rest: Vec<Event>,
}

impl Aligner<'_> {
    /// `None` if a wrong total has led to a state that no game reaches, and that the scripts cannot play.
    pub fn step(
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
        path.records.push(TrailEntry::Input(input));
        Ok(Some((path, events)))
    }

    /// Explains a step's own lines, and then follows each answer to any question that it asks.
    pub fn tell(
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
            if path.extent.is_some() {
                trials.push(Trial {
                    told: Told::new(path),
                    rest: Vec::new(),
                });
                continue;
            }
            let all = 0..question.options.len();
            let logged = match self.known.inputs.and_then(|inputs| inputs.get(path.inputs)) {
                Some(&Input::Answer(option)) if all.contains(&option) => Some(option),
                _ => None,
            };
            let given = logged.or_else(|| typed_from(&path));
            let options = given.map_or(all, |option| option..option + 1);
            for (path, events) in self.answers_to_try(game, &path, options)? {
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

    /// The path after each of `options`. The rules' own words for one rule out those with other words.
    fn answers_to_try(
        &self,
        game: &mut Game,
        from: &Path,
        options: Range<usize>,
    ) -> Result<Vec<(Path, Vec<Event>)>> {
        let mut stepped = Vec::new();
        for option in options {
            stepped.extend(self.step(game, from, Input::Answer(option))?);
        }
        // A step that says nothing is neither exact nor not.
        let is_exact = |(path, events): &(Path, Vec<Event>)| {
            let lines = self.narrator.tell(said(events), &mut path.position.clone());
            Some(self.exact_end(from.at, lines.first()?).is_some())
        };
        if stepped.iter().any(|step| is_exact(step) == Some(true)) {
            stepped.retain(|step| is_exact(step) != Some(false));
        }
        Ok(stepped)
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
        self.tell(game, Told::new(path), events, &mut trials)?;
        let mut ways = Vec::new();
        for trial in trials {
            self.aftermath(trial.told.path, &trial.rest, &mut ways);
        }
        paths.extend(fittest(ways));
        Ok(())
    }
}

/// The events at the start of a step that come from its script.
pub fn said(events: &[Event]) -> &[Event] {
    let count = events
        .iter()
        .take_while(|event| matches!(event, Event::Said(_) | Event::Trace(_)))
        .count();
    &events[..count]
}
