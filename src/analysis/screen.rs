//! Hashes the text that a script prints, so that analysis can tell when two different outcomes look the same to a
//! player.

use std::fmt::Write;

use crate::engine::fingerprint::fingerprint;
use crate::engine::rules::{Part, PlayerKind, Rules};
use crate::engine::state::{Said, Value};

pub fn screen_hash<'a>(rules: &Rules, lines: impl IntoIterator<Item = &'a Said>) -> u64 {
    const USUAL_LENGTH: usize = 128;
    let mut screen = String::with_capacity(USUAL_LENGTH);
    for said in lines {
        write_line(rules, said, &mut screen);
    }
    fingerprint(screen)
}

/// Appends the text of one line to `screen`.
///
/// A placeholder that the script did not fill, such as `{name}`, depends on whose line it is, so the seat is written in
/// its place.
fn write_line(rules: &Rules, said: &Said, screen: &mut String) {
    let message = &rules.messages[said.message];
    let wording = message
        .wording(PlayerKind::Computer)
        .or(message.wording(PlayerKind::Human));
    let Some(wording) = wording else {
        return;
    };
    for part in &wording.0 {
        match part {
            Part::Text(text) => screen.push_str(text),
            Part::Plural { of, one, .. } if said.values[*of] == Some(Value::Number(1)) => {
                screen.push_str(one)
            }
            Part::Plural { many, .. } => screen.push_str(many),
            Part::Placeholder(index, _) => {
                let subject = Value::Player(said.seat);
                let value = said.values[*index].as_ref().unwrap_or(&subject);
                _ = write!(screen, "{value}");
            }
        }
    }
    screen.push('\n');
}
