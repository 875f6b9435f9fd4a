//! Plays games through one student's program, within its time limit, and checks what it prints.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::responder::{AnswerPlan, PromptResponder, TypingRecord};
use crate::analysis::cover::Table;
use crate::analysis::explore::Survey;
use crate::check::{CheckResult, Checker, Extent, KnownGame, mentions};
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Role, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::Level;
use crate::grader::program::{Exit, Program, Responder, Run, RunEvent, RunPlan};

pub struct Driver<'a, 'p> {
    pub program: &'a mut Program<'p>,
    /// The game that is used for planning. The checker has a separate one.
    pub game: Game,
    pub checker: Checker,
    pub survey: &'a Survey,
    /// The index, among the pairs from `offers`, of the answers that the program takes for "human" and "computer".
    /// `None` if no pair is known to work.
    pub offer: Option<usize>,
    /// Whether any run has exited with status 0 after a draw.
    pub has_ended_well: bool,
    /// The latest run, to show to a person.
    pub last_run: Option<Rc<Run>>,
    time: Duration,
}

/// A finished run, with the record of how its prompts were answered.
pub struct PlayedRun {
    pub run: Rc<Run>,
    pub typed: TypingRecord,
}

impl PlayedRun {
    /// Returns how many tokens the program took before it stopped, or `None` if it wanted more than the plan had.
    pub fn lasted(&self) -> Option<usize> {
        (self.run.exit != Exit::OutOfTokens).then(|| self.run.tokens_taken())
    }

    /// Returns the part of the run that follows our yes to another game, if there was such a yes.
    pub fn second_game(mut self) -> Option<Self> {
        let (events, questions) = self.typed.accepted_another_game?;
        self.typed.questions.drain(..questions);
        let events = self.run.events.get(events + 1..)?.to_vec();
        Some(Self {
            run: Rc::new(Run {
                events,
                ..*self.run
            }),
            typed: self.typed,
        })
    }
}

impl<'a, 'p> Driver<'a, 'p> {
    pub fn new(
        program: &'a mut Program<'p>,
        rules: &Arc<Rules>,
        level: Option<Level>,
        survey: &'a Survey,
        time: Duration,
    ) -> Result<Self> {
        program.allow_time(time);
        let (game, checker) = (Game::new(rules)?, Checker::new(rules, level)?);
        Ok(Self {
            program,
            game,
            checker,
            survey,
            offer: None,
            has_ended_well: false,
            last_run: None,
            time,
        })
    }

    pub fn reaches_the_end(&mut self, played: &PlayedRun) -> Result<bool> {
        Ok(self.read(played, None)?.extent != Extent::CutShort)
    }

    /// Finds which answers the program takes for "human" and "computer", and stores the result in `offer`.
    ///
    /// Each candidate pair is tried with a human in every seat, until the program accepts the answers and then asks for
    /// a name or prints the first player's name.
    pub fn learn_answers(&mut self) -> Result<()> {
        let rules = self.game.rules.clone();
        self.offer = Some(0);
        if !rules.asks(Role::AskKind) {
            return Ok(());
        }
        let table = Table::of_kinds(&rules, rules.seats().map(|_| PlayerKind::Human));
        for offer in 0.. {
            self.offer = Some(offer);
            let PlayedRun { run, typed } = self.play_freely(&table, &RunPlan::default())?;
            let text = run.output().text;
            let matcher = &self.checker.matcher;
            let mut usages = matcher
                .all(&text, 0, None)
                .filter_map(|phrase| matcher.dialogue_usage(&phrase));
            let asks_a_name = usages.any(|usage| usage.message == Role::AskName.id());
            if !typed.was_refused && (asks_a_name || mentions(&text, &[&table.lineup.0[0].name])) {
                return Ok(());
            } else if offer + 1 >= typed.offers {
                break;
            }
        }
        self.offer = None;
        Ok(())
    }

    /// Plays with no planned answers, so each question of the script gets any answer that it is known to offer.
    pub fn play_freely(&mut self, table: &Table, plan: &RunPlan) -> Result<PlayedRun> {
        self.play(table, &AnswerPlan::default(), plan)
    }

    pub fn play(
        &mut self,
        table: &Table,
        answers: &AnswerPlan,
        plan: &RunPlan,
    ) -> Result<PlayedRun> {
        self.checker.set_seats(table.seat_count())?;
        let had_library = self.program.steered.is_ok();
        let mut responder = PromptResponder::new(
            &self.checker,
            self.survey,
            table,
            answers,
            self.offer.unwrap_or(0),
        );
        let mut run = self.program.run(plan, &mut responder)?;
        let typed = responder.into_typed();
        // The steering library turned out not to load, so the game is played again without it.
        if had_library && self.program.steered.is_err() {
            return self.play(table, answers, plan);
        }
        // A program that starts another game although we declined is judged on its first game only.
        if let Some(end) = typed.declined_at
            && run.events[end..]
                .iter()
                .any(|event| matches!(event, RunEvent::Drew(_)))
        {
            run.events.truncate(end);
            run.exit = Exit::Unanswered;
        }
        Ok(PlayedRun {
            run: self.keep(run)?,
            typed,
        })
    }

    /// Runs the program with its own random numbers, and with `responder` typing the answers.
    pub fn run(&mut self, responder: &mut dyn Responder) -> Result<Rc<Run>> {
        let run = self.program.run(&RunPlan::default(), responder)?;
        self.keep(run)
    }

    /// Records `run` as the latest. Returns an error if the program's time ran out or the marking was interrupted.
    fn keep(&mut self, run: Run) -> Result<Rc<Run>> {
        let run = self.last_run.insert(Rc::new(run));
        self.has_ended_well |= run.exit == Exit::Status(0) && run.tokens_taken() > 0;
        if matches!(run.exit, Exit::OutOfTime | Exit::Interrupted) {
            let cause = format!(
                "it did not get through its games in {} s",
                self.time.as_secs()
            );
            return Err(Error::new(cause).help("try it by hand, or allow more --seconds"));
        }
        Ok(run.clone())
    }

    /// Checks the program's output against the rules. The lines that we typed are left out of that output.
    pub fn read(&mut self, played: &PlayedRun, inputs: Option<&[Input]>) -> Result<CheckResult> {
        let is_seated = played.typed.offers > 0 || !self.game.rules.asks(Role::AskKind);
        let lineup = is_seated.then_some(&played.typed.lineup);
        self.checker.read(
            &played.run.output().text,
            KnownGame {
                lineup,
                inputs,
                is_output: is_seated,
            },
        )
    }
}
