//! What the way that a run ended says about the program.

use super::process::{self, Exit, Run};
use crate::base::limits;
use crate::check::Reading;
use crate::rules::Kind;
use crate::verdict::Finding;

/// Output of this many legal turns is a game that does not end, and not a flood.
const ENDLESS: usize = 500;

/// The ways in which a run goes wrong. Each is one mistake.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mishap {
    Crash,
    Hang,
    Flood,
    Endless,
    Memory,
    Stops,
    Stray,
    BadStatus,
    NeedsLetter,
}

impl Mishap {
    /// Whether it is the program's own doing that the output stops where it does.
    pub fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::Crash | Self::Hang | Self::Flood | Self::Memory | Self::Stops
        )
    }
}

pub fn mishaps(run: &Run, reading: &Reading, typed_letter: bool) -> Vec<(Mishap, Finding)> {
    let fault = |mishap, what: &str| {
        Some((
            mishap,
            Finding::new(Kind::Run, format!("the program {what}")),
        ))
    };
    let note = |mishap, what: &str| (mishap, Finding::new(Kind::Note, what));
    let ending = match run.exit {
        Exit::OutOfTime | Exit::Interrupted => None,
        Exit::Status(0) | Exit::Unanswerable if reading.finished => None,
        Exit::Signal(signal) => fault(
            Mishap::Crash,
            &format!("crashes ({})", process::signal_name(signal)),
        ),
        Exit::Status(status) if reading.finished => Some(note(
            Mishap::BadStatus,
            &format!("the game ends well, but the exit status is {status}"),
        )),
        Exit::Status(_) if run.output.trim_ascii().is_empty() => {
            fault(Mishap::Stops, "prints nothing")
        }
        Exit::Status(status) => fault(
            Mishap::Stops,
            &format!("stops before the game ends (exit status {status})"),
        ),
        Exit::Hung => fault(
            Mishap::Hang,
            &format!(
                "hangs: it printed nothing for {} s",
                limits::RUN_PATIENCE.as_secs()
            ),
        ),
        Exit::Unanswerable => fault(
            Mishap::Hang,
            "hangs: it keeps reading input and never goes on",
        ),
        Exit::Flooded if reading.turns.len() >= ENDLESS => {
            fault(Mishap::Endless, "plays on and on, and the game never ends")
        }
        Exit::Flooded => fault(
            Mishap::Flood,
            &format!(
                "floods: it printed more than {}",
                limits::size(limits::RUN_OUTPUT)
            ),
        ),
        Exit::OutOfMemory => fault(Mishap::Memory, "uses more than 1 GiB of memory"),
    };
    let stray = run
        .left_strays
        .then(|| {
            fault(
                Mishap::Stray,
                "leaves a child process running after it ends",
            )
        })
        .flatten();
    let letter = (typed_letter && reading.finished).then(|| {
        note(
            Mishap::NeedsLetter,
            "ENTER alone does not get past a pause; a letter had to be typed",
        )
    });
    [ending, stray, letter].into_iter().flatten().collect()
}
