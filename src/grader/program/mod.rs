//! Runs students' programs and their builds, confined. A run is handed back as a list of events.

pub mod confine;
mod control;
mod draws;
mod monitor;
mod process;
mod run;
mod scratch;
mod session;

pub use draws::{ANY_SITE, DrawPlan, PlannedCall, TokenChoice, give_same_number};
pub use monitor::Responder;
pub use process::{
    FinishedCommand, Launch, Reaper, interrupt, is_interrupted, keep_to_one_core, run_to_end,
};
pub use run::{Exit, Run, RunEvent, tail};
pub use scratch::Scratch;
pub use session::{Invocation, Program, RunMode, RunPlan};
