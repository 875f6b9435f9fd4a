//! Attends one run: turns what the program prints into events, and types when it is seen to read.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::channels::Channels;
use super::helper::{MARKER, MARKER_LENGTH, Marker};
use super::process::{Activity, Process, TICK, Watch, readable};
use super::run::{Event, Exit, Run};
use crate::engine::limits;

/// Without the library we look for a read this soon after output, and then ever less often.
const FIRST_LOOK: Duration = Duration::from_micros(100);
/// Where the system does not show what a program is doing, this much silence is taken for a read.
const SILENCE: Duration = Duration::from_millis(400);
/// What a keyboard sends for ENTER.
const ENTER: u8 = b'\r';

/// Whoever sits at a program's terminal.
pub trait Typist {
    /// The line to type, given all that has happened. `None` stops the run.
    fn answer(&mut self, events: &[Event]) -> Option<String>;
}

pub struct Server {
    pub process: Process,
    /// There are none without the steering library.
    pub channels: Option<Channels>,
}

pub struct Attendant<'a> {
    server: &'a mut Server,
    typist: &'a mut dyn Typist,
    pub run: Run,
    /// What has been read and is not yet an event. It may end in part of a marker.
    unsorted: Vec<u8>,
    printed: usize,
    /// The rest of an answer, for a program that takes one key at a time.
    keys: VecDeque<u8>,
    wants_input: bool,
    /// Whether the library started the run, and whether it saw it end.
    pub was_forked: bool,
    pub has_ended: bool,
}

impl<'a> Attendant<'a> {
    pub fn new(server: &'a mut Server, typist: &'a mut dyn Typist) -> Self {
        Self {
            server,
            typist,
            run: Run {
                events: Vec::new(),
                exit: Exit::Status(0),
                left_strays: false,
            },
            unsorted: Vec::new(),
            printed: 0,
            keys: VecDeque::new(),
            wants_input: false,
            was_forked: false,
            has_ended: false,
        }
    }

    pub fn attend(&mut self, orders: Vec<u8>, mut watch: Watch) -> io::Result<()> {
        if let Some(channels) = &mut self.server.channels {
            channels.orders.write_all_at(&orders, 0)?;
            channels.requests.write_all(b"\n")?;
        }
        let mut quiet = Duration::ZERO;
        while !self.has_ended {
            let wait = if self.server.channels.is_some() {
                TICK
            } else {
                quiet.clamp(FIRST_LOOK, TICK)
            };
            let before = self.printed;
            let was_woken = self.read(wait)?;
            quiet = if was_woken || self.printed > before {
                Duration::ZERO
            } else {
                quiet + wait
            };
            let mut exit = None;
            if !quiet.is_zero() {
                exit = self.server.process.exit()?;
                let is_reading = exit.is_none() && self.is_reading(quiet)?;
                // Anything that it printed first is only now certain to be there.
                self.read(Duration::ZERO)?;
                self.wants_input |= is_reading;
            }
            if self.has_ended {
                break;
            }
            if std::mem::take(&mut self.wants_input) && !self.type_answer()? {
                exit = Some(Exit::Unanswered);
            }
            if let Some(exit) =
                exit.or_else(|| watch.limit_passed(&self.server.process, self.printed))
            {
                self.run.exit = exit;
                break;
            }
        }
        Ok(())
    }

    fn is_reading(&self, quiet: Duration) -> io::Result<bool> {
        let process = &self.server.process;
        Ok(!process.terminal.has_unread_input()?
            && match process.family.activity() {
                Activity::Reading => true,
                Activity::Unseen => quiet > SILENCE,
                Activity::Waiting | Activity::Running => false,
            })
    }

    /// Takes in what has been printed, and tells whether the program woke us within `wait`.
    fn read(&mut self, wait: Duration) -> io::Result<bool> {
        let Server { process, channels } = &mut *self.server;
        let terminal = process.terminal.ours.as_fd();
        let bell = channels
            .as_ref()
            .map_or(terminal, |channels| channels.bell.as_fd());
        let [has_printed, has_rung] = readable([terminal, bell], wait)?;
        if let Some(channels) = channels {
            if has_rung {
                _ = channels.bell.read(&mut [0; 64])?;
            }
            (&channels.screen)
                .take(2 * limits::RUN_OUTPUT as u64)
                .read_to_end(&mut self.unsorted)?;
        }
        if has_printed {
            process.read_terminal(&mut self.unsorted)?;
        }
        self.sort();
        Ok(has_printed || has_rung)
    }

    fn sort(&mut self) {
        let bytes = std::mem::take(&mut self.unsorted);
        let (mut start, mut from) = (0, 0);
        while let Some(at) = bytes[from..]
            .iter()
            .position(|&byte| byte == MARKER[0])
            .map(|at| from + at)
        {
            from = at + 1;
            if let Some(marker) = bytes.get(at..at + MARKER_LENGTH).and_then(Marker::parse) {
                self.add_text(&bytes[start..at]);
                self.obey(marker);
                (start, from) = (at + MARKER_LENGTH, at + MARKER_LENGTH);
            }
        }
        // A character, or a marker, that is not yet whole waits for the rest.
        let rest = &bytes[start..];
        let cut_marker = rest
            .iter()
            .rposition(|&byte| byte == MARKER[0])
            .filter(|&at| {
                rest.len() - at < MARKER_LENGTH
                    && rest[at..].iter().zip(MARKER).all(|(a, b)| a == b)
            });
        let cut_character = str::from_utf8(rest)
            .err()
            .filter(|bad| bad.error_len().is_none())
            .map(|bad| bad.valid_up_to());
        let (whole, unfinished) = rest.split_at(cut_marker.or(cut_character).unwrap_or(rest.len()));
        self.add_text(whole);
        self.unsorted = unfinished.to_vec();
    }

    /// A flood is cut at the same byte however quickly it came.
    fn add_text(&mut self, bytes: &[u8]) {
        let room = limits::RUN_OUTPUT.saturating_sub(self.printed);
        self.printed += bytes.len();
        let text = String::from_utf8_lossy(&bytes[..bytes.len().min(room)]);
        match self.run.events.last_mut() {
            _ if text.is_empty() => {}
            Some(Event::Printed(before)) => *before += &text,
            _ => self.run.events.push(Event::Printed(text.into_owned())),
        }
    }

    fn obey(&mut self, marker: Marker) {
        match marker {
            Marker::Started => self.was_forked = true,
            _ if self.printed > limits::RUN_OUTPUT => {}
            Marker::Drew(draw) => self.run.events.push(Event::Drew(draw)),
            Marker::WantsInput => self.wants_input = true,
            Marker::OutOfTokens => self.run.exit = Exit::OutOfTokens,
            Marker::Exited { exit, left_strays } => {
                self.has_ended = true;
                self.run.left_strays = left_strays;
                if self.run.exit != Exit::OutOfTokens {
                    self.run.exit = exit;
                }
            }
        }
    }

    /// Tells whether there was anything to type.
    fn type_answer(&mut self) -> io::Result<bool> {
        // A program that took one key and went on does not want the rest. One that echoes the key does.
        let has_gone_on = matches!(self.run.events.last(), Some(Event::Printed(text)) if text.contains([' ', '\n']));
        if self.keys.is_empty() || has_gone_on {
            let Some(line) = self.typist.answer(&self.run.events) else {
                return Ok(false);
            };
            self.keys = line.bytes().chain([ENTER]).collect();
            self.run.events.push(Event::Typed(line));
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
