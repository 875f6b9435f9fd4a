//! Builds and runs students' programs, confined. A run is handed back as a list of events.

mod attend;
mod build;
mod channels;
mod compile;
pub mod confine;
mod diagnose;
mod helper;
mod process;
mod run;
mod scratch;
mod session;

pub use attend::Typist;
pub use build::{Built, Recipe, Toolchain};
pub use diagnose::machines_fault;
pub use helper::{ANY_SITE, Deal, Orders};
pub use process::{Reaper, interrupt, is_interrupted, keep_to_one_core};
pub use run::{Event, Exit, Run, tail};
pub use session::Program;
