//! A scriptable rules interpreter and replay checker for Hi Ho! Cherry-O.
//!
//! The `cherryo` command is the main interface. The library does the same jobs, starting from [`Rules`]:
//!
//! ```
//! let rules = cherryo::Rules::load("assignment", &["seats=1"])?;
//! let transcript = rules.replay("4 bird 4 4")?;
//! assert!(transcript.ends_with("You won the game in 4 rounds.\n"));
//! # Ok::<(), cherryo::Error>(())
//! ```
//!
//! The engine is always built: it loads rules, replays and verifies. The rest are Cargo features.
//!
//! | Feature | Adds |
//! |---|---|
//! | `analysis` | `Rules::odds` and `Rules::lint` |
//! | `check` | `Rules::check` |
//! | `grader` | Marking, which only the command offers |
//! | `cli`, the default | `run`, which is the command, and all of the above |

// Each feature uses only part of the code below it, so unused code is reported only in the full Linux build.
#![cfg_attr(
    not(all(feature = "cli", target_os = "linux")),
    allow(dead_code, unused_imports)
)]

// Each module imports only from the modules that are declared above it.
mod engine;

#[cfg(feature = "analysis")]
mod analysis;
#[cfg(feature = "check")]
mod check;

mod command_advice;
mod disk;
#[cfg(feature = "grader")]
mod save;
mod threads;

#[cfg(feature = "grader")]
mod grader;

mod library;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;

#[cfg(all(test, feature = "cli"))]
#[path = "../tests/properties/mod.rs"]
mod properties;

#[cfg(feature = "cli")]
pub use cli::run;
pub use engine::error::Error;
pub use engine::verdict::{Finding, FindingKind};
#[cfg(feature = "analysis")]
pub use library::Odds;
pub use library::Rules;
