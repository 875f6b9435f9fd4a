//! Speaks with a person at a keyboard: lines, pauses, questions and second tries.

use super::{Audience, answers};
use crate::engine::error::{Error, Result};
use crate::engine::log::BadAnswer;
use crate::engine::rules::Role;
use crate::engine::transcript::{Line, Narrator};

const HELP: &str = "\
ENTER   go on, or spin
hint    at a question: each option's chance of winning, from what the screen has shown,
        if every human plays as well as can be and each computer keeps to its strategy
quit    stop, and say how to carry on later
A question takes a seat's number, a player's name, or the start of a word.";

pub trait Console: Audience {
    /// Shows a prompt and reads a line; `None` at the end of input. `complaint` comes with a second try.
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>>;

    /// Settles the prompt with its answer in canonical form.
    fn accept(&mut self, answer: &str) -> Result<()>;

    /// Whether a person is at the keyboard, who can use commands and read asides.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Something for that person which is not part of the transcript.
    fn aside(&mut self, _text: &str) {}

    /// Says how the script's next lines went for the player.
    fn set_tone(&mut self, _tone: Tone) {}
}

#[derive(Clone, Copy, Default)]
pub enum Tone {
    Gain,
    Hazard,
    #[default]
    Plain,
}

/// Why a game stopped before its end.
pub enum Stop {
    /// The input ended, or the person asked to stop.
    Left,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Shows a line, and waits if it is a pause.
pub fn tell(line: &Line, console: &mut impl Console) -> Result<(), Stop> {
    if line.answer.is_none() {
        return Ok(console.line(line)?);
    }
    loop {
        let typed = read(console, line, None)?;
        if !obey(console, &typed)? {
            return Ok(console.accept("")?);
        }
    }
}

pub fn read(
    console: &mut impl Console,
    prompt: &Line,
    complaint: Option<&str>,
) -> Result<String, Stop> {
    let typed = console.ask(&prompt.text, complaint)?.ok_or(Stop::Left)?;
    Ok(typed.trim().to_owned())
}

/// Carries out `help` or `quit`, and tells whether it was one of those.
pub fn obey(console: &mut impl Console, typed: &str) -> Result<bool, Stop> {
    match typed.to_lowercase().as_str() {
        _ if !console.is_interactive() => return Ok(false),
        "quit" | "exit" => return Err(Stop::Left),
        "help" | "?" | "hint" => console.aside(HELP),
        _ => return Ok(false),
    }
    Ok(true)
}

/// Is told of each bad answer that shows in the transcript, before it shows.
pub type BadAnswerLog<'a> = dyn FnMut(&str) -> Result<()> + 'a;

/// Asks one of the dialogue's own questions until it has a good answer, and gives that in its canonical form.
pub fn ask(
    console: &mut impl Console,
    narrator: Narrator,
    prompt: &Line,
    question: Role,
    log: &mut BadAnswerLog,
) -> Result<String, Stop> {
    let advice = answers::advice(narrator.rules, question);
    let mut complaint = None;
    loop {
        let typed = read(console, prompt, complaint)?;
        if let Some(answer) = answers::canonical(narrator.rules, question, &typed) {
            console.accept(&answer)?;
            return Ok(answer);
        }
        complaint = refuse(console, narrator.retry(prompt), &typed, &advice, log)?;
    }
}

/// Prints the rules' own complaint at a bad answer. If they have none, it gives `advice` to come with the next try.
pub fn refuse<'a>(
    console: &mut impl Console,
    retry: Option<Line>,
    typed: &str,
    advice: &'a str,
    log: &mut BadAnswerLog,
) -> Result<Option<&'a str>> {
    let Some(retry) = retry else {
        return Ok(Some(advice));
    };
    let typed = BadAnswer::shown(typed);
    log(&typed)?;
    console.accept(&typed)?;
    console.line(&retry)?;
    Ok(None)
}
