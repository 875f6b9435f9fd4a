//! Puts each broken rule into words, and gathers the findings that have one cause.

use std::ops::Range;

use super::facts::{FactMismatch, Statement};
use super::hypothesis::Hypothesis;
use super::parsed::ParsedTranscript;
use crate::engine::rules::{Field, Role, Rules, Seat};
use crate::engine::state::{Ending, Value};
use crate::engine::text::{counted, quote, shorten};
use crate::engine::transcript::{Level, Line};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// Quoted lines are shortened to this length, since more is of no use to a reader.
const LONGEST_QUOTE: usize = 2_000;

/// The findings so far, with one for each code.
#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    /// Adds a finding, or only raises the count if there is already one with its code.
    pub fn add(&mut self, finding: Finding) {
        if !self.count_again(&finding.code) {
            self.0.push(finding);
        }
    }

    /// Raises the count of the finding with this code. Returns whether there was such a finding.
    pub fn count_again(&mut self, code: &str) -> bool {
        let Some(known) = self.0.iter_mut().find(|known| known.code == code) else {
            return false;
        };
        known.count += 1;
        true
    }

    /// Returns the findings, sorted. Spacing that `level` ignores is normalised in their quotes, since it would
    /// distract from what is wrong.
    pub fn finish(mut self, level: Level) -> Vec<Finding> {
        if level >= Level::Words {
            let findings = self.0.iter_mut();
            let quotes = findings.flat_map(|finding| [&mut finding.expected, &mut finding.found]);
            for quote in quotes.flatten() {
                let words = quote.split([' ', '\t']).filter(|word| !word.is_empty());
                *quote = Vec::from_iter(words).join(" ");
            }
        }
        self.0.sort_by_key(|finding| (finding.kind, finding.line));
        self.0
    }
}

impl Finding {
    /// Cites the lines that `span` touches.
    pub(super) fn quoting(self, parsed: &ParsedTranscript, span: &Range<usize>) -> Self {
        let found = parsed.text[parsed.whole_lines(span)].trim_end_matches(' ');
        Self {
            line: Some(parsed.line_at(span.start)),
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

/// Describes a sentence that contradicts every hypothesis.
///
/// `candidates` are the hypotheses that expected a line with this pattern, the likeliest first. Where they expected
/// different numbers, the finding does not claim that any one number is right.
pub fn contradiction(
    statement: Statement,
    candidates: &[(&Hypothesis, &FactMismatch)],
) -> Option<Finding> {
    let Statement { rules, lineup, .. } = statement;
    let &(
        hypothesis,
        FactMismatch {
            field, due, found, ..
        },
    ) = candidates.first()?;
    let line = hypothesis.line()?;
    let message = rules.messages[line.message].name.clone();
    let is_sure = candidates.iter().all(|(_, other)| other.due == *due);
    let shown = |value: &Value| match value {
        Value::Player(seat) => lineup[*seat].name.clone(),
        other => other.to_string(),
    };
    let player = &lineup[line.seat].name;
    let (code, what) = match (field, due, found) {
        (Field::Basket, &Value::Number(due), &Value::Number(found)) => {
            wrong_total(statement, candidates, line, due, found)
        }
        (Field::Seat, _, &Value::Number(found)) => {
            let other = Seat::numbered(found, lineup.0.len())
                .map_or(format!("player {found}"), |seat| lineup[seat].name.clone());
            (
                Code::TURN_ORDER,
                format!("it is {player}'s turn, not {other}'s"),
            )
        }
        (Field::Name, ..) if rules.messages[line.message].is_closing() => (
            Code::WRONG_WINNER,
            format!("the winner is {player}, not {}", shown(found)),
        ),
        (Field::Name, ..) if candidates[0].1.is_fatal => (
            Code::TURN_ORDER,
            format!("it is {player}'s turn, not {}'s", shown(found)),
        ),
        (Field::Name, ..) => (
            Code::WRONG_NAME,
            format!("this player's name is {player}, not {}", shown(found)),
        ),
        (Field::Kind, ..) => (
            Code::WRONG_KIND,
            format!("this player is a {due}, not a {found}"),
        ),
        (Field::Round, ..) if rules.messages[line.message].is_closing() => {
            (Code::ROUND_COUNT, round_count(line.round, found))
        }
        (Field::Round, ..) => (
            Code::ROUND_COUNT,
            format!("this is round {due}, not {found}"),
        ),
        (Field::Face, ..) => (
            Code::WRONG_FACE,
            format!("the spin was a {due}, but these words tell of a {found}"),
        ),
        _ if is_sure => (
            Code::wrong_fact(&message),
            format!("this line should say {}, not {}", shown(due), shown(found)),
        ),
        _ => (
            Code::wrong_fact(&message),
            format!(
                "no {} makes this line say {}",
                rules.words.spin,
                shown(found)
            ),
        ),
    };
    let mut finding = broken(code, line.context(rules, lineup), &what);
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

/// Returns the code and the explanation for a wrong basket.
fn wrong_total(
    statement: Statement,
    candidates: &[(&Hypothesis, &FactMismatch)],
    line: &Line,
    due: i64,
    found: i64,
) -> (Code, String) {
    let Statement { rules, lineup, .. } = statement;
    let seat = candidates[0].1.seat;
    let player = &lineup[seat].name;
    let spins = Vec::from_iter(
        candidates
            .iter()
            .filter_map(|(hypothesis, _)| hypothesis.last_spin),
    );
    let spin = spins.first().filter(|spin| {
        line.is_from_script()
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
            // Where there is only one face, its name says nothing about what happened.
            let spun = match rules.live_faces().count() {
                1 => String::new(),
                _ => rules.words.having_spun(&rules.faces[spin.face].name),
            };
            format!(
                "{player} had {}{spun}, so should {still}have {due}, not {found}",
                spin.before
            )
        }
        Some(spin) => format!(
            "{player} had {}, and no {} leaves {found}",
            spin.before, rules.words.spin
        ),
        None if is_sure => format!("{player} should have {due} here, not {found}"),
        None => format!("no {} leaves {player} with {found}", rules.words.spin),
    };
    let full = i64::from(rules.fullest_basket(seat));
    let code = Code::wrong_total(&rules.messages[line.message].name);
    match found {
        ..0 => (
            Code::BASKET_BELOW_ZERO,
            format!("nobody's {} can go below 0: {fact}", rules.words.score),
        ),
        _ if found > full => (
            code,
            format!("nobody's {} can go above {full}: {fact}", rules.words.score),
        ),
        _ if is_sure && due == full && spin.is_some_and(|spin| found == i64::from(spin.before)) => {
            (
                Code::MUST_WIN,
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

pub fn plays_on(statement: Statement, hypothesis: &Hypothesis) -> Finding {
    let why = match hypothesis.at.state.ending() {
        Some(Ending::Won { announcer, .. }) => {
            format!("{} has won", statement.lineup[announcer].name)
        }
        _ => "it is over".to_owned(),
    };
    let what = format!("{why}, so the game should stop at once, but play goes on");
    Finding {
        rule: rule_for_winning(statement),
        ..broken(
            Code::PLAYS_ON,
            format!("round {}", hypothesis.at.round),
            &what,
        )
    }
}

pub fn early_end(statement: Statement, hypothesis: &Hypothesis) -> Finding {
    let round = hypothesis
        .line()
        .map_or(hypothesis.at.round, |line| line.round);
    let what = "the game ends here, but nobody has won";
    Finding {
        rule: rule_for_winning(statement),
        ..broken(Code::EARLY_END, format!("round {round}"), what)
    }
}

pub fn takes_bad_answer(rules: &Rules, question: &Line, answer: &str) -> Finding {
    let what = format!(
        "{} is not a good answer here, so the program should ask again, but it goes on",
        quote(answer)
    );
    Finding {
        rule: question.rule(rules),
        ..Finding::new(FindingKind::Rules, Code::TAKES_BAD_ANSWER, what)
    }
}

fn rule_for_winning(statement: Statement) -> Option<String> {
    statement.rules.messages[Role::Won.id()].rule_for(statement.rules, Seat::FIRST)
}
