//! Compares what a program printed for known spins with the rules' own transcript, for its format and its facts.

use super::shrink::shrink;
use crate::analysis::cover::PlannedGame;
use crate::engine::error::Result;
use crate::engine::rules::Faces;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::grade::evidence::Evidence;
use crate::grader::steer::{Driver, PlayedRun};

/// Whether a finding is about what the output states. Findings about how or when the game ended are left out, since
/// that is measured directly.
pub fn is_stated(finding: &Finding) -> bool {
    finding.kind != FindingKind::Run
        && !finding.is(&Code::EARLY_END)
        && !finding.is(&Code::PLAYS_ON)
}

/// Whether a finding says that the game went wrong, and not only that a player or a round was mislabelled.
pub fn is_about_play(finding: &Finding) -> bool {
    let labels = [
        Code::ROUND_COUNT,
        Code::WRONG_NAME,
        Code::WRONG_KIND,
        Code::WRONG_WINNER,
        Code::SEAT_COUNT,
    ];
    finding.kind == FindingKind::Rules && !labels.iter().any(|code| finding.is(code))
}

/// Adds each new finding that `counts` accepts, with the shortest game that shows it. `play` runs a game, and returns
/// `None` if the run went wrong in a way that makes its output unfit to check.
pub fn judge(
    driver: &mut Driver,
    evidence: &mut Evidence,
    planned: &PlannedGame,
    played: &PlayedRun,
    counts: &dyn Fn(&Finding) -> bool,
    mut play: impl FnMut(&mut Driver, &PlannedGame) -> Result<Option<PlayedRun>>,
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
