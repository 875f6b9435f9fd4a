//! What one probe taught about one die in one program: a token for each outcome, and how often each came up.

use super::outcome_lines::{self, ShownOutcome};
use super::sample::{Sample, first_lines};
use crate::analysis::cover::{Die, DieProbe};
use crate::engine::state::Input;

pub struct LearntDie {
    pub die: Die,
    pub outcomes: Vec<LearntOutcome>,
    /// How many of the evenly spread tokens gave each outcome.
    pub counts: Vec<usize>,
    /// A line in which the program shows a number that is not on the die.
    pub impossible_line: Option<String>,
    /// The sample of each token that was tried, and what it shows.
    samples: Vec<(Sample, ShownOutcome)>,
}

pub struct LearntOutcome {
    pub inputs: Vec<Input>,
    /// This is empty if the rules' lines do not name the outcomes.
    pub names: Vec<String>,
    pub token: Option<LearntToken>,
}

/// A token that gives an outcome.
pub struct LearntToken {
    pub sample: Sample,
    pub calls_for_a_draw: usize,
}

impl LearntDie {
    pub fn new(
        probe: &DieProbe,
        groups: impl Iterator<Item = (Vec<Sample>, ShownOutcome)>,
    ) -> Self {
        let has_names = outcome_lines::can_read_by_name(&probe.outcomes);
        let outcomes = probe.outcomes.iter().map(|it| LearntOutcome {
            inputs: it.inputs.clone(),
            names: if has_names {
                it.names.clone()
            } else {
                Vec::new()
            },
            token: None,
        });
        let counts = vec![0; probe.outcomes.len()];
        let mut die = Self {
            die: probe.die.clone(),
            outcomes: outcomes.collect(),
            counts,
            impossible_line: None,
            samples: Vec::new(),
        };
        for (samples, shown) in groups {
            match shown {
                ShownOutcome::Outcome(place) => {
                    die.counts[place] += samples.len();
                    let draws = probe.draws_in_roll(&probe.outcomes[place]);
                    die.outcomes[place].token.get_or_insert(LearntToken {
                        sample: samples[0].clone(),
                        calls_for_a_draw: samples[0].calls.div_ceil(draws),
                    });
                }
                ShownOutcome::OffTheDie => {
                    die.impossible_line = Some(first_lines(&samples[0].text, 1))
                }
            }
            die.samples
                .extend(samples.into_iter().map(|sample| (sample, shown)));
        }
        die
    }

    /// Returns what is shown in the first sample that `is_wanted`.
    pub fn shown_in(&self, is_wanted: impl Fn(&Sample) -> bool) -> Option<ShownOutcome> {
        let (_, shown) = self.samples.iter().find(|(sample, _)| is_wanted(sample))?;
        Some(*shown)
    }

    /// Whether the program makes all of a roll's draws for some outcomes only, such as the damage only for a hit. The
    /// numbers that it leaves would go to the next roll.
    pub fn skips_some_draws(&self, probe: &DieProbe) -> bool {
        let (mut is_ever_short, mut is_ever_whole) = (false, false);
        for (outcome, learnt) in probe.outcomes.iter().zip(&self.outcomes) {
            let draws = probe.draws_in_roll(outcome);
            if let Some(token) = &learnt.token {
                is_ever_short |= token.sample.calls < draws;
                is_ever_whole |= draws > 1 && token.sample.calls >= draws;
            }
        }
        is_ever_short && is_ever_whole
    }

    pub fn take_one_call_for_a_draw(&mut self) {
        for token in self.outcomes.iter_mut().flat_map(|it| &mut it.token) {
            token.calls_for_a_draw = 1;
        }
    }

    /// Whether any outcome takes several calls. Giving them all one token may then miss outcomes that do come up.
    pub fn takes_several_calls(&self) -> bool {
        self.outcomes
            .iter()
            .flat_map(|outcome| &outcome.token)
            .any(|token| token.calls_for_a_draw > 1)
    }
}
