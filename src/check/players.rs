//! Settles who is playing, and holds the number of players, their kinds and their names to the rules.

use super::faults::Findings;
use super::page::{Page, without_ignored};
use super::{Checker, Known, Listening, mentions};
use crate::engine::error::Result;
use crate::engine::rules::{Role, Rules, Seat};
use crate::engine::transcript::{Cast, Roll};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// A question about the number of players comes within this many lines of the start.
const OPENING_LINES: usize = 40;

/// The checker's game becomes one for as many players as the transcript has.
pub fn seat(
    checker: &mut Checker,
    whole: &str,
    known: Known,
    findings: &mut Findings,
) -> Result<(Cast, Page)> {
    let text = without_ignored(whole, &checker.listening.ignore, &checker.book);
    let roll = Roll::read(&checker.game.rules, &checker.book, &text);
    let due = known
        .cast
        .map_or(checker.game.rules.seat_count(), |cast| cast.0.len());
    let seats = if roll.is_complete && roll.has_begun && known.inputs.is_none() {
        roll.seats.len()
    } else {
        due
    };
    if seats != due && (known.cast.is_some() || !asks_how_many(checker, whole)) {
        let message = format!("set-up: the game has {due} players, but this one has {seats}");
        let finding = Finding::new(FindingKind::Rules, Code::SeatCount, message);
        findings.add(finding.help(format!(
            "if {seats} may play, check it under rules with `seats: {seats}`"
        )));
    }
    checker.set_seats(seats)?;

    let rules = &checker.game.rules;
    let given = known.cast.filter(|cast| cast.0.len() == seats);
    let mut cast = given
        .cloned()
        .unwrap_or_else(|| Cast::new(rules, &roll.players(rules)));
    // A computer's name depends on how many came before it.
    let are_kinds_known = given.is_some()
        || rules.seats().all(|seat| {
            roll.seats
                .get(seat.index())
                .is_some_and(|seen| seen.kind.is_some())
        });
    let mut misnamed = Vec::new();
    for seat in rules
        .seats()
        .filter(|&seat| !cast[seat].kind.is_human())
        .collect::<Vec<_>>()
    {
        if let Some(name) = other_name(rules, &roll, &cast, seat, &text) {
            misnamed.push((
                seat,
                std::mem::replace(&mut cast.0[seat.index()].name, name),
            ));
        }
    }

    let names = Vec::from_iter(cast.0.iter().map(|player| player.name.clone()));
    let mut page = Page::new(checker, text, &names);
    page.echoes = !known.is_output;
    page.shows_enter = known.is_output || roll.echoes;
    for (seat, due) in misnamed
        .into_iter()
        .filter(|_| are_kinds_known && !page.phrases.is_empty())
    {
        let found = &cast[seat].name;
        let message =
            format!("set-up, player {seat}: this computer's name should be {due}, not {found}");
        let at = page.text.find(found).unwrap_or(0);
        findings.add(
            Finding::new(FindingKind::Rules, Code::WrongName, message).quoting(&page, &(at..at)),
        );
    }
    Ok((cast, page))
}

/// Whether the number is the players' to choose: the rules ask for it, or allow for a program that does, or this one does.
fn asks_how_many(checker: &Checker, text: &str) -> bool {
    let has_prompt = checker.game.rules.asks(Role::AskSeats);
    let Listening { ignore, cues, .. } = &checker.listening;
    let mut lines = text
        .lines()
        .take(OPENING_LINES)
        .chain(ignore.iter().map(String::as_str));
    has_prompt || lines.any(|line| mentions(line, &cues.seats))
}

/// What a computer is called instead, if its own name is not where it should be.
fn other_name(rules: &Rules, roll: &Roll, cast: &Cast, seat: Seat, text: &str) -> Option<String> {
    let due = [&cast[seat].name];
    let listed = &rules.words.computer_names;
    match roll
        .seats
        .get(seat.index())
        .and_then(|seen| seen.name.as_ref())
    {
        // Words that only stand where a name does, as in `will be a computer`, leave the name to show elsewhere.
        Some(seen) => Some(seen.clone()).filter(|seen| {
            seen != due[0]
                && (listed.contains(seen) || !mentions(text, &due) && !seen.contains(' '))
        }),
        None if mentions(text, &due) => None,
        None => {
            let is_free = |name: &&String| cast.0.iter().all(|player| player.name != **name);
            listed
                .iter()
                .filter(is_free)
                .find(|name| mentions(text, &[name]))
                .cloned()
        }
    }
}
