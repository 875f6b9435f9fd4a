//! Confirms that the program that was steered is the one that its own numbers drive.

use super::Exam;
use crate::check::Mistake;
use crate::engine::error::Result;
use crate::engine::rules::PlayerKind;
use crate::engine::verdict::Finding;
use crate::engine::verdict::FindingKind;
use crate::grader::grade::policy;
use crate::grader::intake::needs_a_person;
use crate::grader::steer::{Failure, Spins, Steering, Table};

/// An unsteered game is stopped after this many random numbers.
const MOST_NUMBERS: usize = 600;

impl Exam<'_, '_> {
    /// A program that goes wrong only with its own numbers needs a person.
    pub(super) fn confirm_unsteered(&mut self) -> Result<()> {
        let Steering::Numbers(wheel) = self.steering else {
            return Ok(());
        };
        if wheel.reseeds
            || self.evidence.has_fatal_failure()
            || self.evidence.mistakes().any(Mistake::breaks_a_rule)
        {
            return Ok(());
        }
        let mixes = self.grade.mixes.iter().cycle();
        for mix in mixes.take(policy::UNSTEERED_GAMES) {
            if let Some(Finding { message, .. }) = self.fault_in_own_game(mix)? {
                let why = format!("it is right with our spins, but with its own: {message}");
                return Err(needs_a_person(&why));
            }
        }
        if wheel.has_faulty_number {
            return Err(needs_a_person(
                "some of its spins seem to break a rule, but its words do not show which face they are",
            ));
        }
        Ok(())
    }

    fn fault_in_own_game(&mut self, kinds: &[PlayerKind]) -> Result<Option<Finding>> {
        let table = Table::of_kinds(self.grade.rules, kinds.iter().copied());
        self.driver.date += 1;
        let played = self.driver.play(&table, Spins::OwnUpTo(MOST_NUMBERS))?;
        let reading = self.driver.read(&played, &table, None)?;
        let failures = Failure::all(&played, &reading);
        if let Some(failure) = failures.iter().find(|failure| failure.is_fatal()) {
            return Ok(Some(failure.finding(&played.text)));
        }
        let mut findings = self.driver.checker.findings(&reading).into_iter();
        Ok(findings.find(|finding| finding.kind == FindingKind::Rules))
    }
}
