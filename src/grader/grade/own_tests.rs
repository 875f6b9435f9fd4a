//! Runs the marker's own tests: `grading.tests`.

use super::evidence::Evidence;
use crate::engine::error::Result;
use crate::engine::text::{list, quote};
use crate::engine::transcript::Level;
use crate::engine::verdict::{Finding, FindingKind};
use crate::grader::grading::Test;
use crate::grader::program::{Event, Responder, tail};
use crate::grader::steer::Driver;

const QUOTED_LINES: usize = 8;

/// Types a test's lines, and stops the run when it wants more.
struct Lines<'a>(std::slice::Iter<'a, String>);

impl Responder for Lines<'_> {
    fn answer(&mut self, _: &[Event]) -> Option<String> {
        self.0.next().cloned()
    }
}

pub fn run(driver: &mut Driver, tests: &[Test], evidence: &mut Evidence) -> Result<()> {
    for test in tests {
        let run = driver.run(&mut Lines(test.typed.iter()))?;
        let evened = |text: &str| match driver.checker.listening.level {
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
