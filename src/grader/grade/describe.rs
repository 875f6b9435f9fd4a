//! Puts a measured fault into words that a marker can defend: what was seen, with the program's own line.

use super::measure::Fault;
use crate::check::{Checker, mentions};
use crate::engine::text::quote;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::{Course, Played, Spin, Wheel};

/// The last spin of `course` is the one that did the harm.
pub fn finding(
    checker: &Checker,
    wheel: &Wheel,
    course: &Course,
    played: &Played,
    fault: Fault,
) -> Finding {
    let rules = &checker.game.rules;
    let cast = &course.table.cast;
    let (spin, fault) = match (course.spins.last(), fault) {
        (_, Fault::Fails(finding)) => return *finding,
        (None, _) => {
            return Finding::new(
                FindingKind::Rules,
                Code::EarlyEnd,
                "the game ends before its first spin",
            );
        }
        (Some(spin), fault) => (spin, fault),
    };
    let output = played.run.output();
    let (line, words) = output.words_for(course.spins.len() - 1);
    let player = &cast[spin.seat].name;
    let is_sure = wheel.sure.has(spin.face) || says_so(checker, spin, words);
    let spun = if is_sure {
        format!(
            "{player} had {} and spun a {}",
            spin.before, rules.faces[spin.face].name
        )
    } else {
        format!(
            "{player} had {}, and the spin printed {}",
            spin.before,
            quote(words)
        )
    };
    let wrong_total = match spin.message.filter(|_| is_sure) {
        Some(message) => Code::WrongTotal(rules.messages[message].name.clone()),
        None => Code::WrongFace,
    };
    let due = course.state.basket(spin.seat);
    let still = if due == spin.before { "still " } else { "" };
    let ruler = &rules.faces[wheel.gauge.ruler];
    let measured = format!(
        "a basket is measured by how many spins of {} it then takes to win, whatever is printed",
        ruler.name
    );

    let (code, what, help) = match fault {
        Fault::EndsEarly if spin.face == wheel.gauge.ruler && due != spin.before => (
            Code::EarlyEnd,
            format!("after these spins {player} should have {due}, but the game ends"),
            None,
        ),
        Fault::EndsEarly if is_sure => (
            wrong_total,
            format!("{spun}, so should {still}have {due}, but the game ends"),
            None,
        ),
        Fault::EndsEarly => (
            wrong_total,
            format!("{spun}, which ended the game, and no face acts as that spin does"),
            None,
        ),
        Fault::PlaysOn => (
            Code::PlaysOn,
            format!("{spun}, so the game should stop at once, but play goes on"),
            None,
        ),
        Fault::DoesNotEnd => (
            Code::MustWin,
            format!("{spun}, which must end the game, but it goes on"),
            None,
        ),
        Fault::Basket {
            seat,
            rounds_late: None,
        } => (
            wrong_total,
            format!(
                "{spun}; after that, no number of {}s wins for {}",
                ruler.name, cast[seat].name
            ),
            None,
        ),
        Fault::Basket {
            seat,
            rounds_late: Some(rounds),
        } => {
            let due = course.state.basket(seat);
            let found = i64::from(due) - rounds as i64 * ruler.amount.max(1);
            let what = match (is_sure, seat == spin.seat) {
                (true, true) => format!("{spun}, so should {still}have {due}, not {found}"),
                (true, false) => format!(
                    "{spun}, so {} should have {due}, not {found}",
                    cast[seat].name
                ),
                (false, _) => format!(
                    "{spun} and left {} with {found}; no face acts as that spin does",
                    cast[seat].name
                ),
            };
            match found {
                ..0 => (
                    Code::BasketBelowZero,
                    format!("a basket cannot go below 0: {what}"),
                    Some(measured),
                ),
                _ => (wrong_total, what, Some(measured)),
            }
        }
        Fault::TurnOrder | Fault::Fails(_) => {
            let next = &cast[course.state.seat()].name;
            (
                Code::TurnOrder,
                format!("{spun}, so the next spin is {next}'s, but the turns go in another order"),
                None,
            )
        }
    };
    let message = format!(
        "round {}, player {} ({player}): {what}",
        spin.round, spin.seat
    );
    Finding {
        line: Some(line),
        found: Some(words.to_owned()),
        help,
        ..Finding::new(FindingKind::Rules, code, message)
    }
}

/// Whether the program itself says, in the rules' sentence for it, that it spun this face.
fn says_so(checker: &Checker, spin: &Spin, words: &str) -> bool {
    let Checker { game, book, .. } = checker;
    let Some(phrase) = book.next(words, 0, None) else {
        return false;
    };
    let face = &game.rules.faces[spin.face];
    let is_alone = game
        .rules
        .faces
        .iter()
        .filter(|other| other.effect.name == face.effect.name)
        .count()
        == 1;
    let is_its_sentence = book
        .usages(&phrase)
        .iter()
        .all(|usage| Some(usage.message) == spin.message);
    is_its_sentence && (is_alone || mentions(&words[phrase.span], &[&face.name]))
}
