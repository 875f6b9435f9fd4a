//! Puts each broken rule into words, and gathers the findings that have one cause.

use std::ops::Range;

use super::facts::{Difference, Statement};
use super::page::Page;
use super::path::Path;
use crate::engine::rules::{Field, Role, Rules, Seat};
use crate::engine::state::{Ending, Value};
use crate::engine::text::{counted, quote, shorten};
use crate::engine::transcript::{Level, Line};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// More of one line than this is of no use to a reader.
const LONGEST_QUOTE: usize = 2_000;

#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    /// A code that is there already is only counted.
    pub fn add(&mut self, finding: Finding) {
        if !self.count_again(&finding.code) {
            self.0.push(finding);
        }
    }

    /// Tells whether there was a finding of this code to count.
    pub fn count_again(&mut self, code: &str) -> bool {
        self.0
            .iter_mut()
            .find(|known| known.code == code)
            .map(|known| known.count += 1)
            .is_some()
    }

    /// Spacing that `level` ignores is evened out, since it would draw the eye from what is wrong.
    pub fn finish(mut self, level: Level) -> Vec<Finding> {
        let quotes = self
            .0
            .iter_mut()
            .flat_map(|finding| [&mut finding.expected, &mut finding.found]);
        for quote in quotes.flatten().filter(|_| level >= Level::Words) {
            *quote =
                Vec::from_iter(quote.split([' ', '\t']).filter(|word| !word.is_empty())).join(" ");
        }
        self.0.sort_by_key(|finding| (finding.kind, finding.line));
        self.0
    }
}

impl Finding {
    /// Cites the lines that `span` touches.
    pub(super) fn quoting(self, page: &Page, span: &Range<usize>) -> Self {
        let found = page.text[page.lines_round(span)].trim_end_matches(' ');
        Self {
            line: Some(page.line_at(span.start)),
            found: Some(shorten(found, LONGEST_QUOTE)),
            ..self
        }
    }

    pub(super) fn expecting(self, line: &Line) -> Self {
        Self {
            expected: Some(shorten(
                line.text.trim_matches('\n').trim_end(),
                LONGEST_QUOTE,
            )),
            ..self
        }
    }
}

fn broken(code: Code, context: String, what: &str) -> Finding {
    Finding::new(FindingKind::Rules, code, format!("{context}: {what}"))
}

/// `candidates` are the paths that had a line of this shape due, the likeliest first. Only what they share is said.
pub fn contradiction(statement: Statement, candidates: &[(&Path, &Difference)]) -> Option<Finding> {
    let Statement { rules, cast, .. } = statement;
    let &(
        path,
        Difference {
            field, due, found, ..
        },
    ) = candidates.first()?;
    let line = path.line()?;
    let message = rules.messages[line.message].name.clone();
    let is_sure = candidates.iter().all(|(_, other)| other.due == *due);
    let shown = |value: &Value| match value {
        Value::Player(seat) => cast[*seat].name.clone(),
        other => other.to_string(),
    };
    let player = &cast[line.seat].name;
    let (code, what) = match (field, due, found) {
        (Field::Basket, &Value::Number(due), &Value::Number(found)) => {
            wrong_total(statement, candidates, line, due, found)
        }
        (Field::Seat, _, &Value::Number(found)) => {
            let other = Seat::numbered(found, cast.0.len())
                .map_or(format!("player {found}"), |seat| cast[seat].name.clone());
            (
                Code::TurnOrder,
                format!("it is {player}'s turn, not {other}'s"),
            )
        }
        (Field::Name, ..) if rules.messages[line.message].is_closing() => (
            Code::WrongWinner,
            format!("the winner is {player}, not {}", shown(found)),
        ),
        (Field::Name, ..) if candidates[0].1.is_fatal => (
            Code::TurnOrder,
            format!("it is {player}'s turn, not {}'s", shown(found)),
        ),
        (Field::Name, ..) => (
            Code::WrongName,
            format!("this player's name is {player}, not {}", shown(found)),
        ),
        (Field::Kind, ..) => (
            Code::WrongKind,
            format!("this player is a {due}, not a {found}"),
        ),
        (Field::Round, ..) if rules.messages[line.message].is_closing() => {
            (Code::RoundCount, round_count(line.round, found))
        }
        (Field::Round, ..) => (
            Code::RoundCount,
            format!("this is round {due}, not {found}"),
        ),
        (Field::Face, ..) => (
            Code::WrongFace,
            format!("the spin was a {due}, but these words tell of a {found}"),
        ),
        _ if is_sure => (
            Code::WrongFact(message),
            format!("this line should say {}, not {}", shown(due), shown(found)),
        ),
        _ => (
            Code::WrongFact(message),
            format!(
                "no {} makes this line say {}",
                rules.words.spin,
                shown(found)
            ),
        ),
    };
    let mut finding = broken(code, line.context(rules, cast), &what);
    finding.rule = line.rule(rules);
    let start = rules.by_seat[line.seat].basket;
    if *field == Field::Basket && line.round == 1 && start == 0 {
        finding = finding.help(format!(
            "this is the first round; does every {} start at 0?",
            rules.words.score
        ));
    }
    let has_one_right_line = candidates
        .iter()
        .all(|(other, _)| other.line().is_some_and(|other| other.text == line.text));
    Some(if has_one_right_line {
        finding.expecting(line)
    } else {
        finding
    })
}

fn wrong_total(
    statement: Statement,
    candidates: &[(&Path, &Difference)],
    line: &Line,
    due: i64,
    found: i64,
) -> (Code, String) {
    let Statement { rules, cast, .. } = statement;
    let seat = candidates[0].1.seat;
    let player = &cast[seat].name;
    let spins = Vec::from_iter(candidates.iter().filter_map(|(path, _)| path.last_spin));
    let spin = spins.first().filter(|spin| {
        line.is_scripts()
            && spin.seat == seat
            && spins.iter().all(|other| other.before == spin.before)
    });
    let is_face_sure = spins.iter().all(|other| other.face == spins[0].face);
    let is_sure = candidates
        .iter()
        .all(|(_, other)| other.due == Value::Number(due));
    let fact = match spin {
        Some(spin) if is_face_sure && is_sure => {
            let still = if due == i64::from(spin.before) {
                "still "
            } else {
                ""
            };
            let spun = rules.words.having_spun(&rules.faces[spin.face].name);
            format!(
                "{player} had {}{spun}, so should {still}have {due}, not {found}",
                spin.before
            )
        }
        Some(spin) => format!(
            "{player} had {}, and no {} leaves {found}",
            spin.before, rules.words.spin
        ),
        None if is_sure => format!("{player} has {due}, so this should show {due}, not {found}"),
        None => format!("no {} leaves {player} with {found}", rules.words.spin),
    };
    let full = i64::from(rules.fullest_basket(seat));
    let code = Code::WrongTotal(rules.messages[line.message].name.clone());
    match found {
        ..0 => (
            Code::BasketBelowZero,
            format!("nobody's {} can go below 0: {fact}", rules.words.score),
        ),
        _ if found > full => (
            code,
            format!("nobody's {} can go above {full}: {fact}", rules.words.score),
        ),
        _ if is_sure && due == full && spin.is_some_and(|spin| found == i64::from(spin.before)) => {
            (
                Code::MustWin,
                format!("reaching exactly {full} must win: {fact}"),
            )
        }
        _ => (code, fact),
    }
}

pub fn round_count(rounds: usize, found: &Value) -> String {
    format!(
        "each round that was begun counts, so the game lasted {}, not {found}",
        counted(rounds, "round", "rounds")
    )
}

pub fn plays_on(statement: Statement, path: &Path) -> Finding {
    let why = match path.at.state.ending() {
        Some(Ending::Won { crier, .. }) => format!("{} has won", statement.cast[crier].name),
        _ => "it is over".to_owned(),
    };
    let what = format!("{why}, so the game should stop at once, but play goes on");
    Finding {
        rule: rule_for_winning(statement),
        ..broken(Code::PlaysOn, format!("round {}", path.at.round), &what)
    }
}

pub fn early_end(statement: Statement, path: &Path) -> Finding {
    let round = path.line().map_or(path.at.round, |line| line.round);
    let what = "the game ends here, but nobody has won";
    Finding {
        rule: rule_for_winning(statement),
        ..broken(Code::EarlyEnd, format!("round {round}"), what)
    }
}

pub fn takes_bad_answer(rules: &Rules, question: &Line, answer: &str) -> Finding {
    let what = format!(
        "{} is not a good answer here, so the program should ask again, but it goes on",
        quote(answer)
    );
    Finding {
        rule: question.rule(rules),
        ..Finding::new(FindingKind::Rules, Code::TakesBadAnswer, what)
    }
}

fn rule_for_winning(statement: Statement) -> Option<String> {
    statement.rules.messages[Role::Won.id()].rule_for(statement.rules, Seat::FIRST)
}
