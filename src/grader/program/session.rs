//! Runs a built program many times, within one time limit for all the runs.
//!
//! With a steering library one process is started, and it forks for each run. Without one, each run is a new process.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::confine::{Refusals, Sandbox};
use super::control::ControlChannel;
use super::draws::{DrawPlan, DrawSource};
use super::monitor::{Responder, RunMonitor, RunServer};
use super::process::{Launch, Process, RunLimits, Variables, terminal_error};
use super::run::{Exit, Run};
use super::scratch::Scratch;
use crate::engine::error::Result;
use crate::engine::game::SeededRng;
use crate::engine::limits;

/// Once a program has hung, this much computing without output is enough to count as another hang.
const SHORT_PATIENCE: Duration = Duration::from_millis(250);

const YEAR: usize = 365 * 86_400;

/// How a program is started.
#[derive(Clone)]
pub struct Invocation {
    pub words: Vec<OsString>,
    pub variables: Variables,
    /// The folder of the steering library, if this loads one.
    pub library: Option<PathBuf>,
}

/// What is special about one run. By default the program keeps its own random numbers, and sees a shifted date.
#[derive(Clone, Default)]
pub struct RunPlan {
    pub draws: DrawPlan,
    /// The value of `CHERRYO_SPINS`.
    pub listed: Option<String>,
    pub mode: RunMode,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum RunMode {
    /// The date is put back by a different amount in each run, so that seeds from the clock differ without a wait.
    #[default]
    ShiftedDate,
    RealClock,
    /// The steering library is not loaded.
    Plain,
}

pub struct Program<'a> {
    plain: Invocation,
    /// How the program is started with a steering library, or why it cannot be.
    pub steered: Result<Invocation, String>,
    /// The folder that holds the program's files, and in which it is started.
    folder: PathBuf,
    sandbox: &'a Sandbox,
    pub refusals: Refusals,
    // This comes before `scratch`, so that the program is killed before its files are removed.
    server: Option<RunServer>,
    scratch: Scratch,
    runs: u64,
    has_hung: bool,
    time_left: Duration,
}

impl<'a> Program<'a> {
    pub fn new(
        plain: Invocation,
        steered: Result<Invocation, String>,
        folder: PathBuf,
        scratch: Scratch,
        sandbox: &'a Sandbox,
    ) -> Self {
        Self {
            plain,
            steered,
            folder,
            sandbox,
            refusals: Refusals::default(),
            server: None,
            scratch,
            runs: 0,
            has_hung: false,
            time_left: Duration::ZERO,
        }
    }

    /// Sets the total time that all later runs may use.
    pub fn allow_time(&mut self, time: Duration) {
        self.time_left = time;
    }

    pub fn run(&mut self, plan: &RunPlan, responder: &mut dyn Responder) -> Result<Run> {
        self.runs += 1;
        let needs_own_process = plan.listed.is_some() || plan.mode == RunMode::Plain;
        let mut server = match self.server.take() {
            Some(server) if !needs_own_process => server,
            earlier => {
                drop(earlier);
                self.start(plan)?
            }
        };
        let seconds_back = match plan.mode {
            RunMode::ShiftedDate => 5 * YEAR + SeededRng::new(self.runs).below(20 * YEAR),
            RunMode::RealClock | RunMode::Plain => 0,
        };
        let patience = if self.has_hung {
            SHORT_PATIENCE
        } else {
            limits::RUN_PATIENCE
        };
        let used_before = server.process.time_used();
        let limits = RunLimits::new(used_before + self.time_left, patience, self.sandbox.memory);
        let draws = DrawSource::new(&plan.draws, self.runs);
        let monitor = RunMonitor::new(&mut server, responder, draws, seconds_back as u64);
        let mut run = monitor.run(limits).map_err(terminal_error)?;

        self.time_left = self
            .time_left
            .saturating_sub(server.process.time_used() - used_before);
        self.has_hung |= run.exit == Exit::Hung;
        let was_cut_short = matches!(run.exit, Exit::OutOfTime | Exit::Interrupted);
        if server.control.is_some() && !server.has_library && !was_cut_short {
            self.steered =
                Err("it does not load the library that chooses its random numbers".to_owned());
        }
        if !server.has_library {
            run.left_strays = server.process.end() && matches!(run.exit, Exit::Status(_));
        } else if server.is_ready && !run.left_strays && !needs_own_process {
            self.server = Some(server);
        }
        Ok(run)
    }

    /// Makes the next run a new process, with its memory laid out afresh.
    pub fn restart(&mut self) {
        self.server = None;
    }

    fn start(&self, plan: &RunPlan) -> Result<RunServer> {
        let invocation = match &self.steered {
            Ok(steered) if plan.mode != RunMode::Plain => steered,
            _ => &self.plain,
        };
        let control = invocation
            .library
            .as_ref()
            .map(|_| ControlChannel::new(self.scratch.path()));
        let control = control.transpose().map_err(terminal_error)?;
        let mut invocation = invocation.clone();
        if let Some(control) = &control {
            invocation.variables.extend(control.variables());
        }
        if let Some(list) = &plan.listed {
            invocation.variables.push(("CHERRYO_SPINS", list.into()));
        }
        let launch = Launch {
            invocation: &invocation,
            folder: &self.folder,
            home: self.scratch.path(),
            sandbox: self.sandbox,
            refusals: &self.refusals,
        };
        Ok(RunServer {
            process: Process::start(&launch)?,
            control,
            has_library: false,
            is_ready: false,
            reads_silently: false,
        })
    }
}

impl Invocation {
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            variables: Vec::new(),
            library: None,
        }
    }

    /// Sets `variable` to `first`, followed by any list of paths that the marker's environment has in that variable.
    pub fn prepend(&mut self, variable: &'static str, first: impl Into<OsString>) {
        let mut value = first.into();
        if let Some(inherited) =
            std::env::var_os(variable).filter(|inherited| !inherited.is_empty())
        {
            value.push(":");
            value.push(inherited);
        }
        self.variables.push((variable, value));
    }
}
