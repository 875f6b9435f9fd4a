//! Plays a game with a person at the keyboard, and records it.

use super::dialogue::{self, Console, Stop, Tone, interview, tell};
use super::session::Session;
use super::{Audience, Overrides, Replay};
use crate::engine::error::Result;
use crate::engine::game::{self, Chance, Game, Spinner};
use crate::engine::limits;
use crate::engine::log::{self, Log, PlayerSpec};
use crate::engine::state::{Input, Question, Value};
use crate::engine::text::list;
use crate::engine::transcript::Line;

/// Keeps a game's log as it is played.
pub trait Recorder {
    /// Called once the players are seated, with the log's items for any game so far.
    fn begin(&mut self, players: &[PlayerSpec], so_far: &str, is_over: bool) -> Result<()>;

    fn record(&mut self, entry: &str) -> Result<()>;
}

/// Knows best play, which the engine does not.
pub trait Adviser {
    /// Called before play, so that a game that is too large is refused then and not at its first question.
    fn prepare(&mut self, session: &mut Session) -> Result<()>;

    /// The best option of the question that is being asked.
    fn answer(&mut self, session: &mut Session) -> Result<usize>;

    /// The chooser's chance of winning after each of its options.
    fn chances(&mut self, session: &mut Session) -> Result<Vec<f64>>;
}

/// Settles the question that is being asked, by a draw or by its chooser's strategy.
pub fn computers_answer(
    session: &mut Session,
    adviser: &mut dyn Adviser,
    chance: &mut Chance,
    audience: &mut dyn Audience,
) -> Result<usize> {
    let picks = match session.advice(audience)? {
        Some(picks) => picks,
        None => vec![adviser.answer(session)?],
    };
    Ok(picks[chance.below(picks.len())])
}

pub struct Live<'a> {
    pub overrides: &'a Overrides,
    pub seed: u64,
    pub recorder: &'a mut dyn Recorder,
    pub adviser: &'a mut dyn Adviser,
}

/// A live game once its players are seated.
struct Playing<'a, C> {
    session: Session<'a>,
    console: &'a mut C,
    chance: Chance,
    recorder: &'a mut dyn Recorder,
    adviser: &'a mut dyn Adviser,
}

impl Live<'_> {
    pub fn start(&mut self, game: &mut Game, console: &mut impl Console) -> Result<(), Stop> {
        let is_asked = self.overrides.players.is_empty();
        let players = if is_asked {
            interview(game, console)?
        } else {
            self.overrides.players.clone()
        };
        let mut session = Session::new(game, &players)?;
        let seating = if is_asked {
            Vec::new()
        } else {
            session.narrator().seating()
        };
        let opening = session.start(console)?;

        self.adviser.prepare(&mut session)?;
        self.recorder.begin(&players, "", false)?;
        for line in &seating {
            console.line(line)?;
        }
        tell(&opening, console)?;
        self.play(session, console)
    }

    /// Shows the game so far, and plays on.
    pub fn resume(
        &mut self,
        game: &mut Game,
        log: &Log,
        console: &mut impl Console,
    ) -> Result<(), Stop> {
        // A silent run first, so that nothing is shown before it is safe in a log.
        let mut rehearsal = Replay::new(game, log, self.overrides)?;
        rehearsal.run(&mut ())?;
        let players = rehearsal.players.clone();
        let inputs = rehearsal.inputs().to_vec();
        let is_over = rehearsal.is_over();
        self.recorder
            .begin(&players, &log::entries(game, &inputs)?, is_over)?;

        let mut replay = Replay::new(game, log, self.overrides)?;
        replay.run(console)?;
        if replay.is_over() {
            console.note("this game was already over");
        }
        self.adviser.prepare(&mut replay.session)?;
        self.play(replay.session, console)
    }

    fn play(&mut self, session: Session, console: &mut impl Console) -> Result<(), Stop> {
        // Each input uses one draw, even a human's answer, so a resumed seed goes on as it would have.
        let mut chance = Chance::new(self.seed);
        for _ in &session.inputs {
            chance.bits();
        }
        let mut playing = Playing {
            session,
            console,
            chance,
            recorder: &mut *self.recorder,
            adviser: &mut *self.adviser,
        };
        playing.play()
    }
}

impl<C: Console> Playing<'_, C> {
    fn play(&mut self) -> Result<(), Stop> {
        let spinner = Spinner::new(&self.session.game.rules);
        while self.session.position.state.ending().is_none() {
            if self.session.inputs.len() >= limits::GAME_SPINS {
                return Err(game::endless().into());
            }
            let lead_in = self.session.narrator().lead_in(&self.session.position);
            let mut typed = None;
            let input = match (
                self.session.position.state.question().cloned(),
                lead_in.first(),
            ) {
                (None, _) => {
                    tell(&lead_in, self.console)?;
                    Input::Spin(spinner.spin(&mut self.chance))
                }
                (Some(_), None) => Input::Answer(computers_answer(
                    &mut self.session,
                    self.adviser,
                    &mut self.chance,
                    self.console,
                )?),
                (Some(question), Some(prompt)) => {
                    let option = self.humans_answer(&question, prompt)?;
                    typed = Some(question.options[option].to_string());
                    Input::Answer(option)
                }
            };
            let entry = log::entry(
                &self.session.game.rules,
                &self.session.position.state,
                input,
            );
            self.recorder.record(&entry)?;
            if let Some(answer) = typed {
                self.console.accept(&answer)?;
            }
            self.step(input)?;
        }
        Ok(())
    }

    fn step(&mut self, input: Input) -> Result<(), Stop> {
        let seat = self.session.position.state.seat();
        let before = self.session.position.state.basket(seat);
        let lines = self.session.step(input, self.console)?;
        let change = self.session.position.state.basket(seat) - before;
        let faces = &self.session.game.rules.faces;
        let is_word = |face: crate::engine::rules::FaceId| faces[face].name.parse::<i64>().is_err();
        let is_named_face = input.face().is_some_and(is_word);
        self.console.set_tone(match change {
            1.. => Tone::Gain,
            0 if !is_named_face => Tone::Plain,
            _ => Tone::Hazard,
        });
        tell(&lines, self.console)
    }

    fn humans_answer(&mut self, question: &Question, prompt: &Line) -> Result<usize, Stop> {
        let has_seats = question
            .options
            .iter()
            .any(|option| matches!(option, Value::Player(_)));
        if has_seats && self.console.is_interactive() {
            let seats: Vec<String> = question
                .options
                .iter()
                .map(|option| self.describe(option))
                .collect();
            self.console.aside(&seats.join("   "));
        }
        let spell = |option: &Value| match option {
            Value::Player(seat) => format!("{option} ({})", self.session.cast[*seat].name),
            _ => option.to_string(),
        };
        let advice = format!("answer {}", list(question.options.iter().map(spell), "or"));
        let mut complaint = None;
        loop {
            let typed = dialogue::read(self.console, prompt, complaint.take())?;
            if let Some(option) = self.session.cast.option(question, &typed) {
                self.chance.bits();
                return Ok(option);
            }
            if typed.eq_ignore_ascii_case("hint") && self.console.is_interactive() {
                let hint = self
                    .hint(question)
                    .unwrap_or_else(|error| format!("no hint: {}", error.cause()));
                self.console.aside(&hint);
            } else if !dialogue::obey(self.console, &typed)? {
                complaint = Some(advice.as_str());
            }
        }
    }

    fn describe(&self, option: &Value) -> String {
        match option {
            Value::Player(seat) => format!(
                "{seat}: {} has {}",
                self.session.cast[*seat].name,
                self.session.position.state.basket(*seat)
            ),
            other => other.to_string(),
        }
    }

    fn hint(&mut self, question: &Question) -> Result<String> {
        let chances = self.adviser.chances(&mut self.session)?;
        let line = |(option, chance): (&Value, f64)| {
            format!(
                "{:6.2}% to win with {}",
                100.0 * chance,
                self.describe(option)
            )
        };
        let lines: Vec<String> = question.options.iter().zip(chances).map(line).collect();
        Ok(lines.join("\n"))
    }
}
