//! Plays a game, from a log or from a person, and tells it line by line.

mod answers;
mod console;
mod labels;
mod live;
mod opening;
mod overrides;
mod replay;
mod session;

pub use console::{Console, Stop, Tone};
#[cfg(feature = "playground")]
pub use live::computers_answer;
pub use live::{Adviser, Live, NewLog, Recorder};
pub use overrides::Overrides;
pub use replay::Replay;
pub use session::Session;

use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::log::Entry;
use crate::engine::state::Input;
use crate::engine::transcript::{Line, Position};

/// Where a game is told.
pub trait Audience {
    fn line(&mut self, line: &Line) -> Result<()>;

    /// Something that is not part of the transcript.
    fn note(&mut self, _note: &str) {}

    /// In a replay, says which input the next lines tell of, and the log's entry that was read last.
    fn before_input(&mut self, _at: &Position, _input: Input, _entry: Option<&Entry>) {}
}

/// Collects a transcript.
impl Audience for String {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.len() > limits::TRANSCRIPT_BYTES {
            let cause = format!(
                "a transcript may be {} at most",
                limits::size(limits::TRANSCRIPT_BYTES)
            );
            return Err(Error::new(cause).help("print it with `cherryo replay` instead"));
        }
        self.push_str(&line.to_string());
        Ok(())
    }
}

/// For a game that nobody watches.
impl Audience for () {
    fn line(&mut self, _: &Line) -> Result<()> {
        Ok(())
    }
}
