//! Folds a log over the transition function.

use std::sync::Arc;

use super::labels::Labels;
use super::session::Session;
use super::{Audience, Overrides, answers};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::log::{BadAnswer, Entry, Log, PlayerSpec};
use crate::engine::rules::{Role, Rules};
use crate::engine::state::{Input, Question};
use crate::engine::text::{counted, list, nearest, quote, same_word};
use crate::engine::transcript::{Cast, Finish, Line, Position};

/// Enough to show the pattern, without a note for every turn of a long game.
const MOST_NOTES: usize = 20;

pub struct Replay<'a> {
    pub session: Session<'a>,
    pub players: Vec<PlayerSpec>,
    log: &'a Log,
    next_entry: usize,
    /// Whether a question after the log's last entry is answered. Under other rules or players it may not have been asked.
    pub answers_last_question: bool,
    /// Whether an answer that is not on offer is an error, and not only a note.
    pub refuses_wrong_answers: bool,
    /// The same for a word that could be an answer or a spin, and for labels that do not fit the game.
    refuses_doubt: bool,

    notes: usize,
    labels: Labels<'a>,
    /// The round of the last spin.
    last_round: usize,
    /// Whether the log says no to the question at the start.
    pub is_declined: bool,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a mut Game, log: &'a Log, overrides: &Overrides) -> Result<Self> {
        // Finding an unknown face now means that no part of a transcript is printed.
        let is_unknown = |entry: &&Entry| {
            entry.question.is_none() && log.find_face(entry, &game.rules).is_none()
        };
        if log.entries.iter().any(|entry| is_unknown(&entry)) {
            // Only playing the game tells whether such a word is an answer.
            let mut rehearsal = Replay::unrehearsed(game, log, overrides)?;
            rehearsal.run(&mut ())?;
            for entry in rehearsal
                .left_over()
                .iter()
                .filter(|entry| entry.question.is_none())
            {
                log.face(entry, rehearsal.rules())?;
            }
        }
        Self::unrehearsed(game, log, overrides)
    }

    fn unrehearsed(game: &'a mut Game, log: &'a Log, overrides: &Overrides) -> Result<Self> {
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
        let is_foreign = overrides.change_rules() || !has_own_players;
        let names_its_rules = log.rules.place.is_some();
        let players = PlayerSpec::filled(&game.rules, &players);
        Ok(Self {
            session: Session::new(game, &players)?,
            players,
            log,
            next_entry: 0,
            answers_last_question: is_foreign,
            refuses_wrong_answers: !is_foreign,
            refuses_doubt: !(names_its_rules && overrides.change_rules()),

            notes: 0,
            labels: Labels::default(),
            last_round: 0,
            is_declined: false,
        })
    }

    /// For a log that may have been written under other rules: every face is a spin, and what does not fit gets a note.
    pub fn tolerant(self) -> Self {
        Self {
            refuses_wrong_answers: false,
            refuses_doubt: false,
            ..self
        }
    }

    /// Tells the game up to its end, or up to the first input that the log lacks.
    pub fn run(&mut self, audience: &mut dyn Audience) -> Result<()> {
        let mut lines = self.session.narrator().opening();
        lines.extend(self.session.start(audience)?);
        loop {
            for line in &lines {
                if let Some(question) = line.role().filter(|role| role.is_question()) {
                    self.take_answers_to(line, question, audience)?;
                }
                if self.is_declined {
                    return self.decline(line, audience);
                }
                audience.line(line)?;
            }
            let Some(input) = self.next_input(audience)? else {
                return Ok(());
            };
            audience.before_input(&self.session.position, input, self.last_entry());
            lines = self
                .session
                .narrator()
                .lead_in_to(&self.session.position, input);
            lines.extend(self.session.step(input, audience)?);
        }
    }

    /// Plays whatever the log has for one of the dialogue's own questions. A good answer need not be there.
    fn take_answers_to(
        &mut self,
        prompt: &Line,
        question: Role,
        audience: &mut dyn Audience,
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
                None if self.refuse(prompt, entry, audience)? => continue,
                None => "to replay a bad answer, give that message a `retry`",
            };
            let cause = format!(
                "{} cannot be the answer to `{name}` here",
                quote(&entry.word)
            );
            if self.refuses_wrong_answers {
                return Err(log.place(entry).error(cause).help(help));
            }
            self.note(entry, &cause, audience);
        }
        Ok(())
    }

    fn decline(&self, prompt: &Line, audience: &mut dyn Audience) -> Result<()> {
        audience.line(&prompt.clone().answered(&self.rules().words.no))?;
        let farewell = self.session.narrator().line(
            Role::Declined.id(),
            prompt.seat,
            &Position::seating(self.rules()),
        );
        farewell.map_or(Ok(()), |line| audience.line(&line))
    }

    /// Plays a bad answer and the complaint at it. It tells whether the rules have one.
    fn refuse(
        &mut self,
        prompt: &Line,
        entry: &Entry,
        audience: &mut dyn Audience,
    ) -> Result<bool> {
        let Some(retry) = self.session.narrator().retry(prompt) else {
            return Ok(false);
        };
        let typed = BadAnswer::shown(&entry.word);
        audience.line(&prompt.clone().answered(&typed))?;
        audience.line(&retry)?;
        self.session
            .bad_answers
            .push(prompt.bad_answer(&typed, self.session.inputs.len()));
        Ok(true)
    }

    pub fn rules(&self) -> &Arc<Rules> {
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
        self.position().state.ending().is_some() || self.is_declined
    }

    /// How the game stands, or how it ended.
    pub fn finish(&self) -> Finish {
        let winners = self
            .position()
            .state
            .ending()
            .map(|ending| ending.winners(self.players.len()));
        let name = |seat| (seat, self.cast()[seat].name.clone());
        Finish {
            winners: winners.map(|winners| winners.iter().map(name).collect()),
            rounds: self.last_round,
        }
    }

    /// The entry that was played last.
    fn last_entry(&self) -> Option<&'a Entry> {
        self.log.entries.get(self.next_entry.checked_sub(1)?)
    }

    fn left_over(&self) -> &'a [Entry] {
        &self.log.entries[self.next_entry..]
    }

    /// What to say if entries are left after the game's end.
    pub fn leftovers(&self) -> Option<String> {
        let place = self.log.place(self.left_over().first()?);
        let left = counted(self.left_over().len(), "entry is", "entries are");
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
        if self.position().state.awaits(Input::StartTurn) {
            self.last_round = self.position().round;
            return Ok(Some(Input::StartTurn));
        }
        let log = self.log;
        let asking = self.position().state.question().cloned();
        while let Some(entry) = log.entries.get(self.next_entry) {
            match (&entry.question, &asking) {
                (None, None) => return self.take_spin(entry, audience).map(Some),
                (None, Some(question)) => {
                    return self.bare_answer(entry, question, audience).map(Some);
                }
                (Some(answered), Some(question)) if same_word(answered, &question.name) => {
                    self.next_entry += 1;
                    if let Some(option) = self.logged_answer(entry, question, audience)? {
                        return Ok(Some(Input::Answer(option)));
                    }
                }
                (Some(answered), _) => {
                    self.skip_answer(entry, answered, asking.as_deref(), audience)?
                }
            }
        }
        // Under its own rules, a log that stops at a question was cut short there.
        match asking {
            Some(question) if self.answers_last_question && !log.entries.is_empty() => {
                self.supply_answer(&question, audience).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn take_spin(&mut self, entry: &Entry, audience: &mut dyn Audience) -> Result<Input> {
        let face = self.log.face(entry, self.rules())?;
        let at = &self.session.position;
        self.last_round = at.round;
        match self
            .labels
            .slip(self.log, self.next_entry, at, self.players.len())
        {
            Some(slip) if self.refuses_doubt => return Err(slip),
            Some(slip) => self.note(entry, slip.cause(), audience),
            None => {}
        }
        self.next_entry += 1;
        Ok(Input::Spin(face))
    }

    /// A word with no question before it, where the game wants an answer.
    fn bare_answer(
        &mut self,
        entry: &Entry,
        question: &Question,
        audience: &mut dyn Audience,
    ) -> Result<Input> {
        let option = self.cast().option(question, &entry.word);
        match (option, self.log.find_face(entry, self.rules())) {
            (Some(option), None) => {
                self.next_entry += 1;
                Ok(Input::Answer(option))
            }
            (Some(_), Some(_)) if self.refuses_doubt => {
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
            _ => self.supply_answer(question, audience),
        }
    }

    fn skip_answer(
        &mut self,
        entry: &Entry,
        answered: &str,
        asking: Option<&Question>,
        audience: &mut dyn Audience,
    ) -> Result<()> {
        let is_slip = |question: &&Question| {
            nearest(answered, [question.name.as_str()]).is_some()
                && self.rules().message(answered).is_none()
        };
        if let Some(question) = asking.filter(is_slip).filter(|_| self.refuses_doubt) {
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
        self.note(entry, &note, audience);
        Ok(())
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
        // An answer that no other follows is a slip in the log, and not one that the player went on to correct.
        let is_an_answer = |next: &Entry| {
            next.question
                .as_deref()
                .is_some_and(|name| same_word(name, &question.name))
        };
        if self
            .log
            .entries
            .get(self.next_entry)
            .is_none_or(is_an_answer)
            && let Some(prompt) = self.session.narrator().lead_in(self.position()).pop()
            && self.refuse(&prompt, entry, audience)?
        {
            return Ok(None);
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
