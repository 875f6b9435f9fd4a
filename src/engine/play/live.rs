//! Plays a game with a person at the keyboard, and records it.

use super::console::{self, Console, Stop, Tone};
use super::opening::{SeatingAnswers, ask_who_plays};
use super::session::Session;
use super::{LineSink, Overrides, Replay};
use crate::engine::error::Result;
use crate::engine::game::{self, Game, SeededRng, Spinner};
use crate::engine::limits;
use crate::engine::log::{self, Log, PlayerSpec};
use crate::engine::rules::Role;
use crate::engine::state::{Input, Question, Value};
use crate::engine::text::list;
use crate::engine::transcript::Line;

/// Keeps each game's log as it is played.
pub trait Recorder {
    /// Called at the start of each game, once the players are seated.
    fn begin(&mut self, game: &NewLog) -> Result<()>;

    fn record(&mut self, entry: &str) -> Result<()>;
}

/// What a recorder needs to start a game's log.
pub struct NewLog<'a> {
    pub players: &'a [PlayerSpec],
    /// The text of the log's entries so far.
    pub so_far: String,
    pub is_over: bool,
    /// The game's seed, with which a resumed game gets the same spins as an uninterrupted one.
    pub seed: u64,
}

/// Supplies best play, which the engine cannot work out for itself.
pub trait Adviser {
    /// Prepares before play, so that a game that is too large to solve is refused then and not at its first question.
    fn prepare(&mut self, session: &mut Session) -> Result<()>;

    /// Returns the index of the best option of the open question.
    fn answer(&mut self, session: &mut Session) -> Result<usize>;

    /// Returns the chooser's probability of winning after each option.
    fn chances(&mut self, session: &mut Session) -> Result<Vec<f64>>;
}

/// Answers the open question, by a random draw or by its chooser's strategy.
pub fn computers_answer(
    session: &mut Session,
    adviser: &mut dyn Adviser,
    rng: &mut SeededRng,
    sink: &mut dyn LineSink,
) -> Result<usize> {
    let picks = match session.advice(sink)? {
        Some(picks) => picks,
        None => vec![adviser.answer(session)?],
    };
    Ok(picks[rng.below(picks.len())])
}

pub struct LiveGame<'a> {
    pub overrides: &'a Overrides,
    pub seed: u64,
    pub recorder: &'a mut dyn Recorder,
    pub adviser: &'a mut dyn Adviser,
}

/// A live game once its players are seated.
struct Playing<'a, C> {
    session: Session<'a>,
    console: &'a mut C,
    rng: SeededRng,
    recorder: &'a mut dyn Recorder,
    adviser: &'a mut dyn Adviser,
    wants_another_game: bool,
}

impl LiveGame<'_> {
    pub fn start(&mut self, game: &mut Game, console: &mut impl Console) -> Result<(), Stop> {
        let seated = if self.overrides.players.is_empty() {
            let Some(seated) = ask_who_plays(game, console)? else {
                return Ok(());
            };
            seated
        } else {
            SeatingAnswers {
                players: self.overrides.players.clone(),
                bad_answers: Vec::new(),
            }
        };
        let mut session = Session::new(game, &seated.players)?;
        session.bad_answers = seated.bad_answers;
        let opening = if self.overrides.players.is_empty() {
            Vec::new()
        } else {
            session.renderer().opening()
        };
        if self.play_new_game(session, &seated.players, &opening, console)? {
            self.play_again(game, &seated.players, console)?;
        }
        Ok(())
    }

    /// Plays a game from its start, and returns whether another is wanted. The `opening` lines are shown with their
    /// answers already filled in.
    fn play_new_game(
        &mut self,
        mut session: Session,
        players: &[PlayerSpec],
        opening: &[Line],
        console: &mut impl Console,
    ) -> Result<bool, Stop> {
        let first_lines = session.start(console)?;
        self.adviser.prepare(&mut session)?;
        let so_far = log::entries(session.game, &[], &session.bad_answers)?;
        self.recorder.begin(&NewLog {
            players,
            so_far,
            is_over: false,
            seed: self.seed,
        })?;
        for line in opening {
            console.line(line)?;
        }
        self.play(session, &first_lines, console)
    }

    /// Plays further games for as long as they are wanted. Each has a log and a seed of its own.
    fn play_again(
        &mut self,
        game: &mut Game,
        players: &[PlayerSpec],
        console: &mut impl Console,
    ) -> Result<(), Stop> {
        loop {
            self.seed = self.seed.wrapping_add(1);
            if !self.play_new_game(Session::new(game, players)?, players, &[], console)? {
                return Ok(());
            }
        }
    }

    /// Shows the game so far, and plays on.
    pub fn resume(
        &mut self,
        game: &mut Game,
        log: &Log,
        console: &mut impl Console,
    ) -> Result<(), Stop> {
        // Replay silently first, so that the game is safely recorded before any of it is shown.
        let mut dry_run = Replay::new(game, log, self.overrides)?;
        dry_run.run(&mut ())?;
        let players = dry_run.players.clone();
        let is_over = dry_run.is_over();
        let Session {
            game: replayed_game,
            inputs,
            bad_answers,
            ..
        } = dry_run.session;
        let so_far = log::entries(replayed_game, &inputs, &bad_answers)?;
        self.recorder.begin(&NewLog {
            players: &players,
            so_far,
            is_over,
            seed: self.seed,
        })?;

        let mut replay = Replay::new(game, log, self.overrides)?;
        replay.run(console)?;
        if replay.is_over() {
            console.note("this game was already over");
            return Ok(());
        }
        self.adviser.prepare(&mut replay.session)?;
        if self.play(replay.session, &[], console)? {
            self.play_again(game, &players, console)?;
        }
        Ok(())
    }

    /// Plays to the game's end, and returns whether another game is wanted.
    fn play(
        &mut self,
        session: Session,
        first_lines: &[Line],
        console: &mut impl Console,
    ) -> Result<bool, Stop> {
        // Each input but `StartTurn` uses one output of the generator, even a human's answer. Skipping that many gives
        // a resumed game the same spins as an uninterrupted one.
        let mut rng = SeededRng::new(self.seed);
        for _ in session
            .inputs
            .iter()
            .filter(|&&input| input != Input::StartTurn)
        {
            rng.bits();
        }
        let mut playing = Playing {
            session,
            console,
            rng,
            recorder: &mut *self.recorder,
            adviser: &mut *self.adviser,
            wants_another_game: false,
        };
        playing.show(first_lines)?;
        playing.play()?;
        Ok(playing.wants_another_game)
    }
}

impl<C: Console> Playing<'_, C> {
    fn play(&mut self) -> Result<(), Stop> {
        let spinner = Spinner::new(&self.session.game.rules);
        while self.session.position.state.ending().is_none() {
            if self.session.inputs.len() >= limits::GAME_SPINS {
                return Err(game::endless().into());
            }
            let lines_before_input = self
                .session
                .renderer()
                .lines_before_input(&self.session.position);
            let mut typed = None;
            let input = match (
                self.session.position.state.question().cloned(),
                lines_before_input.first(),
            ) {
                (None, _) if self.session.position.state.awaits(Input::StartTurn) => {
                    self.show(&lines_before_input)?;
                    self.step(Input::StartTurn)?;
                    continue;
                }
                (None, _) => {
                    self.show(&lines_before_input)?;
                    Input::Spin(spinner.spin(&mut self.rng))
                }
                (Some(_), None) => Input::Answer(computers_answer(
                    &mut self.session,
                    self.adviser,
                    &mut self.rng,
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
        self.show(&lines)
    }

    /// Shows lines, and waits at each pause. After a yes to another game, the remaining lines are skipped.
    fn show(&mut self, lines: &[Line]) -> Result<(), Stop> {
        for line in lines {
            if line.role() != Some(Role::AskAgain) {
                console::show(line, self.console)?;
                continue;
            }
            let renderer = self.session.renderer();
            let mut record = |typed: &str| {
                self.recorder
                    .record(&line.bad_answer(typed, 0).entry(renderer.rules))
            };
            if console::ask(self.console, renderer, line, Role::AskAgain, &mut record)?
                == renderer.rules.words.yes
            {
                self.wants_another_game = true;
                break;
            }
        }
        Ok(())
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
            Value::Player(seat) => format!("{option} ({})", self.session.lineup[*seat].name),
            _ => option.to_string(),
        };
        let advice = format!("answer {}", list(question.options.iter().map(spell), "or"));
        let mut complaint = None;
        loop {
            let typed = console::read(self.console, prompt, complaint.take())?;
            if let Some(option) = self.session.lineup.option(question, &typed) {
                // Use up one random number, as a computer's answer does, so that a resumed game can skip one for each
                // input.
                self.rng.bits();
                return Ok(option);
            }
            if typed.eq_ignore_ascii_case("hint") && self.console.is_interactive() {
                let hint = self
                    .hint(question)
                    .unwrap_or_else(|error| format!("no hint: {}", error.cause()));
                self.console.aside(&hint);
            } else if !console::run_command(self.console, &typed)? {
                let renderer = self.session.renderer();
                let mut record = |typed: &str| {
                    self.recorder
                        .record(&prompt.bad_answer(typed, 0).entry(renderer.rules))
                };
                complaint = console::reject_answer(
                    self.console,
                    renderer.retry(prompt),
                    &typed,
                    &advice,
                    &mut record,
                )?;
            }
        }
    }

    fn describe(&self, option: &Value) -> String {
        match option {
            Value::Player(seat) => format!(
                "{seat}: {} has {}",
                self.session.lineup[*seat].name,
                self.session.position.state.basket(*seat)
            ),
            other => other.to_string(),
        }
    }

    fn hint(&mut self, question: &Question) -> Result<String> {
        let chances = self.adviser.chances(&mut self.session)?;
        let line = |(option, probability): (&Value, f64)| {
            format!(
                "{:6.2}% to win with {}",
                100.0 * probability,
                self.describe(option)
            )
        };
        let lines: Vec<String> = question.options.iter().zip(chances).map(line).collect();
        Ok(lines.join("\n"))
    }
}
