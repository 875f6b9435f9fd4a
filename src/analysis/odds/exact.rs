//! Works out exact odds round by round, by dynamic programming, until the remaining rounds are known to within
//! `TOLERANCE`.
//!
//! It works backwards. After `k` passes, every node holds the chances of what happens `k` rounds after that node, so
//! the start node gives the odds of round `k`. A game that is still going must be at some node that opens a round. The
//! least and the greatest chances over those nodes therefore bound every later round.
//!
//! Once the bounds meet, the rest of the game is a geometric series. For example, if a game that lasts 50 rounds ends
//! in the next with chance 0.2 wherever it began, then it has 5 more rounds on average, and no more passes are needed.
//! The passes never subtract, so even a chance of 10⁻⁵⁰ keeps all its digits.

use std::ops::Range;

use super::column::{FigureColumn, WIDTH};
use super::round_odds::{Round, RoundOdds};
use super::schedule::Schedule;
use crate::analysis::Executor;
use crate::analysis::Work;
use crate::analysis::explore::{Graph, NodeId, NodeKind, Outcome};
use crate::engine::limits::MIB;

/// The greatest absolute error in a chance, and the greatest relative error in a mean.
const TOLERANCE: f64 = 1e-12;
/// Each round's figures are kept, so their number is bounded too.
const ROUNDS: usize = 200_000;
const WORK: Work = Work::seconds(6);
const BYTES: usize = 400 * MIB;
/// The bounds are checked only once in this many rounds, since checking costs about as much as a round.
const ROUNDS_PER_CHECK: usize = 4;

/// The indices of a node's figures: the chance that the game goes on, the expected number of spins, and then the chance
/// of each outcome.
const GOING_ON: usize = 0;
const SPINS: usize = 1;
const OUTCOMES: usize = 2;

struct BackwardIteration {
    schedule: Schedule,
    outcomes: Vec<Outcome>,
    columns: Vec<FigureColumn>,
}

/// Returns the odds of each round, or `None` if that would take too long or too much memory.
///
/// The time limit is divided by `share`, which is the number of graphs that the caller has to follow.
pub fn follow(graph: &Graph, share: usize, executor: &dyn Executor) -> Option<RoundOdds> {
    let mut iteration = BackwardIteration::new(graph)?;
    let passes = share * iteration.columns.len();
    let work_per_round = Work::FOUR_EDGES * (iteration.schedule.edges_per_round() * passes) as u64;

    let mut rounds = Vec::new();
    let mut mean_so_far = 1.0;
    // Within this many rounds, at least half of the games end, whichever node they start from.
    let mut half_life = None;
    for number in 0..ROUNDS {
        let work = work_per_round * number as u64;
        if work > WORK {
            break;
        }
        iteration.play_round(executor);
        let start = iteration.schedule.graph.start.index();
        let round = iteration.round(|figure| iteration.now(figure, start));
        let going_on = round.going_on;
        mean_so_far += going_on;
        rounds.push(round);

        if number % ROUNDS_PER_CHECK == 0 {
            if half_life.is_none() && iteration.have_half_ended() {
                half_life = Some(number + 1);
            }
            let rounds_left = half_life.map_or(f64::INFINITY, |half_life| 2.0 * half_life as f64);
            if going_on == 0.0 || going_on * rounds_left < TOLERANCE {
                let later = Round::default();
                return Some(RoundOdds { rounds, later });
            }
            if let Some(later) = iteration.later_rounds(going_on, mean_so_far) {
                return Some(RoundOdds { rounds, later });
            }
            executor.set_progress("following rounds", work.percent_of(WORK), 100);
        }
        for column in &mut iteration.columns {
            column.advance(&iteration.schedule);
        }
    }
    None
}

impl BackwardIteration {
    fn new(graph: &Graph) -> Option<Self> {
        let outcomes = graph.outcomes();
        let column_count = (OUTCOMES + outcomes.len()).div_ceil(WIDTH);
        let schedule = Schedule::new(graph)?;
        if column_count * FigureColumn::bytes(&schedule) > BYTES {
            return None;
        }
        let mut columns = vec![FigureColumn::new(&schedule); column_count];

        columns[0].per_spin[SPINS] = 1.0;
        for node in schedule.openers.clone() {
            columns[0].now[node][GOING_ON] = 1.0;
        }
        for node in schedule.ends.clone() {
            if let NodeKind::End(outcome) = schedule.graph.kind(NodeId(node as u32)) {
                let figure = OUTCOMES + outcomes.binary_search(&outcome).ok()?;
                columns[figure / WIDTH].now[node][figure % WIDTH] = 1.0;
            }
        }
        Some(Self {
            schedule,
            outcomes,
            columns,
        })
    }

    fn now(&self, figure: usize, node: usize) -> f64 {
        self.columns[figure / WIDTH].now[node][figure % WIDTH]
    }

    fn round(&self, figure: impl Fn(usize) -> f64) -> Round {
        let endings = self.outcomes.iter().zip(OUTCOMES..);
        Round {
            endings: endings
                .map(|(&outcome, place)| (outcome, figure(place)))
                .collect(),
            spins: figure(SPINS),
            going_on: figure(GOING_ON),
        }
    }

    fn play_round(&mut self, executor: &dyn Executor) {
        for column in &mut self.columns {
            column.play_round(&self.schedule, executor);
        }
    }

    /// Whether half the games have ended by now, wherever they began.
    fn have_half_ended(&self) -> bool {
        let mut openers = self.schedule.openers.clone();
        openers.all(|node| self.now(GOING_ON, node) <= 0.5)
    }

    /// Returns the least and the greatest value of a figure in the next round, given that the game reaches that round.
    fn bounds(&self, figure: usize) -> Range<f64> {
        let mut least = f64::INFINITY;
        let mut most = 0.0_f64;
        let openers = self.schedule.openers.clone();
        for (node, next) in openers.zip(&self.columns[figure / WIDTH].next) {
            let reached = self.now(GOING_ON, node);
            if reached > 0.0 {
                least = least.min(next[figure % WIDTH] / reached);
                most = most.max(next[figure % WIDTH] / reached);
            }
        }
        least..most
    }

    /// Returns the odds of every later round, if the bounds are close enough for one round to stand for them all.
    fn later_rounds(&self, going_on: f64, mean_so_far: f64) -> Option<Round> {
        let figures = 0..OUTCOMES + self.outcomes.len();
        let bounds: Vec<Range<f64>> = figures.map(|figure| self.bounds(figure)).collect();
        let width = |bounds: &Range<f64>| bounds.end - bounds.start;
        // The hazard is the chance that a game which reaches a round ends in that round.
        let hazard: f64 = bounds[OUTCOMES..].iter().map(|bounds| bounds.start).sum();
        let spread: f64 = bounds[OUTCOMES..].iter().map(width).sum();
        let relative_error = spread / hazard + width(&bounds[SPINS]) / bounds[SPINS].end;

        let rounds_left = going_on / hazard;
        let share_of_the_mean = rounds_left / (mean_so_far + rounds_left);
        let is_close = relative_error * going_on.max(share_of_the_mean) < TOLERANCE;
        is_close.then(|| self.round(|figure| bounds[figure].start))
    }
}
