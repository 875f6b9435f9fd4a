//! Replays a log: feeds its entries to the game in order, and outputs the transcript.
//!
//! A log may be replayed under other rules or players than it was recorded with, so its answers may not fit the
//! questions. An answer to a question that is not asked is skipped, and a missing answer is supplied, each with a note.

use std::sync::Arc;

use super::labels::LabelChecker;
use super::session::Session;
use super::{LineSink, Overrides, answers};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::log::{BadAnswer, Log, LogEntry, PlayerSpec};
use crate::engine::rules::{Role, Rules};
use crate::engine::state::{Input, Question};
use crate::engine::text::{counted, list, nearest, quote, same_word};
use crate::engine::transcript::{Finish, Line, Lineup, Position};

/// The most notes in one replay. This is enough to show a pattern, without a note for every turn of a long game.
const MOST_NOTES: usize = 20;

pub struct Replay<'a> {
    pub session: Session<'a>,
    pub players: Vec<PlayerSpec>,
    log: &'a Log,
    next_entry: usize,
    /// Whether to supply an answer to a question that comes after the log's last entry. This is wanted when the rules
    /// or players are overridden, since the recorded game may never have asked that question.
    pub answers_last_question: bool,
    /// Whether an answer that is not one of the options is an error, and not only a note.
    pub refuses_wrong_answers: bool,
    /// Whether these are errors: a word that could be an answer or a spin, a misspelt question, and a label that does
    /// not fit the game.
    refuses_suspect_entries: bool,

    notes: usize,
    labels: LabelChecker<'a>,
    /// The round of the last spin.
    last_round: usize,
    /// Whether the log says no to the question at the start.
    pub is_declined: bool,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a mut Game, log: &'a Log, overrides: &Overrides) -> Result<Self> {
        // Report an unknown face before any of the transcript is printed.
        let is_unknown = |entry: &&LogEntry| {
            entry.question.is_none() && log.find_face(entry, &game.rules).is_none()
        };
        if log.entries.iter().any(|entry| is_unknown(&entry)) {
            // A word that is no face may be an answer, and only playing the game shows whether it is.
            let mut dry_run = Replay::without_dry_run(game, log, overrides)?;
            dry_run.run(&mut ())?;
            for entry in dry_run
                .left_over()
                .iter()
                .filter(|entry| entry.question.is_none())
            {
                log.face(entry, dry_run.rules())?;
            }
        }
        Self::without_dry_run(game, log, overrides)
    }

    fn without_dry_run(game: &'a mut Game, log: &'a Log, overrides: &Overrides) -> Result<Self> {
        let has_own_players = overrides.players.is_empty();
        let mut players = if has_own_players {
            log.players_under(&game.rules)
        } else {
            overrides.players.clone()
        };
        if has_own_players && overrides.change_rules() {
            for player in &mut players {
                player.strategy.take_if(|name| game.strategy(name).is_err());
            }
        }
        let is_overridden = overrides.change_rules() || !has_own_players;
        let names_its_rules = log.rules.place.is_some();
        let players = PlayerSpec::filled(&game.rules, &players);
        Ok(Self {
            session: Session::new(game, &players)?,
            players,
            log,
            next_entry: 0,
            answers_last_question: is_overridden,
            refuses_wrong_answers: !is_overridden,
            refuses_suspect_entries: !(names_its_rules && overrides.change_rules()),

            notes: 0,
            labels: LabelChecker::default(),
            last_round: 0,
            is_declined: false,
        })
    }

    /// Relaxes the replay for a log that may have been written under other rules. A word that could be an answer or a
    /// face is taken as a spin, and an entry that does not fit gets a note and not an error.
    pub fn tolerant(self) -> Self {
        Self {
            refuses_wrong_answers: false,
            refuses_suspect_entries: false,
            ..self
        }
    }

    /// Replays the game up to its end, or up to the first input that the log lacks.
    pub fn run(&mut self, sink: &mut dyn LineSink) -> Result<()> {
        let mut lines = self.session.renderer().opening();
        lines.extend(self.session.start(sink)?);
        loop {
            for line in &lines {
                if let Some(question) = line.role().filter(|role| role.is_question()) {
                    self.take_answers_to(line, question, sink)?;
                }
                if self.is_declined {
                    return self.decline(line, sink);
                }
                sink.line(line)?;
            }
            let Some(input) = self.next_input(sink)? else {
                return Ok(());
            };
            sink.before_input(&self.session.position, input, self.last_entry());
            lines = self
                .session
                .renderer()
                .lines_before(&self.session.position, input);
            lines.extend(self.session.step(input, sink)?);
        }
    }

    /// Consumes the log's entries, if any, for one of the dialogue's own questions. They are usually invalid answers,
    /// since a log need not record the valid one.
    fn take_answers_to(
        &mut self,
        prompt: &Line,
        question: Role,
        sink: &mut dyn LineSink,
    ) -> Result<()> {
        let rules = self.rules().clone();
        let name = &rules.messages[prompt.message].name;
        let is_meant = |written: &str| {
            same_word(written, name) || same_word(written, &format!("{name}.{}", prompt.seat))
        };
        let log = self.log;
        while let Some(entry) = log.entries.get(self.next_entry)
            && entry.question.as_deref().is_some_and(is_meant)
            && rules.message(name) == Some(prompt.message)
        {
            self.next_entry += 1;
            let help = match answers::canonical(&rules, question, &entry.word) {
                Some(answer) if prompt.answer.as_ref() == Some(&answer) => return Ok(()),
                Some(_) if question == Role::AskStart => {
                    self.is_declined = true;
                    return Ok(());
                }
                Some(_) if question == Role::AskAgain => {
                    "a log holds one game, so put the next in a log of its own"
                }
                Some(_) => "who plays is given under `players`, so change it there",
                None if self.replay_bad_answer(prompt, entry, sink)? => continue,
                None => "to replay a bad answer, give that message a `retry`",
            };
            let cause = format!(
                "{} cannot be the answer to `{name}` here",
                quote(&entry.word)
            );
            if self.refuses_wrong_answers {
                return Err(log.place(entry).error(cause).help(help));
            }
            self.note(entry, &cause, sink);
        }
        Ok(())
    }

    fn decline(&self, prompt: &Line, sink: &mut dyn LineSink) -> Result<()> {
        sink.line(&prompt.clone().answered(&self.rules().words.no))?;
        let farewell = self.session.renderer().line(
            Role::Declined.id(),
            prompt.seat,
            &Position::seating(self.rules()),
        );
        farewell.map_or(Ok(()), |line| sink.line(&line))
    }

    /// Outputs an invalid answer and the rules' `retry` line. Returns false, and outputs nothing, if there is no such
    /// line.
    fn replay_bad_answer(
        &mut self,
        prompt: &Line,
        entry: &LogEntry,
        sink: &mut dyn LineSink,
    ) -> Result<bool> {
        let Some(retry) = self.session.renderer().retry(prompt) else {
            return Ok(false);
        };
        let typed = BadAnswer::shown(&entry.word);
        sink.line(&prompt.clone().answered(&typed))?;
        sink.line(&retry)?;
        self.session
            .bad_answers
            .push(prompt.bad_answer(&typed, self.session.inputs.len()));
        Ok(true)
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.session.game.rules
    }

    pub fn lineup(&self) -> &Lineup {
        &self.session.lineup
    }

    pub fn strategies(&self) -> &[Strategy] {
        &self.session.strategies
    }

    pub fn position(&self) -> &Position {
        &self.session.position
    }

    /// Returns the inputs that have been played.
    pub fn inputs(&self) -> &[Input] {
        &self.session.inputs
    }

    pub fn is_over(&self) -> bool {
        self.position().state.ending().is_some() || self.is_declined
    }

    /// Returns how the game ended, or how far it has got.
    pub fn finish(&self) -> Finish {
        let winners = self
            .position()
            .state
            .ending()
            .map(|ending| ending.winners(self.players.len()));
        let name = |seat| (seat, self.lineup()[seat].name.clone());
        Finish {
            winners: winners.map(|winners| winners.iter().map(name).collect()),
            rounds: self.last_round,
        }
    }

    /// Returns the entry that was played last.
    fn last_entry(&self) -> Option<&'a LogEntry> {
        self.log.entries.get(self.next_entry.checked_sub(1)?)
    }

    fn left_over(&self) -> &'a [LogEntry] {
        &self.log.entries[self.next_entry..]
    }

    /// Returns a remark on the entries that are left after the game's end, if there are any.
    pub fn leftovers(&self) -> Option<String> {
        let place = self.log.place(self.left_over().first()?);
        let left = counted(self.left_over().len(), "entry is", "entries are");
        Some(format!(
            "{}:{}: {left} left over after the game's end",
            place.source.name,
            place.line()
        ))
    }

    fn next_input(&mut self, sink: &mut dyn LineSink) -> Result<Option<Input>> {
        if self.is_over() {
            return Ok(None);
        }
        if self.position().state.awaits(Input::StartTurn) {
            self.last_round = self.position().round;
            return Ok(Some(Input::StartTurn));
        }
        let log = self.log;
        let asking = self.position().state.question().cloned();
        while let Some(entry) = log.entries.get(self.next_entry) {
            match (&entry.question, &asking) {
                (None, None) => return self.take_spin(entry, sink).map(Some),
                (None, Some(question)) => {
                    return self.bare_answer(entry, question, sink).map(Some);
                }
                (Some(answered), Some(question)) if same_word(answered, &question.name) => {
                    self.next_entry += 1;
                    if let Some(option) = self.logged_answer(entry, question, sink)? {
                        return Ok(Some(Input::Answer(option)));
                    }
                }
                (Some(answered), _) => {
                    self.skip_answer(entry, answered, asking.as_deref(), sink)?
                }
            }
        }
        // Under its own rules, a log that stops at a question was cut short there.
        match asking {
            Some(question) if self.answers_last_question && !log.entries.is_empty() => {
                self.supply_answer(&question, sink).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn take_spin(&mut self, entry: &LogEntry, sink: &mut dyn LineSink) -> Result<Input> {
        let face = self.log.face(entry, self.rules())?;
        let at = &self.session.position;
        self.last_round = at.round;
        match self
            .labels
            .mismatch(self.log, self.next_entry, at, self.players.len())
        {
            Some(mismatch) if self.refuses_suspect_entries => return Err(mismatch),
            Some(mismatch) => self.note(entry, mismatch.cause(), sink),
            None => {}
        }
        self.next_entry += 1;
        Ok(Input::Spin(face))
    }

    /// Handles an entry with no question's name when the game wants an answer. The word may be that answer, or it may
    /// be the next spin, with the answer left out.
    fn bare_answer(
        &mut self,
        entry: &LogEntry,
        question: &Question,
        sink: &mut dyn LineSink,
    ) -> Result<Input> {
        let option = self.lineup().option(question, &entry.word);
        match (option, self.log.find_face(entry, self.rules())) {
            (Some(option), None) => {
                self.next_entry += 1;
                Ok(Input::Answer(option))
            }
            (Some(_), Some(_)) if self.refuses_suspect_entries => {
                let Question { name, options, .. } = question;
                let word = &entry.word;
                let cause = format!(
                    "{} could be the answer to `{name}`, or the next spin",
                    quote(word)
                );
                let help = format!(
                    "if it is the answer, write `{name}:{word}`; if not, put the answer before it, which may be {}",
                    list(options, "or")
                );
                Err(self.log.place(entry).error(cause).help(help))
            }
            _ => self.supply_answer(question, sink),
        }
    }

    /// Skips an answer to a question that is not being asked, unless it looks like a misspelling of the open question.
    fn skip_answer(
        &mut self,
        entry: &LogEntry,
        answered: &str,
        asking: Option<&Question>,
        sink: &mut dyn LineSink,
    ) -> Result<()> {
        let is_misspelt = |question: &&Question| {
            nearest(answered, [question.name.as_str()]).is_some()
                && self.rules().message(answered).is_none()
        };
        if self.refuses_suspect_entries
            && let Some(question) = asking.filter(is_misspelt)
        {
            let error = Error::new(format!(
                "the question here is `{}`, not {}",
                question.name,
                quote(answered)
            ));
            return Err(error.or_at(&self.log.place(entry)).help("correct its name"));
        }
        self.next_entry += 1;
        let note = format!(
            "skipped an answer to {}, which is not asked here",
            quote(answered)
        );
        self.note(entry, &note, sink);
        Ok(())
    }

    /// Returns the option that an entry picks, or `None` if the entry is invalid and the replay should read on.
    fn logged_answer(
        &mut self,
        entry: &LogEntry,
        question: &Question,
        sink: &mut dyn LineSink,
    ) -> Result<Option<usize>> {
        if let Some(option) = self.lineup().option(question, &entry.word) {
            return Ok(Some(option));
        }
        // An invalid answer is replayed as the player's mistake only if another try follows it or the log ends there.
        // Otherwise it is a mistake in the log.
        let is_an_answer = |next: &LogEntry| {
            next.question
                .as_deref()
                .is_some_and(|name| same_word(name, &question.name))
        };
        if self
            .log
            .entries
            .get(self.next_entry)
            .is_none_or(is_an_answer)
            && let Some(prompt) = self
                .session
                .renderer()
                .lines_before_input(self.position())
                .pop()
            && self.replay_bad_answer(&prompt, entry, sink)?
        {
            return Ok(None);
        }
        if !self.refuses_wrong_answers {
            self.note(
                entry,
                &format!("{} is not an option here", quote(&entry.word)),
                sink,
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

    /// Supplies an answer that the log lacks. A replay never runs the solver or uses random numbers, so this takes the
    /// strategy's first pick, or else the first option.
    fn supply_answer(&mut self, question: &Question, sink: &mut dyn LineSink) -> Result<Input> {
        let advice = match question.chooser() {
            Some(_) => self.session.advice(sink)?,
            None => None,
        };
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
            sink,
        );
        Ok(Input::Answer(option))
    }

    fn note(&mut self, entry: &LogEntry, note: &str, sink: &mut dyn LineSink) {
        self.notes += 1;
        if self.notes <= MOST_NOTES {
            let more = if self.notes == MOST_NOTES {
                " (further notes like this are left out)"
            } else {
                ""
            };
            sink.note(&format!(
                "{}:{}: {note}{more}",
                self.log.source.name,
                self.log.place(entry).line()
            ));
        }
    }
}
