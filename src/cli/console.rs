//! The terminal or pipes that a game is told on.

use std::io::{self, BufRead, BufWriter, ErrorKind, IsTerminal, Read, StdoutLock, Write};
use std::path::Path;

use super::output;
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::play::{Audience, Console};
use crate::transcript::Line;

/// Far more than any answer, and stops a file with no line breaks from filling memory.
const LONGEST_LINE: u64 = 64 * 1024;

pub struct Terminal {
    out: BufWriter<StdoutLock<'static>>,
    /// A terminal shows what is typed. Otherwise the answers must be printed.
    echoes: bool,
}

impl Terminal {
    pub fn new() -> Self {
        Self {
            out: BufWriter::new(io::stdout().lock()),
            echoes: io::stdin().is_terminal(),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        written(self.out.flush())
    }
}

fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        other => other.map_err(|cause| output::cannot_print(&cause)),
    }
}

impl Audience for Terminal {
    fn line(&mut self, line: &Line) -> Result<()> {
        written(write!(self.out, "{line}"))
    }

    fn note(&mut self, note: &str) {
        // Keeps the note in its place. A failure to print shows again at the next line.
        _ = self.flush();
        output::note(note);
    }
}

impl Console for Terminal {
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>> {
        if let Some(complaint) = complaint {
            output::aside(&format!(
                "{}Please {complaint}.\n",
                if self.echoes { "" } else { "\n" }
            ));
        }
        if complaint.is_some() && !self.echoes {
            output::aside(prompt);
        } else {
            written(self.out.write_all(prompt.as_bytes()))?;
        }
        self.flush()?;

        let mut line = Vec::new();
        let read = io::stdin()
            .lock()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line);
        match read.map_err(|cause| file::cannot_read(Path::new("the input"), &cause))? as u64 {
            0 => written(writeln!(self.out)).map(|()| None),
            LONGEST_LINE => {
                Err(Error::new("an answer may be 64 KiB at most")
                    .help("give one answer on each line"))
            }
            _ => Ok(Some(file::decode(line))),
        }
    }

    fn accept(&mut self, answer: &str) -> Result<()> {
        if self.echoes {
            Ok(())
        } else {
            written(writeln!(self.out, "{answer}"))
        }
    }
}
