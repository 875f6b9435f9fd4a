//! Adds test games for draws in combination, since a mistake may show only for a 3 with a 4, or paper against paper.

use std::collections::BTreeSet;

use super::{PlannedDraw, PlannedGame};
use crate::analysis::explore::Survey;

/// At most this many games are added.
const MOST_GAMES: usize = 12;

/// A question with more answers than this, such as a bet, is not combined with the draws.
const MOST_ANSWERS_COMBINED: usize = 6;

/// Draws that are to come up together in some game.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Combination {
    /// A roll of several dice, at one stage. In craps, a 3 and a 4 should come up both as a first roll and as a roll
    /// for the point.
    Roll { stage: u64, names: BTreeSet<String> },
    /// An answer and the draw that follows it, such as paper against scissors.
    AnswerThenDraw(String, String),
}

fn combinations(survey: &Survey, planned: &PlannedGame) -> BTreeSet<Combination> {
    let name = |draw: &PlannedDraw| draw.die.name_of(&planned.table.rules, draw.outcome);
    let mut combinations = BTreeSet::new();
    for roll in planned.draws.chunk_by(|_, next| next.joins_last) {
        if roll.len() > 1 {
            combinations.insert(Combination::Roll {
                stage: roll[0].stage,
                names: roll.iter().map(name).collect(),
            });
        }
    }
    for answer in planned.answers() {
        let offered = survey.answers.get(&answer.question);
        if offered.is_some_and(|offered| offered.len() <= MOST_ANSWERS_COMBINED)
            && let Some(draw) = answer.draws_before.and_then(|it| planned.draws.get(it))
        {
            combinations.insert(Combination::AnswerThenDraw(answer.text, name(draw)));
        }
    }
    combinations
}

/// Adds games by greedy set cover, so that each combination of draws comes up.
pub fn add_games_for_combinations(
    survey: &Survey,
    random_games: &[PlannedGame],
    suite: &mut Vec<PlannedGame>,
) {
    let met_by = |planned: &PlannedGame| combinations(survey, planned);
    let mut seen = BTreeSet::from_iter(suite.iter().flat_map(met_by));
    let candidates = Vec::from_iter(
        random_games
            .iter()
            .filter(|planned| planned.is_over())
            .map(|planned| (planned, met_by(planned))),
    );
    for _ in 0..MOST_GAMES {
        // Of games that are equally good the last is taken, so the shortest are put last.
        let best = candidates
            .iter()
            .rev()
            .max_by_key(|(_, met)| met.difference(&seen).count());
        let Some((planned, met)) = best.filter(|(_, met)| !met.is_subset(&seen)) else {
            break;
        };
        seen.extend(met.iter().cloned());
        suite.push((*planned).clone());
    }
}
