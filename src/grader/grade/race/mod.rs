//! Marks a race by when its games end: plays the planned games, and traces each that goes wrong to one spin.

mod describe;
mod measure;
mod shrink;
mod words;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::evidence::Evidence;
use super::{failure, shares, unsteered};
use crate::analysis::cover::{Focus, Goal, PlannedGame, Planner, Spin, Table};
use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, MessageId, Seat};
use crate::engine::text::quote;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, Played};
use measure::{BasketMeter, Fault};
use shrink::shrink;

/// Bounds the games under rules with very many cases.
const MOST_GAMES: usize = 400;
const MOST_FAULTY_GAMES: usize = 60;
/// The words of this many games are compared with the narrator's.
const GAMES_READ: usize = 24;
/// With more broken rules than this, it is likelier that we have misunderstood the program.
const MOST_BROKEN_RULES: usize = 3;
/// A face that has failed at this many basket sizes is not tried at more.
const FAILURES_OF_A_FACE: usize = 4;

/// What is done about a spin that turns out to be at fault.
#[derive(PartialEq)]
enum OnFault {
    OnlyCharge,
    /// Later games go round it.
    AvoidTheSpin,
}

struct Suite<'a, 'e> {
    meter: BasketMeter<'a>,
    evidence: &'a mut Evidence<'e>,
    met: BTreeSet<Goal>,
    /// The branches of effects that break a rule, and the cases in which the program fails.
    broken: Vec<(FaceId, Option<MessageId>)>,
    failing: Vec<(FaceId, i32)>,
    /// The cases that it got through.
    survived: BTreeSet<(FaceId, i32)>,
    /// Games that went as they should, to be read once the rules are settled.
    to_read: Vec<(PlannedGame, Played)>,
    faulty_games: usize,
    is_trusted: bool,
    /// Once a game has gone wrong, each seat's slow face is tried by itself before it is relied on.
    is_wary: bool,
}

/// Tells whether the steering held at every table. If not, what it found means nothing.
pub fn assess(
    driver: &mut Driver,
    map: &RaceMap,
    tables: &[Arc<Table>],
    evidence: &mut Evidence,
) -> Result<bool> {
    let meter = BasketMeter::new(driver, map)?;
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
    suite.play_all(driver, &RaceMap::tables(tables))?;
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

    // Where a face never comes up, the spin that has taken its place is part of that one mistake.
    let has_every_face = driver.game.rules.live_faces().all(|face| map.has(face));
    if let Some(words) = map.stray().filter(|_| has_every_face) {
        let message = format!(
            "the program can print {}, and what it then does is not what any spin does",
            quote(words)
        );
        evidence.note(
            Finding::new(FindingKind::Rules, Code::WrongFace, message).help(shares::RANGE_HELP),
        );
    }
    let broken_rules = evidence
        .assessment
        .findings
        .iter()
        .filter(|finding| finding.kind == FindingKind::Rules)
        .count();
    if broken_rules > MOST_BROKEN_RULES || broken_rules > 1 && map.stray().is_some() {
        return Err(
            Error::new(format!("it seems to break {broken_rules} different rules"))
                .help("check that it was written for these rules"),
        );
    }
    // A basket that is measured to be wrong is printed wrongly too.
    let counts = |finding: &Finding| {
        words::is_stated(finding) && (broken_rules == 0 || !words::is_about_play(finding))
    };
    for (planned, played) in to_read {
        words::judge(
            driver,
            evidence,
            &planned,
            &played,
            &counts,
            |driver, planned| {
                let (played, fault) = meter.play(driver, planned)?;
                Ok(fault.is_none().then_some(played))
            },
        )?;
    }
    Ok(true)
}

/// Plays one log's game. If it goes wrong, the finding names the spin that did the harm.
pub fn replay(
    driver: &mut Driver,
    map: &RaceMap,
    planned: &PlannedGame,
) -> Result<(Played, Vec<Finding>)> {
    let mut meter = BasketMeter::new(driver, map)?;
    let (played, fault) = meter.examine(driver, planned)?;
    let mut findings = driver.read(&played, Some(&planned.inputs))?.findings;
    findings.retain(words::is_stated);
    let Some(fault) = fault else {
        if planned.is_over() {
            findings.extend(failure::afterwards(&played)?);
        }
        return Ok((played, findings));
    };
    if !meter.is_trusted(driver, planned, &fault)? {
        return Err(unsteered::cannot_steer(
            "what a random number does in it depends on who is playing",
        ));
    }
    let (whole, _) = meter.play(driver, planned)?;
    let (part, played, fault) = meter.locate(driver, planned, played, fault)?;
    let mut finding = describe::finding(&driver.checker, map, &part, &played, fault);
    finding.message += &format!(" (at spin {} of the log)", part.spins.len());
    findings.retain(|other| {
        !words::is_about_play(other)
            && other.line < finding.line
            && finding.kind != FindingKind::Run
    });
    findings.insert(0, finding);
    Ok((whole, findings))
}

impl Suite<'_, '_> {
    /// Each seat of each table has the focus in turn, for as long as that meets new goals.
    fn play_all(&mut self, driver: &mut Driver, tables: &[Arc<Table>]) -> Result<()> {
        let seats = driver.game.rules.seats();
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
        let start = PlannedGame::start(&mut driver.game, table)?;
        let mut idle_seats = Vec::new();
        for seat in table.rules.seats() {
            if self.is_wary && !self.meter.can_measure(driver, &start, seat)? {
                idle_seats.push(seat);
            }
        }
        if idle_seats.contains(&focus) {
            if let Some(solo) = self.meter.to_the_end(driver, &start, focus)? {
                self.try_game(driver, solo, OnFault::OnlyCharge)?;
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
        let map = self.meter.map;
        let faces = table
            .rules
            .live_faces()
            .filter(|&face| map.has(face))
            .collect();
        let planner = Planner {
            is_wanted: &|goal| !self.met.contains(goal),
            allows: &|part| !part.spins.iter().any(is_barred),
            length: map.probes.most_spins(),
            focus: Some(Focus {
                seat: focus,
                faces,
                slow_face: map.probes.slow_face,
                idle_face: map.idle,
                idle_seats,
            }),
        };
        let plan = planner.plan(
            &mut driver.game,
            table,
            self.evidence.assessment.games as u64,
        )?;
        if !plan.game.is_over() {
            return Ok(false);
        }
        let has_passed = self.try_game(driver, plan.game, OnFault::AvoidTheSpin)?;
        let is_worth_more = !has_passed || !plan.met.is_empty();
        if has_passed {
            self.met.extend(plan.met);
        }
        Ok(is_worth_more)
    }

    /// Tells whether it went as it should.
    fn try_game(
        &mut self,
        driver: &mut Driver,
        planned: PlannedGame,
        on_fault: OnFault,
    ) -> Result<bool> {
        self.evidence.assessment.games += 1;
        let (played, fault) = self.meter.play(driver, &planned)?;
        let is_harmless = self.meter.is_harmless(&fault);
        let Some(fault) = fault else {
            for finding in failure::afterwards(&played)? {
                self.evidence.cite(finding, &played);
            }
            self.keep(planned, played);
            return Ok(true);
        };
        if !self.is_wary {
            self.is_wary = true;
            return Ok(false);
        }
        if is_harmless {
            self.survived
                .extend(planned.spins.iter().map(|spin| (spin.face, spin.before)));
            self.charge(driver, planned, played, fault)?;
            return Ok(true);
        }

        if !self.meter.is_trusted(driver, &planned, &fault)? {
            self.is_trusted = false;
            return Ok(false);
        }
        self.faulty_games += 1;
        let (planned, played, fault) = self.meter.locate(driver, &planned, played, fault)?;
        let culprit = planned.spins.last().copied();
        let fails = matches!(fault, Fault::Fails(_));
        let is_same_branch = |&(_, message): &(FaceId, Option<MessageId>)| {
            culprit.is_some_and(|spin| spin.message == message)
        };
        let is_known = !fails && self.broken.iter().any(is_same_branch);
        let before =
            planned.first_spins(&mut driver.game, planned.spins.len().saturating_sub(1))?;
        if let (played, None) = self.meter.play(driver, &before)? {
            self.keep(before, played);
        }
        if !is_known {
            self.charge(driver, planned, played, fault)?;
        }
        match culprit {
            _ if on_fault == OnFault::OnlyCharge => {}
            Some(spin) if fails => self.failing.push((spin.face, spin.before)),
            Some(spin) => self.broken.push((spin.face, spin.message)),
            None => {}
        }
        // A seat that was out of focus may have gone wrong unseen, and its lines would then seem to be misworded.
        let is_tainted = |spin: &Spin| {
            self.broken
                .iter()
                .any(|&(_, message)| message == spin.message)
                && spin.face != self.meter.map.probes.slow_face
        };
        self.to_read
            .retain(|(planned, _)| !planned.spins.iter().any(is_tainted));
        Ok(false)
    }

    fn keep(&mut self, planned: PlannedGame, played: Played) {
        self.survived
            .extend(planned.spins.iter().map(|spin| (spin.face, spin.before)));
        if self.to_read.len() < GAMES_READ {
            self.to_read.push((planned, played));
        }
    }

    /// Adds the finding for a fault in a game's last spin, with the shortest game that shows it.
    fn charge(
        &mut self,
        driver: &mut Driver,
        planned: PlannedGame,
        played: Played,
        fault: Fault,
    ) -> Result<()> {
        let map = self.meter.map;
        let finding = describe::finding(&driver.checker, map, &planned, &played, fault);
        if self.evidence.has(&finding) {
            return Ok(());
        }
        let case = |planned: &PlannedGame| {
            planned
                .spins
                .last()
                .map(|spin| (spin.face, spin.before, spin.message))
        };
        let mut shows = |driver: &mut Driver, shorter: &PlannedGame| {
            if case(shorter) != case(&planned) {
                return Ok(None);
            }
            let (played, Some(fault)) = self.meter.examine(driver, shorter)? else {
                return Ok(None);
            };
            let again = describe::finding(&driver.checker, map, shorter, &played, fault);
            let before =
                shorter.first_spins(&mut driver.game, shorter.spins.len().saturating_sub(1))?;
            let is_same = again.code == finding.code
                && (shorter.spins.is_empty() || self.meter.examine(driver, &before)?.1.is_none());
            Ok(is_same.then_some((again, played)))
        };
        let shown = match shows(driver, &planned)? {
            Some(shown) => shown,
            // A crash that comes and goes is still a crash.
            None if finding.kind == FindingKind::Run => (finding.clone(), played),
            None => return Err(Error::new("the same spins do not always give the same game").help("look for a variable that is never set, or a spin that is drawn in several places")),
        };
        let (planned, (finding, played)) = shrink(
            driver,
            planned.clone(),
            shown,
            &Vec::from_iter(map.sure.iter()),
            shows,
        )?;
        self.evidence
            .cite_with_log(finding, &played, &planned, &mut driver.game)
    }

    /// A program that fails in play earns the share of the cases that it gets through.
    fn give_credit(&mut self, driver: &Driver) {
        if self.failing.is_empty() {
            return;
        }
        let baskets = BTreeSet::from_iter(driver.survey.spins.iter().map(|&(_, basket)| basket));
        let faces = driver.game.rules.live_faces().filter(|&face| {
            self.meter.map.has(face) && self.broken.iter().all(|&(broken, _)| broken != face)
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
