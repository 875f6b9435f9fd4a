//! Finds the shortest game that shows a mistake, for its finding to cite.

use std::collections::BTreeSet;

use super::Exam;
use crate::analysis::cover::{Case, Goal, Plan};
use crate::engine::error::Result;
use crate::engine::state::Input;
use crate::engine::verdict::Finding;
use crate::grader::grade::evidence::Charge;

/// A short log is the shortest of this many plans.
const SHORT_PLANS: u64 = 20;

/// A finding with its log, and that game's transcript.
type Shown = (Finding, String);

impl Exam<'_, '_> {
    /// The mistake in a game that avoids every other faulty case. If it does not show there, it only
    /// followed from one of those.
    pub(super) fn shown_alone(&mut self, charge: &Charge, plan: &Plan) -> Result<Option<Shown>> {
        match self.direct_plan(charge, plan)? {
            Some(direct) => self.shown_in(charge, &direct),
            None => Ok(None),
        }
    }

    /// The mistake in the shortest game that shows it, which at worst is `plan`, whose transcript is `text`.
    pub(super) fn shown_briefly(
        &mut self,
        charge: &Charge,
        plan: &Plan,
        text: &str,
    ) -> Result<Shown> {
        let mut candidates = Vec::from_iter(self.direct_plan(charge, plan)?);
        candidates.push(up_to(plan, 0));
        candidates.push(up_to(plan, culprit(charge).unwrap_or(0)));
        candidates.sort_by_key(|plan| plan.inputs.len());
        for short in candidates {
            if let Some(shown) = self.shown_in(charge, &short)? {
                return Ok(shown);
            }
        }
        let log = Some(self.log(&plan.kinds, &plan.inputs)?);
        Ok((
            Finding {
                log,
                ..charge.finding.clone()
            },
            text.to_owned(),
        ))
    }

    fn faulty_case(&self, charge: &Charge, plan: &Plan) -> Option<Case> {
        let case = match culprit(charge) {
            Some(index) => plan.cases.get(index).or(plan.cases.last()),
            None => plan.cases.iter().find(|case| self.fatal.contains(case)),
        };
        case.copied()
    }

    /// A game that goes straight to the faulty case.
    fn direct_plan(&mut self, charge: &Charge, plan: &Plan) -> Result<Option<Plan>> {
        let Some(case) = self.faulty_case(charge, plan) else {
            return Ok(None);
        };
        let wanted = BTreeSet::from([Goal::Case(case)]);
        let mut barred = self.barred();
        barred.remove(&case);
        let mut plans = Vec::new();
        for seed in 0..SHORT_PLANS {
            let direct = self.plan(&wanted, &barred, 2, &plan.kinds, seed)?;
            let index = direct.cases.iter().position(|&other| other == case);
            plans.extend(index.map(|index| up_to(&direct, index)));
        }
        Ok(plans.into_iter().min_by_key(|plan| plan.inputs.len()))
    }

    fn shown_in(&mut self, charge: &Charge, plan: &Plan) -> Result<Option<Shown>> {
        let game = self.play(plan)?;
        let text = game.played.text;
        let mut findings = self.driver.checker.findings(&game.reading);
        findings.extend(game.failures.iter().map(|failure| failure.finding(&text)));
        let Some(mut finding) = findings
            .into_iter()
            .find(|it| it.code == charge.finding.code)
        else {
            return Ok(None);
        };
        finding.log = Some(self.log(&plan.kinds, &plan.inputs)?);
        finding.count = charge.finding.count;
        Ok(Some((finding, text)))
    }
}

/// The spin at which the mistake was made, unless it is a failure of the run.
fn culprit(charge: &Charge) -> Option<usize> {
    let mistake = charge.mistake?;
    Some(mistake.spin.map_or(mistake.turns_before, |spin| spin.index))
}

/// A plan as far as the end of the round of one of its spins, so that the standings show its effect.
fn up_to(plan: &Plan, spin: usize) -> Plan {
    let rest_of_round = plan
        .cases
        .iter()
        .skip(spin + 1)
        .take_while(|case| case.seat.index() > 0)
        .count();
    let spins = spin + 1 + rest_of_round;
    let mut starts = plan
        .inputs
        .iter()
        .enumerate()
        .filter(|(_, input)| matches!(input, Input::Spin(_)));
    let end = starts
        .nth(spins)
        .map_or(plan.inputs.len(), |(index, _)| index);
    Plan {
        inputs: plan.inputs[..end].to_vec(),
        ..plan.clone()
    }
}
