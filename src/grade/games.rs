//! Plays one program game after game, until more games would tell nothing new.

use std::time::{Duration, Instant, SystemTime};

use super::Bench;
use super::build::Program;
use super::dossier::{Dossier, MIXES};
use super::mishap::mishaps;
use super::process::{self, Exit, Launch, is_interrupted};
use super::slots::Slot;
use super::typist::Typist;
use crate::base::error::Result;
use crate::base::limits;
use crate::check::Checker;

pub struct Games<'a> {
    bench: &'a Bench<'a>,
    program: &'a Program,
    checker: Checker,
    uses_clock: bool,
    pub dossier: Dossier<'a>,
}

impl<'a> Games<'a> {
    pub(super) fn new(bench: &'a Bench<'a>, program: &'a Program) -> Result<Self> {
        let (checker, dossier) = (
            Checker::new(bench.grade.rules, bench.grade.level)?,
            Dossier::new(bench.grade.rules, &bench.survey),
        );
        Ok(Self {
            bench,
            program,
            checker,
            uses_clock: bench.clock.is_some(),
            dossier,
        })
    }

    /// `busy` is given up once the program turns out to need the real clock, and so mostly waits.
    pub fn play(&mut self, busy: Slot) -> Result<()> {
        let time = self.bench.grade.time;
        let (mut busy, mut slot, mut deadline) = (Some(busy), None, Instant::now() + time);
        while !self.dossier.has_enough() && Instant::now() < deadline && !is_interrupted() {
            // Waiting for a slot is the grader's time, but need not buy more than one game a second.
            if busy.is_none() && self.dossier.repeats.distinct() as u64 > time.as_secs() {
                break;
            }
            let asked = Instant::now();
            slot.get_or_insert_with(|| self.bench.slots.take());
            deadline += asked.elapsed();
            if let Some(second) = self
                .run(&mut slot, deadline)?
                .filter(|_| !self.dossier.has_enough())
            {
                (busy, slot) = (None, None);
                // A program seeded from the clock has nothing new until the next second.
                let wait = (Duration::from_secs(second + 1) + Duration::from_millis(15))
                    .saturating_sub(now());
                std::thread::sleep(wait.min(deadline.saturating_duration_since(Instant::now())));
            }
        }
        Ok(())
    }

    /// Several mixes of humans and computers, in turn.
    fn mix(&self) -> Vec<bool> {
        let is_human = |seat: usize| {
            [seat == 0, false, seat % 2 == 1, true, seat == 2][self.dossier.runs % MIXES]
        };
        self.bench
            .grade
            .humans
            .clone()
            .unwrap_or_else(|| (0..self.bench.grade.rules.seats).map(is_human).collect())
    }

    /// Plays once. If the game was one already seen, tells the second in which it began.
    fn run(&mut self, slot: &mut Option<Slot>, deadline: Instant) -> Result<Option<u64>> {
        let (mix, second, runs) = (self.mix(), now().as_secs(), self.dossier.runs);
        let mut typist = Typist::new(
            self.bench.grade.rules,
            &self.checker.patterns,
            &self.bench.survey,
            &mix,
        );
        let launch = Launch {
            words: &self.program.words,
            folder: &self.program.folder,
            clock: self
                .bench
                .clock
                .as_ref()
                .filter(|_| self.uses_clock)
                .map(|clock| (clock, runs)),
            patience: limits::RUN_PATIENCE,
            deadline,
        };
        let run = process::run(&launch, Some(&mut |printed| typist.answer(printed)))?;
        // The first runs follow one another at once, to show whether the program repeats itself within a second.
        slot.take_if(|_| runs >= 2);
        let (typed_letter, text) = (typist.typed_letter, self.checker.decode(run.output.clone()));
        let reading = self.checker.check(&text)?;
        // Some runtimes will not start with a preloaded library, and that is no fault of the student's.
        if self.uses_clock && runs == 0 && reading.turns.is_empty() && run.exit != Exit::OutOfTime {
            self.uses_clock = false;
            return Ok(None);
        }
        let is_repeat = self
            .dossier
            .repeats
            .is_repeat(&reading.turns, second, !self.uses_clock);
        self.dossier.add(
            text,
            &reading,
            mishaps(&run, &reading, typed_letter),
            is_repeat,
        );
        Ok(is_repeat.then_some(second))
    }
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
