//! The game as text: writing a transcript, and reading one that was captured.

mod capture;
mod cast;
mod level;
mod line;
mod narrator;
mod pattern;
mod phrasebook;
mod screen;
mod words;

pub use capture::{clean, without_tool_lines};
pub use cast::{Cast, Player};
pub use level::{Glyphs, Level, is_minus, same_at};
pub use line::Line;
pub use narrator::{Narrator, Position};
pub use phrasebook::Phrasebook;
pub use words::words;
