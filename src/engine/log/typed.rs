//! Reads spins as people type them: `Round 1: 2 spill fox victim:3`.

use std::ops::Range;

use super::Log;
use crate::engine::error::{Error, Result};
use crate::engine::text::{quote, same_word};

/// A label at the start of a line of spins.
pub enum Label {
    Round(i64),
    /// Such as `Turn 3:` or `3.`, which need not count rounds.
    Other,
}

pub fn read(log: &mut Log) -> Result<()> {
    let source = log.source.clone();
    for line in source.text.lines() {
        let mut spins = line.split('#').next().unwrap_or_default();
        if let Some((label, rest)) = split_label(spins) {
            if let Label::Round(round) = label {
                log.label_round(round, source.span_of(line))?;
            }
            spins = rest;
        }
        add_words(log, spins, |word| source.span_of(word))?;
    }
    if log.entries.is_empty() {
        return Err(Error::new(format!("{} holds no spins", source.name))
            .help("list the faces, as in `4 1 2`"));
    }
    Ok(())
}

/// Splits a line into the label that it starts with and the rest, if it has a label.
pub fn split_label(line: &str) -> Option<(Label, &str)> {
    let (name, rest) = line.split_once([':', '.', ')'])?;
    let is_colon = line[name.len()..].starts_with(':');
    let is_clear = is_colon || rest.starts_with(char::is_whitespace);
    if !is_clear {
        return None;
    }
    Some((label(name)?, rest))
}

pub fn label(text: &str) -> Option<Label> {
    let text = text.trim();
    let word = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = text[word.len()..].parse().ok()?;
    let is = |known: &[&str]| known.iter().any(|known| same_word(known, word.trim_end()));
    if is(&["round", "r"]) {
        Some(Label::Round(number))
    } else {
        is(&["", "turn", "spin"]).then_some(Label::Other)
    }
}

/// Adds each face and each `question:answer` in `text` to the log. `span_of` gives a word's place in the file.
pub fn add_words(log: &mut Log, text: &str, span_of: impl Fn(&str) -> Range<usize>) -> Result<()> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut words = words
        .map(|word| word.trim_matches(['"', '\'', '{', '}']))
        .filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let Some((question, answer)) = word.split_once(':') else {
            log.push(None, word, span_of(word))?;
            continue;
        };
        let Some(answer) = Some(answer)
            .filter(|answer| !answer.is_empty())
            .or_else(|| words.next())
        else {
            let error = log
                .source
                .place(span_of(word))
                .error(format!("{} has no answer after it", quote(word)));
            return Err(error.help("write a question with its answer, as in `victim:3`"));
        };
        log.push(Some(question), answer, span_of(answer))?;
    }
    Ok(())
}
