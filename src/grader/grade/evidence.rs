//! The games that a program has played, and one finding for each cause that they show.

use std::collections::BTreeMap;

use crate::analysis::cover::Plan;
use crate::check::{Checker, Distinct, Mistake, Slip, distinct};
use crate::engine::rules::Rules;
use crate::engine::transcript::Cast;
use crate::engine::verdict::{Code, Finding};
use crate::grader::marks::{Assessment, game_name};
use crate::grader::steer::Failure;

/// A run that showed something.
pub struct Exhibit {
    pub text: String,
    pub cast: Cast,
    pub mistakes: Vec<Mistake>,
    pub failures: Vec<Failure>,
    /// For a steered run, what was planned.
    pub plan: Option<Plan>,
}

#[derive(Default)]
pub struct Evidence {
    pub exhibits: Vec<Exhibit>,
}

/// A finding, with the exhibit that shows it and the mistake, if it is not a failure of the run.
pub struct Charge<'a> {
    pub finding: Finding,
    pub exhibit: usize,
    pub mistake: Option<&'a Mistake>,
}

impl Evidence {
    pub fn add(
        &mut self,
        text: String,
        cast: &Cast,
        mistakes: Vec<Mistake>,
        failures: Vec<Failure>,
        plan: Option<Plan>,
    ) {
        if !mistakes.is_empty() || !failures.is_empty() {
            self.exhibits.push(Exhibit {
                text,
                cast: cast.clone(),
                mistakes,
                failures,
                plan,
            });
        }
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> + Clone {
        self.exhibits.iter().flat_map(|exhibit| &exhibit.mistakes)
    }

    pub fn has_fatal_failure(&self) -> bool {
        self.exhibits
            .iter()
            .flat_map(|exhibit| &exhibit.failures)
            .any(|failure| failure.is_fatal())
    }

    /// Drops a failure from every run, where a mistake explains it.
    pub fn excuse(&mut self, excused: Failure) {
        for exhibit in &mut self.exhibits {
            exhibit.failures.retain(|&failure| failure != excused);
        }
    }

    /// Whether rules seem broken, but no more often than a total failed to fit the reading of a legal turn.
    pub fn rests_on_doubtful_totals(&self) -> bool {
        let is_doubt = |mistake: &&Mistake| matches!(mistake.slip, Slip::UnsureTotal { .. });
        let broken = self.mistakes().filter(|it| it.breaks_a_rule()).count();
        let doubts = self.mistakes().filter(is_doubt).count();
        broken > 0 && doubts >= broken
    }

    pub fn causes(&self, rules: &Rules) -> Vec<Distinct<'_>> {
        distinct(rules, self.mistakes())
    }

    pub fn charges(&self, checker: &Checker) -> Vec<Charge<'_>> {
        let owners: Vec<usize> = self
            .exhibits
            .iter()
            .enumerate()
            .flat_map(|(index, it)| vec![index; it.mistakes.len()])
            .collect();
        let mut charges = Vec::new();
        for cause in self.causes(&checker.game.rules) {
            let exhibit = owners[cause.index];
            charges.push(Charge {
                finding: checker.finding(&cause, &self.exhibits[exhibit].cast),
                exhibit,
                mistake: Some(cause.example),
            });
        }
        let mut failures = BTreeMap::<Code, Charge>::new();
        for (index, exhibit) in self.exhibits.iter().enumerate() {
            for failure in &exhibit.failures {
                let first = || Charge {
                    finding: failure.finding(&exhibit.text),
                    exhibit: index,
                    mistake: None,
                };
                failures
                    .entry(failure.code())
                    .and_modify(|charge| charge.finding.count += 1)
                    .or_insert_with(first);
            }
        }
        charges.extend(failures.into_values());
        charges
    }

    pub fn into_assessment(self, checker: &Checker) -> Assessment {
        let mut assessment = Assessment::default();
        for charge in self.charges(checker) {
            cite(
                &mut assessment,
                charge.finding,
                &self.exhibits[charge.exhibit].text,
            );
        }
        assessment
    }
}

/// Adds a finding, with the game that its line is in.
pub fn cite(assessment: &mut Assessment, mut finding: Finding, text: &str) {
    if finding.line.is_some() {
        let known = assessment
            .transcripts
            .iter()
            .position(|known| known == text);
        finding.file = Some(game_name(known.unwrap_or(assessment.transcripts.len())));
        assessment
            .transcripts
            .extend(known.is_none().then(|| text.to_owned()));
    }
    assessment.findings.push(finding);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_broken_rule_is_doubted_while_unsure_totals_are_as_common() {
        let is_doubted = |broken, unsure| {
            let mut slips = vec![Slip::EarlyEnd; broken];
            slips.extend(vec![Slip::UnsureTotal { due: 1, found: 2 }; unsure]);
            let mistakes = slips.into_iter().map(Mistake::new).collect();
            let mut evidence = Evidence::default();
            evidence.add(String::new(), &Cast::default(), mistakes, Vec::new(), None);
            evidence.rests_on_doubtful_totals()
        };
        assert!(is_doubted(2, 2));
        assert!(!is_doubted(3, 2));
        assert!(!is_doubted(0, 2));
    }
}
