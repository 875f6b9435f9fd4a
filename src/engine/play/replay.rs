//! Folds a log over the transition function.

use super::Audience;
use super::session::Session;
use crate::engine::error::Result;
use crate::engine::game::{Game, Strategy};
use crate::engine::limits;
use crate::engine::log::{Entry, Log, PlayerSpec};
use crate::engine::rules::{Rules, RulesChoice, key_of_set};
use crate::engine::state::{Input, Question};
use crate::engine::text::{counted, list, quote, same_word};
use crate::engine::transcript::{Cast, Position};

/// Enough to show the pattern, without a note for every turn of a long game.
const MOST_NOTES: usize = 20;

/// What the command line says about the rules and the players.
#[derive(Default)]
pub struct Overrides {
    pub rules: Option<String>,
    pub sets: Vec<String>,
    pub players: Vec<PlayerSpec>,
}

impl Overrides {
    pub fn change_rules(&self) -> bool {
        self.rules.is_some() || !self.sets.is_empty()
    }

    /// The rules to load when there is no log.
    pub fn choice(&self) -> RulesChoice {
        let seats = (!self.players.is_empty()).then_some(self.players.len());
        RulesChoice {
            seats,
            ..RulesChoice::new(self.rules.as_deref(), &self.sets)
        }
    }

    /// `--rules` replaces a log's rules and its `set`; `--set` and `--players` come on top of either.
    pub fn choice_for(&self, log: &Log) -> RulesChoice {
        let typed = self.choice();
        let seats = typed.seats.or(log.rules.seats);
        if self.rules.is_some() {
            return RulesChoice { seats, ..typed };
        }
        let mut choice = RulesChoice {
            seats,
            ..log.rules.clone()
        };
        // The log's own `seats=` went with its own players.
        if typed.seats.is_some() {
            choice
                .sets
                .retain(|set| key_of_set(set).as_deref() != Some("seats"));
        }
        choice.sets.extend(typed.sets);
        choice
    }
}

pub struct Replay<'a> {
    pub(super) session: Session<'a>,
    pub players: Vec<PlayerSpec>,
    log: &'a Log,
    next_entry: usize,
    /// Whether the rules or the players are not the log's own, so that its answers need not fit.
    is_foreign: bool,
    /// Whether an answer that is not on offer is an error, and not only a note.
    pub refuses_wrong_answers: bool,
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
        let has_own_players = overrides.players.is_empty();
        let mut players = if has_own_players {
            log.players.clone()
        } else {
            overrides.players.clone()
        };
        if has_own_players && overrides.change_rules() {
            for player in &mut players {
                player.strategy.take_if(|name| game.strategy(name).is_err());
            }
        }
        let is_foreign = overrides.change_rules() || !has_own_players;
        players.resize(game.rules.seat_count(), PlayerSpec::default());
        Ok(Self {
            session: Session::new(game, &players)?,
            players,
            log,
            next_entry: 0,
            is_foreign,
            refuses_wrong_answers: !is_foreign,
            notes: 0,
            called: Some([None; limits::SEATS]),
        })
    }

    /// Tells the game up to its end, or up to the first input that the log lacks.
    pub fn run(&mut self, audience: &mut dyn Audience) -> Result<()> {
        let mut lines = self.session.narrator().seating();
        lines.extend(self.session.start(audience)?);
        loop {
            for line in &lines {
                audience.line(line)?;
            }
            let Some(input) = self.next_input(audience)? else {
                return Ok(());
            };
            lines = self.session.narrator().lead_in(&self.session.position);
            if let (Input::Answer(option), Some(question)) =
                (input, self.position().state.question())
            {
                lines = lines
                    .into_iter()
                    .map(|prompt| prompt.answered(&question.options[option]))
                    .collect();
            }
            lines.extend(self.session.step(input, audience)?);
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.session.game.rules
    }

    pub fn cast(&self) -> &Cast {
        &self.session.cast
    }

    pub fn strategies(&self) -> &[Strategy] {
        &self.session.strategies
    }

    pub fn position(&self) -> &Position {
        &self.session.position
    }

    /// The spins and answers that have been played.
    pub fn inputs(&self) -> &[Input] {
        &self.session.inputs
    }

    pub fn is_over(&self) -> bool {
        self.position().state.ending().is_some()
    }

    /// What is amiss if entries are left after the game's end.
    pub fn leftovers(&self) -> Option<String> {
        let place = self.log.place(self.log.entries.get(self.next_entry)?);
        let left = counted(
            self.log.entries.len() - self.next_entry,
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
        let log = self.log;
        let asking = self.position().state.question().cloned();
        while let Some(entry) = log.entries.get(self.next_entry) {
            match (&entry.question, &asking) {
                (None, Some(_)) => break,
                (None, None) => {
                    self.mind_whose_spin(entry, audience);
                    self.next_entry += 1;
                    return Ok(Some(Input::Spin(log.face(entry, self.rules())?)));
                }
                (Some(answered), Some(question)) if same_word(answered, &question.name) => {
                    self.next_entry += 1;
                    if let Some(option) = self.logged_answer(entry, question, audience)? {
                        return Ok(Some(Input::Answer(option)));
                    }
                }
                (Some(answered), _) => {
                    self.next_entry += 1;
                    let note = format!(
                        "skipped an answer to {}, which is not asked here",
                        quote(answered)
                    );
                    self.note(entry, &note, audience);
                }
            }
        }
        // Under its own rules, a log that stops at a question was cut short there.
        let goes_on = self.is_foreign || self.next_entry < log.entries.len();
        match asking {
            Some(question) if goes_on && !log.entries.is_empty() => {
                self.supply_answer(&question, audience).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn logged_answer(
        &mut self,
        entry: &Entry,
        question: &Question,
        audience: &mut dyn Audience,
    ) -> Result<Option<usize>> {
        if let Some(option) = self.cast().option(question, &entry.word) {
            return Ok(Some(option));
        }
        if !self.refuses_wrong_answers {
            self.note(
                entry,
                &format!("{} is not an option here", quote(&entry.word)),
                audience,
            );
            return Ok(None);
        }
        let cause = format!(
            "{} is not an option for `{}` here",
            quote(&entry.word),
            question.name
        );
        Err(self
            .log
            .place(entry)
            .error(cause)
            .help(format!("answer {}", list(&question.options, "or"))))
    }

    /// A replay never solves and never draws, so it takes the first answer that could be given.
    fn supply_answer(&mut self, question: &Question, audience: &mut dyn Audience) -> Result<Input> {
        let advice = self
            .session
            .advice(audience)?
            .filter(|_| question.chooser().is_some());
        let whose = if advice.is_some() {
            "the strategy's"
        } else {
            "the first"
        };
        let option = advice.map_or(0, |picks| picks[0]);
        let note = format!(
            "no answer to `{}`; took {whose}, {}",
            question.name, question.options[option]
        );
        self.note(
            &self.log.entries[self.next_entry.saturating_sub(1)],
            &note,
            audience,
        );
        Ok(Input::Answer(option))
    }

    /// A missing row, or a table for fewer seats, would otherwise give spins to the wrong players unnoticed.
    fn mind_whose_spin(&mut self, entry: &Entry, audience: &mut dyn Audience) {
        let seat = self.position().state.seat();
        let player = self
            .log
            .spun_by
            .get(self.next_entry)
            .filter(|player| !player.is_empty());
        let (Some(player), Some(called)) = (player, &mut self.called) else {
            return;
        };
        let earlier = *called[seat.index()].get_or_insert(player);
        if !same_word(earlier, player) {
            self.called = None;
            let note = format!(
                "this row names {}, but with {} the spin goes to {}; \
                 look for a missing row, or seat the players with `--players`",
                quote(player),
                counted(self.players.len(), "seat", "seats"),
                quote(earlier),
            );
            self.note(entry, &note, audience);
        }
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
