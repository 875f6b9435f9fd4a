//! The terminal or pipes that a game is told on.

use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use crate::cli::output::{self, BOLD, DIM, RED};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::play::{Audience, Console, Tone};
use crate::engine::rules::{Field, Rules};
use crate::engine::text::decode;
use crate::engine::text::printable;
use crate::engine::transcript::Line;

/// Far more than any answer, and stops a file with no line breaks from filling memory.
const LONGEST_LINE: u64 = 64 * 1024;

pub struct TerminalConsole {
    out: BufWriter<StdoutLock<'static>>,
    /// A terminal shows what is typed. Otherwise the answers must be printed.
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
        written(self.out.flush())
    }

    fn coloured(&self, rules: &Rules, line: &Line) -> String {
        let message = &rules.messages[line.message];
        let style = match self.tone {
            Tone::Gain if line.is_scripts() => AnsiColor::Green.on_default(),
            Tone::Hazard if line.is_scripts() => AnsiColor::Yellow.on_default(),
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

/// A dumb terminal is a program's, such as a marker's, which would take colours and asides for the game's words.
fn is_dumb_terminal() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        other => other.map_err(|cause| output::cannot_print(&cause)),
    }
}

impl Audience for TerminalConsole {
    fn line(&mut self, line: &Line) -> Result<()> {
        written(match &self.colours {
            Some(rules) => self.out.write_all(self.coloured(rules, line).as_bytes()),
            None => write!(self.out, "{line}"),
        })
    }

    fn note(&mut self, note: &str) {
        // Keeps the note in its place. A failure to print shows again at the next line.
        _ = self.flush();
        output::note(note);
    }
}

impl Console for TerminalConsole {
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>> {
        match complaint {
            // Through a pipe a second try stays off the transcript.
            Some(complaint) if !self.echoes => {
                output::aside(&format!("\nPlease {complaint}.\n{prompt}"))
            }
            Some(complaint) => {
                output::aside(&format!("Please {complaint}.\n"));
                written(self.out.write_all(prompt.as_bytes()))?;
            }
            None => written(self.out.write_all(prompt.as_bytes()))?,
        }
        self.flush()?;
        let mut line = Vec::new();
        let read = io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        match read.map_err(|cause| disk::cannot_read(Path::new("the input"), &cause))? as u64 {
            0 => written(writeln!(self.out)).map(|()| None),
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
            written(writeln!(self.out, "{answer}"))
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
