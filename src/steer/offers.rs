//! Reads which answers a question about a seat offers: `H` or `C`, `y` or `n`, `1` or `2`, or a word.

use crate::check::Phrase;
use crate::rules::{ByKind, PlayerKind, Rules};

/// The pairs of answers worth trying, the likeliest first. What follows an answer confirms it.
pub fn offers(rules: &Rules, question: &str) -> Vec<ByKind<String>> {
    let dialogue = &rules.dialogue;
    let cues = &rules.grading.cues;
    let phrase = Phrase::of(question);
    let lower = question.to_lowercase();
    let place_of = |kind| lower.rfind(&dialogue.kinds[kind].to_lowercase());
    // Of two answers, the first goes with the kind that is named first, or alone.
    let is_human_first = match (place_of(PlayerKind::Human), place_of(PlayerKind::Computer)) {
        (Some(human), Some(computer)) => human < computer,
        (_, computer) => computer.is_none(),
    };
    let in_order = |first: &str, second: &str| {
        let pair = if is_human_first {
            [first, second]
        } else {
            [second, first]
        };
        ByKind::new(pair[0].to_owned(), pair[1].to_owned())
    };

    let mut offered = Vec::new();
    let words: Vec<&str> = question.split(|c: char| !c.is_alphanumeric()).collect();
    let as_written = |wanted: &str| {
        words
            .iter()
            .rfind(|word| word.eq_ignore_ascii_case(wanted))
            .map(|word| word.to_string())
    };
    offered.extend(
        as_written(&dialogue.keys.human)
            .zip(as_written(&dialogue.keys.computer))
            .map(|(human, computer)| ByKind::new(human, computer)),
    );
    for (yes, no) in cues.agree.iter().zip(&cues.decline) {
        offered.extend(
            as_written(yes)
                .zip(as_written(no))
                .map(|(yes, no)| in_order(&yes, &no)),
        );
    }
    if let [.., first @ 0..=2, second @ 0..=2] = phrase.numbers().collect::<Vec<_>>()[..]
        && first != second
    {
        offered.push(in_order(&first.to_string(), &second.to_string()));
    }

    let lower_case = |pair: &ByKind<String>| {
        ByKind::new(pair.human.to_lowercase(), pair.computer.to_lowercase())
    };
    offered.extend([
        dialogue.keys.clone(),
        lower_case(&dialogue.keys),
        dialogue.kinds.clone(),
    ]);
    offered.extend(
        cues.agree
            .iter()
            .zip(&cues.decline)
            .map(|(yes, no)| in_order(yes, no)),
    );
    offered.extend([
        in_order("1", "2"),
        in_order("2", "1"),
        in_order("0", "1"),
        in_order("1", "0"),
    ]);

    let mut distinct = Vec::new();
    for pair in offered {
        if !distinct.contains(&pair) {
            distinct.push(pair);
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_offer_is_what_the_question_asks_for() {
        let rules = crate::rules::RulesChoice::new(None, &[]).load().unwrap();
        for (question, human, computer) in [
            ("Is player 1 a human or computer? Enter H or C: ", "H", "C"),
            ("Seat 2, (h)uman or (c)omputer? ", "h", "c"),
            ("Is player 1 a human? (y/n): ", "y", "n"),
            ("Is player 1 a computer? [Y/N] ", "N", "Y"),
            ("Player 3\n1) Computer\n2) Human\n> ", "2", "1"),
            ("Player 1: human (0) or computer (1)? ", "0", "1"),
        ] {
            assert_eq!(
                offers(&rules, question)[0],
                ByKind::new(human.into(), computer.into()),
                "{question}"
            );
        }
    }
}
