//! Mutation testing: finds, for each mutant, a short game that tells it from the true rules.
//!
//! The games so far are tried first, then many random ones, and last a breadth-first search of both rule sets side by
//! side. If that search runs out of positions, the mutant plays just as the rules do, and is no mistake.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::mutants::{Games, mutants};
use super::{Allowed, PlannedGame, Table, minimise, shortest_ending};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::state::{Event, Input, State};
use crate::engine::transcript::{Narrator, Position};

/// The search gives up after this many positions.
const MOST_POSITIONS: usize = 60_000;

/// Bounds the work under rules that hold very many numbers.
const MOST_MUTANTS: usize = 500;

#[derive(Default)]
pub struct MutationScore {
    pub caught: usize,
    /// A description of each mutant that may change the game, but that no game tells from the rules.
    pub uncaught: Vec<String>,
    /// How many were left out, since they change no game, or only what a die can show.
    pub harmless: usize,
}

/// How a mutant fares in one game.
#[derive(Clone, Copy, PartialEq)]
enum Comparison {
    Same,
    /// It shows after this many of the game's inputs.
    Differs(usize),
    /// One of its dice has other sides, which the test of shares finds.
    OtherDie,
}

enum Search {
    Found(Box<PlannedGame>),
    Harmless,
    GaveUp,
}

struct MutationTest<'a> {
    tables: &'a [Arc<Table>],
    /// The shortest comes first.
    random_games: &'a [PlannedGame],
    allows: Allowed<'a>,
    true_games: Games,
}

/// Adds games to `suite` until it catches every mutant that can be caught.
pub fn catch_mutants(
    tables: &[Arc<Table>],
    random_games: &[PlannedGame],
    allows: Allowed,
    suite: &mut Vec<PlannedGame>,
) -> Result<MutationScore> {
    let rules = &tables[0].rules;
    let mut test = MutationTest {
        tables,
        random_games,
        allows,
        true_games: Games::new(rules.raw.clone()),
    };
    let mut score = MutationScore::default();
    for (index, mut mutant) in mutants(rules).enumerate() {
        if index >= MOST_MUTANTS {
            score.uncaught.push(mutant.description);
            continue;
        }
        if mutant.games.at(&tables[0]).is_err() {
            continue;
        }
        let search = match test.first_to_differ(&mut mutant.games, suite)? {
            Search::Found(_) => {
                score.caught += 1;
                continue;
            }
            Search::GaveUp => test.new_game(&mut mutant.games)?,
            Search::Harmless => Search::Harmless,
        };
        match search {
            Search::Found(planned) => {
                suite.push(*planned);
                score.caught += 1;
            }
            Search::Harmless => score.harmless += 1,
            Search::GaveUp => score.uncaught.push(mutant.description),
        }
    }
    Ok(score)
}

impl MutationTest<'_> {
    /// It gives the game only as far as the difference.
    fn first_to_differ(&mut self, mutant: &mut Games, games: &[PlannedGame]) -> Result<Search> {
        for planned in games {
            let game = self.true_games.at(&planned.table)?;
            match compare(game, mutant, planned)? {
                Comparison::Same => {}
                Comparison::OtherDie => return Ok(Search::Harmless),
                Comparison::Differs(inputs) => {
                    return Ok(Search::Found(
                        PlannedGame::of_inputs(game, &planned.table, &planned.inputs[..inputs])?
                            .into(),
                    ));
                }
            }
        }
        Ok(Search::GaveUp)
    }

    fn new_game(&mut self, mutant: &mut Games) -> Result<Search> {
        let mut search = self.first_to_differ(mutant, self.random_games)?;
        if let Search::GaveUp = search {
            search = self.breadth_first(mutant)?;
        }
        let Search::Found(planned) = search else {
            return Ok(search);
        };
        let table = planned.table.clone();
        let game = self.true_games.at(&table)?;
        let still_differs = |shorter: &PlannedGame| {
            let differs = (self.allows)(shorter)
                && matches!(compare(game, mutant, shorter)?, Comparison::Differs(_));
            Ok(differs.then_some(()))
        };
        let (short, ()) = minimise(&mut Game::new(&table.rules)?, *planned, (), still_differs)?;
        Ok(Search::Found(
            shortest_ending(game, short, self.allows)?.into(),
        ))
    }

    fn breadth_first(&mut self, mutant: &mut Games) -> Result<Search> {
        let table = &self.tables[0];
        let (game, mutant) = (self.true_games.at(table)?, mutant.at(table)?);
        let start = PlannedGame::start(game, table)?;
        let Ok(pair) = Pair::after(game, mutant, &start)? else {
            return Ok(Search::Found(start.into()));
        };
        // Each position has the place of the one before it, and the inputs between the two.
        let mut routes = vec![(None, start.inputs.clone())];
        let mut queue = VecDeque::from([(0, start, pair)]);
        let mut seen = FxHashSet::default();
        while let Some((place, here, pair)) = queue.pop_front() {
            for input in here.options(game)? {
                let next = here.ahead(game, input)?;
                let mut pair = pair.clone();
                let comparison = pair.play(game, mutant, &next)?;
                let is_new = comparison != Comparison::Same
                    || seen.insert((pair.right.fingerprint(), pair.wrong.fingerprint()));
                if !is_new || !(self.allows)(&next) {
                    continue;
                }
                routes.push((Some(place), next.inputs.clone()));
                match comparison {
                    Comparison::Differs(_) => {
                        return Ok(Search::Found(
                            PlannedGame::of_inputs(game, table, &last_route(&routes))?.into(),
                        ));
                    }
                    Comparison::OtherDie => return Ok(Search::Harmless),
                    Comparison::Same if routes.len() > MOST_POSITIONS => return Ok(Search::GaveUp),
                    Comparison::Same => queue.push_back((routes.len() - 1, next, pair)),
                }
            }
        }
        Ok(Search::Harmless)
    }
}

fn last_route(routes: &[(Option<usize>, Vec<Input>)]) -> Vec<Input> {
    let places = std::iter::successors(Some(routes.len() - 1), |&place| routes[place].0);
    let parts = Vec::from_iter(places.map(|place| &routes[place].1));
    parts.into_iter().rev().flatten().copied().collect()
}

fn compare(game: &mut Game, mutant: &mut Games, planned: &PlannedGame) -> Result<Comparison> {
    let Ok(mutant) = mutant.at(&planned.table) else {
        return Ok(Comparison::Same);
    };
    Ok(Pair::after(game, mutant, planned)?
        .err()
        .unwrap_or(Comparison::Same))
}

/// Where the true game and a mutant's stand after the same inputs.
#[derive(Clone)]
struct Pair {
    right: State,
    wrong: State,
}

impl Pair {
    /// The two at the end of `planned`, or how they parted on the way.
    fn after(
        game: &mut Game,
        mutant: &mut Game,
        planned: &PlannedGame,
    ) -> Result<Result<Self, Comparison>> {
        let (mut right_events, mut wrong_events) = (Vec::new(), Vec::new());
        let right = game.start(&mut right_events)?;
        let Ok(wrong) = mutant.start(&mut wrong_events) else {
            return Ok(Err(Comparison::Differs(0)));
        };
        let mut pair = Self { right, wrong };
        if !pair.look_alike(&planned.table, &right_events, &wrong_events) {
            return Ok(Err(Comparison::Differs(0)));
        }
        Ok(match pair.play(game, mutant, planned)? {
            Comparison::Same => Ok(pair),
            parted => Err(parted),
        })
    }

    fn play(
        &mut self,
        game: &mut Game,
        mutant: &mut Game,
        planned: &PlannedGame,
    ) -> Result<Comparison> {
        for (done, &input) in planned.inputs.iter().enumerate() {
            if self.right.question() != self.wrong.question()
                && self
                    .right
                    .question()
                    .is_some_and(|it| it.chooser().is_none())
            {
                return Ok(Comparison::OtherDie);
            }
            let (mut right_events, mut wrong_events) = (Vec::new(), Vec::new());
            let wrong_input = self.mutants_input(game, mutant, &planned.table, input)?;
            game.step(&mut self.right, input, &mut right_events)?;
            let has_stepped = wrong_input.is_some_and(|input| {
                mutant
                    .step(&mut self.wrong, input, &mut wrong_events)
                    .is_ok()
            });
            if !has_stepped || !self.look_alike(&planned.table, &right_events, &wrong_events) {
                return Ok(Comparison::Differs(done + 1));
            }
        }
        Ok(Comparison::Same)
    }

    /// The same input under the mutant's rules. `None` if it would not take that, or would take a bad answer too.
    fn mutants_input(
        &self,
        game: &mut Game,
        mutant: &mut Game,
        table: &Arc<Table>,
        input: Input,
    ) -> Result<Option<Input>> {
        let (Input::Answer(option), Some(right), Some(wrong)) =
            (input, self.right.question(), self.wrong.question())
        else {
            return Ok(Some(input).filter(|&input| self.wrong.awaits(input)));
        };
        let here = PlannedGame::from_state(table, self.wrong.clone(), 1);
        let refuses_others = here
            .prompt()
            .is_some_and(|(prompt, _)| game.rules.messages[prompt].retry.is_some());
        if refuses_others
            && wrong
                .options
                .iter()
                .any(|option| !right.options.contains(option))
        {
            return Ok(None);
        }
        let same = wrong
            .options
            .iter()
            .position(|other| *other == right.options[option])
            .map(Input::Answer);
        Ok(same.filter(|same| {
            here.options(mutant)
                .is_ok_and(|options| options.contains(same))
        }))
    }

    /// Both are told in the true rules' words, since a program may print the right target and play to a wrong one.
    fn look_alike(&self, table: &Table, right_events: &[Event], wrong_events: &[Event]) -> bool {
        if self.right == self.wrong && right_events == wrong_events {
            return true;
        }
        let narrator = Narrator {
            rules: &table.rules,
            cast: &table.cast,
        };
        let shown = |state: &State, events| {
            let mut position = Position {
                round: 1,
                ..Position::at_start(state.clone())
            };
            let mut lines = narrator.tell(events, &mut position);
            lines.extend(narrator.lead_in(&position));
            let texts = Vec::from_iter(lines.into_iter().map(|line| line.text));
            (
                texts,
                state.ending(),
                state.question().map(|question| question.chooser()),
            )
        };
        shown(&self.right, right_events) == shown(&self.wrong, wrong_events)
    }
}
