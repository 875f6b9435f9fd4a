//! Plays one program game after game, until more games would tell nothing new.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant, SystemTime};

use super::Bench;
use super::build::Program;
use super::evidence::{Doubt, Evidence};
use super::mishap::{Mishap, mishaps};
use super::process::{self, Exit, Launch, Run, is_interrupted};
use super::slots::Slot;
use super::typist::Typist;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{counted, list};
use crate::check::{self, Cause, Checker, Fault, Reading};
use crate::rules::Kind;
use crate::transcript::clean;
use crate::verdict::Finding;

/// Silent rule bugs need about this many distinct games to show.
pub const GAMES: usize = 60;
const MIXES: usize = 5;
const MOST_RUNS: usize = 400;
/// Two games that agree on this many turns came from one seed.
const TELLING: usize = 8;
/// The same game in this many different seconds is the only game that the program has.
const SECONDS_ALIKE: usize = 4;

pub struct Games<'a> {
    bench: &'a Bench<'a>,
    program: &'a Program,
    checker: Checker,
    uses_clock: bool,
    /// Each distinct game's totals, and the seconds in which it was played.
    seen: HashMap<Vec<i32>, Vec<u64>>,
    evidence: Evidence,
    faults: Vec<Fault>,
    mishaps: BTreeMap<Mishap, Finding>,
    runs: usize,
    pub finished: usize,
    pub transcripts: Vec<String>,
}

impl<'a> Games<'a> {
    pub(super) fn new(bench: &'a Bench<'a>, program: &'a Program, checker: Checker) -> Self {
        let (evidence, uses_clock) = (Evidence::new(bench.grade.rules), bench.clock.is_some());
        let (seen, faults, mishaps, transcripts) = Default::default();
        Self { bench, program, checker, uses_clock, seen, evidence, faults, mishaps, runs: 0, finished: 0, transcripts }
    }

    /// `busy` is given up once the program turns out to need the real clock, and so mostly waits.
    pub fn play(&mut self, busy: Slot) -> Result<()> {
        let time = self.bench.grade.time;
        let (mut busy, mut slot, mut deadline) = (Some(busy), None, Instant::now() + time);
        // Waiting for a slot is the grader's time, but need not buy such a program more than its one game a second.
        let is_due = |games: &Self, busy: &Option<Slot>| busy.is_some() || games.seen.len() as u64 <= time.as_secs();
        while !self.has_enough() && is_due(self, &busy) && Instant::now() < deadline && !is_interrupted() {
            let asked = Instant::now();
            slot.get_or_insert_with(|| self.bench.slots.take());
            deadline += asked.elapsed();
            if let Some(second) = self.run(&mut slot, deadline)?.filter(|_| !self.has_enough()) {
                (busy, slot) = (None, None);
                // A program seeded from the clock has nothing new until the next second.
                let wait = (Duration::from_secs(second + 1) + Duration::from_millis(15)).saturating_sub(now());
                std::thread::sleep(wait.min(deadline.saturating_duration_since(Instant::now())));
            }
        }
        if self.finished == 0 && self.mishaps.values().all(|finding| finding.kind == Kind::Note) {
            let cause = format!("needs a person: no game finished in {} s", self.bench.grade.time.as_secs());
            return Err(Error::new(cause).help("allow more with --seconds; libfaketime shortens a program's sleeps"));
        }
        Ok(())
    }

    fn has_enough(&self) -> bool {
        let count = |mishap| self.mishaps.get(&mishap).map_or(0, |finding| finding.count);
        let doubts = self.evidence.doubts();
        let is_stuck = doubts.iter().any(|(doubt, _)| *doubt == Doubt::Repeats);
        let is_explained = !doubts.is_empty() || self.breaks_rules();
        let is_covered = || self.evidence.unseen(&self.bench.survey.baskets).is_empty();
        self.has_one_game() && !is_stuck
            || self.runs >= MOST_RUNS
            || count(Mishap::Hang) + count(Mishap::Memory) >= 2
            || count(Mishap::Flood) >= 5
            || if is_stuck {
                self.finished > 0 && self.runs >= 5 || self.runs >= 25
            } else {
                count(Mishap::Endless) >= 5
            }
            || self.finished == 0 && count(Mishap::Crash) + count(Mishap::Stops) >= 10
            || self.finished >= GAMES && (is_explained || is_covered())
    }

    /// The mix of players may change how an unseeded program's game goes, so it may have one for each.
    fn has_one_game(&self) -> bool {
        let recurs =
            |(totals, seconds): (&Vec<i32>, &Vec<u64>)| totals.len() >= TELLING && seconds.len() >= SECONDS_ALIKE;
        self.seen.len() <= MIXES && self.seen.iter().any(recurs)
    }

    fn breaks_rules(&self) -> bool {
        self.faults.iter().any(|fault| fault.finding.kind == Kind::Rules)
    }

    /// Several mixes of humans and computers, in turn.
    fn mix(&self) -> Vec<bool> {
        let is_human = |seat: usize| [seat == 0, false, seat % 2 == 1, true, seat == 2][self.runs % MIXES];
        self.bench.grade.humans.clone().unwrap_or_else(|| (0..self.bench.grade.rules.seats).map(is_human).collect())
    }

    /// Plays once. If the game was one already seen, tells the second in which it began.
    fn run(&mut self, slot: &mut Option<Slot>, deadline: Instant) -> Result<Option<u64>> {
        let (mix, second) = (self.mix(), now().as_secs());
        let mut typist = Typist::new(self.bench.grade.rules, &self.checker.patterns, &self.bench.survey, &mix);
        let clock = self.bench.clock.as_ref().filter(|_| self.uses_clock).map(|clock| (clock, self.runs));
        let launch = Launch {
            words: &self.program.words,
            folder: &self.program.folder,
            clock,
            patience: limits::RUN_PATIENCE,
            deadline,
        };
        let run = process::run(&launch, Some(&mut |printed| typist.answer(printed)))?;
        // The first runs follow one another at once, to show whether the program repeats itself within a second.
        slot.take_if(|_| self.runs >= 2);
        let typed_letter = typist.typed_letter;
        let reading = self.checker.check(run.output.clone())?;
        // Some runtimes will not start with a preloaded library, and that is no fault of the student's.
        if self.uses_clock && self.runs == 0 && reading.turns.is_empty() && run.exit != Exit::OutOfTime {
            self.uses_clock = false;
            return Ok(None);
        }
        self.runs += 1;

        // One seed under two mixes of players is two texts but one game.
        let totals: Vec<i32> = reading.turns.iter().take(3 * TELLING).map(|turn| turn.after).collect();
        let (is_telling, is_empty) = (totals.len() >= TELLING, totals.is_empty());
        let seconds = self.seen.entry(totals).or_default();
        let is_same_second = seconds.contains(&second);
        let is_repeat = !is_empty && !seconds.is_empty() && (is_telling || is_same_second && !self.uses_clock);
        seconds.extend((!is_same_second).then_some(second));
        if !is_repeat {
            self.evidence.add(&reading.turns);
            self.finished += usize::from(reading.finished);
        }
        self.record(&run, reading, typed_letter, is_repeat);
        Ok(is_repeat.then_some(second))
    }

    fn record(&mut self, run: &Run, reading: Reading, typed_letter: bool, is_repeat: bool) {
        let (text, file) =
            (clean(&String::from_utf8_lossy(&run.output)), format!("game-{}.txt", self.transcripts.len() + 1));
        let mut is_cited = !is_repeat;
        for (mishap, kind, message) in mishaps(run, &reading, typed_letter) {
            let output = (kind == Kind::Run).then(|| process::tail(&text, 6));
            let first = Finding {
                count: 0,
                file: Some(file.clone()),
                line: Some(text.lines().count().max(1)),
                output,
                ..Finding::new(kind, message)
            };
            let finding = self.mishaps.entry(mishap).or_insert(first);
            finding.count += 1;
            is_cited |= finding.count == 1;
        }
        let mut faults = check::merge(&reading.faults);
        faults.retain(|fault| {
            fault.cause != Cause::Unfinished
                && !(is_repeat && self.faults.iter().any(|known| known.cause == fault.cause))
        });
        faults.iter_mut().for_each(|fault| fault.finding.file = Some(file.clone()));
        self.transcripts.extend((is_cited || !faults.is_empty()).then_some(text));
        self.faults = check::merge(self.faults.iter().chain(&faults));
    }

    /// How much of the game there is evidence for: all of it once a game has finished.
    pub fn share_seen(&self) -> f64 {
        let (baskets, faces) = (&self.bench.survey.baskets, self.bench.grade.rules.live_faces().count());
        let share = 1.0 - self.evidence.unseen(baskets).len() as f64 / (baskets.len() * faces) as f64;
        if self.finished > 0 && share > 0.0 { 1.0 } else { share }
    }

    pub fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = self.faults.iter().map(|fault| fault.finding.clone()).collect();
        let doubts = self.evidence.doubts();
        let is_stuck = doubts.iter().any(|(doubt, _)| *doubt == Doubt::Repeats);
        findings.extend(doubts.into_iter().map(|(_, finding)| finding));
        if self.has_one_game() && !is_stuck {
            findings.retain(|finding| finding.kind != Kind::Spinner);
            findings.push(
                Finding::new(Kind::Spinner, "every run is the same game")
                    .help("seed the generator once, as in `srand(time(nullptr))`"),
            );
        }
        let is_explained = findings.iter().any(|finding| matches!(finding.kind, Kind::Rules | Kind::Spinner));
        let is_own_mistake = |(mishap, _): &(&Mishap, &Finding)| **mishap != Mishap::Endless || !is_explained;
        findings.extend(self.mishaps.iter().filter(is_own_mistake).map(|(_, finding)| finding.clone()));
        findings.extend(self.shortfalls(is_explained));
        findings.sort_by_key(|finding| finding.kind);
        findings
    }

    /// Notes on what was never seen.
    fn shortfalls(&self, is_explained: bool) -> Vec<Finding> {
        let (unseen, faces) = (self.evidence.unseen(&self.bench.survey.baskets), &self.bench.grade.rules.faces);
        let mut notes = Vec::new();
        if self.share_seen() == 0.0 {
            notes.push("no legal turn was seen, so there is no credit".to_owned());
        } else if self.finished == 0 {
            notes.push(format!(
                "no game finished, so credit is at most the {:.0}% of outcomes that were seen",
                100.0 * self.share_seen()
            ));
        } else if !is_explained && !unseen.is_empty() {
            let named = unseen
                .iter()
                .take(4)
                .map(|&(basket, face)| format!("a {} with {basket} in the basket", faces[face].name));
            notes.push(format!(
                "never saw {}",
                list(named.chain((unseen.len() > 4).then(|| format!("{} more", unseen.len() - 4))), "or")
            ));
        }
        if (1..GAMES).contains(&self.finished) && !self.has_enough() {
            let advice = if self.bench.clock.is_some() { "" } else { "install libfaketime, or " };
            let played = counted(self.finished, "distinct game", "distinct games");
            notes.push(format!("time ran out after {played} of the {GAMES} wanted; for more, {advice}raise --seconds"));
        }
        notes.into_iter().map(|note| Finding::new(Kind::Note, note)).collect()
    }
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
