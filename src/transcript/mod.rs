//! The game as text: writing a transcript, and reading one that was captured.

mod capture;
mod cast;
mod level;
mod line;
mod narrator;
mod screen;

pub use capture::{clean, read_capture, without_tool_lines};
pub use cast::{Cast, Player};
pub use level::{Glyphs, is_minus, same_at};
pub use line::Line;
pub use narrator::{Narrator, Position};
