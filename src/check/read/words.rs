//! Text in a student's own words, and the facts that the rules' cues find in it.

use super::key;
use crate::base::text::same_word;
use crate::rules::{Cues, Flow, Rules};
use crate::transcript::{Cast, is_minus};

/// Enough for any message, and a bound on the work that one line can cause.
const LONGEST: usize = 2_000;

#[derive(Clone, Debug, PartialEq)]
enum Token {
    Word(String),
    Number(i64),
    /// The end of a clause.
    Stop,
}

#[derive(Default)]
pub struct Words {
    tokens: Vec<Token>,
    /// One bit for each seat whose name was taken out.
    pub named: u8,
}

impl Words {
    pub fn of(text: &str) -> Self {
        let mut words = Self::default();
        words.add(text, &Cast(Vec::new()));
        words
    }

    pub fn add(&mut self, text: &str, cast: &Cast) {
        let (text, mut at) = (&text[..text.floor_char_boundary(LONGEST)], 0);
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            let run = |from: usize, within: fn(char) -> bool| {
                rest[from..]
                    .find(|c| !within(c))
                    .map_or(rest.len(), |end| from + end)
            };
            let names = cast
                .0
                .iter()
                .map(|player| player.name.as_str())
                .filter(|name| starts_with_word(rest, name));
            at += if let Some(name) = names.max_by_key(|name| name.len()) {
                self.named |= (0..)
                    .zip(&cast.0)
                    .filter(|(_, player)| player.name == name)
                    .fold(0, |seats, (seat, _)| seats | 1 << seat);
                name.len()
            } else if c.is_ascii_digit() || is_minus(text, at) {
                let end = run(1, |c| c.is_ascii_digit());
                self.tokens
                    .push(Token::Number(rest[..end].parse().unwrap_or(i64::MAX)));
                end
            } else if c.is_alphabetic() {
                let end = run(0, |c| c.is_alphabetic() || c == '\'');
                self.tokens.push(Token::Word(
                    rest[..end].trim_end_matches('\'').to_lowercase(),
                ));
                end
            } else {
                self.tokens
                    .extend(".!?,;\n".contains(c).then_some(Token::Stop));
                c.len_utf8()
            };
        }
        self.tokens.push(Token::Stop);
    }

    pub fn plain(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().filter_map(|token| {
            if let Token::Word(word) = token {
                Some(word.as_str())
            } else {
                None
            }
        })
    }

    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.placed_numbers().map(|(_, number)| number)
    }

    fn placed_numbers(&self) -> impl DoubleEndedIterator<Item = (usize, i64)> {
        self.tokens.iter().enumerate().filter_map(|(at, token)| {
            if let Token::Number(number) = token {
                Some((at, *number))
            } else {
                None
            }
        })
    }

    /// The length of the longest of `phrases` that ends just before token `end`.
    fn phrase_before(&self, end: usize, phrases: &[String]) -> Option<usize> {
        let length = |phrase: &String| {
            let mut before = self.tokens[..end].iter().rev();
            phrase.rsplit(' ').try_fold(0, |length, word| {
                matches!(before.next(), Some(Token::Word(found)) if found == word)
                    .then_some(length + 1)
            })
        };
        phrases.iter().filter_map(length).max()
    }

    pub fn has(&self, phrases: &[String]) -> bool {
        (1..=self.tokens.len()).any(|end| self.phrase_before(end, phrases).is_some())
    }

    pub fn numbers_after(&self, phrases: &[String]) -> impl Iterator<Item = i64> {
        self.placed_numbers()
            .filter(|&(at, _)| self.phrase_before(at, phrases).is_some())
            .map(|(_, number)| number)
    }

    /// The last number that one of `phrases` gives as the basket, and not as the tree's or a hazard's.
    pub fn total(&self, phrases: &[String], rules: &Rules) -> Option<i64> {
        let is_word = |token: &&Token| matches!(token, Token::Word(_));
        let is_total = |&(at, _): &(usize, i64)| {
            let Some(length) = self.phrase_before(at, phrases) else {
                return false;
            };
            let from = at - self.tokens[..at].iter().rev().take_while(is_word).count();
            let to = at + 1 + self.tokens[at + 1..].iter().take_while(is_word).count();
            let subject = self.tokens[from..at - length].last();
            let of_hazard =
                matches!(subject, Some(Token::Word(word)) if rules.face(word).is_some());
            !of_hazard
                && (from + 1..=to).all(|end| {
                    self.phrase_before(end, &rules.grading.cues.not_total)
                        .is_none()
                })
        };
        self.placed_numbers()
            .rfind(is_total)
            .map(|(_, number)| number)
    }

    /// The length that it gives the game, as in "after 5 rounds".
    pub fn length(&self, cues: &Cues) -> Option<i64> {
        self.placed_numbers()
            .find(|&(at, _)| self.phrase_before(at + 2, &cues.rounds).is_some())
            .map(|(_, number)| number)
    }

    /// The number of rounds that it claims, in any form.
    pub fn rounds(&self, cues: &Cues) -> Option<i64> {
        // As in "Rounds played: 5".
        let soon_after_cue = || {
            let follows = |at: usize| {
                (at.saturating_sub(2)..=at).any(|end| {
                    self.phrase_before(end, &cues.rounds).is_some()
                        && self.tokens[end..at]
                            .iter()
                            .all(|token| matches!(token, Token::Word(_)))
                })
            };
            self.placed_numbers()
                .find(|&(at, _)| follows(at))
                .map(|(_, number)| number)
        };
        self.length(cues).or_else(soon_after_cue)
    }

    /// Dice's coefficient of the two sets of words: 0 for none shared, 1 for all.
    pub fn likeness(&self, other: &Self) -> f64 {
        let [mine, theirs] =
            [self, other].map(|words| words.plain().collect::<std::collections::BTreeSet<_>>());
        2.0 * mine.intersection(&theirs).count() as f64 / (mine.len() + theirs.len()).max(1) as f64
    }
}

fn starts_with_word(text: &str, word: &str) -> bool {
    !word.is_empty()
        && text
            .strip_prefix(word)
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

/// What a prompt in other words asks for. Any pause counts as the one before a spin.
pub fn prompt_for(rules: &Rules, text: &str) -> Option<Flow> {
    let (said, letters, words, cues) = (
        Words::of(text),
        key(text),
        &rules.words,
        &rules.grading.cues,
    );
    let has_key = |human| said.plain().any(|word| same_word(word, words.key(human)));
    let has_kind = |human| letters.contains(&key(words.kind(human)));
    let offers_both = has_kind(true) && has_kind(false) || has_key(true) && has_key(false);
    let asks = [
        (offers_both, Flow::AskKind),
        (said.has(&cues.name), Flow::AskName),
        (said.has(&cues.age), Flow::AskAge),
        (said.has(&cues.pause), Flow::BeforeSpin),
    ];
    asks.into_iter()
        .find_map(|(asks, flow)| asks.then_some(flow))
}

/// Whether `name` stands in `text` as whole words.
pub fn mentions(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric) && starts_with_word(&text[at..], name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Choice;

    #[test]
    fn a_total_is_the_basket_and_nothing_else() {
        let rules = Choice::new(None, &[]).load().unwrap();
        let total = |text| Words::of(text).total(&rules.grading.cues.total, &rules);
        assert_eq!(total("A bird took 2. You now have -1 cherries."), Some(-1));
        assert_eq!(total("Too many! Total: 8, and 2 on the tree."), Some(8));
        assert_eq!(total("You still have 2 cherries on your tree."), None);
        assert_eq!(total("The dog now has 2 of your cherries."), None);
        assert_eq!(total("You now have 2 fewer cherries."), None);
    }

    #[test]
    fn a_round_count_is_not_a_seat_or_a_total() {
        let rules = Choice::new(None, &[]).load().unwrap();
        let rounds = |text| Words::of(text).rounds(&rules.grading.cues);
        assert_eq!(rounds("Player 3 got all 10 in 7 rounds."), Some(7));
        assert_eq!(rounds("Player 3 wins. Rounds played: 7"), Some(7));
        assert_eq!(rounds("Player 3 wins this round! 10 cherries."), None);
    }
}
