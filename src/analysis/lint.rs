//! Finds what reading a rule set cannot, by trying every spin and answer in every state.

use std::sync::Arc;

use crate::analysis::Crew;
use crate::analysis::explore::{Answering, Exploration, Explorer, apart};
use crate::engine::error::{Error, Result};
use crate::engine::game::{Game, Strategy};
use crate::engine::rules::unused;
use crate::engine::rules::{Rules, Seats};
use crate::engine::state::State;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};

pub fn lint(rules: &Arc<Rules>, crew: &dyn Crew) -> Result<Vec<Finding>> {
    let mut game = Game::strict(rules)?;
    let mut doubts = game.syntax().doubts.clone();
    if !game.syntax().builds_names {
        doubts.extend(unused(rules).into_iter().map(|unused| unused.error));
    }
    let mut findings = Vec::from_iter(
        doubts
            .iter()
            .map(|doubt| at_its_place(FindingKind::Rules, doubt)),
    );
    let doubts = findings.len();
    let start = game.start(&mut Vec::new())?;

    let asks = match apart(&mut game, Answering::Everything, &start) {
        Some(seats) => seats.iter().any(|seat| seat.graph.has_decisions()),
        None => {
            let whole = Explorer::new(Answering::Everything, crew)
                .explore(&mut game, std::slice::from_ref(&start));
            findings.extend(faults(&mut game, &start, &whole));
            whole.graph.has_decisions()
        }
    };
    if asks && findings.len() == doubts {
        findings.extend(stuck_computers(&mut game, &start, crew));
    }
    Ok(findings)
}

fn faults(game: &mut Game, start: &State, whole: &Exploration) -> Vec<Finding> {
    let mut findings = Vec::new();
    for failure in &whole.failures {
        let mut finding = at_its_place(FindingKind::Rules, &failure.error);
        finding.message += &format!(
            ", after the spins {}",
            whole.route_to_failure(game, start, failure)
        );
        findings.push(finding);
    }
    if let Some(limit) = whole.stopped_by {
        let note = Finding::new(
            FindingKind::Note,
            Code::PartlyChecked,
            format!("{limit}; the rest is unchecked"),
        );
        findings.push(note.help(limit.advice()));
    } else if let Some(route) = whole.route_to_dead_end(game, start) {
        findings.push(
            stuck("the game cannot end", &route)
                .help("check that some face can still bring the end nearer"),
        );
    }
    findings.extend(skipped_for_ever(game, whole));
    findings
}

/// A seat that is made to miss its turn, and never gets one in any game.
fn skipped_for_ever(game: &Game, whole: &Exploration) -> Option<Finding> {
    let place = game
        .syntax()
        .skip_turn
        .as_ref()
        .filter(|_| whole.stopped_by.is_none() && whole.failures.is_empty())?;
    let mut seen = Seats::NONE;
    for state in whole.states() {
        // A seat may have its first turn before anyone can make it skip.
        if state.cells != whole.states().next()?.cells {
            seen |= state.seat().into();
        }
        seen |= state.order.sitting_out;
    }
    let seat = Seats::all(game.rules.seat_count())
        .without(seen)
        .iter()
        .next()
        .filter(|_| !seen.is_empty())?;
    let error = place.error(format!("seat {seat}'s turns are skipped for ever"));
    Some(at_its_place(
        FindingKind::Rules,
        &error.help("skip only some of them, or use `sit_out`"),
    ))
}

/// Some answers end the game, but computers left to themselves might never give them.
fn stuck_computers(game: &mut Game, start: &State, crew: &dyn Crew) -> Option<Finding> {
    let strategies = game.seat_strategies.clone();
    let answering = Answering::Strategies(&strategies);
    if strategies.contains(&Strategy::Best) || apart(game, answering, start).is_some() {
        return None;
    }
    let unattended = Explorer::new(answering, crew).explore(game, std::slice::from_ref(start));
    let route = unattended.route_to_dead_end(game, start)?;
    let what = format!(
        "computers that play `{}` cannot end the game",
        game.rules.strategy.name
    );
    Some(stuck(&what, &route).help("change that strategy"))
}

fn at_its_place(kind: FindingKind, error: &Error) -> Finding {
    let mut finding = Finding::new(kind, Code::FaultyRules, error.cause());
    finding.help = error.advice();
    if let Some(place) = error.place() {
        finding.file = Some(place.source.name.clone());
        finding.line = Some(place.line());
        finding.output = Some(place.line_text().to_owned());
    }
    finding
}

fn stuck(what: &str, route: &str) -> Finding {
    let when = if route == "[]" {
        "whatever is spun".to_owned()
    } else {
        format!("after the spins {route}")
    };
    Finding::new(
        FindingKind::Rules,
        Code::CannotEnd,
        format!("{what}, {when}"),
    )
}
