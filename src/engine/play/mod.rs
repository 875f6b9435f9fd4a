//! Plays a game, from a log or with a person, and outputs its transcript line by line.

mod answers;
mod console;
mod labels;
mod live;
mod opening;
mod overrides;
mod replay;
mod session;

#[cfg(feature = "analysis")]
pub use answers::canonical as canonical_answer;
pub use console::{Console, Stop, Tone};
#[cfg(feature = "playground")]
pub use live::computers_answer;
pub use live::{Adviser, LiveGame, NewLog, Recorder};
pub use overrides::Overrides;
pub use replay::Replay;
pub use session::Session;

use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::log::LogEntry;
use crate::engine::remedy::Remedy;
use crate::engine::state::Input;
use crate::engine::transcript::{Line, Position};

/// Receives a game's transcript, one line at a time.
pub trait LineSink {
    fn line(&mut self, line: &Line) -> Result<()>;

    /// Receives a remark that is not part of the transcript.
    fn note(&mut self, _note: &str) {}

    /// In a replay, announces the input that the next lines are about, with the log's entry that was read last.
    fn before_input(&mut self, _at: &Position, _input: Input, _entry: Option<&LogEntry>) {}
}

/// Collects a transcript.
impl LineSink for String {
    fn line(&mut self, line: &Line) -> Result<()> {
        if self.len() > limits::TRANSCRIPT_BYTES {
            let cause = format!(
                "a transcript may be {} at most",
                limits::size(limits::TRANSCRIPT_BYTES)
            );
            return Err(Error::new(cause).remedy(Remedy::StreamTranscript));
        }
        self.push_str(&line.to_string());
        Ok(())
    }
}

/// Discards the lines.
impl LineSink for () {
    fn line(&mut self, _: &Line) -> Result<()> {
        Ok(())
    }
}
