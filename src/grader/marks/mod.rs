//! From what was found to a mark, and back to the gradebook. Nothing here builds or runs anything.

mod common;
mod copies;
mod decisions;
pub mod gradebook;
mod record;
mod score;
mod store;

pub use common::{Common, commonest};
pub use copies::Feedback;
pub use decisions::Decisions;
pub use record::{
    Assessed, Assessment, Credit, LEAD, Options, Record, SourceFile, game_name, read_sources,
};
pub use score::{Mark, Outcome, PartScore, check_costs, mark};
pub use store::{Entry, MARKED_RULES, Store};
