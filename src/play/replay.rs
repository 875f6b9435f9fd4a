//! Folds a log over the transition function.

use super::{Audience, Table};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::text::{counted, list, quote, same_word};
use crate::base::yaml::Node;
use crate::game::Game;
use crate::log::{Entry, Log, Seat};
use crate::rules::{Choice, Rules};
use crate::state::{Input, Question};
use crate::transcript::Cast;

/// Enough to show the pattern, without a note for every turn of a long game.
const MOST_NOTES: usize = 20;

/// What the command line says about the rules and the players.
#[derive(Default)]
pub struct Overrides {
    pub rules: Option<String>,
    pub sets: Vec<String>,
    pub players: Vec<Seat>,
}

impl Overrides {
    pub fn change_rules(&self) -> bool {
        self.rules.is_some() || !self.sets.is_empty()
    }

    /// The rules to load when there is no log.
    pub fn choice(&self) -> Choice {
        let seats = Some(self.players.len()).filter(|&seats| seats > 0);
        Choice {
            seats,
            ..Choice::new(self.rules.as_deref(), &self.sets)
        }
    }

    /// `--rules` replaces a log's rules and its `set`; `--set` and `--players` come on top of either.
    pub fn choice_for(&self, log: &Log) -> Choice {
        let typed = self.choice();
        let seats = typed.seats.or(log.rules.seats);
        match self.rules {
            Some(_) => Choice { seats, ..typed },
            None => {
                // The log's own `seats=` went with its own players.
                let still_holds =
                    |set: &&Node| typed.seats.is_none() || !set.spelling().starts_with("seats=");
                let sets = log
                    .rules
                    .sets
                    .iter()
                    .filter(still_holds)
                    .chain(&typed.sets)
                    .cloned()
                    .collect();
                Choice {
                    seats,
                    sets,
                    ..log.rules.clone()
                }
            }
        }
    }
}

pub struct Replay<'a> {
    pub(super) table: Table<'a>,
    pub(super) seats: Vec<Seat>,
    log: &'a Log,
    next: usize,
    /// Whether the rules or the players are not the log's own.
    foreign: bool,
    notes: usize,
    /// What a table's rows have called each seat's player. `None` once they have lost step with the game.
    called: Option<[Option<&'a str>; limits::SEATS]>,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a mut Game, log: &'a Log, overrides: &Overrides) -> Result<Self> {
        // Refusing an unknown face now means that no part of a transcript is printed.
        for entry in log.entries.iter().filter(|entry| entry.question.is_none()) {
            log.face(entry, &game.rules)?;
        }
        let mut seats = if overrides.players.is_empty() {
            log.players.clone()
        } else {
            overrides.players.clone()
        };
        if overrides.change_rules() && overrides.players.is_empty() {
            for seat in &mut seats {
                seat.strategy
                    .take_if(|name| game.strategy(Some(name)).is_err());
            }
        }
        seats.resize(game.rules.seats, Seat::default());
        let foreign = overrides.change_rules() || !overrides.players.is_empty();
        let called = Some([None; limits::SEATS]);
        Ok(Self {
            table: Table::new(game, &seats)?,
            seats,
            log,
            next: 0,
            foreign,
            notes: 0,
            called,
        })
    }

    /// Tells the game up to its end, or up to the first input that the log lacks.
    pub fn run(&mut self, audience: &mut dyn Audience) -> Result<()> {
        let mut lines = self.table.narrator().set_up(&self.table.at);
        lines.extend(self.table.first_round());
        loop {
            lines.iter().try_for_each(|line| audience.line(line))?;
            let Some(input) = self.next_input(audience)? else {
                return Ok(());
            };
            lines = self.table.narrator().lead_in(&self.table.at);
            if let (Input::Answer(option), Some(question)) = (input, self.table.at.state.question())
            {
                lines = lines
                    .into_iter()
                    .map(|prompt| prompt.answered(&question.options[option]))
                    .collect();
            }
            lines.extend(self.table.step(input, audience)?);
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.table.game.rules
    }

    pub fn cast(&self) -> &Cast {
        &self.table.cast
    }

    pub fn is_over(&self) -> bool {
        self.table.at.state.ending().is_some()
    }

    /// What is amiss if entries are left after the game's end.
    pub fn leftovers(&self) -> Option<String> {
        let place = self.log.place(self.log.entries.get(self.next)?);
        let left = counted(
            self.log.entries.len() - self.next,
            "entry is",
            "entries are",
        );
        Some(format!(
            "{}:{}: {left} left over after the game's end",
            place.source.name,
            place.line()
        ))
    }

    fn next_input(&mut self, audience: &mut dyn Audience) -> Result<Option<Input>> {
        if self.is_over() {
            return Ok(None);
        }
        let (log, asking) = (self.log, self.table.at.state.question().cloned());
        while let Some(entry) = log.entries.get(self.next) {
            let Some(answered) = &entry.question else {
                if asking.is_some() {
                    break;
                }
                self.mind_whose_spin(entry, audience);
                self.next += 1;
                return Ok(Some(Input::Spin(log.face(entry, &self.table.game.rules)?)));
            };
            self.next += 1;
            match &asking {
                Some(question) if same_word(answered, self.name(question)) => {
                    match self.table.cast.option(question, &entry.word) {
                        Some(option) => return Ok(Some(Input::Answer(option))),
                        None if self.foreign => self.note(
                            entry,
                            &format!("{} is not an option here", quote(&entry.word)),
                            audience,
                        ),
                        None => {
                            let cause = format!(
                                "{} is not an option for `{}` here",
                                quote(&entry.word),
                                self.name(question)
                            );
                            return Err(log
                                .place(entry)
                                .error(cause)
                                .help(format!("answer {}", list(&question.options, "or"))));
                        }
                    }
                }
                _ => self.note(
                    entry,
                    &format!(
                        "skipped an answer to {}, which is not asked here",
                        quote(answered)
                    ),
                    audience,
                ),
            }
        }
        // Under its own rules, a log that stops at a question was cut short there.
        let Some(question) = asking.filter(|_| self.foreign || self.next < log.entries.len())
        else {
            return Ok(None);
        };
        let option = self.table.advice(question.seat, audience)?[0];
        let note = format!(
            "no answer to `{}`; took the strategy's, {}",
            self.name(&question),
            question.options[option]
        );
        self.note(&log.entries[self.next - 1], &note, audience);
        Ok(Some(Input::Answer(option)))
    }

    /// A missing row, or a table for fewer seats, would otherwise give spins to the wrong players unnoticed.
    fn mind_whose_spin(&mut self, entry: &Entry, audience: &mut dyn Audience) {
        let player = self
            .log
            .spun_by
            .get(self.next)
            .filter(|player| !player.is_empty());
        let (Some(player), Some(called)) = (player, &mut self.called) else {
            return;
        };
        let seat = self.table.at.state.seat;
        let earlier = *called[seat].get_or_insert(player);
        if !same_word(earlier, player) {
            self.called = None;
            let (player, earlier, seats) = (
                quote(player),
                quote(earlier),
                counted(self.seats.len(), "seat", "seats"),
            );
            let note = format!(
                "this row names {player}, but with {seats} the spin goes to {earlier}; \
                 look for a missing row, or seat the players with `--players`"
            );
            self.note(entry, &note, audience);
        }
    }

    fn name(&self, question: &Question) -> &str {
        &self.table.game.rules.messages[question.message].name
    }

    fn note(&mut self, entry: &Entry, note: &str, audience: &mut dyn Audience) {
        self.notes += 1;
        if self.notes <= MOST_NOTES {
            let more = if self.notes == MOST_NOTES {
                " (further notes like this are left out)"
            } else {
                ""
            };
            audience.note(&format!(
                "{}:{}: {note}{more}",
                self.log.source.name,
                self.log.place(entry).line()
            ));
        }
    }
}
