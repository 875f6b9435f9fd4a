//! Finds a game whose result is announced as a different kind of result, such as a tie that is given to one player.
//!
//! The winner's name inside the right line is compared in `facts`. This module is for the wrong line altogether, as when
//! `Ada wins!` stands where `It's a tie!` is due.

use super::Extent;
use super::alignment::Alignment;
use super::facts::Statement;
use super::faults::Findings;
use super::parsed::ParsedTranscript;
use crate::engine::rules::{Field, PlayerKind, Role, Rules};
use crate::engine::transcript::{LineMatcher, Lineup};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// Adds a finding if the game's result is missing and another result stands in its place. That line is then marked as
/// faulted, so that its wording is not charged as well.
pub fn judge(
    rules: &Rules,
    lineup: &Lineup,
    matcher: &LineMatcher,
    parsed: &ParsedTranscript,
    alignment: &mut Alignment,
    findings: &mut Findings,
) {
    let result = alignment
        .lines
        .iter()
        .enumerate()
        .find_map(|(place, aligned)| {
            let role = aligned.line.role().filter(|role| role.is_result())?;
            aligned.matched.is_none().then_some((place, role))
        });
    let (Some((place, due)), Extent::GameEnd) = (result, alignment.extent) else {
        return;
    };
    let from = alignment.recognised_up_to(place);
    let first = parsed.phrases.partition_point(|it| it.span.start < from);
    // Any unrecognised words from here on may be the true result, in the student's own wording.
    if (first..=parsed.phrases.len()).any(|phrase| parsed.unrecognised_lines_before(phrase) > 0) {
        return;
    }

    let statements = parsed.phrases[first..].iter().map(|phrase| Statement {
        rules,
        lineup,
        text: &parsed.text,
        phrase,
        usages: matcher.usages(phrase),
    });
    let announcements = statements.filter_map(|it| Some((it, announced_result(it)?)));
    // Several announcements may be a shared win that is told for each winner in turn.
    let [(statement, announced)] = Vec::from_iter(announcements)[..] else {
        return;
    };
    if !contradicts(statement, announced, due) {
        return;
    }

    let line = &alignment.lines[place].line;
    let truth = match due {
        Role::Won => format!("{} has won alone", lineup[line.seat].name),
        Role::SharedWin => "the win is shared".to_owned(),
        Role::AllWon => "everybody has won".to_owned(),
        _ => "nobody has won".to_owned(),
    };
    let message = format!(
        "round {}: {truth}, but the program announces another result",
        line.round
    );
    let finding = Finding {
        rule: line.rule(rules),
        ..Finding::new(FindingKind::Rules, Code::WRONG_WINNER, message)
    };
    findings.add(
        finding
            .quoting(parsed, &statement.phrase.span)
            .expecting(line),
    );
    alignment.lines[place].matched = Some(statement.phrase.span.clone());
    alignment.lines[place].is_faulted = true;
}

/// Returns the result that a sentence begins to announce, unless the sentence could also be part of another message.
fn announced_result(statement: Statement) -> Option<Role> {
    let [usage] = statement.usages else {
        return None;
    };
    Role::of(usage.message).filter(|role| role.is_result() && usage.sentence == 0)
}

/// Whether the `announced` result cannot be a student's own way to word the result that is `due`.
fn contradicts(statement: Statement, announced: Role, due: Role) -> bool {
    let rules = statement.rules;
    let has_fixed_words = |role: Role| {
        let message = &rules.messages[role.id()];
        let is_fixed = |kind| message.wording(kind).is_some() && !message.is_free[kind];
        PlayerKind::BOTH.into_iter().all(is_fixed)
    };
    if announced == due || !has_fixed_words(due) || !has_fixed_words(announced) {
        return false;
    }
    let has_teams = rules.by_seat.iter().any(|seat| seat.team.len() > 1);
    match (due, announced) {
        (Role::AllLost, _) | (_, Role::AllLost) => true,
        // A player who wins at a table of one is also everybody, and a list of winners may hold a single name.
        _ if rules.seat_count() == 1 || statement.states(Field::Winners).is_some() => false,
        (Role::Won, _) => true,
        // One member may be named for a whole team.
        (_, Role::Won) => statement.names_one_player() && !has_teams,
        _ => false,
    }
}
