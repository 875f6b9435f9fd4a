//! Reads the facts that claims state, and holds them against the game's.

use super::Aligner;
use crate::check::claims::{Claim, Phrase, Role, key};
use crate::check::{Slip, Spin};
use crate::engine::rules::{Faces, Field, Flow};
use crate::engine::state::Value;
use crate::engine::transcript::Line;

/// What some words say that a basket holds.
pub enum Total {
    Sure(i64),
    Unsure(i64),
}

/// A run of digits, which may be too long for any number.
pub fn number(digits: &str) -> i64 {
    digits.parse().unwrap_or(i64::MAX)
}

impl Aligner<'_> {
    /// A wrong fact other than the total, in a claim that has the line's own wording. A number that
    /// the script gave may also be `or_amount`, as when a hazard claims 2 where fewer moved.
    pub fn wrong_fact(&self, line: &Line, claim: &Claim, or_amount: Option<i64>) -> Option<Slip> {
        let placeholders = &self.rules.messages[line.message].placeholders;
        let fillings = self.page.fillings(claim, line.message)?;
        fillings.into_iter().find_map(|(place, found)| {
            let placeholder = &placeholders[place];
            let due = match (placeholder.field, &line.values[place]) {
                (Field::Picture | Field::Age | Field::Basket | Field::Seat, _) => return None,
                (field, &Value::Number(due)) => {
                    let found = found.parse::<i64>().ok().filter(|&found| found != due)?;
                    match field {
                        Field::Round if line.flow() == Some(Flow::Round) => {
                            return Some(Slip::RoundHeading(found));
                        }
                        Field::Round => return Some(Slip::RoundCount(found)),
                        Field::Given if or_amount == Some(found.saturating_abs()) => return None,
                        _ => due.to_string(),
                    }
                }
                (_, &Value::Player(seat)) => {
                    // Only another player's name is a wrong fact. Other words there are wording.
                    let due = &self.page.cast[seat].name;
                    let is_anothers = self
                        .page
                        .cast
                        .0
                        .iter()
                        .any(|player| key(&player.name) == key(found));
                    Some(due.clone()).filter(|due| is_anothers && key(due) != key(found))?
                }
                (Field::Kind, due) => {
                    let other = self.page.cast[line.seat].kind.other();
                    Some(due.to_string())
                        .filter(|_| key(found) == key(&self.rules.dialogue.kinds[other]))?
                }
                (_, Value::Word(_)) => return None,
            };
            Some(Slip::Value {
                name: placeholder.name.clone(),
                due,
                found: found.to_owned(),
            })
        })
    }

    /// The total that a spin's words give. A cue makes it sure, unless the number has another meaning.
    pub fn total_in(&self, told: &[Claim], phrase: &Phrase, meanings: &[i64]) -> Option<Total> {
        if let Some(total) = told
            .iter()
            .rev()
            .find_map(|claim| self.page.field(claim, Field::Basket))
        {
            return Some(Total::Sure(number(total)));
        }
        let cues = &self.page.patterns.cues;
        match phrase.total(&cues.total, self.rules, &self.page.patterns.cues) {
            Some(total) if !meanings.contains(&total) => Some(Total::Sure(total)),
            cued => cued
                .or_else(|| phrase.total(&cues.maybe_total, self.rules, &self.page.patterns.cues))
                .map(Total::Unsure),
        }
    }

    /// What a number in a spin's words could be, other than a total: the tree, or what the basket
    /// would hold if every pick were allowed.
    pub fn other_meanings(&self, spin: &Spin, after: i32) -> Vec<i64> {
        let cherries = i64::from(self.rules.cherries(spin.seat));
        let mut meanings = vec![cherries - i64::from(after)];
        let unrefused = i64::from(spin.before) + self.rules.faces[spin.face].amount;
        meanings.extend((after == spin.before && unrefused > cherries).then_some(unrefused));
        meanings
    }

    /// The faces that a turn's words name: in the rules' own sentence for one, or else by its word,
    /// by a spin's number, or by speaking of a refusal. `unusual` are the faces that would be refused here.
    pub fn faces_named(&self, told: &[Claim], unusual: Faces) -> Faces {
        let phrase = self.page.phrase(told);
        let cues = &self.page.patterns.cues;
        let by_word = phrase.faces(self.rules);
        let by_sentence: Faces = self
            .rules
            .live_faces()
            .filter(|&face| told.iter().any(|claim| self.is_sentence_for(claim, face)))
            .collect();
        let by_number: Faces = phrase
            .numbers_after(&cues.spin)
            .filter_map(|number| self.rules.face(&number.to_string()))
            .collect();
        let by_refusal = if phrase.has(&cues.refusal) {
            unusual
        } else {
            Faces::default()
        };
        if !by_word.is_empty() {
            return by_word | by_refusal;
        }
        [by_sentence, by_number]
            .into_iter()
            .find(|faces| !faces.is_empty())
            .unwrap_or(by_refusal)
    }

    /// Whether a claim is the fixed sentence that this face prints, with its amount if it gives one.
    fn is_sentence_for(&self, claim: &Claim, face: crate::engine::rules::FaceId) -> bool {
        let face = &self.rules.faces[face];
        let Role::Said(id) = claim.role else {
            return false;
        };
        let message = &self.rules.messages[id];
        if self.rules.message(&face.message) != Some(id) || message.is_free.human {
            return false;
        }
        let fillings = self
            .page
            .fillings(claim, id)
            .unwrap_or_default()
            .into_iter();
        let amounts = fillings.filter(|&(place, _)| {
            matches!(
                message.placeholders[place].field,
                Field::Given | Field::Amount
            )
        });
        let amounts: Vec<i64> = amounts
            .filter_map(|(_, found)| found.parse().ok())
            .collect();
        amounts.is_empty() || amounts.contains(&face.amount)
    }
}
