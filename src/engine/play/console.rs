//! Interaction with a person at a keyboard: printing lines, pausing, asking questions and asking again.

use super::{LineSink, answers};
use crate::engine::error::{Error, Result};
use crate::engine::log::BadAnswer;
use crate::engine::rules::Role;
use crate::engine::transcript::{Line, LineRenderer};

const HELP: &str = "\
ENTER   go on, or spin
hint    at a question: each option's chance of winning, from what the screen has shown,
        if every human plays as well as can be and each computer keeps to its strategy
quit    stop, and say how to carry on later
A question takes a seat's number, a player's name, or the start of a word.";

pub trait Console: LineSink {
    /// Shows a prompt and reads a line, or returns `None` at the end of input. `complaint` is given when the last
    /// answer was invalid.
    fn ask(&mut self, prompt: &str, complaint: Option<&str>) -> Result<Option<String>>;

    /// Completes the prompt's line with the answer as the transcript should show it.
    fn accept(&mut self, answer: &str) -> Result<()>;

    /// Whether a person is at the keyboard, who can use commands and read asides.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Shows that person some text that is not part of the transcript.
    fn aside(&mut self, _text: &str) {}

    /// Says whether the script's next lines are good or bad news for the player.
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
pub fn show(line: &Line, console: &mut impl Console) -> Result<(), Stop> {
    if line.answer.is_none() {
        return Ok(console.line(line)?);
    }
    loop {
        let typed = read(console, line, None)?;
        if !run_command(console, &typed)? {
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

/// Carries out a command such as `help` or `quit`, and returns whether `typed` was a command.
pub fn run_command(console: &mut impl Console, typed: &str) -> Result<bool, Stop> {
    match typed.to_lowercase().as_str() {
        _ if !console.is_interactive() => return Ok(false),
        "quit" | "exit" => return Err(Stop::Left),
        "help" | "?" | "hint" => console.aside(HELP),
        _ => return Ok(false),
    }
    Ok(true)
}

/// A callback that records each invalid answer, just before the transcript shows it.
pub type BadAnswerLog<'a> = dyn FnMut(&str) -> Result<()> + 'a;

/// Asks one of the dialogue's own questions until the answer is valid, and returns that answer in canonical form.
pub fn ask(
    console: &mut impl Console,
    renderer: LineRenderer,
    prompt: &Line,
    question: Role,
    log: &mut BadAnswerLog,
) -> Result<String, Stop> {
    let advice = answers::advice(renderer.rules, question);
    let mut complaint = None;
    loop {
        let typed = read(console, prompt, complaint)?;
        if let Some(answer) = answers::canonical(renderer.rules, question, &typed) {
            console.accept(&answer)?;
            return Ok(answer);
        }
        complaint = reject_answer(console, renderer.retry(prompt), &typed, &advice, log)?;
    }
}

/// Handles an invalid answer. If the rules have a `retry` line, this records the answer and prints the line. Otherwise
/// it returns `advice`, to be shown with the next prompt.
pub fn reject_answer<'a>(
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
