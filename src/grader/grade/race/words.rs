//! Holds what a program printed for known spins against the narrator: its format, and the facts that it states.

use super::shrink::shrink;
use crate::analysis::cover::PlannedGame;
use crate::engine::error::Result;
use crate::engine::rules::Faces;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::grade::evidence::Evidence;
use crate::grader::steer::{Driver, Played};

/// When a game ends is measured, so what the words suggest of it is left out.
pub fn is_stated(finding: &Finding) -> bool {
    finding.kind != FindingKind::Run && !finding.is(&Code::EarlyEnd) && !finding.is(&Code::PlaysOn)
}

/// Whether it says that the game went wrong, and not only that somebody or some round was misnamed.
pub fn is_about_play(finding: &Finding) -> bool {
    let labels = [
        Code::RoundCount,
        Code::WrongName,
        Code::WrongKind,
        Code::WrongWinner,
        Code::SeatCount,
    ];
    finding.kind == FindingKind::Rules && !labels.iter().any(|code| finding.is(code))
}

/// Adds each new finding that `counts`, with the shortest game that shows it. `play` gives a run that is fit to read.
pub fn judge(
    driver: &mut Driver,
    evidence: &mut Evidence,
    planned: &PlannedGame,
    played: &Played,
    counts: &dyn Fn(&Finding) -> bool,
    mut play: impl FnMut(&mut Driver, &PlannedGame) -> Result<Option<Played>>,
) -> Result<()> {
    for finding in driver
        .read(played, Some(&planned.inputs))?
        .findings
        .into_iter()
        .filter(counts)
    {
        // One wrong number shows in many lines.
        let is_charged =
            is_about_play(&finding) && evidence.assessment.findings.iter().any(is_about_play);
        if evidence.has(&finding) || is_charged {
            continue;
        }
        let mut shows = |driver: &mut Driver, shorter: &PlannedGame| {
            let Some(played) = play(driver, shorter)? else {
                return Ok(None);
            };
            let mut findings = driver
                .read(&played, Some(&shorter.inputs))?
                .findings
                .into_iter();
            Ok(findings
                .find(|again| again.code == finding.code)
                .map(|again| (again, played)))
        };
        let Some(shown) = shows(driver, planned)? else {
            evidence.cite(finding, played);
            continue;
        };
        let faces = Vec::from_iter(Faces::from_iter(planned.faces()).iter());
        let (planned, (finding, played)) = shrink(driver, planned.clone(), shown, &faces, shows)?;
        evidence.cite_with_log(finding, &played, &planned, &mut driver.game)?;
    }
    Ok(())
}
