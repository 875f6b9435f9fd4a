//! Plays a game with a person at the keyboard, and records it.

use std::path::Path;

use super::dialogue::{Console, Stop, ask, interview, tell};
use super::{Audience, Overrides, Replay, Table};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::list;
use crate::game::{self, Chance, Game, Spinner};
use crate::log::{self, Log, Recorder};
use crate::rules::Choice;
use crate::state::{Input, State, Value};
use crate::transcript::Line;

pub struct Live<'a> {
    pub choice: &'a Choice,
    pub overrides: &'a Overrides,
    pub seed: u64,
    /// A new log to write.
    pub record: Option<&'a Path>,
}

impl Live<'_> {
    pub fn start(&self, game: &mut Game, console: &mut impl Console) -> Result<(), Stop> {
        let asks = self.overrides.players.is_empty();
        let seats = if asks {
            interview(game, console)?
        } else {
            self.overrides.players.clone()
        };
        let mut table = Table::new(game, &seats)?;
        let recorder = self
            .record
            .map(|path| Recorder::create(path, &log::header(path, self.choice, &seats)))
            .transpose()?;
        let mut lines = if asks {
            Vec::new()
        } else {
            table.narrator().set_up(&table.at)
        };
        lines.extend(table.first_round());
        lines.iter().try_for_each(|line| console.line(line))?;
        self.play(table, recorder, console)
    }

    /// Shows the game so far and plays on, adding to the log at `path` unless there is a new one to write.
    pub fn resume(
        &self,
        game: &mut Game,
        path: &Path,
        log: &Log,
        console: &mut impl Console,
    ) -> Result<(), Stop> {
        // A silent run first, so that nothing is shown before it is safe in a log.
        let mut rehearsal = Replay::new(game, log, self.overrides)?;
        rehearsal.run(&mut Silence)?;
        let recorder = match self.record {
            Some(copy) => {
                let mut text = log::header(copy, self.choice, &rehearsal.seats);
                let (inputs, mut state) = (rehearsal.table.inputs, State::start(&game.rules));
                for input in inputs {
                    text += &format!("  - {}\n", log::entry(&game.rules, &state, input));
                    game.step(&mut state, input, &mut Vec::new())?;
                }
                Some(Recorder::create(copy, &text)?)
            }
            None if rehearsal.is_over() => None,
            None => Some(Recorder::append(path, log)?),
        };
        let mut replay = Replay::new(game, log, self.overrides)?;
        replay.run(console)?;
        if replay.is_over() {
            console.note("this game was already over");
        }
        self.play(replay.table, recorder, console)
    }

    fn play(
        &self,
        mut table: Table,
        mut recorder: Option<Recorder>,
        console: &mut impl Console,
    ) -> Result<(), Stop> {
        // Each input uses one draw, even a human's answer, so a resumed seed goes on as it would have.
        let (spinner, mut chance) = (Spinner::new(&table.game.rules), Chance::new(self.seed));
        table.inputs.iter().for_each(|_| _ = chance.bits());

        while table.at.state.ending().is_none() {
            if table.inputs.len() >= limits::GAME_SPINS {
                return Err(game::endless().into());
            }
            let lead_in = table.narrator().lead_in(&table.at);
            let mut typed = None;
            let input = match (table.at.state.question().cloned(), lead_in.first()) {
                (None, _) => {
                    tell(&lead_in, console)?;
                    Input::Spin(spinner.spin(&mut chance))
                }
                (Some(question), None) => {
                    let picks = table.advice(question.seat, console)?;
                    Input::Answer(picks[chance.below(picks.len())])
                }
                (Some(question), Some(prompt)) => {
                    let spell = |option: &Value| match option {
                        Value::Player(seat) => format!("{option} ({})", table.cast.0[*seat].name),
                        _ => option.to_string(),
                    };
                    let hint = format!("answer {}", list(question.options.iter().map(spell), "or"));
                    let option = ask(console, prompt, |answer| {
                        table.cast.option(&question, answer).ok_or(hint.clone())
                    })?;
                    typed = Some(question.options[option].to_string());
                    chance.bits();
                    Input::Answer(option)
                }
            };
            if let Some(recorder) = &mut recorder {
                recorder.record(&table.game.rules, &table.at.state, input)?;
            }
            typed.map_or(Ok(()), |answer| console.accept(&answer))?;
            tell(&table.step(input, console)?, console)?;
        }
        Ok(())
    }
}

struct Silence;

impl Audience for Silence {
    fn line(&mut self, _: &Line) -> Result<()> {
        Ok(())
    }

    fn note(&mut self, _: &str) {}
}
