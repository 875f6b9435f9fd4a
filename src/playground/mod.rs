//! The jobs of the page in `web/`: text in, and plain data out for it to draw.
//!
//! This is the page's own counterpart, and changes with it. Other programs should use [`crate::Rules`].

mod check;
mod moves;
mod odds;
mod problem;
mod progress;
mod rule_set;
mod table;
mod uploads;
mod workshop;

pub use check::{Checked, check};
pub use moves::{Hint, Player, Record, advance, hint, new_game, record, rewind};
pub use odds::{Odds, odds};
pub use problem::Problem;
pub use progress::report_progress_to;
pub use rule_set::RuleSet;
pub use table::{Table, table};
pub use uploads::{read_file, read_transcript, rules_of_log};
pub use workshop::{Catalogue, Outline, catalogue, outline};
