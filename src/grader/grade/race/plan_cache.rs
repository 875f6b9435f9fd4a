//! Memoises the planned games of a race. Every program is given the same games until one of them goes wrong.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::analysis::cover::Plan;
use crate::engine::error::Result;
use crate::engine::rules::{FaceId, Faces, PlayerKind, Seat};

/// All that a plan depends on, as long as every game before it has passed.
#[derive(PartialEq, Eq, Hash)]
pub struct PlanKey {
    pub games_played: usize,
    pub goals_met: usize,
    pub kinds: Vec<PlayerKind>,
    pub focus: Seat,
    pub faces: Faces,
    pub slow_face: FaceId,
    pub idle_face: FaceId,
}

#[derive(Default)]
pub struct PlanCache(Mutex<FxHashMap<PlanKey, Plan>>);

impl PlanCache {
    pub fn get_or_plan(&self, key: PlanKey, plan: impl FnOnce() -> Result<Plan>) -> Result<Plan> {
        let plans = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = plans().get(&key) {
            return Ok(known.clone());
        }
        let new = plan()?;
        plans().insert(key, new.clone());
        Ok(new)
    }
}
