//! Finds mistakes in a rule set, by trying every spin and answer in every state that a game can reach.
//!
//! It reports scripts that fail, games that cannot end, and seats that never get a turn, along with the warnings that
//! come from reading the rules, such as unused names.

use std::sync::Arc;

use crate::analysis::Executor;
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Exploration, Explorer, explore_seats_separately};
use crate::engine::error::{Error, Result};
use crate::engine::game::Strategy;
use crate::engine::rules::unused;
use crate::engine::rules::{Rules, Seats};
use crate::engine::state::State;
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};

pub fn lint(rules: &Arc<Rules>, executor: &dyn Executor) -> Result<Vec<Finding>> {
    let mut simulator = Simulator::strict(rules)?;
    let mut warnings = simulator.syntax().warnings.clone();
    if !simulator.syntax().builds_names {
        warnings.extend(unused(rules).into_iter().map(|unused| unused.error));
    }
    let mut findings = Vec::from_iter(
        warnings
            .iter()
            .map(|doubt| finding_from_error(FindingKind::Rules, doubt)),
    );
    let doubt_count = findings.len();
    let start = simulator.start()?;

    let has_decisions =
        match explore_seats_separately(&mut simulator, Answering::Everything, &start) {
            Some(seats) => seats.iter().any(|seat| seat.graph.has_decisions()),
            None => {
                let whole = Explorer::new(Answering::Everything, executor)
                    .explore(&mut simulator, std::slice::from_ref(&start));
                findings.extend(exploration_findings(&mut simulator, &start, &whole));
                whole.graph.has_decisions()
            }
        };
    if has_decisions && findings.len() == doubt_count {
        findings.extend(stuck_computers(&mut simulator, &start, executor));
    }
    Ok(findings)
}

/// Returns the findings that an exploration of the whole game shows.
fn exploration_findings(
    simulator: &mut Simulator,
    start: &State,
    whole: &Exploration,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for failure in &whole.failures {
        let mut finding = finding_from_error(FindingKind::Rules, &failure.error);
        finding.message += &format!(
            ", after the spins {}",
            whole.route_to_failure(simulator, start, failure)
        );
        findings.push(finding);
    }
    if let Some(limit) = whole.stopped_by {
        let note = Finding::new(
            FindingKind::Note,
            Code::PARTLY_CHECKED,
            format!("{limit}; the rest is unchecked"),
        );
        findings.push(note.help(limit.advice()));
    } else if let Some(route) = whole.route_to_dead_end(simulator, start) {
        findings.push(
            cannot_end("the game cannot end", &route)
                .help("check that some face can still bring the end nearer"),
        );
    }
    findings.extend(skipped_for_ever(simulator, whole));
    findings
}

/// Reports a seat that is made to miss its turn so often that it never plays, in any game.
fn skipped_for_ever(simulator: &Simulator, whole: &Exploration) -> Option<Finding> {
    let place = simulator.syntax().skip_turn.as_ref()?;
    let is_complete = whole.stopped_by.is_none() && whole.failures.is_empty();
    if !is_complete {
        return None;
    }
    let mut seen = Seats::NONE;
    for state in whole.states() {
        // A seat may have its first turn before anyone can make it skip.
        if state.cells != whole.states().next()?.cells {
            seen |= state.seat().into();
        }
        seen |= state.order.sitting_out;
    }
    if seen.is_empty() {
        return None;
    }
    let never_seen = Seats::all(simulator.rules.seat_count()).without(seen);
    let seat = never_seen.iter().next()?;
    let error = place.error(format!("seat {seat}'s turns are skipped for ever"));
    Some(finding_from_error(
        FindingKind::Rules,
        &error.help("skip only some of them, or use `sit_out`"),
    ))
}

/// Reports a game that some answers would end, but that computers following their strategy cannot end.
fn stuck_computers(
    simulator: &mut Simulator,
    start: &State,
    executor: &dyn Executor,
) -> Option<Finding> {
    let strategies = simulator.seat_strategies.clone();
    let answering = Answering::Strategies(&strategies);
    if strategies.contains(&Strategy::Best)
        || explore_seats_separately(simulator, answering, start).is_some()
    {
        return None;
    }
    let computers_only =
        Explorer::new(answering, executor).explore(simulator, std::slice::from_ref(start));
    let route = computers_only.route_to_dead_end(simulator, start)?;
    let what = format!(
        "computers that play `{}` cannot end the game",
        simulator.rules.strategy.name
    );
    Some(cannot_end(&what, &route).help("change that strategy"))
}

fn finding_from_error(kind: FindingKind, error: &Error) -> Finding {
    let mut finding = Finding::new(kind, Code::FAULTY_RULES, error.cause());
    finding.help = error.advice();
    if let Some(place) = error.place() {
        finding.file = Some(place.source.name.clone());
        finding.line = Some(place.line());
        finding.output = Some(place.line_text().to_owned());
    }
    finding
}

fn cannot_end(what: &str, route: &str) -> Finding {
    let when = if route == "[]" {
        "whatever is spun".to_owned()
    } else {
        format!("after the spins {route}")
    };
    Finding::new(
        FindingKind::Rules,
        Code::CANNOT_END,
        format!("{what}, {when}"),
    )
}
