//! Works out who is playing, and checks the number of players and the computers' names against the rules.

use super::faults::Findings;
use super::parsed::{ParsedTranscript, without_ignored};
use super::{CheckOptions, Checker, KnownGame, mentions};
use crate::engine::error::Result;
use crate::engine::rules::{Role, Rules, Seat};
use crate::engine::transcript::{Lineup, Roster};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// A question about the number of players comes within this many lines of the start.
const OPENING_LINES: usize = 40;

/// Returns the lineup and the parsed transcript, and sets the checker to the transcript's number of players.
pub fn seat(
    checker: &mut Checker,
    whole: &str,
    known: KnownGame,
    findings: &mut Findings,
) -> Result<(Lineup, ParsedTranscript)> {
    let text = without_ignored(whole, &checker.options.ignore, &checker.matcher);
    let roster = Roster::read(&checker.game.rules, &checker.matcher, &text);
    let due = known
        .lineup
        .map_or(checker.game.rules.seat_count(), |lineup| lineup.0.len());
    let seats = if roster.is_complete && roster.has_begun && known.inputs.is_none() {
        roster.seats.len()
    } else {
        due
    };
    if seats != due && (known.lineup.is_some() || !asks_how_many(checker, whole)) {
        let message = format!("set-up: the game has {due} players, but this one has {seats}");
        let finding = Finding::new(FindingKind::Rules, Code::SEAT_COUNT, message);
        findings.add(finding.help(format!(
            "if {seats} may play, check it under rules with `seats: {seats}`"
        )));
    }
    checker.set_seats(seats)?;

    let rules = &checker.game.rules;
    let given = known.lineup.filter(|lineup| lineup.0.len() == seats);
    let mut lineup = given
        .cloned()
        .unwrap_or_else(|| Lineup::new(rules, &roster.players(rules)));
    // A computer's name depends on how many came before it.
    let are_kinds_known = given.is_some()
        || rules.seats().all(|seat| {
            roster
                .seats
                .get(seat.index())
                .is_some_and(|seen| seen.kind.is_some())
        });
    let misnamed = adopt_printed_names(rules, &roster, &mut lineup, &text);

    let names = Vec::from_iter(lineup.0.iter().map(|player| player.name.clone()));
    let mut parsed = ParsedTranscript::new(checker, text, &names);
    parsed.echoes = !known.is_output;
    parsed.shows_enter = known.is_output || roster.echoes;
    if !are_kinds_known || parsed.phrases.is_empty() {
        return Ok((lineup, parsed));
    }
    for (seat, due) in misnamed {
        let found = &lineup[seat].name;
        let message =
            format!("set-up, player {seat}: this computer's name should be {due}, not {found}");
        let at = parsed.text.find(found).unwrap_or(0);
        findings.add(
            Finding::new(FindingKind::Rules, Code::WRONG_NAME, message).quoting(&parsed, &(at..at)),
        );
    }
    Ok((lineup, parsed))
}

/// Renames each computer that the transcript calls something else. Returns those seats, with their right names.
fn adopt_printed_names(
    rules: &Rules,
    roster: &Roster,
    lineup: &mut Lineup,
    text: &str,
) -> Vec<(Seat, String)> {
    let mut misnamed = Vec::new();
    for seat in rules.seats() {
        if !lineup[seat].kind.is_human()
            && let Some(name) = other_name(rules, roster, lineup, seat, text)
        {
            let player = &mut lineup.0[seat.index()];
            misnamed.push((seat, player.name.clone()));
            player.name = name;
        }
    }
    misnamed
}

/// Whether the user may choose the number of players: the rules ask for it, or `ignore` allows for such a question, or
/// this transcript has such a question.
fn asks_how_many(checker: &Checker, text: &str) -> bool {
    let has_prompt = checker.game.rules.asks(Role::AskSeats);
    let CheckOptions { ignore, cues, .. } = &checker.options;
    let mut lines = text
        .lines()
        .take(OPENING_LINES)
        .chain(ignore.iter().map(String::as_str));
    has_prompt || lines.any(|line| mentions(line, &cues.seats))
}

/// Returns the name that the transcript gives a computer, if that is not the name that the rules give it.
fn other_name(
    rules: &Rules,
    roster: &Roster,
    lineup: &Lineup,
    seat: Seat,
    text: &str,
) -> Option<String> {
    let due = [&lineup[seat].name];
    let listed = &rules.words.computer_names;
    match roster
        .seats
        .get(seat.index())
        .and_then(|seen| seen.name.as_ref())
    {
        // Other words may stand where a name does, as in `will be a computer`. They count as a name only if they are a
        // listed name, or are one word while the right name appears nowhere.
        Some(seen) => Some(seen.clone()).filter(|seen| {
            seen != due[0]
                && (listed.contains(seen) || !mentions(text, &due) && !seen.contains(' '))
        }),
        None if mentions(text, &due) => None,
        None => {
            let is_unused = |name: &&String| lineup.0.iter().all(|player| player.name != **name);
            listed
                .iter()
                .filter(is_unused)
                .find(|name| mentions(text, &[name]))
                .cloned()
        }
    }
}
