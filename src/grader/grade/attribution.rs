//! Makes sure that what was found is the program's doing, and not caused by the steering library or by confinement.
//!
//! Each check returns an error when it cannot be sure, and the program is then left for a person to mark.

use std::sync::Arc;

use super::failure;
use crate::analysis::cover::Table;
use crate::engine::error::{Error, Result};
use crate::engine::verdict::{Finding, FindingKind};
use crate::grader::marks::Assessment;
use crate::grader::program::{Exit, RunMode, RunPlan};
use crate::grader::steer::Driver;

/// If no steered run ended well, a failure must show again within this many runs per table without the library.
const PLAIN_RUNS: usize = 2;

pub fn confirm(driver: &mut Driver, tables: &[Arc<Table>], assessment: &Assessment) -> Result<()> {
    let is_failure = |finding: &Finding| finding.kind == FindingKind::Run;
    let failure = assessment
        .findings
        .iter()
        .find(|finding| is_failure(finding) && assessment.credit.working < 1.0);
    if let Some(failure) = failure
        && !driver.has_ended_well
    {
        confirm_without_library(driver, tables, failure)?;
    }
    let is_charged = assessment.findings.iter().any(|finding| !finding.is_note());
    match driver.program.refusals.first() {
        Some(refusal) if is_charged => Err(refusal),
        _ => Ok(()),
    }
}

fn confirm_without_library(
    driver: &mut Driver,
    tables: &[Arc<Table>],
    failure: &Finding,
) -> Result<()> {
    if driver.program.refusals.may_be_incomplete() {
        let cause = format!(
            "{}, and this system does not show whether confinement is the cause",
            failure.message
        );
        return Err(Error::new(cause).help("try it by hand"));
    }
    let plain = RunPlan {
        mode: RunMode::Plain,
        ..RunPlan::default()
    };
    for table in tables.iter().cycle().take(PLAIN_RUNS * tables.len()) {
        let played = driver.play_freely(table, &plain)?;
        let stops_early =
            matches!(played.run.exit, Exit::Status(_)) && !driver.reaches_the_end(&played)?;
        if stops_early || failure::fatal(&played)?.is_some() {
            return Ok(());
        }
    }
    let cause = format!(
        "{}, but only while cherryo's library is loaded into it",
        failure.message
    );
    Err(Error::new(cause).help("the fault may be cherryo's; try it by hand"))
}
