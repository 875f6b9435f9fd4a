//! Reads the files that a visitor opens or drops, as the command reads them.

use crate::engine::error::{Result, Source};
use crate::engine::transcript::{Capture, Level};
use crate::library::parse_log;

/// A rules file, a script or a log.
pub fn read_file(name: &str, bytes: &[u8]) -> Result<String> {
    Ok(Source::decode(name, bytes)?.text.clone())
}

/// A transcript as its terminal showed it.
pub fn read_transcript(name: &str, bytes: &[u8]) -> Result<String> {
    Source::decode(name, bytes)?;
    Ok(Capture::new(bytes, Level::Lines).text)
}

/// The name of the rules that a log is to be played under, if it gives one.
pub fn rules_of_log(log: &str) -> Result<Option<String>> {
    let rules = parse_log(log)?.rules;
    let file_name = rules.name.rsplit(['/', '\\']).next().map(str::to_owned);
    Ok(rules.place.and(file_name))
}
