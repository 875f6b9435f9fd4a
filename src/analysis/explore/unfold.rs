//! Plays an input on through every draw and written answer, to the next point at which `best` could act on what it has seen.

use rustc_hash::FxHashMap;

use super::{Answering, Kind};
use crate::engine::error::Result;
use crate::engine::fingerprint::fingerprint;
use crate::engine::game::Game;
use crate::engine::state::{Cell, Event, Input, Phase, State};

/// One way that it can go. Its state waits for a spin or a decision, or is over.
#[derive(Clone)]
pub struct Branch {
    pub chance: f64,
    pub state: State,
    /// A hash of what the script has printed in this spin, and of what is now asked for.
    pub seen: u64,
    /// Those of its last step.
    pub events: Vec<Event>,
    /// The cells that the spin wrote, if the game is keeping a footprint.
    pub written: Vec<Cell>,
}

impl Branch {
    pub fn after(
        game: &mut Game,
        state: &State,
        input: Option<Input>,
        chance: f64,
    ) -> Result<Self> {
        let (mut state, mut events) = (state.clone(), Vec::new());
        let screen = input
            .map(|input| {
                game.step(&mut state, input, &mut events)
                    .map(|()| game.screen())
            })
            .transpose()?;
        let seen = match &state.phase {
            Phase::Asking(pending) => {
                fingerprint((screen, &pending.question, pending.prompt_screen))
            }
            Phase::Over(ending) => fingerprint(ending),
            phase => fingerprint((
                screen,
                *phase == Phase::Again,
                state.seat(),
                state.order.rounds_begun,
            )),
        };
        let written = game
            .footprint()
            .as_ref()
            .map(|footprint| footprint.written.clone())
            .unwrap_or_default();
        Ok(Self {
            chance,
            state,
            seen,
            events,
            written,
        })
    }
}

/// With no input, it starts from `state` as it is.
pub fn unfold(
    game: &mut Game,
    answering: Answering,
    state: &State,
    input: Option<Input>,
) -> Result<Vec<Branch>> {
    let mut done = Vec::new();
    let mut going = vec![Branch::after(game, state, input, 1.0)?];
    while !going.is_empty() {
        let mut next: Vec<Branch> = Vec::new();
        let mut sequels = FxHashMap::default();
        for branch in going {
            let (kind, answers) = answering.answers(game, &branch.state)?;
            if kind != Kind::Draw || answers.is_empty() {
                done.push(branch);
                continue;
            }
            for &option in &answers {
                let after = Branch::after(
                    game,
                    &branch.state,
                    Some(Input::Answer(option)),
                    branch.chance / answers.len() as f64,
                )?;
                match after
                    .state
                    .sequel()
                    .map(|sequel| *sequels.entry(sequel).or_insert(next.len()))
                {
                    Some(place) if place < next.len() => next[place].chance += after.chance,
                    _ => next.push(after),
                }
            }
        }
        going = next;
    }
    Ok(done)
}

/// A hash of all that a state's future depends on.
pub fn identity(state: &State) -> u64 {
    let State {
        cells,
        order,
        phase,
    } = state;
    let phase = match phase {
        Phase::Asking(pending) => {
            fingerprint((pending.trigger, &pending.answers, &pending.cells_before))
        }
        Phase::Over(ending) => return fingerprint(ending),
        _ => u64::from(*phase == Phase::Again),
    };
    fingerprint((cells, order, phase))
}
