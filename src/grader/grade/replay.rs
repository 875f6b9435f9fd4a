//! Plays a log through a student's program.

use std::sync::Arc;
use std::time::Duration;

use super::evidence::Evidence;
use super::shares::RANGE_HELP;
use super::{TestPlan, doubt, failure, judge, race, unsteered};
use crate::analysis::cover::{PlannedGame, Table};
use crate::engine::error::{Error, Result};
use crate::engine::play::Replay;
use crate::engine::rules::{Role, Rules, RulesChoice};
use crate::engine::transcript::Level;
use crate::engine::verdict::{Code, Finding};
use crate::grader::program::Program;
use crate::grader::steer::{Driver, PlayedRun, Steering};

pub struct Replayer<'p> {
    program: Box<Program<'p>>,
    level: Option<Level>,
    /// The time allowed for each log, and separately for learning how to steer the program.
    time: Duration,
    /// What was learnt under the last log's rules.
    learnt: Option<LearntSteering>,
}

struct LearntSteering {
    plan: TestPlan,
    offer: Option<usize>,
    /// The way to steer the program, or why there is none.
    steering: Result<Steering, String>,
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

    /// Plays the game of `replay` through the program. `replay` must have been run to its end.
    pub fn replay(&mut self, replay: &Replay) -> Result<Replayed> {
        let rules = replay.rules();
        let learnt = match self.learnt.take() {
            Some(learnt) if Arc::ptr_eq(&learnt.plan.rules, rules) => learnt,
            _ => self.learn(rules)?,
        };
        let LearntSteering {
            plan,
            offer,
            steering,
        } = self.learnt.insert(learnt);
        let mut driver = Driver::new(
            &mut self.program,
            rules,
            self.level,
            &plan.survey,
            self.time,
        )?;
        driver.offer = *offer;
        let steering = match steering {
            Ok(steering) => steering,
            Err(why) => return failure_at_the_start(&mut driver, plan, why),
        };
        let (planned, note) = planned_game(&mut driver, replay)?;
        if let Some(draw) = planned.draws.iter().find(|draw| !steering.can_give(draw)) {
            let cause = format!(
                "the program cannot play this log: no random number gives it {}",
                draw.die.name_of(rules, draw.outcome)
            );
            return Err(Error::new(cause).help(RANGE_HELP));
        }
        let (played, mut findings) = match steering {
            Steering::Race(map) if planned.bad_answers.is_empty() => {
                race::replay(&mut driver, map, &planned)?
            }
            _ => by_lines(&mut driver, steering, &planned)?,
        };
        findings.extend(note);
        Ok(Replayed {
            shown: played.run.transcript(),
            findings,
        })
    }

    fn learn(&mut self, rules: &Arc<Rules>) -> Result<LearntSteering> {
        let plan = TestPlan::new(rules, &[])?;
        let mut driver = Driver::new(
            &mut self.program,
            rules,
            self.level,
            &plan.survey,
            self.time,
        )?;
        driver.learn_answers()?;
        let steering = Steering::find(&mut driver, &plan.tables, &plan.dice)?;
        Ok(LearntSteering {
            offer: driver.offer,
            steering,
            plan,
        })
    }
}

/// Returns the log's game as far as a program must follow it, with a note if that is not the whole game.
fn planned_game(driver: &mut Driver, replay: &Replay) -> Result<(PlannedGame, Option<Finding>)> {
    let table = Table::new(replay.rules(), replay.players.clone());
    let mut planned = PlannedGame::of_inputs(&mut driver.game, &table, replay.inputs())?;
    planned.bad_answers.clone_from(&replay.session.bad_answers);
    if replay.is_declined {
        let question = planned
            .lines(&mut driver.game)?
            .into_iter()
            .find(|line| line.role() == Some(Role::AskStart));
        planned
            .bad_answers
            .extend(question.map(|line| line.bad_answer(&table.rules.words.no, 0)));
        planned.is_declined = true;
    }
    let Some(count) = planned.first_free_choice else {
        return Ok((planned, None));
    };
    let note = "the log was followed only as far as a computer's first free choice, which a program may make in another way";
    let last_draw = planned
        .first_choices(&mut driver.game, count)?
        .spins
        .len()
        .saturating_sub(1);
    Ok((
        planned.first_spins(&mut driver.game, last_draw)?,
        Some(Finding::note(Code::PARTLY_CHECKED, note)),
    ))
}

fn by_lines(
    driver: &mut Driver,
    steering: &mut Steering,
    planned: &PlannedGame,
) -> Result<(PlayedRun, Vec<Finding>)> {
    let judge::Judgement {
        played,
        fault,
        mut format,
        ..
    } = judge::play(driver, steering, planned)?;
    if let Some(fault) = fault {
        doubt::rule_out(driver, steering, planned, &played)?;
        format.insert(0, fault);
    } else if planned.is_over() {
        format.extend(failure::afterwards(&played)?);
    }
    Ok((played, format))
}

/// Returns the findings for a program that cannot be steered because it fails before its game begins. For any other
/// program that cannot be steered, returns an error.
fn failure_at_the_start(driver: &mut Driver, plan: &TestPlan, why: &str) -> Result<Replayed> {
    let choice = RulesChoice::new(None, &[]);
    let mut evidence = Evidence::new(&choice);
    unsteered::assess(driver, &plan.tables, why, &mut evidence)?;
    let uncited = |finding| Finding {
        line: None,
        file: None,
        ..finding
    };
    Ok(Replayed {
        shown: String::new(),
        findings: evidence
            .finish()
            .findings
            .into_iter()
            .map(uncited)
            .collect(),
    })
}
