//! Plays games through one program, within its time.

use std::rc::Rc;
use std::time::Duration;

use super::typist::{Sitter, Typed};
use super::{Course, Table};
use crate::analysis::explore::Survey;
use crate::check::{Checker, Extent, Known, Reading, mentions};
use crate::engine::error::{Error, Result};
use crate::engine::rules::{Flow, PlayerKind};
use crate::engine::state::Input;
use crate::grader::program::{Event, Exit, Program, Responder, Run, RunPlan};

pub struct Driver<'a, 'p> {
    pub program: &'a mut Program<'p>,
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
}

impl<'a, 'p> Driver<'a, 'p> {
    pub fn new(
        program: &'a mut Program<'p>,
        checker: Checker,
        survey: &'a Survey,
        time: Duration,
    ) -> Self {
        program.allow_time(time);
        Self {
            program,
            checker,
            survey,
            offer: None,
            has_ended_well: false,
            last_run: None,
            time,
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.last_run
            .as_ref()
            .is_some_and(|run| run.exit == Exit::OutOfTime)
    }

    pub fn reaches_the_end(&mut self, played: &Played) -> Result<bool> {
        Ok(self.read(played, None)?.extent != Extent::CutShort)
    }

    /// Tries the answers that its question offers on a table of humans, until it asks for their names and uses them.
    pub fn learn_answers(&mut self) -> Result<()> {
        let rules = self.checker.game.rules.clone();
        let table = Table::of_kinds(&rules, rules.seats().map(|_| PlayerKind::Human));
        for offer in 0.. {
            self.offer = Some(offer);
            let Played { run, typed } = self.play(&table, &[], &RunPlan::default())?;
            let text = run.output().text;
            let book = &self.checker.book;
            let asks_a_name = book.all(&text, 0, None).any(|phrase| {
                book.frame_usage(&phrase)
                    .is_some_and(|(flow, _)| flow == Flow::AskName)
            });
            if !typed.was_refused && (asks_a_name || mentions(&text, &[&table.cast.0[0].name])) {
                return Ok(());
            } else if offer + 1 >= typed.offers {
                break;
            }
        }
        self.offer = None;
        Ok(())
    }

    /// `answers` are for the script's questions.
    pub fn play(&mut self, table: &Table, answers: &[String], orders: &RunPlan) -> Result<Played> {
        let had_helper = self.program.steered.is_ok();
        let mut sitter = Sitter::new(
            &self.checker,
            self.survey,
            table,
            answers,
            self.offer.unwrap_or(0),
        );
        let mut run = self.program.run(orders, &mut sitter)?;
        let typed = sitter.into_typed();
        if had_helper && self.program.steered.is_err() {
            return self.play(table, answers, orders);
        }

        // A program that plays again whatever it is told is judged on its first game.
        if let Some(end) = typed.declined_at.filter(|&end| {
            run.events[end..]
                .iter()
                .any(|event| matches!(event, Event::Drew(_)))
        }) {
            run.events.truncate(end);
            run.exit = Exit::Unanswered;
        }
        Ok(Played {
            run: self.keep(run)?,
            typed,
        })
    }

    /// Gives it a course's faces in `CHERRYO_SPINS`.
    pub fn play_listed(&mut self, course: &Course) -> Result<Played> {
        let names = Vec::from_iter(
            course
                .faces()
                .map(|face| self.checker.game.rules.faces[face].name.as_str()),
        );
        self.play(
            &course.table,
            &course.answers,
            &RunPlan {
                listed: Some(names.join(",")),
                ..RunPlan::default()
            },
        )
    }

    /// Runs it with its own spins, and with somebody else at the keyboard.
    pub fn run(&mut self, typist: &mut dyn Responder) -> Result<Rc<Run>> {
        let run = self.program.run(&RunPlan::default(), typist)?;
        self.keep(run)
    }

    /// Notes how a run went. It is an error if the program's time ran out in it.
    fn keep(&mut self, run: Run) -> Result<Rc<Run>> {
        let run = self.last_run.insert(Rc::new(run));
        self.has_ended_well |= run.exit == Exit::Status(0) && run.tokens_taken() > 0;
        if !matches!(run.exit, Exit::OutOfTime | Exit::Interrupted) {
            return Ok(run.clone());
        }
        Err(Error::new(format!(
            "it did not get through its games in {} s",
            self.time.as_secs()
        ))
        .help("try it by hand, or allow more --seconds"))
    }

    /// Checks what it printed. What we typed is never taken for its words.
    pub fn read(&mut self, played: &Played, inputs: Option<&[Input]>) -> Result<Reading> {
        let cast = Some(&played.typed.cast).filter(|_| played.typed.offers > 0);
        self.checker.read(
            &played.run.output().text,
            Known {
                cast,
                inputs,
                is_output: cast.is_some(),
            },
        )
    }
}
