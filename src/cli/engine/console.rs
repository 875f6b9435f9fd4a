//! Prints a game's lines to stdout and reads its answers from stdin, whether those are a terminal or pipes.

use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use crate::cli::output::{self, BOLD, DIM, RED};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::{Console, LineSink, Tone};
use crate::engine::rules::{Field, Rules};
use crate::engine::text::decode;
use crate::engine::text::printable;
use crate::engine::transcript::Line;

/// The most bytes that are read as one answer, so that input with no line breaks cannot fill memory.
const LONGEST_LINE: u64 = 64 * 1024;

pub struct TerminalConsole {
    out: BufWriter<StdoutLock<'static>>,
    /// Whether stdin is a terminal, which echoes what is typed. Otherwise the console must print each answer itself.
    echoes: bool,
    /// The rules to colour by, if there is to be colour.
    colours: Option<Arc<Rules>>,
    tone: Tone,
}

impl TerminalConsole {
    pub fn plain() -> Self {
        Self {
            out: BufWriter::new(io::stdout().lock()),
            echoes: io::stdin().is_terminal(),
            colours: None,
            tone: Tone::Plain,
        }
    }

    pub fn colourful(rules: &Arc<Rules>) -> Self {
        let is_wanted = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let has_colour = is_wanted && io::stdout().is_terminal() && !is_dumb_terminal();
        Self {
            colours: has_colour.then(|| rules.clone()),
            ..Self::plain()
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        check_write(self.out.flush())
    }

    fn coloured(&self, rules: &Rules, line: &Line) -> String {
        let message = &rules.messages[line.message];
        let style = match self.tone {
            Tone::Gain if line.is_from_script() => AnsiColor::Green.on_default(),
            Tone::Hazard if line.is_from_script() => AnsiColor::Yellow.on_default(),
            _ if message.is_round_heading() || message.is_closing() => BOLD,
            _ => Style::new(),
        };
        let mut text = line.text.clone();
        if message.has(Field::Picture) {
            let cherry = &rules.words.in_basket;
            text = text.replace(cherry, &format!("{RED}{cherry}{RED:#}"));
        }
        format!(
            "{style}{text}{style:#}{}\n",
            line.answer.as_deref().unwrap_or_default()
        )
    }
}

/// Whether `TERM` is `dumb`. Such a terminal is usually read by a program, such as the grader, which would mistake
/// colours and hints for the game's own output.
fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Converts a failed write to an `Error`. If the reader has closed the pipe, the process exits quietly instead.
fn check_write(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        other => other.map_err(|cause| output::cannot_print(&cause)),
    }
}

impl LineSink for TerminalConsole {
    fn line(&mut self, line: &Line) -> Result<()> {
        check_write(match &self.colours {
            Some(rules) => self.out.write_all(self.coloured(rules, line).as_bytes()),
            None => write!(self.out, "{line}"),
        })
    }

    fn note(&mut self, note: &str) {
        // Flushing keeps the note in order with the game's lines. A failed flush shows again at the next write.
        _ = self.flush();
        output::note(note);
    }
}

impl Console for TerminalConsole {
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>> {
        match complaint {
            // With piped input, the repeated prompt goes to stderr so that it stays out of the transcript.
            Some(complaint) if !self.echoes => {
                output::aside(&format!("\nPlease {complaint}.\n{prompt}"))
            }
            Some(complaint) => {
                output::aside(&format!("Please {complaint}.\n"));
                check_write(self.out.write_all(prompt.as_bytes()))?;
            }
            None => check_write(self.out.write_all(prompt.as_bytes()))?,
        }
        self.flush()?;
        let mut line = Vec::new();
        let read = io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        match read.map_err(|cause| disk::cannot_read(Path::new("the input"), &cause))? as u64 {
            0 => check_write(writeln!(self.out)).map(|()| None),
            LONGEST_LINE => {
                Err(Error::new("an answer may be 64 KiB at most")
                    .help("give one answer on each line"))
            }
            _ => Ok(Some(decode(&line))),
        }
    }

    fn accept(&mut self, answer: &str) -> Result<()> {
        if self.echoes {
            Ok(())
        } else {
            check_write(writeln!(self.out, "{answer}"))
        }
    }

    fn is_interactive(&self) -> bool {
        self.echoes && !is_dumb_terminal()
    }

    fn aside(&mut self, text: &str) {
        _ = self.flush();
        for line in text.lines() {
            output::aside(&format!("  {DIM}{}{DIM:#}\n", printable(line)));
        }
    }

    fn set_tone(&mut self, tone: Tone) {
        self.tone = tone;
    }
}
