//! The game as text: writing a transcript, and reading one that was captured.

mod capture;
mod cast;
mod finish;
mod level;
mod line;
mod narrator;
mod pattern;
mod phrasebook;
mod roll;
mod screen;
mod words;

pub use capture::{Capture, clean};
pub use cast::{Cast, Player};
pub use finish::Finish;
pub use level::{Glyphs, Level, is_minus, same_at};
pub use line::Line;
pub use narrator::{Narrator, Position};
pub use phrasebook::{Phrase, Phrasebook, Usage, is_singular_of};
pub use roll::Roll;
pub use words::words;
