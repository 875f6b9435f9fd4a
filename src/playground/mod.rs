//! The logic behind the web page in `web/`. Each function takes text, and returns plain data for the page to draw.
//!
//! This API serves only the page, and changes with it. Other programs should use [`crate::Rules`].

mod catalogue;
mod check;
mod game_view;
mod moves;
mod odds;
mod outline;
mod problem;
mod progress;
mod public_counters;
mod rule_set;
mod spin_report;
mod trial;
mod uploads;

pub use catalogue::{Catalogue, catalogue};
pub use check::{Checked, check};
pub use game_view::{GameView, game_view};
pub use moves::{GameFiles, Hint, SeatChoice, advance, game_files, hint, new_game, rewind};
pub use odds::{OddsView, Seating, odds};
pub use outline::{Outline, outline};
pub use problem::Problem;
pub use progress::report_progress_to;
pub use rule_set::{RuleSet, files_used};
pub use trial::{Linted, Trial, lint, trial};
pub use uploads::{Upload, read_upload, rules_of_log};
