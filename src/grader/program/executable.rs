//! A built program, started as a real process.

use std::ffi::OsString;
use std::path::PathBuf;

use super::process::{self, Launch};
use super::{Conditions, Partner, Program, Run, Scratch, Toolchain};
use crate::engine::error::Result;
use crate::engine::game::Chance;

/// The false clock starts at some second of these thirty years from 2001.
const FIRST_DATE: u64 = 978_307_200;
const DATES: usize = 30 * 365 * 86_400;

pub struct Executable<'a> {
    pub(super) words: Vec<OsString>,
    /// Where its files are, and where it is started.
    pub folder: PathBuf,
    pub(super) scratch: Scratch,
    pub(super) toolchain: &'a Toolchain<'a>,
}

impl Program for Executable<'_> {
    fn run(&self, conditions: &Conditions, partner: &mut dyn Partner) -> Result<Run> {
        let start = conditions
            .date
            .map(|date| FIRST_DATE + Chance::new(date).below(DATES) as u64);
        let mut environment = match (start, self.toolchain.helper(), &self.toolchain.faketime) {
            (Some(start), Ok(helper), _) => helper.run_environment(start),
            (Some(start), _, Some(faketime)) => faketime.environment(start),
            _ => Vec::new(),
        };
        environment.extend(
            conditions
                .spins
                .as_ref()
                .map(|spins| ("CHERRYO_SPINS", spins.into())),
        );
        let fifo = self.scratch.path().join("numbers");
        let launch = Launch {
            words: &self.words,
            folder: &self.folder,
            environment,
            fifo: Some(fifo.as_path())
                .filter(|_| conditions.asks_for_numbers && self.toolchain.helper().is_ok()),
            patience: conditions.patience,
            time: conditions.time,
        };
        process::run(&launch, Some(partner))
    }

    fn why_not_steerable(&self) -> Option<String> {
        self.toolchain
            .helper()
            .err()
            .map(|error| error.cause().to_owned())
    }

    fn has_false_clock(&self) -> bool {
        self.toolchain.helper().is_ok() || self.toolchain.faketime.is_some()
    }
}
