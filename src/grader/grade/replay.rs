//! Plays a log through a student's program.

use std::sync::Arc;
use std::time::Duration;

use super::evidence::Evidence;
use super::measure::Meter;
use super::{assess_unsteered, describe, failure, find_wheel, listed, tables, words};
use crate::analysis::cover;
use crate::analysis::explore::Survey;
use crate::check::Checker;
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::{Faces, Rules, RulesChoice};
use crate::engine::text::list;
use crate::engine::transcript::Level;
use crate::engine::verdict::{Finding, FindingKind};
use crate::grader::program::Program;
use crate::grader::steer::{Course, Driver, Played, Table, Unsteerable, Wheel};

const HOW_TO_BE_STEERED: &str = "take each spin from `rand()` or <random>, or from CHERRYO_SPINS; `cherryo grade` can still watch it play";

pub struct Replayer<'p> {
    program: Box<Program<'p>>,
    level: Option<Level>,
    /// For each log, with any learning that it takes.
    time: Duration,
    /// What was learnt under the last log's rules.
    learnt: Option<Learnt>,
}

struct Learnt {
    rules: Arc<Rules>,
    survey: Survey,
    offer: Option<usize>,
    steering: Steering,
}

enum Steering {
    Tokens(Box<Wheel>),
    Listed,
    /// Why there is none, and any broken rule or failure that may be the cause.
    None(&'static str, Vec<Finding>),
}

pub struct Replayed {
    /// What the program printed for the log.
    pub shown: String,
    pub findings: Vec<Finding>,
}

impl<'p> Replayer<'p> {
    pub fn new(program: Box<Program<'p>>, level: Option<Level>, time: Duration) -> Self {
        Self {
            program,
            level,
            time,
            learnt: None,
        }
    }

    /// `replay` has been run to its end.
    pub fn replay(&mut self, replay: &Replay) -> Result<Replayed> {
        let rules = replay.rules();
        let learnt = match self
            .learnt
            .take()
            .filter(|learnt| Arc::ptr_eq(&learnt.rules, rules))
        {
            Some(learnt) => learnt,
            None => self.learn(rules)?,
        };
        let learnt = self.learnt.insert(learnt);
        let mut driver = Driver::new(
            &mut self.program,
            Checker::new(rules, self.level)?,
            &learnt.survey,
            self.time,
        );
        driver.offer = learnt.offer;
        let course = Course::of_inputs(
            &mut driver.checker.game,
            &Table::new(rules, replay.players.clone()),
            replay.inputs(),
        )?;
        let (played, findings) = match &learnt.steering {
            Steering::Tokens(wheel) => steered(&mut driver, wheel, &course)?,
            Steering::Listed => {
                let played = driver.play_listed(&course)?;
                let findings = match failure::fatal(&played)? {
                    Some(finding) => vec![finding],
                    None => driver.read(&played, Some(&course.inputs))?.findings,
                };
                (played, findings)
            }
            Steering::None(why, findings) if findings.is_empty() => {
                return Err(cannot_steer(why));
            }
            Steering::None(_, findings) => {
                return Ok(Replayed {
                    shown: String::new(),
                    findings: findings.clone(),
                });
            }
        };
        Ok(Replayed {
            shown: played.run.transcript(),
            findings,
        })
    }

    fn learn(&mut self, rules: &Arc<Rules>) -> Result<Learnt> {
        let mut checker = Checker::new(rules, self.level)?;
        let survey = Survey::new(&mut checker.game)?;
        let tables = tables(rules, &cover::mixes(rules), &survey);
        let mut driver = Driver::new(&mut self.program, checker, &survey, self.time);
        driver.learn_answers()?;
        let steering = match find_wheel(&mut driver, &tables)? {
            Ok(wheel) => Steering::Tokens(wheel.into()),
            Err(_) if listed::courses(&mut driver)?.is_some() => Steering::Listed,
            Err(why) => {
                let choice = RulesChoice::new(None, &[]);
                let mut evidence = Evidence::new(&choice);
                let watched = assess_unsteered(&mut driver, &tables, &why, &mut evidence)
                    .map(|()| evidence.finish().findings);
                let causes = watched.unwrap_or_default().into_iter().filter(|finding| {
                    matches!(finding.kind, FindingKind::Rules | FindingKind::Run)
                });
                let own_spins = |finding: Finding| Finding {
                    line: None,
                    file: None,
                    message: format!("with its own spins: {}", finding.message),
                    ..finding
                };
                Steering::None(
                    if let Unsteerable::Because(why) = why {
                        why
                    } else {
                        "no random number ends its game"
                    },
                    causes.map(own_spins).collect(),
                )
            }
        };
        Ok(Learnt {
            rules: rules.clone(),
            offer: driver.offer,
            survey,
            steering,
        })
    }
}

fn cannot_steer(why: &str) -> Error {
    Error::new(format!("the program cannot be steered: {why}")).help(HOW_TO_BE_STEERED)
}

fn steered(driver: &mut Driver, wheel: &Wheel, course: &Course) -> Result<(Played, Vec<Finding>)> {
    let rules = driver.checker.game.rules.clone();
    let missing = Faces::from_iter(course.faces().filter(|&face| !wheel.has(face)));
    if !missing.is_empty() {
        let names = list(missing.iter().map(|face| &rules.faces[face].name), "or");
        return Err(Error::new(format!(
            "the program cannot be steered through this log: no random number gives it a {names}"
        ))
        .help(super::spinner::RANGE_HELP));
    }
    let mut meter = Meter::new(driver, wheel)?;
    let (played, fault) = meter.examine(driver, course)?;
    let mut findings = driver.read(&played, Some(&course.inputs))?.findings;
    findings.retain(words::is_stated);
    let Some(fault) = fault else {
        findings.extend(if course.is_over() {
            failure::afterwards(&played)?
        } else {
            Vec::new()
        });
        return Ok((played, findings));
    };
    if !meter.is_trusted(driver, course, &fault)? {
        return Err(cannot_steer(super::DEPENDS_ON_THE_TABLE));
    }
    let (whole, _) = meter.play(driver, course)?;
    let (prefix, played, fault) = meter.locate(driver, course, played, fault)?;
    let mut finding = describe::finding(&driver.checker, wheel, &prefix, &played, fault);
    finding.message += &format!(" (at spin {} of the log)", prefix.spins.len());
    findings.retain(|other| {
        !words::is_about_play(other)
            && other.line < finding.line
            && finding.kind != FindingKind::Run
    });
    findings.insert(0, finding);
    Ok((whole, findings))
}
