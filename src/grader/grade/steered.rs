//! Marks a program whose spins we choose: plays the planned games, and traces each that goes wrong to one spin.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::evidence::Evidence;
use super::measure::{Fault, Meter};
use super::plan::{Goal, Planner};
use super::shrink::shrink;
use super::{describe, failure, spinner, words};
use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, MessageId, Seat};
use crate::engine::text::{list, quote};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::{Course, Driver, Played, Spin, Table, Wheel};

/// Bounds the games under rules with very many cases.
const MOST_GAMES: usize = 400;
const MOST_FAULTY_GAMES: usize = 60;
/// The words of this many games are compared with the narrator's.
const GAMES_READ: usize = 24;
/// With more broken rules than this, it is likelier that we have misunderstood the program.
const MOST_BROKEN_RULES: usize = 3;
/// A face that has failed at this many basket sizes is not tried at more.
const FAILURES_OF_A_FACE: usize = 4;

struct Suite<'a, 'e> {
    meter: Meter<'a>,
    evidence: &'a mut Evidence<'e>,
    met: BTreeSet<Goal>,
    /// The branches of effects that break a rule, and the cases in which the program fails.
    broken: Vec<(FaceId, Option<MessageId>)>,
    failing: Vec<(FaceId, i32)>,
    /// The cases that it got through.
    survived: BTreeSet<(FaceId, i32)>,
    /// Games that went as they should, to be read once the rules are settled.
    to_read: Vec<(Course, Played)>,
    faulty_games: usize,
    is_trusted: bool,
    /// Once a game has gone wrong, each seat's ruler is tried by itself before it is relied on.
    is_wary: bool,
}

/// Tells whether the steering held at every table. If not, what it found means nothing.
pub fn assess(
    driver: &mut Driver,
    wheel: &Wheel,
    tables: &[Arc<Table>],
    evidence: &mut Evidence,
) -> Result<bool> {
    let meter = Meter::new(driver, wheel)?;
    let mut suite = Suite {
        meter,
        evidence,
        met: BTreeSet::new(),
        broken: Vec::new(),
        failing: Vec::new(),
        survived: BTreeSet::new(),
        to_read: Vec::new(),
        faulty_games: 0,
        is_trusted: true,
        is_wary: false,
    };
    suite.play_all(driver, tables)?;
    if !suite.is_trusted {
        return Ok(false);
    }
    suite.give_credit(driver);
    let Suite {
        meter,
        evidence,
        to_read,
        ..
    } = suite;

    if let Some(words) = wheel.stray() {
        let message = format!("the spin that prints {} acts as no face does", quote(words));
        evidence.note(
            Finding::new(FindingKind::Rules, Code::WrongFace, message).help(spinner::RANGE_HELP),
        );
    }
    let broken_rules = evidence
        .assessment
        .findings
        .iter()
        .filter(|finding| finding.kind == FindingKind::Rules)
        .count();
    if broken_rules > MOST_BROKEN_RULES || broken_rules > 1 && wheel.stray().is_some() {
        return Err(
            Error::new(format!("it seems to break {broken_rules} different rules"))
                .help("check that it was written for these rules"),
        );
    }
    // A basket that is measured to be wrong is printed wrongly too.
    let counts = |finding: &Finding| {
        words::is_stated(finding) && (broken_rules == 0 || !words::is_about_play(finding))
    };
    for (course, played) in to_read {
        words::judge(
            driver,
            evidence,
            &course,
            &played,
            &counts,
            |driver, course| {
                let (played, fault) = meter.play(driver, course)?;
                Ok(fault.is_none().then_some(played))
            },
        )?;
    }
    spinner::judge_steered(driver, wheel, evidence)?;

    let rules = &driver.checker.game.rules;
    let untried = Vec::from_iter(
        rules
            .live_faces()
            .filter(|&face| !wheel.has(face))
            .map(|face| &rules.faces[face].name),
    );
    if !untried.is_empty() {
        evidence.note(Finding::note(
            Code::Unchecked,
            format!(
                "no {} was tried: no random number was found to give it",
                list(untried, "or")
            ),
        ));
    }
    evidence.assessment.steered = true;
    Ok(true)
}

impl Suite<'_, '_> {
    /// Each seat of each table has the focus in turn, for as long as that meets new goals.
    fn play_all(&mut self, driver: &mut Driver, tables: &[Arc<Table>]) -> Result<()> {
        let seats = driver.checker.game.rules.seats();
        let mut queue = VecDeque::from_iter(
            seats.flat_map(|seat| tables.iter().map(move |table| (table, seat))),
        );
        while let Some((table, seat)) = queue.pop_front()
            && self.is_trusted
        {
            if self.evidence.assessment.games >= MOST_GAMES
                || self.faulty_games >= MOST_FAULTY_GAMES
            {
                self.evidence.note(Finding::note(
                    Code::Unchecked,
                    "there were more cases than games to try them in",
                ));
                break;
            }
            if self.play_one(driver, table, seat)? {
                queue.push_back((table, seat));
            }
        }
        Ok(())
    }

    /// Tells whether another game with this focus is worth planning.
    fn play_one(&mut self, driver: &mut Driver, table: &Arc<Table>, focus: Seat) -> Result<bool> {
        let Some(start) = Course::of_faces(&mut driver.checker.game, table, [])? else {
            return Ok(false);
        };
        let mut idle_seats = Vec::new();
        for seat in driver.checker.game.rules.seats().filter(|_| self.is_wary) {
            idle_seats.extend((!self.meter.can_measure(driver, &start, seat)?).then_some(seat));
        }
        if idle_seats.contains(&focus) {
            if let Some(solo) = self.meter.to_the_end(driver, &start, focus)? {
                self.try_course(driver, solo, false)?;
            }
            return Ok(false);
        }
        let is_barred = |spin: &Spin| {
            let failures = self
                .failing
                .iter()
                .filter(|(face, _)| *face == spin.face)
                .count();
            self.broken.contains(&(spin.face, spin.message))
                || self.failing.contains(&(spin.face, spin.before))
                || failures >= FAILURES_OF_A_FACE
        };
        let planner = Planner {
            wheel: self.meter.wheel,
            met: &self.met,
            is_barred: &is_barred,
            idle_seats: &idle_seats,
        };
        let seed = self.evidence.assessment.games as u64;
        let Some(plan) = planner.plan(&mut driver.checker.game, table, focus, seed)? else {
            return Ok(false);
        };
        let has_passed = self.try_course(driver, plan.course, true)?;
        let is_worth_more = !has_passed || !plan.goals.is_empty();
        self.met
            .extend(plan.goals.into_iter().filter(|_| has_passed));
        Ok(is_worth_more)
    }

    /// Tells whether it went as it should. `bars` is whether later games must go round a spin that is at fault.
    fn try_course(&mut self, driver: &mut Driver, course: Course, bars: bool) -> Result<bool> {
        self.evidence.assessment.games += 1;
        let (played, fault) = self.meter.play(driver, &course)?;
        let is_harmless = self.meter.is_harmless(&fault);
        let Some(fault) = fault else {
            for finding in failure::afterwards(&played)? {
                self.evidence.cite(finding, &played);
            }
            self.keep(course, played);
            return Ok(true);
        };
        if !std::mem::replace(&mut self.is_wary, true) {
            return Ok(false);
        }
        if is_harmless {
            self.survived
                .extend(course.spins.iter().map(|spin| (spin.face, spin.before)));
            self.charge(driver, course, played, fault)?;
            return Ok(true);
        }

        if !self.meter.is_trusted(driver, &course, &fault)? {
            self.is_trusted = false;
            return Ok(false);
        }
        self.faulty_games += 1;
        let (course, played, fault) = self.meter.locate(driver, &course, played, fault)?;
        let culprit = course.spins.last().copied();
        let fails = matches!(fault, Fault::Fails(_));
        let is_same_branch = |&(_, message): &(FaceId, Option<MessageId>)| {
            culprit.is_some_and(|spin| spin.message == message)
        };
        let is_known = !fails && self.broken.iter().any(is_same_branch);
        let before = course.prefix(
            &mut driver.checker.game,
            course.spins.len().saturating_sub(1),
        )?;
        if let (played, None) = self.meter.play(driver, &before)? {
            self.keep(before, played);
        }
        if !is_known {
            self.charge(driver, course, played, fault)?;
        }
        match culprit.filter(|_| bars) {
            Some(spin) if fails => self.failing.push((spin.face, spin.before)),
            Some(spin) => self.broken.push((spin.face, spin.message)),
            None => {}
        }
        // A seat that was out of focus may have gone wrong unseen, and its lines would then seem to be misworded.
        let is_tainted = |spin: &Spin| {
            self.broken
                .iter()
                .any(|&(_, message)| message == spin.message)
                && spin.face != self.meter.wheel.gauge.ruler
        };
        self.to_read
            .retain(|(course, _)| !course.spins.iter().any(is_tainted));
        Ok(false)
    }

    fn keep(&mut self, course: Course, played: Played) {
        self.survived
            .extend(course.spins.iter().map(|spin| (spin.face, spin.before)));
        if self.to_read.len() < GAMES_READ {
            self.to_read.push((course, played));
        }
    }

    /// Adds the finding for a fault in a course's last spin, with the shortest course that shows it.
    fn charge(
        &mut self,
        driver: &mut Driver,
        course: Course,
        played: Played,
        fault: Fault,
    ) -> Result<()> {
        let wheel = self.meter.wheel;
        let finding = describe::finding(&driver.checker, wheel, &course, &played, fault);
        if self.evidence.has(&finding) {
            return Ok(());
        }
        let case = |course: &Course| {
            course
                .spins
                .last()
                .map(|spin| (spin.face, spin.before, spin.message))
        };
        let mut shows = |driver: &mut Driver, shorter: &Course| {
            if case(shorter) != case(&course) {
                return Ok(None);
            }
            let (played, Some(fault)) = self.meter.examine(driver, shorter)? else {
                return Ok(None);
            };
            let again = describe::finding(&driver.checker, wheel, shorter, &played, fault);
            let before = shorter.prefix(
                &mut driver.checker.game,
                shorter.spins.len().saturating_sub(1),
            )?;
            let is_same = again.code == finding.code
                && (shorter.spins.is_empty() || self.meter.examine(driver, &before)?.1.is_none());
            Ok(is_same.then_some((again, played)))
        };
        let shown = match shows(driver, &course)? {
            Some(shown) => shown,
            // A crash that comes and goes is still a crash.
            None if finding.kind == FindingKind::Run => (finding.clone(), played),
            None => return Err(Error::new("the same spins do not always give the same game").help("look for a variable that is never set, or a spin that is drawn in several places")),
        };
        let (course, (finding, played)) = shrink(
            driver,
            course.clone(),
            shown,
            &Vec::from_iter(wheel.sure.iter()),
            shows,
        )?;
        self.evidence
            .cite_with_log(finding, &played, &course, &mut driver.checker.game)
    }

    /// A program that fails in play earns the share of the cases that it gets through.
    fn give_credit(&mut self, driver: &Driver) {
        if self.failing.is_empty() {
            return;
        }
        let baskets = BTreeSet::from_iter(driver.survey.spins.iter().map(|&(_, basket)| basket));
        let faces = driver.checker.game.rules.live_faces().filter(|&face| {
            self.meter.wheel.has(face) && self.broken.iter().all(|&(broken, _)| broken != face)
        });
        let cases = Vec::from_iter(
            faces.flat_map(|face| baskets.iter().map(move |&basket| (face, basket))),
        );
        let working = cases
            .iter()
            .filter(|case| self.survived.contains(case) && !self.failing.contains(case))
            .count();
        self.evidence.assessment.credit.working = working as f64 / cases.len().max(1) as f64;
    }
}
