//! Plays an input through every draw and every written strategy's answer, and lists the possible results.
//!
//! Each result, or *branch*, stops at the next spin, at the next decision by `best`, or at the end of the game. A roll
//! of two dice unfolds into as many as 36 branches, each with its chance and with what the screen then shows.

use rustc_hash::FxHashMap;

use super::{Answering, NodeKind};
use crate::analysis::screen::screen_hash;
use crate::analysis::{MergeKey, Simulator};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::state::{Cell, Event, Input, Phase, State};

#[derive(Clone)]
pub struct Branch {
    pub chance: f64,
    pub state: State,
    /// A hash of what the script has printed in this spin, and of what is now asked for.
    pub seen: u64,
    /// The events of the branch's last step for which the dialogue prints lines.
    pub events: Vec<Event>,
    /// The cells that the spin wrote, if the simulator is recording that.
    pub written: Vec<Cell>,
    merge_key: Option<MergeKey>,
}

impl Branch {
    /// Returns the branch that `input` leads to. With no input, the branch stays at `state`.
    pub fn after(
        simulator: &mut Simulator,
        state: &State,
        input: Option<Input>,
        chance: f64,
    ) -> Result<Self> {
        let mut state = state.clone();
        let shown = match input {
            Some(input) => simulator.step_and_show(&mut state, input)?,
            None => Default::default(),
        };
        let seen = match &state.phase {
            Phase::Asking(call) => {
                let prompt = screen_hash(&simulator.rules, call.prompt.as_deref());
                fingerprint((shown.screen, &call.question, prompt))
            }
            Phase::Over(ending) => fingerprint(ending),
            phase => fingerprint((
                shown.screen,
                *phase == Phase::Again,
                state.seat(),
                state.order.rounds_begun,
            )),
        };
        let dependencies = simulator.records.dependencies.as_ref();
        Ok(Self {
            chance,
            state,
            seen,
            events: shown.events,
            written: dependencies
                .map(|it| it.written.clone())
                .unwrap_or_default(),
            merge_key: shown.merge_key,
        })
    }
}

/// Returns every branch that `input` leads to. With no input, it unfolds `state` as it is.
pub fn unfold(
    simulator: &mut Simulator,
    answering: Answering,
    state: &State,
    input: Option<Input>,
) -> Result<Vec<Branch>> {
    let mut finished = Vec::new();
    let mut unfinished = vec![Branch::after(simulator, state, input, 1.0)?];
    while !unfinished.is_empty() {
        let mut next: Vec<Branch> = Vec::new();
        let mut places = FxHashMap::<MergeKey, usize>::default();
        for branch in unfinished {
            let (kind, answers) = answering.answers(simulator, &branch.state)?;
            if kind != NodeKind::Draw || answers.is_empty() {
                finished.push(branch);
                continue;
            }
            let chance = branch.chance / answers.len() as f64;
            for &option in &answers {
                let after = Branch::after(
                    simulator,
                    &branch.state,
                    Some(Input::Answer(option)),
                    chance,
                )?;
                if let Some(&place) = after.merge_key.and_then(|key| places.get(&key)) {
                    next[place].chance += chance;
                } else {
                    if let Some(key) = after.merge_key {
                        places.insert(key, next.len());
                    }
                    next.push(after);
                }
            }
        }
        unfinished = next;
    }
    Ok(finished)
}

/// Returns a hash of all that a state's future depends on. Finished games with the same ending have the same hash.
pub fn identity(state: &State) -> u64 {
    state
        .ending()
        .map_or_else(|| state.fingerprint(), fingerprint)
}
