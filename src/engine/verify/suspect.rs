//! Looks for signs that a mismatch is the log's fault. Writing its replay over the transcript would then lose the true game.

use super::compare::{Comparison, Difference};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::log::{self, Log};
use crate::engine::rules::{PlayerKind, Rules, When};
use crate::engine::state::Input;
use crate::engine::text::argument;
use crate::engine::transcript::{Cast, Finish, Narrator, Phrasebook, Roll};

pub struct Evidence<'a> {
    pub log: &'a Log,
    pub cast: &'a Cast,
    pub book: &'a Phrasebook,
    pub comparison: &'a Comparison<'a>,
}

pub fn wrong_players(roll: &Roll, cast: &Cast, rules: &Rules) -> Option<String> {
    let differs = roll.seats.iter().zip(&cast.0).any(|(seen, player)| {
        let has_other_name =
            player.kind.is_human() && seen.name.as_ref().is_some_and(|name| *name != player.name);
        seen.kind.is_some_and(|kind| kind != player.kind) || has_other_name
    });
    let has_other_count = roll.is_complete && roll.seats.len() != rules.seat_count();
    let names = roll
        .players(rules)
        .into_iter()
        .map(|player| match player.kind {
            PlayerKind::Human => player.name.unwrap_or("H".to_owned()),
            PlayerKind::Computer => "computer".to_owned(),
        });
    let names = argument(Vec::from_iter(names).join(","));
    (differs || has_other_count).then(|| {
        format!(
            "the transcript has other players; name them in the log, or add `--players {names}`"
        )
    })
}

impl Evidence<'_> {
    /// Another face or answer, in place of the one at which the two part, gives the transcript's lines.
    pub fn wrong_entry(&self, game: &mut Game) -> Result<Option<String>> {
        let Some(step) = self.comparison.step() else {
            return Ok(None);
        };
        let rules = game.rules.clone();
        let narrator = Narrator {
            rules: &rules,
            cast: self.cast,
        };
        let mut fits = |input: Input| -> Result<bool> {
            let mut at = step.before.clone();
            let mut lines = narrator.lead_in_to(&at, input);
            let events = at.step(game, input)?;
            lines.extend(narrator.tell(&events, &mut at));
            // What follows the turn's own lines may differ for another reason.
            let own = lines
                .iter()
                .rposition(|line| line.is_scripts())
                .map_or(0, |last| last + 1);
            Ok(own > 0 && self.comparison.has_instead(step, &lines[..own]))
        };
        if fits(step.input)? {
            return Ok(None);
        }
        let others = match step.before.state.question() {
            Some(question) => Vec::from_iter((0..question.options.len()).map(Input::Answer)),
            None => rules.live_faces().map(Input::Spin).collect(),
        };
        let Some(shown) = others
            .into_iter()
            .find(|&input| fits(input).unwrap_or(false))
        else {
            return Ok(None);
        };
        let [shown, logged] =
            [shown, step.input].map(|input| log::entry(&rules, &step.before.state, input));
        let line = step
            .entry
            .as_ref()
            .map_or(1, |entry| self.log.place(entry).line());
        let place = format!("{}:{line}", self.log.source.name);
        Ok(Some(format!(
            "the transcript fits `{shown}` here, but {place} has `{logged}`; correct the log if that is a slip"
        )))
    }

    /// The two agree as far as the log goes, and the transcript has more turns.
    pub fn missing_spins(&self, difference: &Difference, finish: &Finish) -> Option<String> {
        let mut phrases = self.book.all(self.comparison.unread(), 0, None);
        let has_more_spins = phrases.any(|phrase| {
            self.book
                .usages(&phrase)
                .iter()
                .all(|usage| usage.when == When::Script)
        });
        let has_run_out = difference.expected.is_none() && finish.winners.is_none();
        (has_run_out && has_more_spins).then(|| {
            "the log stops before the transcript does; add the missing spins to it".to_owned()
        })
    }
}
