//! Plans games that between them test every rule: for `rules cover` to hand out, and for `grade` to play.
//!
//! `planner` plans one game toward some goals, and `suite` plans games until every goal is met. `mutants` then plants
//! small mistakes in the rules, as mutation testing does, and `mutation` adds a game for each that no game shows yet.

mod combinations;
mod dice;
mod focus;
mod minimise;
mod mutants;
mod mutation;
mod planned;
mod planner;
mod probe_search;
mod random_games;
mod rare_messages;
mod suite;
mod table;
#[cfg(test)]
mod tests;
mod unusual_answers;

pub use dice::{Die, DieOutcome, DieProbe, Roll};
pub use focus::Focus;
pub use minimise::minimise;
pub use planned::{PlannedAnswer, PlannedDraw, PlannedGame, PlannedSpin};
pub use planner::{Goal, Plan, Planner};
pub use probe_search::die_probes;
pub use random_games::{Allowed, random_game, shortest_ending};
pub use suite::{Suite, suite};
pub use table::Table;
pub use unusual_answers::with_unusual_answers;
