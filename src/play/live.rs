//! Plays a game with a person at the keyboard, and records it.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::dialogue::{self, Console, Stop, Tone, interview, tell};
use super::session::Session;
use super::{Overrides, Replay};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::list;
use crate::base::workers::Progress;
use crate::game::{self, Chance, Game, Spinner, Strategy};
use crate::log::{self, Log, PlayerSpec, Recorder};
use crate::rules::{RulesChoice, Seats};
use crate::solve::Solution;
use crate::state::{Input, Question, Value};
use crate::transcript::Line;

pub struct Live<'a> {
    pub choice: &'a RulesChoice,
    pub overrides: &'a Overrides,
    pub seed: u64,
    /// A new log to write.
    pub record: Option<&'a Path>,
    /// Where a game with no log is kept meanwhile.
    pub diary: Diary,
    pub progress: &'a dyn Progress,
}

/// The text of a log that is kept in memory, so that any thread can save it if the game is stopped.
#[derive(Clone, Default)]
pub struct Diary(Arc<Mutex<String>>);

impl Diary {
    fn write(&self, text: &str) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push_str(text);
    }

    /// It is written for a log in the folder for temporary files.
    pub fn text(&self) -> String {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }
}

/// A live game once its players are seated.
struct Playing<'a, C> {
    session: Session<'a>,
    console: &'a mut C,
    chance: Chance,
    /// Best play from the position in which it was first needed.
    solution: Option<Solution>,
    progress: &'a dyn Progress,
}

impl Live<'_> {
    pub fn start(&self, game: &mut Game, console: &mut impl Console) -> Result<(), Stop> {
        let is_asked = self.overrides.players.is_empty();
        let players = if is_asked {
            interview(&game.rules, console)?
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

        let mut playing = self.playing(session, console)?;
        let recorder = self
            .record
            .map(|path| Recorder::create(path, &log::header(path, self.choice, &players)))
            .transpose()?;
        if recorder.is_none() {
            self.diary.write(&log::header(
                &std::env::temp_dir().join("game.yaml"),
                self.choice,
                &players,
            ));
        }
        for line in &seating {
            playing.console.line(line)?;
        }
        tell(&opening, playing.console)?;
        playing.play(recorder, &self.diary)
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
        rehearsal.run(&mut ())?;
        let recorder = match self.record {
            Some(copy) => {
                let players: Vec<PlayerSpec> = rehearsal.players.clone();
                let inputs = rehearsal.inputs().to_vec();
                let text = log::whole(copy, self.choice, &players, game, &inputs)?;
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
        self.playing(replay.session, console)?
            .play(recorder, &self.diary)
    }

    fn playing<'a, C: Console>(
        &'a self,
        session: Session<'a>,
        console: &'a mut C,
    ) -> Result<Playing<'a, C>> {
        // Each input uses one draw, even a human's answer, so a resumed seed goes on as it would have.
        let mut chance = Chance::new(self.seed);
        for _ in &session.inputs {
            chance.bits();
        }
        let mut playing = Playing {
            session,
            console,
            chance,
            solution: None,
            progress: self.progress,
        };
        let session = &playing.session;
        // A game that is too large is refused now, and not at its first question.
        if session.cast.iter().any(|(seat, player)| {
            !player.kind.is_human() && session.strategies[seat] == Strategy::Best
        }) {
            playing.solve()?;
        }
        Ok(playing)
    }
}

impl<C: Console> Playing<'_, C> {
    fn play(&mut self, mut recorder: Option<Recorder>, diary: &Diary) -> Result<(), Stop> {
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
                (Some(_), None) => Input::Answer(self.computers_answer()?),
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
            match &mut recorder {
                Some(recorder) => recorder.record(&entry)?,
                None => diary.write(&format!("  - {entry}\n")),
            }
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
        let is_word = |face: crate::rules::FaceId| faces[face].name.parse::<i64>().is_err();
        let is_named_face = input.face().is_some_and(is_word);
        self.console.set_tone(match change {
            1.. => Tone::Gain,
            0 if !is_named_face => Tone::Plain,
            _ => Tone::Hazard,
        });
        tell(&lines, self.console)
    }

    fn computers_answer(&mut self) -> Result<usize> {
        let picks = match (self.session.advice(self.console)?, &self.solution) {
            (Some(picks), _) => picks,
            (None, Some(solution)) => {
                vec![solution.answer(self.session.game, &self.session.position.state)?]
            }
            (None, None) => vec![0],
        };
        Ok(picks[self.chance.below(picks.len())])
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
        self.solve()?;
        let mut lines = Vec::new();
        if let Some(solution) = &self.solution {
            let chances = solution.chances(self.session.game, &self.session.position.state)?;
            for (option, chance) in question.options.iter().zip(chances) {
                lines.push(format!(
                    "{:6.2}% to win with {}",
                    100.0 * chance,
                    self.describe(option)
                ));
            }
        }
        Ok(lines.join("\n"))
    }

    /// Works out best play from here on, expecting humans to play as well.
    fn solve(&mut self) -> Result<()> {
        if self.solution.is_none() {
            let session = &self.session;
            let strategy = |(seat, player): (_, &crate::transcript::Player)| {
                if player.kind.is_human() {
                    Strategy::Best
                } else {
                    session.strategies[seat]
                }
            };
            let strategies: Vec<Strategy> = session.cast.iter().map(strategy).collect();
            let roots = [session.position.state.clone()];
            let solution = Solution::new(
                &mut Game::silent(&session.game.rules)?,
                &strategies,
                &roots,
                Seats::NONE,
                self.progress,
            );
            self.progress.finish();
            self.solution = Some(solution?);
        }
        Ok(())
    }
}
