//! What the way that a run ended says about the program.

use super::Played;
use crate::check::{Extent, Reading};
use crate::engine::limits;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::program::{Exit, signal_name, tail};

/// Output of this many legal turns is a game that does not end, and not a flood.
const ENDLESS_TURNS: usize = 500;
pub const QUOTED_LINES: usize = 6;

/// The ways in which a run goes wrong. Each is one mistake, or one note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    Crash { signal: i32 },
    Hang,
    KeepsReading,
    Flood,
    Endless,
    Memory,
    Silent,
    StopsEarly { status: i32 },
    StrayChild,
    ExitStatus { status: i32 },
    ExtraEnter,
    NeedsLetter,
}

impl Failure {
    pub fn all(played: &Played, reading: &Reading) -> Vec<Self> {
        let is_over = reading.extent == Extent::GameEnd;
        let ending = match played.exit {
            // Whatever it does with the spins after ours is not being judged.
            _ if reading.extent == Extent::InputsEnd => None,
            Exit::OutOfTime | Exit::Interrupted | Exit::Stopped => None,
            Exit::Status(0) | Exit::Unanswerable if is_over => None,
            Exit::Status(_) | Exit::Unanswerable if reading.extent == Extent::GivenUp => None,
            Exit::Status(status) if is_over => Some(Self::ExitStatus { status }),
            Exit::Status(_) if played.text.trim().is_empty() => Some(Self::Silent),
            Exit::Status(status) => Some(Self::StopsEarly { status }),
            Exit::Signal(signal) => Some(Self::Crash { signal }),
            Exit::Hung => Some(Self::Hang),
            Exit::Unanswerable => Some(Self::KeepsReading),
            Exit::Flooded if reading.turns.len() >= ENDLESS_TURNS => Some(Self::Endless),
            Exit::Flooded => Some(Self::Flood),
            Exit::OutOfMemory => Some(Self::Memory),
        };
        let mut all = Vec::from_iter(ending);
        all.extend(played.left_strays.then_some(Self::StrayChild));
        all.extend((is_over && played.typed.extra_enter).then_some(Self::ExtraEnter));
        all.extend((is_over && played.typed.letter).then_some(Self::NeedsLetter));
        all
    }

    /// Whether it is the program's own doing that the output stops where it does.
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::Endless | Self::StrayChild) && !self.is_note()
    }

    fn is_note(self) -> bool {
        matches!(
            self,
            Self::ExitStatus { .. } | Self::ExtraEnter | Self::NeedsLetter
        )
    }

    pub fn code(self) -> Code {
        match self {
            Self::Crash { .. } => Code::Crash,
            Self::Hang | Self::KeepsReading => Code::Hang,
            Self::Flood => Code::Flood,
            Self::Endless => Code::Endless,
            Self::Memory => Code::Memory,
            Self::Silent | Self::StopsEarly { .. } => Code::Unfinished,
            Self::StrayChild => Code::StrayChild,
            Self::ExitStatus { .. } => Code::ExitStatus,
            Self::ExtraEnter => Code::ExtraEnter,
            Self::NeedsLetter => Code::NeedsLetter,
        }
    }

    /// `text` is all that the run printed.
    pub fn finding(self, text: &str) -> Finding {
        let message = match self {
            Self::Crash { signal } => format!("the program crashes ({})", signal_name(signal)),
            Self::Hang => format!(
                "the program hangs: it printed nothing for {} s",
                limits::RUN_PATIENCE.as_secs()
            ),
            Self::KeepsReading => {
                "the program hangs: it keeps reading input and never goes on".to_owned()
            }
            Self::Flood => format!(
                "the program floods: it printed more than {}",
                limits::size(limits::RUN_OUTPUT)
            ),
            Self::Endless => "the program plays on and on, and the game never ends".to_owned(),
            Self::Memory => format!(
                "the program uses more than {} of memory",
                limits::size(limits::RUN_MEMORY)
            ),
            Self::Silent => "the program prints nothing".to_owned(),
            Self::StopsEarly { status } => {
                format!("the program stops before the game ends (exit status {status})")
            }
            Self::StrayChild => {
                "the program leaves a child process running after it ends".to_owned()
            }
            Self::ExitStatus { status } => {
                format!("the game ends well, but the exit status is {status}")
            }
            Self::ExtraEnter => "ENTER has to be pressed twice to get past a pause".to_owned(),
            Self::NeedsLetter => {
                "ENTER alone does not get past a pause; a letter had to be typed".to_owned()
            }
        };
        if self.is_note() {
            return Finding::note(self.code(), message);
        }
        let finding = Finding::new(FindingKind::Run, self.code(), message);
        Finding {
            line: Some(text.lines().count().max(1)),
            output: Some(tail(text, QUOTED_LINES)),
            ..finding
        }
    }
}
