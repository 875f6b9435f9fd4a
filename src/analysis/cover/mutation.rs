//! Mutation testing: finds, for each mutant, a short game that goes differently under the mutant and the true rules.
//!
//! Such a game *catches* the mutant. If the mutant's dog takes 3 cherries and not 2, a game catches it when a player
//! with 4 cherries spins the dog.
//!
//! The suite's games are tried first, then many random games, and last a breadth-first search of both rule sets side by
//! side. If that search runs out of positions, the mutant plays just as the rules do, and is not counted.
//!
//! A program for exactly two players often has a copy of the turn for each, with the mistake in only one. So under such
//! rules each mutant is caught in a turn of each player, where a random game allows it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::mutants::{GamesBySeatCount, mutants};
use super::{Allowed, PlannedGame, Table, minimise, shortest_ending};
use crate::analysis::explore::Survey;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{Role, Seat};
use crate::engine::state::{Event, Input, State};
use crate::engine::transcript::{LineRenderer, Position};

/// The search gives up after this many positions.
const MOST_POSITIONS: usize = 60_000;

/// The search also gives up once it has interpreted this many script operations. That comes first only when a script
/// rarely repeats itself, as when it keeps a list of several dice.
const MOST_OPERATIONS: u64 = 3_000_000;

/// Bounds the work under rules that hold very many numbers.
const MOST_MUTANTS: usize = 500;

#[derive(Default)]
pub struct MutationScore {
    pub caught: usize,
    /// A description of each mutant that may change the game, but that no game catches.
    pub uncaught: Vec<String>,
}

/// How a mutant fares in one game.
#[derive(Clone, Copy, PartialEq)]
enum MutantResult {
    Same,
    /// The difference shows after this many of the game's inputs, in this seat's turn.
    Differs(usize, Seat),
    /// One of the mutant's dice has different sides. The statistical test of how often outcomes come up finds that.
    OtherDie,
}

impl MutantResult {
    /// Whether there is a difference, and it shows in the turn of `seat` if one is given.
    fn differs_at(self, seat: Option<Seat>) -> bool {
        matches!(self, Self::Differs(_, at) if seat.is_none_or(|seat| seat == at))
    }
}

enum SearchResult {
    Found(Box<PlannedGame>),
    Harmless,
    GaveUp,
}

struct MutationTest<'a> {
    tables: &'a [Arc<Table>],
    /// These are sorted with the shortest first.
    random_games: &'a [PlannedGame],
    allows: Allowed<'a>,
    true_games: GamesBySeatCount,
    /// Whether any player is asked anything. If not, all tables of one size play alike.
    has_choices: bool,
}

/// Adds games to `suite` until it catches every mutant that can be caught.
pub fn catch_mutants(
    tables: &[Arc<Table>],
    survey: &Survey,
    random_games: &[PlannedGame],
    allows: Allowed,
    suite: &mut Vec<PlannedGame>,
) -> Result<MutationScore> {
    let rules = &tables[0].rules;
    let mut test = MutationTest {
        tables,
        random_games,
        allows,
        true_games: GamesBySeatCount::new(rules.raw.clone()),
        has_choices: !survey.answers.is_empty(),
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
        match test.catch(&mut mutant.games, None, suite)? {
            SearchResult::Found(_) => score.caught += 1,
            SearchResult::Harmless => continue,
            SearchResult::GaveUp => {
                score.uncaught.push(mutant.description);
                continue;
            }
        }
        if rules.seat_count() == 2 && !rules.asks(Role::AskSeats) {
            for seat in rules.seats() {
                test.catch(&mut mutant.games, Some(seat), suite)?;
            }
        }
    }
    Ok(score)
}

impl MutationTest<'_> {
    /// Adds a game to `suite` unless one there catches the mutant already. With a `seat`, the first difference has to
    /// show in that seat's turn.
    fn catch(
        &mut self,
        mutant: &mut GamesBySeatCount,
        seat: Option<Seat>,
        suite: &mut Vec<PlannedGame>,
    ) -> Result<SearchResult> {
        let mut search = self.first_to_differ(mutant, seat, suite)?;
        if let SearchResult::GaveUp = search {
            search = self.new_game(mutant, seat)?;
            if let SearchResult::Found(planned) = &search {
                suite.push(PlannedGame::clone(planned));
            }
        }
        Ok(search)
    }

    /// Finds the first of `games` that catches the mutant, and cuts it off where the difference shows.
    fn first_to_differ(
        &mut self,
        mutant: &mut GamesBySeatCount,
        seat: Option<Seat>,
        games: &[PlannedGame],
    ) -> Result<SearchResult> {
        for planned in games {
            let game = self.true_games.at(&planned.table)?;
            match compare(game, mutant, planned)? {
                MutantResult::OtherDie => return Ok(SearchResult::Harmless),
                result @ MutantResult::Differs(inputs, _) if result.differs_at(seat) => {
                    let part =
                        PlannedGame::of_inputs(game, &planned.table, &planned.inputs[..inputs])?;
                    return Ok(SearchResult::Found(part.into()));
                }
                MutantResult::Same | MutantResult::Differs(..) => {}
            }
        }
        Ok(SearchResult::GaveUp)
    }

    /// Looks for a new game that catches the mutant, then shortens that game and plays it to an end.
    fn new_game(
        &mut self,
        mutant: &mut GamesBySeatCount,
        seat: Option<Seat>,
    ) -> Result<SearchResult> {
        let mut search = self.first_to_differ(mutant, seat, self.random_games)?;
        if let (SearchResult::GaveUp, None) = (&search, seat) {
            search = self.search_each_table(mutant)?;
        }
        let SearchResult::Found(planned) = search else {
            return Ok(search);
        };
        let table = planned.table.clone();
        let game = self.true_games.at(&table)?;
        let still_differs = |shorter: &PlannedGame| {
            let differs =
                (self.allows)(shorter) && compare(game, mutant, shorter)?.differs_at(seat);
            Ok(differs.then_some(()))
        };
        let (short, ()) = minimise(&mut Game::new(&table.rules)?, *planned, (), still_differs)?;
        Ok(SearchResult::Found(
            shortest_ending(game, short, self.allows)?.into(),
        ))
    }

    /// Searches each mix of humans and computers, since a mistake in a strategy shows only at a computer's seat. Other
    /// numbers of seats are left to the random games, since a larger table seldom fits within `MOST_POSITIONS`.
    fn search_each_table(&mut self, mutant: &mut GamesBySeatCount) -> Result<SearchResult> {
        let tables = self.tables;
        let usual_seats = tables[0].seat_count();
        let mut result = SearchResult::Harmless;
        for table in tables.iter().filter(|it| it.seat_count() == usual_seats) {
            match self.breadth_first(mutant, table)? {
                found @ SearchResult::Found(_) => return Ok(found),
                SearchResult::GaveUp => result = SearchResult::GaveUp,
                SearchResult::Harmless => {}
            }
            if !self.has_choices {
                break;
            }
        }
        Ok(result)
    }

    fn breadth_first(
        &mut self,
        mutant: &mut GamesBySeatCount,
        table: &Arc<Table>,
    ) -> Result<SearchResult> {
        let (game, mutant) = (self.true_games.at(table)?, mutant.at(table)?);
        let start = PlannedGame::start(game, table)?;
        let Ok(pair) = Lockstep::after(game, mutant, &start)? else {
            return Ok(SearchResult::Found(start.into()));
        };
        // For each position: the index of the position before it, and the inputs between the two.
        let mut routes = vec![(None, start.inputs.clone())];
        let mut queue = VecDeque::from([(0, start, pair)]);
        let mut seen = FxHashSet::default();
        let last_operation = mutant.operations() + MOST_OPERATIONS;
        while let Some((place, here, pair)) = queue.pop_front() {
            if mutant.operations() > last_operation {
                return Ok(SearchResult::GaveUp);
            }
            for input in here.options(game)? {
                let next = here.ahead(game, input)?;
                let mut pair = pair.clone();
                let comparison = pair.play(game, mutant, &next)?;
                let is_new = comparison != MutantResult::Same
                    || seen.insert((pair.right.fingerprint(), pair.wrong.fingerprint()));
                if !is_new || !(self.allows)(&next) {
                    continue;
                }
                routes.push((Some(place), next.inputs.clone()));
                match comparison {
                    MutantResult::Differs(..) => {
                        return Ok(SearchResult::Found(
                            PlannedGame::of_inputs(game, table, &last_route(&routes))?.into(),
                        ));
                    }
                    MutantResult::OtherDie => return Ok(SearchResult::Harmless),
                    MutantResult::Same if routes.len() > MOST_POSITIONS => {
                        return Ok(SearchResult::GaveUp);
                    }
                    MutantResult::Same => queue.push_back((routes.len() - 1, next, pair)),
                }
            }
        }
        Ok(SearchResult::Harmless)
    }
}

/// Returns all the inputs that lead to the last position in `routes`.
fn last_route(routes: &[(Option<usize>, Vec<Input>)]) -> Vec<Input> {
    let places = std::iter::successors(Some(routes.len() - 1), |&place| routes[place].0);
    let parts = Vec::from_iter(places.map(|place| &routes[place].1));
    parts.into_iter().rev().flatten().copied().collect()
}

fn compare(
    game: &mut Game,
    mutant: &mut GamesBySeatCount,
    planned: &PlannedGame,
) -> Result<MutantResult> {
    let Ok(mutant) = mutant.at(&planned.table) else {
        return Ok(MutantResult::Same);
    };
    Ok(Lockstep::after(game, mutant, planned)?
        .err()
        .unwrap_or(MutantResult::Same))
}

/// Where the true game and a mutant's stand after the same inputs.
#[derive(Clone)]
struct Lockstep {
    right: State,
    wrong: State,
}

impl Lockstep {
    /// Plays `planned` under both rule sets. Returns the two final states, or else how the games came to differ.
    fn after(
        game: &mut Game,
        mutant: &mut Game,
        planned: &PlannedGame,
    ) -> Result<Result<Self, MutantResult>> {
        let (mut right_events, mut wrong_events) = (Vec::new(), Vec::new());
        let right = game.start(&mut right_events)?;
        let Ok(wrong) = mutant.start(&mut wrong_events) else {
            return Ok(Err(MutantResult::Differs(0, Seat::FIRST)));
        };
        let mut pair = Self { right, wrong };
        if !pair.look_alike(&planned.table, &right_events, &wrong_events) {
            return Ok(Err(MutantResult::Differs(0, Seat::FIRST)));
        }
        Ok(match pair.play(game, mutant, planned)? {
            MutantResult::Same => Ok(pair),
            difference => Err(difference),
        })
    }

    fn play(
        &mut self,
        game: &mut Game,
        mutant: &mut Game,
        planned: &PlannedGame,
    ) -> Result<MutantResult> {
        for (done, &input) in planned.inputs.iter().enumerate() {
            if self.right.question() != self.wrong.question()
                && self
                    .right
                    .question()
                    .is_some_and(|it| it.chooser().is_none())
            {
                return Ok(MutantResult::OtherDie);
            }
            let seat = self.right.seat();
            let (mut right_events, mut wrong_events) = (Vec::new(), Vec::new());
            let wrong_input = self.mutants_input(game, mutant, &planned.table, input)?;
            game.step(&mut self.right, input, &mut right_events)?;
            let has_stepped = wrong_input.is_some_and(|input| {
                mutant
                    .step(&mut self.wrong, input, &mut wrong_events)
                    .is_ok()
            });
            if !has_stepped || !self.look_alike(&planned.table, &right_events, &wrong_events) {
                return Ok(MutantResult::Differs(done + 1, seat));
            }
        }
        Ok(MutantResult::Same)
    }

    /// Translates an input for the mutant, whose options may be numbered differently.
    ///
    /// Returns `None` if the mutant would refuse the input, or would accept an answer that the true rules refuse.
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

    /// Whether the two games print the same. Both are rendered with the true rules' messages, since a program may print
    /// the right target and yet play to a wrong one.
    fn look_alike(&self, table: &Table, right_events: &[Event], wrong_events: &[Event]) -> bool {
        if self.right == self.wrong && right_events == wrong_events {
            return true;
        }
        let renderer = LineRenderer {
            rules: &table.rules,
            lineup: &table.lineup,
        };
        let shown = |state: &State, events| {
            let mut position = Position {
                round: 1,
                ..Position::at_start(state.clone())
            };
            let mut lines = renderer.render_events(events, &mut position);
            lines.extend(renderer.lines_before_input(&position));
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
