//! Runs the marker's own tests: `grading.tests`.

use super::evidence::Evidence;
use crate::engine::error::Result;
use crate::engine::text::{list, quote};
use crate::engine::transcript::Level;
use crate::engine::verdict::{Finding, FindingKind};
use crate::grader::grading::OwnTest;
use crate::grader::program::{Responder, RunEvent, tail};
use crate::grader::steer::Driver;

const QUOTED_LINES: usize = 8;

/// Types a test's lines, and stops the run when the program wants more.
struct TestTyper<'a>(std::slice::Iter<'a, String>);

impl Responder for TestTyper<'_> {
    fn answer(&mut self, _: &[RunEvent]) -> Option<String> {
        self.0.next().cloned()
    }
}

pub fn run(driver: &mut Driver, tests: &[OwnTest], evidence: &mut Evidence) -> Result<()> {
    for test in tests {
        let run = driver.run(&mut TestTyper(test.typed.iter()))?;
        let evened = |text: &str| match driver.checker.options.level {
            Level::Bytes | Level::Lines => text.trim_end().to_owned(),
            Level::Words => text.split_whitespace().collect(),
            Level::Loose => text.to_lowercase().matches(char::is_alphanumeric).collect(),
        };
        if !evened(&run.output().text).contains(&evened(&test.prints)) {
            let typed = if test.typed.is_empty() {
                "nothing".to_owned()
            } else {
                list(test.typed.iter().map(|line| quote(line)), "and")
            };
            let message = format!(
                "{}: with {typed} typed, the program does not print {}",
                test.name,
                quote(&test.prints)
            );
            evidence.note(Finding {
                output: Some(tail(&run.transcript(), QUOTED_LINES)),
                ..Finding::new(FindingKind::Test, test.code(), message)
            });
        }
        evidence.assessment.tests.push(test.name.clone());
    }
    Ok(())
}
