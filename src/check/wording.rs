//! Puts each mistake into words. No other part of `check` writes a sentence.

use super::{Distinct, Mistake, Slip};
use crate::engine::rules::{Rules, Seat};
use crate::engine::text::{counted, shorten};
use crate::engine::transcript::Level;
use crate::engine::transcript::{Cast, Glyphs, same_at};
use crate::engine::verdict::{Code, Finding};

/// More of one line than this is of no use to a reader.
const LONGEST_QUOTE: usize = 2_000;

pub fn finding(rules: &Rules, cast: &Cast, level: Level, distinct: &Distinct) -> Finding {
    let mistake = distinct.example;
    let what = what(rules, cast, mistake, &distinct.code);
    let message = match context(cast, mistake) {
        Some(context) => format!("{context}: {what}"),
        None => what,
    };
    // A face that was only the best fit has no one right line.
    let is_guess = matches!(mistake.slip, Slip::Total { .. })
        && mistake.spin.is_some_and(|spin| !spin.is_certain);
    let expected = mistake.expected.as_ref().filter(|_| !is_guess);
    Finding {
        line: mistake.line,
        count: distinct.count,
        expected: expected.map(|line| quote(line.text.trim_matches('\n').trim_end(), level)),
        found: mistake
            .found
            .as_deref()
            .map(|text| quote(text.trim_end_matches(' '), level)),
        help: help(rules, level, mistake, &distinct.code),
        ..Finding::new(mistake.slip.kind(), distinct.code.clone(), message)
    }
}

/// Spacing that is ignored would draw the eye, and the carets, from what is wrong.
fn quote(text: &str, level: Level) -> String {
    let text = shorten(text, LONGEST_QUOTE);
    if level < Level::Words {
        return text;
    }
    let words: Vec<&str> = text
        .split([' ', '\t'])
        .filter(|word| !word.is_empty())
        .collect();
    words.join(" ")
}

fn context(cast: &Cast, mistake: &Mistake) -> Option<String> {
    Some(match (&mistake.slip, &mistake.expected) {
        (Slip::NotThisGame, _) => return None,
        (Slip::Name { seat, .. } | Slip::Kind { seat, .. }, _) => format!("set-up, player {seat}"),
        (_, Some(line)) => line.context(cast),
        _ if mistake.round == 0 => "set-up".to_owned(),
        _ => format!("round {}", mistake.round),
    })
}

fn what(rules: &Rules, cast: &Cast, mistake: &Mistake, code: &Code) -> String {
    let name = |seat: Seat| &cast[seat].name;
    let spun = mistake.spin.map(|spin| {
        let face = &rules.faces[spin.face].name;
        let face = if spin.is_certain {
            format!(" and spun a {face}")
        } else {
            String::new()
        };
        format!("{} had {}{face}", name(spin.seat), spin.before)
    });
    match (&mistake.slip, spun) {
        (&Slip::Total { seat, due, found }, spun) => {
            let fact = match (mistake.spin, spun) {
                (Some(spin), Some(spun)) if spin.seat == seat && spin.is_certain => {
                    let still = if due == spin.before { "still " } else { "" };
                    format!("{spun}, so should {still}have {due}, not {found}")
                }
                (Some(spin), Some(spun)) if spin.seat == seat => {
                    format!("{spun}, and cannot have {found} after this turn")
                }
                _ => format!(
                    "{} has {due}, so this should show {due}, not {found}",
                    name(seat)
                ),
            };
            let full = rules.cherries(seat);
            match code {
                Code::BasketBelowZero => format!("a basket cannot go below 0: {fact}"),
                Code::MustWin => format!("reaching exactly {full} must win: {fact}"),
                _ if found > full.into() => {
                    format!("a basket cannot hold more than {full}: {fact}")
                }
                _ => fact,
            }
        }
        (Slip::UnsureTotal { due, found }, _) => {
            format!("this may give the basket as {found}, where it holds {due}")
        }
        (Slip::Value { name, due, found }, Some(spun)) => {
            format!("{spun}, so the {name} should be {due}, not {found}")
        }
        (Slip::Value { name, due, found }, None) => {
            format!("the {name} should be {due}, not {found}")
        }
        (Slip::OtherFace, spun) => format!(
            "{}, but these words tell of another face",
            spun.unwrap_or_default()
        ),
        (Slip::Name { seat, due }, _) if cast[*seat].kind.is_human() => {
            format!("the name typed was {due}, not {}", name(*seat))
        }
        (Slip::Name { seat, due }, _) => {
            format!("this computer's name should be {due}, not {}", name(*seat))
        }
        (&Slip::Kind { typed, .. }, _) => {
            let dialogue = &rules.dialogue;
            format!(
                "the answer was {}, but the player is a {}",
                dialogue.keys[typed],
                dialogue.kinds[typed.other()]
            )
        }
        (Slip::SeatCount(seats), _) => format!(
            "the game has {} players, but this one has {seats}",
            rules.seat_count()
        ),
        (
            &Slip::Order {
                due,
                taken_by: Some(other),
            },
            _,
        ) => format!("it is {}'s turn, not {}'s", name(due), name(other)),
        (
            &Slip::Order {
                due,
                taken_by: None,
            },
            _,
        ) => format!("{} has not had a turn yet", name(due)),
        (Slip::SecondResult, _) => "a turn has one spin, but this is a second result".to_owned(),
        (Slip::RoundHeading(found), _) => format!("this is round {}, not {found}", mistake.round),
        (Slip::RoundCount(found), _) => {
            format!(
                "each round that was begun counts, so the game lasted {}, not {found}",
                counted(mistake.round, "round", "rounds")
            )
        }
        (&Slip::Winner { due, found }, _) => {
            format!("the winner is {}, not {}", name(due), name(found))
        }
        (Slip::EarlyEnd, Some(spun)) => {
            format!("{spun}, which does not win, but the game ends here")
        }
        (Slip::EarlyEnd, None) => "the game ends here, but nobody has won".to_owned(),
        (&Slip::PlaysOn { winner }, _) => {
            let why = winner.map_or("it is over".to_owned(), |winner| {
                format!("{} has won", name(winner))
            });
            format!("{why}, so the game should stop at once, but play goes on")
        }
        (Slip::Wording, _) => "the wording differs".to_owned(),
        (Slip::Missing, _) => "a line is missing here".to_owned(),
        (Slip::Extra, _) => "this line is not part of the game's output".to_owned(),
        (Slip::Spacing, _) => "the line breaks before this line differ".to_owned(),
        (Slip::SkippedInput, _) => "the program did not wait for input here".to_owned(),
        (Slip::FailedCommand, _) => {
            "the program runs a command that this system does not have".to_owned()
        }
        (Slip::Unfinished, _) => "the output stops before the game ends".to_owned(),
        (Slip::TooManyFaults, _) => "there are too many faults to read on".to_owned(),
        (Slip::NotThisGame, _) if mistake.line.is_none() => "the transcript is empty".to_owned(),
        (Slip::NotThisGame, _) => "this is not a transcript of the game".to_owned(),
    }
}

fn help(rules: &Rules, level: Level, mistake: &Mistake, code: &Code) -> Option<String> {
    let help = match (&mistake.slip, code) {
        (_, Code::WrongStart) => "only round 1 goes wrong; does every basket start at 0?",
        (Slip::SeatCount(seats), _) => {
            return Some(format!("for a game of {seats}, add `--set seats={seats}`"));
        }
        (Slip::SkippedInput, _) => {
            "`cin >>` leaves the line break unread; read whole lines with `getline`, or call `cin.ignore`"
        }
        (Slip::FailedCommand, _) => {
            "`system(\"pause\")` and `system(\"cls\")` work only on Windows; wait with `getline`"
        }
        (Slip::NotThisGame, _) => "capture everything that the program prints in one whole game",
        (Slip::Wording, _) => {
            let expected = &mistake.expected.as_ref()?.text;
            let found = mistake.found.as_ref()?;
            let (name, _) = level
                .looser()
                .find(|&(_, level)| same_at(level, &Glyphs::of(rules), expected, found))?;
            return Some(format!("this line passes with `--match {name}`"));
        }
        _ => return None,
    };
    Some(help.to_owned())
}
