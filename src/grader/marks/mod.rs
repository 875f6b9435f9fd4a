//! From what was found to a mark, and back to the gradebook. Nothing here builds or runs anything.

mod common;
mod decisions;
mod gradebook;
mod record;
mod score;
mod sheet;
mod store;

pub use common::{Common, commonest};
pub use decisions::Decisions;
pub use gradebook::fill as fill_gradebook;
pub use record::{Assessment, Credit, Reason, Record, SourceFile, game_name, read_sources};
pub use score::{Mark, Outcome, PartScore, check_costs, mark};
pub use store::{Store, folder_names};
