//! Marks a program that takes its spins from `CHERRYO_SPINS`, by what it prints for the games of `rules cover`.

use super::evidence::Evidence;
use super::{failure, words};
use crate::analysis::cover;
use crate::engine::error::Result;
use crate::engine::verdict::{Finding, FindingKind};
use crate::grader::steer::{Course, Driver, Played, Table};

/// The games to play, if the program takes listed spins: the same list gives the same game, and no list gives another.
pub fn courses(driver: &mut Driver) -> Result<Option<Vec<Course>>> {
    let game = &mut driver.checker.game;
    let mut courses = Vec::new();
    for plan in cover::suite(game)?.plans {
        let table = Table::of_kinds(&game.rules, plan.kinds);
        courses.extend(Course::of_faces(
            game,
            &table,
            plan.cases.iter().map(|case| case.face),
        )?);
    }
    let Some(first) = courses.first() else {
        return Ok(None);
    };
    let unlisted = first.prefix(game, 0)?;
    let mut output = |course| Ok(driver.play_listed(course)?.run.output().text);
    // A wrong program may run past the list, and go on with spins of its own.
    let opening = |text: Result<String>| {
        text.map(|text| {
            Vec::from_iter(
                text.lines()
                    .take(first.spins.len() + first.table.players.len())
                    .map(str::to_owned),
            )
        })
    };
    let listed = opening(output(first))?;
    let is_listed = listed == opening(output(first))?
        && listed != opening(output(&unlisted))?
        && listed == opening(output(first))?;
    Ok(is_listed.then_some(courses))
}

pub fn play(driver: &mut Driver, course: &Course) -> Result<Option<Played>> {
    let played = driver.play_listed(course)?;
    Ok(failure::fatal(&played)?.is_none().then_some(played))
}

pub fn assess(driver: &mut Driver, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
    for course in courses {
        if let Some(played) = play(driver, course)? {
            words::judge(
                driver,
                evidence,
                course,
                &played,
                &|finding: &Finding| finding.kind != FindingKind::Run,
                play,
            )?;
        }
    }
    evidence.assessment.games += courses.len();
    evidence.assessment.steered = true;
    Ok(())
}
