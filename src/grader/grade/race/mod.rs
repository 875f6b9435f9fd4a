//! Marks a race by when its games end: plays the planned games, and traces each that goes wrong to one spin.
//!
//! A *case* is a face spun at one basket size, such as the dog with 1 cherry. Games are planned greedily to meet goals
//! that no earlier game has met. Each game has one seat in *focus*, which is the seat whose basket it tests.

mod describe;
mod measure;
mod plan_cache;
mod shrink;
mod words;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use plan_cache::PlanCache;

use super::evidence::Evidence;
use super::{TestPlan, failure, shares, unsteered};
use crate::analysis::cover::{Focus, Goal, PlannedGame, PlannedSpin, Planner, Table};
use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, MessageId, Seat};
use crate::engine::text::quote;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, PlayedRun};
use measure::{BasketMeter, RaceFault};
use plan_cache::PlanKey;
use shrink::shrink;

/// Limits the number of games under rules with very many cases.
const MOST_GAMES: usize = 400;
const MOST_FAULTY_GAMES: usize = 60;
/// The output of at most this many games is compared with the rules' own transcript.
const GAMES_READ: usize = 24;
/// With more broken rules than this, it is likelier that we have misunderstood the program.
const MOST_BROKEN_RULES: usize = 3;
/// A face that has failed at this many basket sizes is not tried at more.
const FAILURES_OF_A_FACE: usize = 4;

/// What is done about a spin that turns out to be at fault.
#[derive(PartialEq)]
enum OnFault {
    OnlyCharge,
    /// The fault is charged, and later games avoid that spin.
    AvoidTheSpin,
}

struct RaceTests<'a, 'e> {
    meter: BasketMeter<'a>,
    plans: &'a PlanCache,
    evidence: &'a mut Evidence<'e>,
    met: FxHashSet<Goal>,
    /// The branches of effects in which the program breaks a rule, each known by its face and message.
    broken: Vec<(FaceId, Option<MessageId>)>,
    /// The cases in which the program crashes or otherwise fails.
    failing: Vec<(FaceId, i32)>,
    /// The cases that the program got through without failing.
    survived: BTreeSet<(FaceId, i32)>,
    /// Games that ended when they should. Their output is checked once all the broken rules are known.
    to_read: Vec<(PlannedGame, PlayedRun)>,
    faulty_games: usize,
    is_trusted: bool,
    /// Once a game has gone wrong, each seat's slow face is tried by itself before it is relied on.
    has_seen_a_fault: bool,
}

/// Tests a race, and returns whether the steering was reliable at every table. If not, the findings must be discarded.
pub fn assess(
    driver: &mut Driver,
    map: &RaceMap,
    plan: &TestPlan,
    evidence: &mut Evidence,
) -> Result<bool> {
    let meter = BasketMeter::new(driver, map)?;
    let mut tests = RaceTests {
        meter,
        plans: &plan.race_plans,
        evidence,
        met: FxHashSet::default(),
        broken: Vec::new(),
        failing: Vec::new(),
        survived: BTreeSet::new(),
        to_read: Vec::new(),
        faulty_games: 0,
        is_trusted: true,
        has_seen_a_fault: false,
    };
    tests.play_all(driver, &RaceMap::tables(&plan.tables))?;
    if !tests.is_trusted {
        return Ok(false);
    }
    tests.give_credit(driver);
    let RaceTests {
        meter,
        evidence,
        to_read,
        ..
    } = tests;

    note_stray_face(driver, map, evidence);
    let broken_rules = count_broken_rules(map, evidence)?;
    // A basket that was measured to be wrong is printed wrongly too, and must not be charged twice.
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

/// Adds a finding if some token acts like no face. If a face never comes up, the spin that has taken its place is part
/// of that mistake, and is not charged here.
fn note_stray_face(driver: &Driver, map: &RaceMap, evidence: &mut Evidence) {
    let has_every_face = driver.game.rules.live_faces().all(|face| map.has(face));
    if has_every_face && let Some(words) = map.impossible_line() {
        let message = format!(
            "the program can print {}, and what it then does is not what any spin does",
            quote(words)
        );
        evidence.note(
            Finding::new(FindingKind::Rules, Code::WRONG_FACE, message).help(shares::RANGE_HELP),
        );
    }
}

/// Returns how many rules the program breaks, or an error if there are so many that we may have misunderstood it.
fn count_broken_rules(map: &RaceMap, evidence: &Evidence) -> Result<usize> {
    let findings = evidence.assessment.findings.iter();
    let broken_rules = findings
        .filter(|finding| finding.kind == FindingKind::Rules)
        .count();
    if broken_rules > MOST_BROKEN_RULES || broken_rules > 1 && map.impossible_line().is_some() {
        return Err(
            Error::new(format!("it seems to break {broken_rules} different rules"))
                .help("check that it was written for these rules"),
        );
    }
    Ok(broken_rules)
}

/// Plays one log's game. If it goes wrong, the finding names the spin that did the harm.
pub fn replay(
    driver: &mut Driver,
    map: &RaceMap,
    planned: &PlannedGame,
) -> Result<(PlayedRun, Vec<Finding>)> {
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

impl RaceTests<'_, '_> {
    /// Gives each seat of each table the focus in turn, for as long as that meets new goals.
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
                    Code::UNCHECKED,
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

    /// Plans and plays one game. Returns whether another game with this focus is worth planning.
    fn play_one(&mut self, driver: &mut Driver, table: &Arc<Table>, focus: Seat) -> Result<bool> {
        let start = PlannedGame::start(&mut driver.game, table)?;
        let mut idle_seats = Vec::new();
        for seat in table.rules.seats() {
            if self.has_seen_a_fault && !self.meter.can_measure(driver, &start, seat)? {
                idle_seats.push(seat);
            }
        }
        if idle_seats.contains(&focus) {
            if let Some(solo) = self.meter.to_the_end(driver, &start, focus)? {
                self.try_game(driver, solo, OnFault::OnlyCharge)?;
            }
            return Ok(false);
        }
        let map = self.meter.map;
        let faces = table
            .rules
            .live_faces()
            .filter(|&face| map.has(face))
            .collect();
        let planner = Planner {
            is_wanted: &|goal| !self.met.contains(goal),
            allows: &|part| !part.spins.iter().any(|spin| self.is_barred(spin)),
            length: map.probes.most_spins(),
            focus: Some(Focus {
                seat: focus,
                faces,
                slow_face: map.probes.slow_face,
                idle_face: map.idle,
                idle_seats,
            }),
        };
        let games_played = self.evidence.assessment.games;
        let mut new_plan = || planner.plan(&mut driver.game, table, games_played as u64);
        let plan = if self.has_seen_a_fault {
            new_plan()?
        } else {
            let key = PlanKey {
                games_played,
                goals_met: self.met.len(),
                kinds: table.kinds(),
                focus,
                faces,
                slow_face: map.probes.slow_face,
                idle_face: map.idle,
            };
            self.plans.get_or_plan(key, new_plan)?
        };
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

    /// Whether new games must avoid a spin: its branch is broken, its case has failed, or its face has failed often.
    fn is_barred(&self, spin: &PlannedSpin) -> bool {
        let failures = self
            .failing
            .iter()
            .filter(|(face, _)| *face == spin.face)
            .count();
        self.broken.contains(&(spin.face, spin.message))
            || self.failing.contains(&(spin.face, spin.before))
            || failures >= FAILURES_OF_A_FACE
    }

    /// Plays a game and charges any fault. Returns whether the game counts as passed.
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
        // The first fault is not charged yet. The game is planned again, with each seat's slow face checked first.
        if !self.has_seen_a_fault {
            self.has_seen_a_fault = true;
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
        let fails = matches!(fault, RaceFault::Fails(_));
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
        self.drop_games_with_broken_branches();
        Ok(false)
    }

    /// Removes from `to_read` each game that reaches a broken branch. A seat that was out of focus may have gone wrong
    /// there unnoticed, and its lines would then seem to be misworded.
    fn drop_games_with_broken_branches(&mut self) {
        let is_tainted = |spin: &PlannedSpin| {
            self.broken
                .iter()
                .any(|&(_, message)| message == spin.message)
                && spin.face != self.meter.map.probes.slow_face
        };
        self.to_read
            .retain(|(planned, _)| !planned.spins.iter().any(is_tainted));
    }

    fn keep(&mut self, planned: PlannedGame, played: PlayedRun) {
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
        played: PlayedRun,
        fault: RaceFault,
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
            None => {
                let help = "look for a variable that is never set, or a spin that is drawn in several places";
                return Err(
                    Error::new("the same spins do not always give the same game").help(help),
                );
            }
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

    /// Sets the credit of a program that fails during play to the share of the cases that it gets through.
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
