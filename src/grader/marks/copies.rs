//! The files beside a student's record, for people to read: feedback, games and source.
//!
//! A marker may edit any of these *copies*. The record holds each as we wrote it, and only a copy that still matches
//! the record is replaced.

use std::fs;
use std::path::{Path, PathBuf};

use super::record::{Record, game_name};
use crate::engine::error::Result;
use crate::engine::host;
use crate::engine::text::{decode, is_unprintable};
use crate::save;

const FEEDBACK: &str = "feedback.txt";

pub enum Feedback {
    AsWritten,
    Edited(String),
}

impl Feedback {
    pub(super) fn of(folder: &Path, record: &Record) -> Self {
        let now = fs::read(folder.join(FEEDBACK)).map(|bytes| decode(&bytes));
        match (now, &record.feedback) {
            (Ok(now), Some(written)) if now != *written => Self::Edited(now),
            _ => Self::AsWritten,
        }
    }
}

fn copies(folder: &Path, record: &Record) -> Vec<(PathBuf, String)> {
    let mut copies = Vec::from_iter(
        record
            .feedback
            .clone()
            .map(|text| (folder.join(FEEDBACK), text)),
    );
    for (index, game) in record
        .assessment
        .iter()
        .flat_map(|it| &it.transcripts)
        .enumerate()
    {
        let text = game.replace(|c| c != '\n' && c != '\t' && is_unprintable(c), "\u{fffd}");
        copies.push((folder.join(game_name(index)), text));
    }
    for source in &record.sources {
        copies.push((
            folder.join("source").join(&source.name),
            source.text.clone(),
        ));
    }
    copies
}

/// Puts `word` before a path's extension, so that `feedback.txt` becomes `feedback.new.txt`.
fn beside(path: &Path, word: &str) -> PathBuf {
    path.with_extension(word)
        .with_added_extension(path.extension().unwrap_or_default())
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Removes the copies of an old record that nobody has changed.
pub fn clear(folder: &Path, old: &Record) -> Result<()> {
    let feedback = folder.join(FEEDBACK);
    // A record that holds no feedback cannot show whether the file was edited, so the file is kept under a new name.
    if old.feedback.is_none() && feedback.exists() {
        fs::rename(&feedback, beside(&feedback, "old"))
            .map_err(|cause| save::cannot_write(&feedback, &cause))?;
    }
    for (path, text) in copies(folder, old) {
        for path in [beside(&path, "new"), path]
            .into_iter()
            .filter(|path| holds(path, &text))
        {
            fs::remove_file(&path).map_err(|cause| save::cannot_write(&path, &cause))?;
        }
    }
    Ok(())
}

/// Writes a record's copies. Returns the paths of files that the marker has edited; ours are written beside those.
pub fn write(folder: &Path, record: &Record) -> Result<Vec<PathBuf>> {
    let mut edited = Vec::new();
    for (mut path, text) in copies(folder, record) {
        while path.exists() && !holds(&path, &text) {
            let next = beside(&path, "new");
            edited.push(std::mem::replace(&mut path, next));
        }
        write_one(&path, &text)?;
    }
    Ok(edited)
}

pub fn write_missing(folder: &Path, record: &Record) -> Result<()> {
    for (path, text) in copies(folder, record) {
        if !path.exists() {
            save::remove_drafts(host::folder(&path));
            write_one(&path, &text)?;
        }
    }
    Ok(())
}

fn write_one(path: &Path, text: &str) -> Result<()> {
    save::make_folder(host::folder(path))?;
    save::replace(path, text)
}
