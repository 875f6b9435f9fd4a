//! Runs a built program again and again.
//!
//! With the steering library, one process is started and it forks for each run. Output then goes to a file, whose
//! length tells the library whether anything was printed between two draws. Without it, each run is a new process.

use std::ffi::OsString;
use std::io::Seek;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::attend::{Attendant, Server, Typist};
use super::channels::Channels;
use super::confine::Confinement;
use super::helper::{Helper, Orders};
use super::process::{Launch, Process, Watch, cannot_attend};
use super::run::{Exit, Run};
use super::scratch::Scratch;
use crate::engine::error::Result;
use crate::engine::limits;

/// Once a program has hung, this is enough to know it again.
const SHORT_PATIENCE: Duration = Duration::from_millis(250);

pub struct Program<'a> {
    pub(super) words: Vec<OsString>,
    /// Where its files are, and where it is started.
    pub(super) folder: PathBuf,
    pub(super) scratch: Scratch,
    pub(super) confinement: &'a Confinement,
    /// Why there is no library, if there is none.
    pub helper: Result<&'a Helper, String>,
    pub(super) server: Option<Server>,
    pub(super) runs: u64,
    pub(super) has_hung: bool,
}

impl Program<'_> {
    pub fn run(
        &mut self,
        orders: &Orders,
        typist: &mut dyn Typist,
        deadline: Instant,
    ) -> Result<Run> {
        self.runs += 1;
        let mut server = match self.server.take().filter(|_| orders.listed.is_none()) {
            Some(server) => server,
            None => self.start(orders)?,
        };
        let patience = if self.has_hung {
            SHORT_PATIENCE
        } else {
            limits::RUN_PATIENCE
        };
        let mut attendant = Attendant::new(&mut server, typist);
        attendant
            .attend(orders.bytes(self.runs), Watch::new(deadline, patience))
            .map_err(cannot_attend)?;
        let Attendant {
            mut run,
            was_forked,
            has_ended,
            ..
        } = attendant;

        self.has_hung |= run.exit == Exit::Hung;
        if self.helper.is_ok()
            && !was_forked
            && !matches!(run.exit, Exit::OutOfTime | Exit::Interrupted)
        {
            self.helper = Err("it does not load the steering library".to_owned());
        }
        let has_room = |channels: &mut Channels| {
            channels
                .screen
                .stream_position()
                .is_ok_and(|at| at < limits::ARCHIVE_BYTES as u64 / 2)
        };
        if has_ended
            && !run.left_strays
            && orders.listed.is_none()
            && server.channels.as_mut().is_some_and(has_room)
        {
            self.server = Some(server);
        } else if !was_forked {
            run.left_strays = server.process.end() && matches!(run.exit, Exit::Status(_));
        }
        Ok(run)
    }

    /// Makes the next run a new process, with its memory laid out afresh.
    pub fn restart(&mut self) {
        self.server = None;
    }

    fn start(&self, orders: &Orders) -> Result<Server> {
        let helper = self.helper.as_ref().ok();
        let channels = helper
            .map(|_| Channels::new(&self.scratch))
            .transpose()
            .map_err(cannot_attend)?;
        let mut variables = Vec::from_iter(
            orders
                .listed
                .iter()
                .map(|faces| ("CHERRYO_SPINS", faces.into())),
        );
        variables.extend(helper.iter().flat_map(|helper| helper.run_variables()));
        variables.extend(channels.iter().flat_map(Channels::variables));
        let launch = Launch {
            words: &self.words,
            folder: &self.folder,
            home: self.scratch.path(),
            helper: helper.map(|helper| helper.folder()),
            confinement: self.confinement,
            variables,
        };
        let screen = channels.as_ref().map(Channels::screen_for_writing);
        let process = Process::start(
            &launch,
            true,
            screen.transpose().map_err(cannot_attend)?.as_ref(),
        )?;
        Ok(Server { process, channels })
    }
}
