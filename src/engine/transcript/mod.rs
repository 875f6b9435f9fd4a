//! The game as text: writing a transcript, and reading one that was captured.

mod capture;
mod finish;
mod level;
mod line;
mod line_matcher;
mod lineup;
mod pattern;
mod renderer;
mod roster;
mod screen;
mod words;

pub use capture::{Capture, clean};
pub use finish::Finish;
pub use level::{Glyphs, Level, is_minus, same_at};
pub use line::Line;
pub use line_matcher::{LineMatcher, Phrase, Usage, is_singular_of};
pub use lineup::{Lineup, Player};
pub use renderer::{LineRenderer, Position};
pub use roster::Roster;
pub use words::{end_of_words, words};
