//! Follows one run of a program: records what it prints, answers its steering library, and types when it reads.

use std::collections::VecDeque;
use std::io;
use std::os::fd::AsFd;
use std::time::Duration;

use super::control::{ControlChannel, DrawRequest, Request};
use super::draws::DrawSource;
use super::process::{Activity, Process, RunLimits, TICK, readable};
use super::run::{Exit, Run, RunEvent};
use crate::engine::limits;

/// If a program does not announce its reads, we poll it this soon after its output, and then ever less often.
const FIRST_POLL: Duration = Duration::from_micros(100);

/// Where the system does not show what a program is doing, this much silence is taken for a read.
const SILENCE: Duration = Duration::from_millis(400);

/// What a keyboard sends for ENTER.
const ENTER: u8 = b'\r';

/// Supplies the lines that are typed at a program's terminal.
pub trait Responder {
    /// Returns the line to type, given the run's events so far. `None` stops the run.
    fn answer(&mut self, events: &[RunEvent]) -> Option<String>;
}

/// A started program. With a steering library it serves one run after another, and without one it is a single run.
pub struct RunServer {
    pub process: Process,
    pub control: Option<ControlChannel>,
    /// Whether the steering library has sent its first request, which proves that it was loaded.
    pub has_library: bool,
    /// Whether the library is waiting to be told to start a run.
    pub is_ready: bool,
    /// Whether the program has read input without the library announcing it.
    pub reads_silently: bool,
}

pub struct RunMonitor<'a> {
    server: &'a mut RunServer,
    responder: &'a mut dyn Responder,
    draws: DrawSource<'a>,
    seconds_back: u64,
    events: Vec<RunEvent>,
    /// Bytes that were printed and are not yet an event. Between reads this is at most part of a character.
    undecoded: Vec<u8>,
    printed: usize,
    /// The rest of an answer, for a program that takes one key at a time.
    keys: VecDeque<u8>,
    /// Why we told the run to stop, if we did.
    stopped: Option<Exit>,
    left_strays: bool,
}

impl<'a> RunMonitor<'a> {
    pub fn new(
        server: &'a mut RunServer,
        responder: &'a mut dyn Responder,
        draws: DrawSource<'a>,
        seconds_back: u64,
    ) -> Self {
        Self {
            server,
            responder,
            draws,
            seconds_back,
            events: Vec::new(),
            undecoded: Vec::new(),
            printed: 0,
            keys: VecDeque::new(),
            stopped: None,
            left_strays: false,
        }
    }

    pub fn run(mut self, mut limits: RunLimits) -> io::Result<Run> {
        if self.server.is_ready {
            self.start_run()?;
        }
        let mut quiet = Duration::ZERO;
        let exit = loop {
            let is_announced = self.server.has_library && !self.server.reads_silently;
            let wait = if is_announced {
                TICK
            } else {
                quiet.clamp(FIRST_POLL, TICK)
            };
            let printed_before = self.printed;
            let request = self.wait_for_request(wait)?;
            self.read_output()?;

            let is_active = request.is_some() || self.printed > printed_before;
            quiet = if is_active {
                Duration::ZERO
            } else {
                quiet + wait
            };
            let exit = match request {
                Some(request) => self.serve(request)?,
                None => self.poll_quiet_program(quiet, wait)?,
            };
            if let Some(exit) =
                exit.or_else(|| limits.passed(&mut self.server.process, self.printed))
            {
                break exit;
            }
        };
        let exit = if self.printed > limits::RUN_OUTPUT {
            Exit::Flooded
        } else {
            self.stopped.unwrap_or(exit)
        };
        Ok(Run {
            events: self.events,
            exit,
            left_strays: self.left_strays,
        })
    }

    fn start_run(&mut self) -> io::Result<()> {
        self.server.is_ready = false;
        self.server.process.terminal.reset()?;
        self.reply(Some(self.seconds_back))
    }

    fn reply(&mut self, answer: Option<u64>) -> io::Result<()> {
        self.server
            .control
            .as_mut()
            .map_or(Ok(()), |control| control.reply(answer))
    }

    /// Waits up to `wait` for a request. With a control channel, output does not end the wait, since that would cost a
    /// context switch for each line.
    fn wait_for_request(&mut self, wait: Duration) -> io::Result<Option<Request>> {
        let Some(control) = &mut self.server.control else {
            readable(self.server.process.terminal.ours.as_fd(), wait)?;
            return Ok(None);
        };
        if readable(control.requests.as_fd(), wait)? {
            control.receive().map(Some)
        } else {
            Ok(None)
        }
    }

    /// Handles a request. Returns the run's exit if the request says that the run has ended.
    fn serve(&mut self, request: Request) -> io::Result<Option<Exit>> {
        match request {
            Request::Ready { .. } if !self.server.has_library => {
                self.server.has_library = true;
                self.server.process.refusals.forget();
                self.start_run()?;
            }
            Request::Ready { exit, left_strays } => {
                self.server.is_ready = true;
                self.left_strays = left_strays;
                return Ok(Some(exit));
            }
            Request::Draw(draw) => {
                let number = self.draw(draw);
                self.reply_or_stop(number, Exit::OutOfTokens)?;
            }
            Request::Input => {
                let has_typed = self.stopped.is_none() && self.type_answer()?;
                self.reply_or_stop(has_typed.then_some(0), Exit::Unanswered)?;
            }
        }
        Ok(None)
    }

    fn reply_or_stop(&mut self, answer: Option<u64>, why: Exit) -> io::Result<()> {
        if answer.is_none() {
            self.stopped.get_or_insert(why);
        }
        self.reply(answer)
    }

    fn draw(&mut self, request: DrawRequest) -> Option<u64> {
        let opens_burst = !matches!(self.events.last(), Some(RunEvent::Drew(_)));
        let chosen = self.draws.next(request, opens_burst)?;
        if let Some(draw) = chosen.record {
            self.events.push(RunEvent::Drew(draw));
        }
        Some(chosen.number)
    }

    /// Finds out whether a quiet program has exited, is reading or is idle, and types an answer if it is reading.
    /// Returns the run's exit if the run has ended.
    fn poll_quiet_program(
        &mut self,
        quiet: Duration,
        waited: Duration,
    ) -> io::Result<Option<Exit>> {
        if quiet.is_zero() {
            return Ok(None);
        }
        let process = &mut self.server.process;
        let exit = process.exit()?;
        // This comes first, or a read that was just ending could be taken for a new one.
        let has_unread_input = process.terminal.has_unread_input()?;
        let activity = process.tree.activity();
        if activity != Activity::Running {
            process.count_idle_time(waited);
        }
        let seems_to_read =
            activity == Activity::Reading || activity == Activity::Unseen && quiet > SILENCE;
        let is_reading = seems_to_read && !has_unread_input;

        // Only at this point is everything that the program printed before its exit or read certain to have arrived.
        self.read_output()?;
        if exit.is_some() || !is_reading {
            return Ok(exit);
        }
        self.server.reads_silently = true;
        Ok(if self.type_answer()? {
            None
        } else {
            Some(Exit::Unanswered)
        })
    }

    /// Adds new output to the events. A flood is cut at the same byte however quickly it came.
    fn read_output(&mut self) -> io::Result<()> {
        self.server.process.read_terminal(&mut self.undecoded)?;
        let whole = match str::from_utf8(&self.undecoded) {
            Err(bad) if bad.error_len().is_none() => bad.valid_up_to(),
            _ => self.undecoded.len(),
        };
        let room = limits::RUN_OUTPUT.saturating_sub(self.printed);
        let text = String::from_utf8_lossy(&self.undecoded[..whole.min(room)]);
        match self.events.last_mut() {
            _ if text.is_empty() || self.stopped.is_some() => {}
            Some(RunEvent::Printed(before)) => *before += &text,
            _ => self.events.push(RunEvent::Printed(text.into_owned())),
        }
        self.printed += whole;
        self.undecoded.drain(..whole);
        Ok(())
    }

    /// Types the next answer, or its next key. Returns whether there was anything to type.
    fn type_answer(&mut self) -> io::Result<bool> {
        // A program that took one key and moved on does not want the rest. One that only echoed the key does.
        let has_gone_on = matches!(self.events.last(), Some(RunEvent::Printed(text)) if text.contains([' ', '\n']));
        if self.keys.is_empty() || has_gone_on {
            let Some(line) = self.responder.answer(&self.events) else {
                return Ok(false);
            };
            self.keys = line.bytes().chain([ENTER]).collect();
            self.events.push(RunEvent::Typed(line));
        }
        let terminal = &mut self.server.process.terminal;
        let count = if terminal.takes_lines()? {
            self.keys.len()
        } else {
            1
        };
        terminal.press(&Vec::from_iter(self.keys.drain(..count)))?;
        Ok(true)
    }
}
