//! Puts a fault in a race into the game's own words: who had how many, what they spun, and what should have followed.

use super::measure::RaceFault;
use crate::analysis::cover::{PlannedGame, PlannedSpin};
use crate::check::{Checker, mentions};

use crate::engine::rules::{Role, Seat};
use crate::engine::text::quote;
use crate::engine::transcript::words;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::steer::PlayedRun;
use crate::grader::steer::race::RaceMap;

/// The spin at which the program first went wrong.
struct Culprit<'a> {
    map: &'a RaceMap,
    planned: &'a PlannedGame,
    spin: PlannedSpin,
    /// The line that the program printed for the spin.
    words: &'a str,
    /// Whether it is beyond doubt which face the program took the spin for.
    is_sure: bool,
}

/// Describes `fault` as a finding. The last spin of `planned` must be the one at which the program went wrong.
pub fn finding(
    checker: &Checker,
    map: &RaceMap,
    planned: &PlannedGame,
    played: &PlayedRun,
    fault: RaceFault,
) -> Finding {
    if let RaceFault::Fails(finding) = fault {
        return *finding;
    }
    let Some(&spin) = planned.spins.last() else {
        return Finding::new(
            FindingKind::Rules,
            Code::EARLY_END,
            "the game ends before its first spin",
        );
    };
    let rules = &planned.table.rules;
    let output = played.run.output();
    let (line, words) = output.words_for(planned.spins.len() - 1);
    let is_sure = map.sure.has(spin.face) || says_so(checker, &spin, words);
    let culprit = Culprit {
        map,
        planned,
        spin,
        words,
        is_sure,
    };
    let (code, what) = culprit.describe(&fault);
    let ruling = match fault {
        RaceFault::PlaysOn | RaceFault::DoesNotEnd => Some(Role::Won.id()),
        RaceFault::TurnOrder => rules
            .message_ids()
            .find(|&id| rules.messages[id].is_turn_heading() && Role::of(id).is_none()),
        _ if is_sure => spin.message,
        _ => None,
    };
    let message = format!(
        "round {}, player {} ({}): {what}",
        spin.round,
        spin.seat,
        culprit.name(spin.seat)
    );
    Finding {
        expected: culprit.corrected_line(&fault),
        found: Some(words.to_owned()),
        line: Some(line),
        rule: ruling.and_then(|message| rules.messages[message].rule_for(rules, spin.seat)),
        ..Finding::new(FindingKind::Rules, code, message)
    }
}

impl Culprit<'_> {
    /// Returns the program's own line with the total corrected, if the line's last number is the wrong total.
    fn corrected_line(&self, fault: &RaceFault) -> Option<String> {
        let RaceFault::Basket {
            seat,
            rounds_late: Some(rounds),
        } = *fault
        else {
            return None;
        };
        let total = words(self.words)
            .filter(|word| word.text.parse::<i64>().is_ok())
            .last()?;
        if seat != self.spin.seat || total.text != self.found(seat, rounds).to_string() {
            return None;
        }
        let mut line = self.words.to_owned();
        line.replace_range(total.span, &self.planned.state.basket(seat).to_string());
        Some(line)
    }

    /// Returns what a basket must have held for the game to end `rounds_late` rounds late.
    fn found(&self, seat: Seat, rounds_late: isize) -> i64 {
        let step = self.planned.table.rules.faces[self.map.probes.slow_face]
            .amount
            .max(1);
        i64::from(self.planned.state.basket(seat)) - rounds_late as i64 * step
    }

    fn describe(&self, fault: &RaceFault) -> (Code, String) {
        let Self {
            map, planned, spin, ..
        } = self;
        let spun = self.spun();
        let due = planned.state.basket(spin.seat);
        match *fault {
            RaceFault::EndsEarly if spin.face == map.probes.slow_face && due != spin.before => (
                Code::EARLY_END,
                format!(
                    "{} should now have {due}, but the game ends",
                    self.name(spin.seat)
                ),
            ),
            RaceFault::EndsEarly if self.is_sure => (
                self.wrong_total(),
                format!("{spun}, so should {}, but the game ends", self.have(due)),
            ),
            RaceFault::EndsEarly => (
                self.wrong_total(),
                format!("{spun}, which ended the game; by the rules, no spin does that here"),
            ),
            RaceFault::PlaysOn => (
                Code::PLAYS_ON,
                format!("{spun}, so the game should stop at once, but play goes on"),
            ),
            RaceFault::DoesNotEnd => (
                Code::MUST_WIN,
                format!("{spun}, which must end the game, but it goes on"),
            ),
            RaceFault::Basket {
                seat,
                rounds_late: None,
            } => {
                let (name, left) = (
                    self.name(seat),
                    planned.table.rules.tree(seat, planned.state.basket(seat)),
                );
                let what = format!(
                    "{spun}, so {name} should be {left} from winning, but can now never win; check every count that this spin changes, printed or not"
                );
                (self.wrong_total(), what)
            }
            RaceFault::Basket {
                seat,
                rounds_late: Some(rounds),
            } => self.wrong_basket(seat, rounds),
            RaceFault::TurnOrder | RaceFault::Fails(_) => {
                let next = self.name(planned.state.seat());
                (
                    Code::TURN_ORDER,
                    format!(
                        "{spun}, so the next spin is {next}'s, but the turns go in another order"
                    ),
                )
            }
        }
    }

    fn wrong_basket(&self, seat: Seat, rounds_late: isize) -> (Code, String) {
        let (spun, name) = (self.spun(), self.name(seat));
        let due = self.planned.state.basket(seat);
        let found = self.found(seat, rounds_late);
        let mut what = match (self.is_sure, seat == self.spin.seat) {
            (true, true) => format!("{spun}, so should {}, not {found}", self.have(due)),
            (true, false) => format!("{spun}, so {name} should have {due}, not {found}"),
            (false, _) => {
                format!("{spun} and left {name} with {found}; by the rules, no spin does that here")
            }
        };
        if self.is_sure
            && !mentions(self.words, &[found.to_string()])
            && mentions(self.words, &[due.to_string()])
        {
            what += &format!("; the program prints {due}, but goes on with {found}");
        }
        if found < 0 {
            (
                Code::BASKET_BELOW_ZERO,
                format!(
                    "nobody's {} can go below 0: {what}",
                    self.planned.table.rules.words.score
                ),
            )
        } else {
            (self.wrong_total(), what)
        }
    }

    fn name(&self, seat: Seat) -> &str {
        &self.planned.table.lineup[seat].name
    }

    fn spun(&self) -> String {
        let PlannedSpin {
            seat, before, face, ..
        } = self.spin;
        if self.is_sure {
            format!(
                "{} had {before} and spun a {}",
                self.name(seat),
                self.planned.table.rules.faces[face].name
            )
        } else {
            format!(
                "{} had {before}, and the spin printed {}",
                self.name(seat),
                quote(self.words)
            )
        }
    }

    fn have(&self, due: i32) -> String {
        if due == self.spin.before {
            format!("still have {due}")
        } else {
            format!("have {due}")
        }
    }

    fn wrong_total(&self) -> Code {
        match self.spin.message {
            Some(message) if self.is_sure => {
                Code::wrong_total(&self.planned.table.rules.messages[message].name)
            }
            _ => Code::WRONG_FACE,
        }
    }
}

/// Whether the program's line is the rules' message for this face, and cannot be about another face.
fn says_so(checker: &Checker, spin: &PlannedSpin, words: &str) -> bool {
    let Checker { game, matcher, .. } = checker;
    let Some(phrase) = matcher.next(words, 0, None) else {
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
    let is_its_sentence = matcher.is_always(&phrase, |usage| Some(usage.message) == spin.message);
    is_its_sentence && (is_alone || mentions(&words[phrase.span], &[&face.name]))
}
