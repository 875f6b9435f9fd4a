//! Turns findings into marks, saves them, and fills them into a gradebook. Nothing here builds or runs a program.

mod common;
mod copies;
mod decisions;
pub mod gradebook;
mod record;
mod score;
mod store;

pub use common::{CommonMistake, commonest};
pub use copies::Feedback;
pub use decisions::Decisions;
pub use record::{
    Assessed, Assessment, Credit, Options, Record, SourceFile, TO_CHECK_PREFIX, game_name,
    read_sources,
};
pub use score::{Mark, MarkStatus, PartScore, check_costs, mark};
pub use store::{ClassEntry, MARKED_RULES, Store};
