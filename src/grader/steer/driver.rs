//! Plays games through one program, within its time.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::responder::{AnswerPlan, PromptResponder, Typed};
use crate::analysis::cover::Table;
use crate::analysis::explore::Survey;
use crate::check::{Checker, Extent, Known, Reading, mentions};
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::rules::{PlayerKind, Role, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::Level;
use crate::grader::program::{Event, Exit, Program, Responder, Run, RunPlan};

pub struct Driver<'a, 'p> {
    pub program: &'a mut Program<'p>,
    /// For planning. The checker has its own.
    pub game: Game,
    pub checker: Checker,
    pub survey: &'a Survey,
    /// Which pair of answers it takes for a human and a computer, once that is known.
    pub offer: Option<usize>,
    /// Whether any run has exited with status 0 after a draw.
    pub has_ended_well: bool,
    /// The latest run, to show to a person.
    pub last_run: Option<Rc<Run>>,
    time: Duration,
}

pub struct Played {
    pub run: Rc<Run>,
    pub typed: Typed,
}

impl Played {
    /// After how many tokens it stopped. `None` if it wanted more than there were.
    pub fn lasted(&self) -> Option<usize> {
        (self.run.exit != Exit::OutOfTokens).then(|| self.run.tokens_taken())
    }

    /// The part that follows our yes to another game.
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

    pub fn reaches_the_end(&mut self, played: &Played) -> Result<bool> {
        Ok(self.read(played, None)?.extent != Extent::CutShort)
    }

    /// Tries the answers that its question offers on a table of humans, until it asks for their names and uses them.
    pub fn learn_answers(&mut self) -> Result<()> {
        let rules = self.game.rules.clone();
        self.offer = Some(0);
        if !rules.asks(Role::AskKind) {
            return Ok(());
        }
        let table = Table::of_kinds(&rules, rules.seats().map(|_| PlayerKind::Human));
        for offer in 0.. {
            self.offer = Some(offer);
            let Played { run, typed } = self.play_freely(&table, &RunPlan::default())?;
            let text = run.output().text;
            let book = &self.checker.book;
            let mut usages = book
                .all(&text, 0, None)
                .filter_map(|phrase| book.dialogue_usage(&phrase));
            let asks_a_name = usages.any(|usage| usage.message == Role::AskName.id());
            if !typed.was_refused && (asks_a_name || mentions(&text, &[&table.cast.0[0].name])) {
                return Ok(());
            } else if offer + 1 >= typed.offers {
                break;
            }
        }
        self.offer = None;
        Ok(())
    }

    /// Plays with any answers to the script's questions.
    pub fn play_freely(&mut self, table: &Table, plan: &RunPlan) -> Result<Played> {
        self.play(table, &AnswerPlan::default(), plan)
    }

    pub fn play(&mut self, table: &Table, answers: &AnswerPlan, plan: &RunPlan) -> Result<Played> {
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
        if had_library && self.program.steered.is_err() {
            return self.play(table, answers, plan);
        }
        // A program that plays again whatever it is told is judged on its first game.
        if let Some(end) = typed.declined_at
            && run.events[end..]
                .iter()
                .any(|event| matches!(event, Event::Drew(_)))
        {
            run.events.truncate(end);
            run.exit = Exit::Unanswered;
        }
        Ok(Played {
            run: self.keep(run)?,
            typed,
        })
    }

    /// Runs it with its own random numbers, and with somebody else at the keyboard.
    pub fn run(&mut self, responder: &mut dyn Responder) -> Result<Rc<Run>> {
        let run = self.program.run(&RunPlan::default(), responder)?;
        self.keep(run)
    }

    /// Notes how a run went. It is an error if the program's time ran out in it.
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

    /// Checks what it printed. What we typed is never taken for its words.
    pub fn read(&mut self, played: &Played, inputs: Option<&[Input]>) -> Result<Reading> {
        let is_seated = played.typed.offers > 0 || !self.game.rules.asks(Role::AskKind);
        let cast = is_seated.then_some(&played.typed.cast);
        self.checker.read(
            &played.run.output().text,
            Known {
                cast,
                inputs,
                is_output: is_seated,
            },
        )
    }
}
