//! A stand-in for a student's program, so that marking can be tested with no compiler or process.

use std::sync::Arc;
use std::time::Duration;

use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::game::{Chance, Game};
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{FaceId, Flow, Rules, RulesChoice};
use crate::engine::state::Input;
use crate::engine::transcript::{Cast, Line, Narrator, Position};
use crate::grader::program::{Conditions, Exit, Partner, Program, Request, Run};

const RAND_VALUES: u64 = 1 << 31;
const MOST_ROUNDS: usize = 1_000;
const BABBLED_LINES: usize = 100_000;

/// It plays by its own rules, which may be wrong, and asks for its spins as `rand()` would.
pub struct StandIn {
    pub rules: Arc<Rules>,
    /// Which face, counted from 0, a random number gives.
    pub face_of: fn(u64) -> u64,
    /// It crashes on this face with this many in the basket.
    pub crashes_on: Option<(usize, i32)>,
    /// On this date it prints more stray lines than can be read.
    pub babbles_on: Option<u64>,
    pub has_own_generator: bool,
}

/// One run's screen, and whoever is at it.
struct FakeTerminal<'a> {
    partner: &'a mut dyn Partner,
    output: String,
    answered_to: usize,
}

impl FakeTerminal<'_> {
    fn show(&mut self, lines: impl IntoIterator<Item = Line>) -> Result<(), Exit> {
        for line in lines {
            self.output.push_str(&line.text);
            match line.answer {
                Some(_) => _ = self.read()?,
                None => self.output.push('\n'),
            }
        }
        Ok(())
    }

    fn ask(&mut self, prompt: Option<Line>) -> Result<String, Exit> {
        self.output.extend(prompt.map(|prompt| prompt.text));
        self.read()
    }

    fn read(&mut self) -> Result<String, Exit> {
        let printed = &self.output.as_bytes()[self.answered_to..];
        let answer = self.partner.answer(printed).ok_or(Exit::Unanswerable)?;
        self.output.extend([answer.as_str(), "\n"]);
        self.answered_to = self.output.len();
        Ok(answer)
    }
}

impl StandIn {
    /// The assignment's game, with these `--set` changes.
    pub fn new(changes: &[&str]) -> Self {
        let changes: Vec<String> = changes.iter().map(ToString::to_string).collect();
        Self {
            rules: RulesChoice::new(None, &changes).load(&Disk).unwrap(),
            face_of: |number| number % 7,
            crashes_on: None,
            babbles_on: None,
            has_own_generator: false,
        }
    }

    fn seat_players(&self, terminal: &mut FakeTerminal) -> Result<Cast, Exit> {
        let rules = &*self.rules;
        let at = &Position::seating(rules);
        let mut players = Vec::new();
        for seat in rules.seats() {
            let line = |flow, players: &[PlayerSpec]| {
                let cast = &Cast::new(rules, players);
                Narrator { rules, cast }.line(flow, seat, at)
            };
            if players.is_empty() {
                terminal.show(line(Flow::Welcome, &players))?;
            }
            let player = match terminal.ask(line(Flow::AskKind, &players))?.as_str() {
                "H" => PlayerSpec::human(&terminal.ask(line(Flow::AskName, &players))?, None),
                _ => PlayerSpec::default(),
            };
            players.push(player);
            terminal.show(line(Flow::Seated, &players))?;
        }
        Ok(Cast::new(rules, &players))
    }

    fn play(&self, conditions: &Conditions, terminal: &mut FakeTerminal) -> Result<(), Exit> {
        let cast = &self.seat_players(terminal)?;
        let narrator = Narrator {
            rules: &self.rules,
            cast,
        };
        if conditions.date.is_some() && conditions.date == self.babbles_on {
            terminal.output += &"Round 1\n".repeat(BABBLED_LINES);
        }
        let mut game = Game::new(&self.rules).unwrap();
        let mut chance = Chance::new(conditions.date.unwrap_or_default());
        let mut events = Vec::new();
        let state = game.start(&mut events).unwrap();
        let mut at = Position::at_start(state);
        while at.round < MOST_ROUNDS {
            terminal.show(narrator.tell(&events, &mut at))?;
            if at.state.ending().is_some() {
                return Ok(());
            }
            terminal.show(narrator.lead_in(&at))?;

            let mut number = chance.bits() % RAND_VALUES;
            if conditions.asks_for_numbers && !self.has_own_generator {
                let request = Request {
                    site: 1,
                    count: RAND_VALUES.into(),
                    natural: number,
                    printed: terminal.output.len(),
                };
                number = terminal.partner.number(request).ok_or(Exit::Stopped)?;
            }
            let face = (self.face_of)(number) as usize;
            if self.crashes_on == Some((face, at.state.basket(at.state.seat()))) {
                return Err(Exit::Signal(libc::SIGSEGV));
            }
            events.clear();
            let spin = Input::Spin(FaceId::at(face));
            game.step(&mut at.state, spin, &mut events).unwrap();
        }
        Err(Exit::Flooded)
    }
}

impl Program for StandIn {
    fn run(&self, conditions: &Conditions, partner: &mut dyn Partner) -> Result<Run> {
        let mut terminal = FakeTerminal {
            partner,
            output: String::new(),
            answered_to: 0,
        };
        let exit = self.play(conditions, &mut terminal).err();
        Ok(Run {
            output: terminal.output.into_bytes(),
            exit: exit.unwrap_or(Exit::Status(0)),
            left_strays: false,
            took: Duration::from_millis(1),
        })
    }

    fn why_not_steerable(&self) -> Option<String> {
        None
    }

    fn has_false_clock(&self) -> bool {
        true
    }
}
