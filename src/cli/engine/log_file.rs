//! Writes a log one whole line at a time, so that a game killed at any moment leaves a valid log.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use crate::engine::error::{Error, Result, Source};
use crate::engine::limits;
use crate::engine::log::{INDENT, Log};
use crate::engine::text::argument;
use crate::{disk, save};

pub struct LogFile {
    path: PathBuf,
    file: File,
    indent: String,
}

impl LogFile {
    /// Starts a new log with `text`. It never overwrites.
    pub fn create(path: &Path, text: &str) -> Result<Self> {
        save::create(path, text)?;
        Self::open(path)
    }

    /// Opens an existing log for appending. It fails unless a trial line, added to the text in memory, parses as one
    /// more entry.
    pub fn append(path: &Path, log: &Log) -> Result<Self> {
        let mut log_file = Self::open(path)?;
        // The log is read again under the lock, since another game may have added to it.
        let mut bytes = Vec::new();
        let read = log_file.file.read_to_end(&mut bytes);
        read.map_err(|cause| disk::cannot_read(path, &cause))?;
        let text = &log.source.text;
        let last = text
            .lines()
            .rfind(|line| line.trim_start().starts_with("- "));
        let indent = last.map_or(INDENT, |line| &line[..line.len() - line.trim_start().len()]);
        let can_append = |text: &str| {
            let longer = Source::new(
                "",
                format!(
                    "{}\n{indent}- {{a: b}}\n",
                    text.trim_start_matches('\u{feff}')
                ),
            );
            Log::parse(&longer, Path::new("")).is_ok_and(|longer| {
                longer.entries.len() == log.entries.len() + 1
                    && longer
                        .entries
                        .last()
                        .is_some_and(|entry| entry.question.is_some())
            })
        };
        if !std::str::from_utf8(&bytes).is_ok_and(can_append) {
            let help = format!(
                "carry on in a new log: `cherryo play --resume {} --record NEW.yaml`",
                argument(path.display())
            );
            return Err(Error::new(format!(
                "spins cannot be added to {} in the form it has",
                path.display()
            ))
            .help(help));
        }
        indent.clone_into(&mut log_file.indent);
        if !bytes.ends_with(b"\n") {
            log_file.write("\n")?;
        }
        Ok(log_file)
    }

    fn open(path: &Path) -> Result<Self> {
        let file = OpenOptions::new()
            .read(true)
            .append(true)
            .open(path)
            .map_err(|cause| save::cannot_write(path, &cause))?;
        save::lock(&file, path)?;
        Ok(Self {
            path: path.to_owned(),
            file,
            indent: INDENT.to_owned(),
        })
    }

    pub fn record(&mut self, entry: &str) -> Result<()> {
        self.write(&format!("{}- {entry}\n", self.indent))
    }

    fn write(&mut self, line: &str) -> Result<()> {
        let old_length = self
            .file
            .metadata()
            .map_err(|cause| save::cannot_write(&self.path, &cause))?
            .len();
        if old_length + line.len() as u64 > limits::LOG_BYTES as u64 {
            let cause = format!(
                "{} has reached a log's limit of {}",
                self.path.display(),
                limits::size(limits::LOG_BYTES)
            );
            return Err(Error::new(cause).help("these rules may never end"));
        }
        self.file.write_all(line.as_bytes()).map_err(|cause| {
            // Half a line could be read as another face, so the file is cut back to its old length. If that fails too,
            // the write's error is still the one to report. The file is reopened because Windows will not shorten a
            // file through a handle that appends.
            _ = OpenOptions::new()
                .write(true)
                .open(&self.path)
                .and_then(|file| file.set_len(old_length));
            save::cannot_write(&self.path, &cause)
        })
    }
}
