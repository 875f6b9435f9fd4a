//! Asks a person things: prompts, second tries, and who sits at each seat.

use super::Audience;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::log::{self, PlayerSpec};
use crate::engine::rules::{Flow, Rules, Seat};
use crate::engine::transcript::{Cast, Line, Narrator, Position};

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

/// Shows lines, and waits at each pause.
pub fn tell(lines: &[Line], console: &mut impl Console) -> Result<(), Stop> {
    for line in lines {
        if line.answer.is_none() {
            console.line(line)?;
            continue;
        }
        loop {
            let typed = read(console, line, None)?;
            if !obey(console, &typed)? {
                break;
            }
        }
        console.accept("")?;
    }
    Ok(())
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

/// Asks until `canonical` takes the answer, and gives its canonical form.
fn insist(
    console: &mut impl Console,
    prompt: Option<Line>,
    complaint: &str,
    canonical: impl Fn(&str) -> Option<String>,
) -> Result<String, Stop> {
    let Some(prompt) = prompt else {
        return Ok(String::new());
    };
    let mut typed = read(console, &prompt, None)?;
    loop {
        if let Some(answer) = canonical(&typed) {
            console.accept(&answer)?;
            return Ok(answer);
        }
        typed = read(console, &prompt, Some(complaint))?;
    }
}

/// Asks who is playing. If the rules ask how many, `game` becomes one for that many.
pub fn interview(game: &mut Game, console: &mut impl Console) -> Result<Vec<PlayerSpec>, Stop> {
    let mut players = Vec::new();
    tell(
        line(&game.rules, &players, Flow::Welcome, Seat::FIRST).as_slice(),
        console,
    )?;
    ask_seats(game, console)?;
    let rules = &game.rules;
    for seat in rules.seats() {
        let player = ask_player(rules, console, |flow| line(rules, &players, flow, seat))?;
        players.push(player);
        tell(
            line(rules, &players, Flow::Seated, seat).as_slice(),
            console,
        )?;
    }
    tell(
        line(rules, &players, Flow::BeforePlay, Seat::FIRST).as_slice(),
        console,
    )?;
    Ok(players)
}

fn ask_seats(game: &mut Game, console: &mut impl Console) -> Result<(), Stop> {
    let prompt = line(&game.rules, &[], Flow::AskSeats, Seat::FIRST);
    let complaint = format!("type a number from 1 to {}", limits::SEATS);
    let is_table = |seats: &usize| (1..=limits::SEATS).contains(seats);
    let seats = insist(console, prompt, &complaint, |typed| {
        Some(typed.parse().ok().filter(is_table)?.to_string())
    })?;
    if let Ok(seats) = seats.parse() {
        game.set_seats(seats)?;
    }
    Ok(())
}

fn line(rules: &Rules, players: &[PlayerSpec], flow: Flow, seat: Seat) -> Option<Line> {
    let cast = &Cast::new(rules, players);
    Narrator { rules, cast }.line(flow, seat, &Position::seating(rules))
}

fn ask_player(
    rules: &Rules,
    console: &mut impl Console,
    prompt: impl Fn(Flow) -> Option<Line>,
) -> Result<PlayerSpec, Stop> {
    let dialogue = &rules.dialogue;
    let complaint = format!("type {} or {}", dialogue.keys.human, dialogue.keys.computer);
    let key = insist(console, prompt(Flow::AskKind), &complaint, |typed| {
        Some(dialogue.keys[dialogue.kind_typed(typed)?].clone())
    })?;
    if key != dialogue.keys.human {
        return Ok(PlayerSpec::default());
    }

    let complaint = format!("type a name of 1 to {} characters", limits::NAME_CHARS);
    let name = insist(console, prompt(Flow::AskName), &complaint, |typed| {
        log::check_name(typed).ok().map(str::to_owned)
    })?;

    let complaint = format!(
        "type a whole number from {} to {}",
        limits::AGES.start(),
        limits::AGES.end()
    );
    let is_age = |age: &i64| limits::AGES.contains(age);
    let age_prompt = prompt(Flow::AskAge).filter(|_| dialogue.ask_age);
    let age = insist(console, age_prompt, &complaint, |typed| {
        Some(typed.parse().ok().filter(is_age)?.to_string())
    })?;
    Ok(PlayerSpec::human(&name, age.parse().ok()))
}
