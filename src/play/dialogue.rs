//! Asks a person things: prompts, second tries, and who sits at each seat.

use super::Audience;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::game::Game;
use crate::log::{self, Seat};
use crate::rules::Flow;
use crate::transcript::{Cast, Line, Narrator, Position};

pub trait Console: Audience {
    /// Shows a prompt and reads a line; `None` at the end of input. `complaint` comes with a second try.
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>>;
    /// Settles the prompt with its answer in canonical form.
    fn accept(&mut self, answer: &str) -> Result<()>;
}

/// Why a game stopped before its end.
pub enum Stop {
    EndOfInput,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Shows lines, and waits at each pause.
pub fn tell(lines: &[Line], console: &mut impl Console) -> Result<(), Stop> {
    lines.iter().try_for_each(|line| match line.answer {
        Some(_) => settle(console, line, |_| Ok(""), |_| String::new()).map(drop),
        None => Ok(console.line(line)?),
    })
}

/// Asks until `read` takes the answer.
pub fn ask<T>(
    console: &mut impl Console,
    prompt: &Line,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<T, Stop> {
    let mut complaint = None;
    loop {
        match read(
            console
                .ask(&prompt.text, complaint.as_deref())?
                .ok_or(Stop::EndOfInput)?
                .trim(),
        ) {
            Ok(answer) => return Ok(answer),
            Err(why) => complaint = Some(why),
        }
    }
}

fn settle<T>(
    console: &mut impl Console,
    prompt: &Line,
    read: impl Fn(&str) -> Result<T, String>,
    spell: impl Fn(&T) -> String,
) -> Result<T, Stop> {
    let answer = ask(console, prompt, read)?;
    console.accept(&spell(&answer))?;
    Ok(answer)
}

/// Asks who sits at each seat.
pub fn interview(game: &Game, console: &mut impl Console) -> Result<Vec<Seat>, Stop> {
    let (rules, mut seats) = (&game.rules, Vec::new());
    let line = |flow, seats: &[Seat], seat| {
        Narrator {
            rules,
            cast: &Cast::new(rules, seats),
        }
        .line(flow, seat, &Position::start(rules))
    };
    tell(line(Flow::Welcome, &seats, 0).as_slice(), console)?;
    for number in 0..rules.seats {
        let (words, mut seat) = (&rules.words, Seat::default());
        if let Some(prompt) = line(Flow::AskKind, &seats, number) {
            let hint = format!("type {} or {}", words.human_key, words.computer_key);
            seat.human = settle(
                console,
                &prompt,
                |kind| words.is_human(kind).ok_or(hint.clone()),
                |&human| words.key(human).into(),
            )?;
        }
        if let Some(prompt) = line(Flow::AskName, &seats, number).filter(|_| seat.human) {
            let hint = format!("type a name of 1 to {} characters", limits::NAME_CHARS);
            let read = |name: &str| {
                log::check_name(name)
                    .map(str::to_owned)
                    .map_err(|_| hint.clone())
            };
            seat.name = Some(settle(console, &prompt, read, String::clone)?);
        }
        if let Some(prompt) =
            line(Flow::AskAge, &seats, number).filter(|_| seat.human && rules.ask_age)
        {
            let hint = format!(
                "type a whole number from {} to {}",
                limits::AGES.start(),
                limits::AGES.end()
            );
            let read = |age: &str| {
                age.parse()
                    .ok()
                    .filter(|age| limits::AGES.contains(age))
                    .ok_or(hint.clone())
            };
            seat.age = Some(settle(console, &prompt, read, i64::to_string)?);
        }
        seats.push(seat);
        tell(line(Flow::Seated, &seats, number).as_slice(), console)?;
    }
    Ok(seats)
}
