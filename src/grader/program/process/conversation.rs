//! Attends a running program: reads what it prints, and answers when it waits.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use super::family::Family;
use super::markers::{Marker, Splitter};
use super::procfs::Activity;
use super::stopwatch::Stopwatch;
use super::terminal::Terminal;
use super::{Launch, is_interrupted};
use crate::engine::limits;
use crate::grader::program::{Exit, Partner};

/// How often memory is measured, and the longest wait between two looks at the program.
const TICK: Duration = Duration::from_millis(10);
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
/// No program asks for input sooner than this, and looking at one that is starting slows it.
const START_UP: Duration = Duration::from_millis(3);
/// Where only silence can tell that a program waits, it tells sooner in the middle of a line.
const SILENCE_IN_A_LINE: Duration = Duration::from_millis(40);
const SILENCE_AFTER_A_LINE: Duration = Duration::from_millis(400);
/// What a keyboard sends for ENTER.
const ENTER: u8 = b'\r';

pub struct Conversation<'a> {
    launch: &'a Launch<'a>,
    terminal: Terminal,
    numbers: Option<File>,
    family: &'a Family,
    splitter: Splitter,
    /// Where the output after the last answer's echo starts.
    fresh_from: usize,
    /// The rest of an answer, for a program that takes one key at a time.
    keys: VecDeque<u8>,
    /// Whether the program has ever said that it waits, so that there is no need to guess.
    announces_waits: bool,
    stopwatch: Stopwatch,
    /// When it last printed, was last seen to be busy, and was last weighed.
    printed_at: Duration,
    busy_at: Duration,
    weighed_at: Duration,
}

impl<'a> Conversation<'a> {
    pub fn new(
        launch: &'a Launch,
        terminal: Terminal,
        numbers: Option<File>,
        family: &'a Family,
    ) -> Self {
        Self {
            launch,
            terminal,
            numbers,
            family,
            splitter: Splitter::default(),
            fresh_from: 0,
            keys: VecDeque::new(),
            announces_waits: false,
            stopwatch: Stopwatch::start(),
            printed_at: Duration::ZERO,
            busy_at: Duration::ZERO,
            weighed_at: Duration::ZERO,
        }
    }

    /// All that was printed, and how long it took.
    pub fn finish(mut self) -> (Vec<u8>, Duration) {
        (self.splitter.output, self.stopwatch.read())
    }

    pub fn hold(
        &mut self,
        child: &mut Child,
        mut partner: Option<&mut dyn Partner>,
    ) -> io::Result<Exit> {
        let mut wait = START_UP;
        loop {
            let has_read = self.read(wait)?;
            while let Some(marker) = self.splitter.next_marker() {
                if let Some(partner) = &mut partner
                    && let Some(exit) = self.respond(marker, *partner)?
                {
                    return Ok(exit);
                }
            }
            if let Some(exit) = self.past_a_limit(has_read) {
                return Ok(exit);
            }
            if has_read {
                wait = if self.announces_waits {
                    TICK
                } else {
                    SHORTEST_WAIT
                };
                continue;
            }
            wait = TICK.min(2 * wait);
            if let Some(status) = child.try_wait()? {
                while self.splitter.output.len() <= limits::RUN_OUTPUT
                    && self.read(Duration::ZERO)?
                {
                    while self.splitter.next_marker().is_some() {}
                }
                return Ok(status
                    .code()
                    .map_or(Exit::Signal(status.signal().unwrap_or(0)), Exit::Status));
            }
            if let Some(partner) = &mut partner
                && self.seems_to_wait()?
                && let Some(exit) = self.type_answer(*partner)?
            {
                return Ok(exit);
            }
        }
    }

    fn read(&mut self, wait: Duration) -> io::Result<bool> {
        let mut buffer = [0; 8 * limits::KIB];
        let length = self
            .terminal
            .read(&mut buffer, wait, self.family.exit_signal())?;
        self.splitter.add(&buffer[..length]);
        Ok(length > 0)
    }

    fn respond(&mut self, marker: Marker, partner: &mut dyn Partner) -> io::Result<Option<Exit>> {
        match marker {
            Marker::WaitsForInput => {
                self.announces_waits = true;
                self.type_answer(partner)
            }
            Marker::Asks(request) => {
                let Some(number) = partner.number(request) else {
                    return Ok(Some(Exit::Stopped));
                };
                self.numbers.as_ref().map_or(Ok(()), |mut numbers| {
                    numbers.write_all(&number.to_ne_bytes())
                })?;
                Ok(None)
            }
        }
    }

    fn past_a_limit(&mut self, has_read: bool) -> Option<Exit> {
        let now = self.stopwatch.read();
        if has_read && self.splitter.output.len() > self.fresh_from {
            self.printed_at = now;
            self.busy_at = now;
        }
        if now - self.weighed_at > TICK {
            self.weighed_at = now;
            if self.family.memory() > limits::RUN_MEMORY {
                return Some(Exit::OutOfMemory);
            }
        }
        if is_interrupted() {
            Some(Exit::Interrupted)
        } else if self.splitter.output.len() > limits::RUN_OUTPUT {
            Some(Exit::Flooded)
        } else if now - self.printed_at > self.launch.patience {
            Some(Exit::Hung)
        } else {
            (now > self.launch.time).then_some(Exit::OutOfTime)
        }
    }

    /// The order matters: the last answer has been taken, the program is blocked, and then nothing is left to read.
    fn seems_to_wait(&mut self) -> io::Result<bool> {
        let activity = if self.terminal.has_unread_input()? {
            Activity::Running
        } else {
            self.family.activity()
        };
        let now = self.stopwatch.read();
        let is_in_a_line = !self.splitter.output.ends_with(b"\n") && !self.announces_waits;
        let long_enough = if is_in_a_line {
            SILENCE_IN_A_LINE
        } else {
            SILENCE_AFTER_A_LINE
        };
        let is_blocked = match activity {
            Activity::Reading => true,
            Activity::Unknown => now - self.busy_at > long_enough,
            Activity::Running | Activity::Sleeping => false,
        };
        if is_blocked || activity != Activity::Unknown {
            self.busy_at = now;
        }
        Ok(is_blocked && !self.terminal.has_unread_output()?)
    }

    fn type_answer(&mut self, partner: &mut dyn Partner) -> io::Result<Option<Exit>> {
        let output = &self.splitter.output;
        let fresh = &output[self.fresh_from.min(output.len())..];
        // A program that took one key and went on does not want the rest.
        if self.keys.is_empty() || !fresh.trim_ascii().is_empty() {
            let Some(line) = partner.answer(fresh) else {
                return Ok(Some(Exit::Unanswerable));
            };
            self.keys = line.bytes().chain([ENTER]).collect();
        }
        let modes = self.terminal.modes()?;
        let count = if modes.takes_lines {
            self.keys.len()
        } else {
            1
        };
        let keys: Vec<u8> = self.keys.drain(..count).collect();
        let ends_line = keys.ends_with(&[ENTER]);
        // A prompt that was answered unseen would read as one that never waited.
        if ends_line && !modes.echoes {
            self.splitter.output.push(b'\n');
        }
        let echo = if modes.echoes {
            keys.len() + usize::from(ends_line)
        } else {
            0
        };
        self.fresh_from = self.splitter.output.len() + echo;
        self.terminal.press(&keys)?;
        Ok(None)
    }
}
