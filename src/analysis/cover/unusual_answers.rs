//! Plans games in which a question gets a bad answer, or the player does not want to start.

use indexmap::IndexMap;

use super::PlannedGame;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::log::BadAnswer;
use crate::engine::play::canonical_answer;
use crate::engine::rules::{Message, MessageId, Role, Rules};
use crate::engine::state::Value;
use crate::engine::text::quote;

/// A bad answer is the first of these that no good answer starts with.
const BAD_LETTERS: [char; 3] = ['x', 'z', 'j'];

/// Returns games that each follow one of `games` up to one unusual answer. Every question that has `retry` is tested
/// where it first comes up, and where it has fewest options. It also gets one bad answer twice in a row, since an `if`
/// in place of a `while` refuses only the first.
pub fn with_unusual_answers(game: &mut Game, games: &[PlannedGame]) -> Result<Vec<PlannedGame>> {
    let mut unusual = Vec::new();
    let mut tried = Vec::new();
    for whole in games {
        add_for_dialogue(game, whole, &mut tried, &mut unusual)?;
    }
    for places in places_of_questions(game, games)?.into_values() {
        add_for_script(places, &mut unusual)?;
    }
    Ok(unusual)
}

fn add_for_dialogue(
    game: &mut Game,
    whole: &PlannedGame,
    tried: &mut Vec<MessageId>,
    unusual: &mut Vec<PlannedGame>,
) -> Result<()> {
    let rules = &whole.table.rules;
    for line in whole.lines(game)? {
        let Some(role) = line
            .role()
            .filter(|role| role.is_question() && !tried.contains(&line.message))
        else {
            continue;
        };
        tried.push(line.message);
        let start = if role == Role::AskAgain {
            whole.clone()
        } else {
            whole.first_choices(game, 0)?
        };
        let inputs_before = if role == Role::AskAgain {
            whole.inputs.len()
        } else {
            0
        };
        let with = |typed: &str| {
            let mut planned = start.clone();
            planned.bad_answers = vec![line.bad_answer(typed, inputs_before)];
            planned
        };
        let is_good = |typed: &str| canonical_answer(rules, role, typed).is_some();
        let mut bad_answers = bad_for_dialogue(rules, role);
        bad_answers.extend(listed(&rules.messages[line.message], is_good)?);
        add_and_repeat_first(
            bad_answers.iter().map(|typed| with(typed)).collect(),
            unusual,
        );
        if role == Role::AskStart {
            let mut declined = with(&rules.words.no);
            declined.is_declined = true;
            unusual.push(declined);
        }
    }
    Ok(())
}

fn bad_for_dialogue(rules: &Rules, question: Role) -> Vec<String> {
    match question {
        _ if rules.messages[question.id()].retry.is_none() => Vec::new(),
        Role::AskSeats => just_outside(
            *rules.allowed_seats.start() as i64,
            *rules.allowed_seats.end() as i64,
        ),
        Role::AskKind | Role::AskStart | Role::AskAgain => vec![one_letter_other_than(&[
            &rules.words.keys.human,
            &rules.words.keys.computer,
            &rules.words.yes,
            &rules.words.no,
        ])],
        // The rules do not say which names and ages a program must refuse.
        _ => Vec::new(),
    }
}

/// Two games that stand at the same question of the script.
struct QuestionPlaces {
    first: PlannedGame,
    /// Where it has fewest options. Taking 3 sticks may be a good answer at first, and a bad one when 2 are left.
    narrowest: PlannedGame,
}

/// Finds where each of the script's questions that has `retry` is put to a human in `games`.
fn places_of_questions(
    game: &mut Game,
    games: &[PlannedGame],
) -> Result<IndexMap<MessageId, QuestionPlaces>> {
    let mut places = IndexMap::new();
    for whole in games {
        let mut before = PlannedGame::start(game, &whole.table)?;
        for choice in &whole.choices {
            if let Some((question, _)) = before.prompt()
                && whole.table.rules.messages[question].retry.is_some()
            {
                let known = places.entry(question).or_insert_with(|| QuestionPlaces {
                    first: before.clone(),
                    narrowest: before.clone(),
                });
                if options_of(&before).len() < options_of(&known.narrowest).len() {
                    known.narrowest = before.clone();
                }
            }
            let Some(input) = choice.input_in(&before.state) else {
                break;
            };
            before.play(game, input)?;
        }
    }
    Ok(places)
}

fn options_of(planned: &PlannedGame) -> &[Value] {
    planned
        .state
        .question()
        .map_or(&[], |question| &question.options)
}

fn add_for_script(places: QuestionPlaces, unusual: &mut Vec<PlannedGame>) -> Result<()> {
    let QuestionPlaces { first, narrowest } = places;
    let (Some((question, _)), Some(asked)) = (first.prompt(), first.state.question()) else {
        return Ok(());
    };
    let is_good = |typed: &str| first.table.lineup.option(asked, typed).is_some();
    let mut bad_answers = bad_for_script(&asked.options);
    let mut later = bad_for_script(options_of(&narrowest));
    later.retain(|typed| !bad_answers.contains(typed));
    bad_answers.extend(listed(&first.table.rules.messages[question], is_good)?);

    let games = bad_answers
        .into_iter()
        .map(|typed| with_bad_answer(&first, typed));
    add_and_repeat_first(games.collect(), unusual);
    unusual.extend(
        later
            .into_iter()
            .map(|typed| with_bad_answer(&narrowest, typed)),
    );
    Ok(())
}

/// Returns a game that stands at a question, with `typed` as a bad answer to that question.
fn with_bad_answer(before: &PlannedGame, typed: String) -> PlannedGame {
    let mut planned = before.clone();
    planned
        .bad_answers
        .extend(before.prompt().map(|(question, seat)| BadAnswer {
            question,
            seat,
            inputs_before: before.inputs.len(),
            typed,
        }));
    planned
}

/// Adds `games`, which each have one bad answer to the same question, and then the first with its bad answer doubled.
fn add_and_repeat_first(games: Vec<PlannedGame>, unusual: &mut Vec<PlannedGame>) {
    let mut doubled = games.first().cloned();
    if let Some(planned) = &mut doubled {
        planned.bad_answers.extend_from_within(..);
    }
    unusual.extend(games.into_iter().chain(doubled));
}

/// Returns the `bad_answers` that the rules list for a question. One that is really good is an error, since a right
/// program would be charged for taking it.
fn listed(question: &Message, is_good: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let answers = &question.bad_answers;
    if let Some(good) = answers.iter().find(|answer| is_good(&answer.name)) {
        let cause = format!(
            "{} is a good answer to `{}`",
            quote(&good.name),
            question.name
        );
        return Err(good.place.error(cause).help("take it out of `bad_answers`"));
    }
    Ok(answers.iter().map(|answer| answer.name.clone()).collect())
}

/// Returns bad answers to a script's question. A question that wants a number gets numbers that are out of range, since
/// few handouts ask a first program to survive a letter there.
fn bad_for_script(options: &[Value]) -> Vec<String> {
    let texts = Vec::from_iter(options.iter().map(ToString::to_string));
    let numbers: Option<Vec<i64>> = texts.iter().map(|text| text.parse().ok()).collect();
    match numbers.and_then(|numbers| Some((*numbers.iter().min()?, *numbers.iter().max()?))) {
        Some((least, most)) => just_outside(least, most),
        None => vec![one_letter_other_than(&Vec::from_iter(&texts))],
    }
}

fn just_outside(least: i64, most: i64) -> Vec<String> {
    vec![
        most.saturating_add(1).to_string(),
        least.saturating_sub(1).to_string(),
    ]
}

/// Returns a letter that starts none of `answers`. A program that reads one character at a time would take a longer
/// word for several answers.
fn one_letter_other_than(answers: &[&String]) -> String {
    let is_unused = |letter: &char| {
        answers
            .iter()
            .all(|answer| !answer.to_lowercase().starts_with(*letter))
    };
    BAD_LETTERS
        .into_iter()
        .find(is_unused)
        .unwrap_or('?')
        .to_string()
}
