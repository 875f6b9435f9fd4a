//! Looks for signs that a mismatch is the log's fault and not the transcript's. Overwriting the transcript with the
//! replay would then lose the true game.

use super::compare::{LineComparer, LineDifference};
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::log::{self, Log};
use crate::engine::remedy::Remedy;
use crate::engine::rules::{PlayerKind, Rules};
use crate::engine::state::Input;

use crate::engine::transcript::{Finish, LineMatcher, LineRenderer, Lineup, Roster};

pub struct LogDiagnosis<'a> {
    pub log: &'a Log,
    pub lineup: &'a Lineup,
    pub matcher: &'a LineMatcher,
    pub comparer: &'a LineComparer<'a>,
}

/// Returns an error if the transcript shows other players than the replay has.
pub fn wrong_players(roster: &Roster, lineup: &Lineup, rules: &Rules) -> Option<Error> {
    let differs = roster.seats.iter().zip(&lineup.0).any(|(seen, player)| {
        let has_other_name =
            player.kind.is_human() && seen.name.as_ref().is_some_and(|name| *name != player.name);
        seen.kind.is_some_and(|kind| kind != player.kind) || has_other_name
    });
    let has_other_count = roster.is_complete && roster.seats.len() != rules.seat_count();
    let names = roster
        .players(rules)
        .into_iter()
        .map(|player| match player.kind {
            PlayerKind::Human => player.name.unwrap_or("H".to_owned()),
            PlayerKind::Computer => "computer".to_owned(),
        });
    let remedy = Remedy::SeatPlayers {
        players: names.collect(),
    };
    (differs || has_other_count)
        .then(|| Error::new("the transcript has other players").remedy(remedy))
}

impl LogDiagnosis<'_> {
    /// Returns an error if the transcript fits another face or answer at the input where it first differs from the
    /// replay.
    pub fn wrong_entry(&self, game: &mut Game) -> Result<Option<Error>> {
        let Some(step) = self.comparer.step() else {
            return Ok(None);
        };
        let rules = game.rules.clone();
        let renderer = LineRenderer {
            rules: &rules,
            lineup: self.lineup,
        };
        let mut fits = |input: Input| -> Result<bool> {
            let mut at = step.before.clone();
            let mut lines = renderer.lines_before(&at, input);
            let events = at.step(game, input)?;
            lines.extend(renderer.render_events(&events, &mut at));
            // What follows the turn's own lines may differ for another reason.
            let own = lines
                .iter()
                .rposition(|line| line.is_from_script())
                .map_or(0, |last| last + 1);
            Ok(own > 0 && self.comparer.has_instead(step, &lines[..own]))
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
        let cause = format!("the transcript fits `{shown}` here, but {place} has `{logged}`");
        Ok(Some(
            Error::new(cause).help("correct the log if it has a mistake"),
        ))
    }

    /// Returns an error if the replay matches as far as the log goes, but the transcript has more turns.
    pub fn missing_spins(&self, difference: &LineDifference, finish: &Finish) -> Option<Error> {
        let mut phrases = self.matcher.all(self.comparer.unread(), 0, None);
        let has_more_spins = phrases.any(|phrase| self.matcher.is_from_script(&phrase));
        let has_run_out = difference.expected.is_none() && finish.winners.is_none();
        (has_run_out && has_more_spins).then(|| {
            Error::new("the log stops before the transcript does")
                .help("add the missing spins to it")
        })
    }
}
