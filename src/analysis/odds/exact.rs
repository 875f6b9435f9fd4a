//! Follows a graph round by round, until what is left is known to within a proved bound.
//!
//! It works backwards. After `k` passes every node holds the chances of what happens `k` rounds
//! after it. A game that is still going stands at some node, so the least and the greatest of those
//! chances bound every later round. Once they meet, the rest is a geometric series, however long.
//! Nothing is ever subtracted, so even a chance of 10⁻⁵⁰ keeps all its digits.

use std::ops::Range;

use super::column::{FigureColumn, WIDTH};
use super::course::{Course, Round};
use super::schedule::Schedule;
use crate::analysis::Crew;
use crate::analysis::explore::{Graph, Kind, NodeId, Outcome};
use crate::engine::limits::MIB;
use crate::engine::work::Work;

/// The most by which a chance may be wrong, and a mean as a share of itself.
const TOLERANCE: f64 = 1e-12;
/// Each round's figures are kept, so their number is bounded too.
const ROUNDS: usize = 200_000;
const WORK: Work = Work::seconds(6);
const BYTES: usize = 400 * MIB;
/// Working out the bounds costs about as much as a round.
const ROUNDS_PER_LOOK: usize = 4;

/// A node has one figure for each of these, and then one for each outcome.
const GOING_ON: usize = 0;
const SPINS: usize = 1;
const OUTCOMES: usize = 2;

struct Follower {
    schedule: Schedule,
    outcomes: Vec<Outcome>,
    columns: Vec<FigureColumn>,
}

/// `None` if that would take too long or too much memory. It may use one `share` of the time.
pub fn follow(graph: &Graph, share: usize, crew: &dyn Crew) -> Option<Course> {
    let mut follower = Follower::new(graph)?;
    let passes = share * follower.columns.len();
    let work_per_round = Work::FOUR_EDGES * (follower.schedule.edges_per_round() * passes) as u64;

    let mut rounds = Vec::new();
    let mut mean_so_far = 1.0;
    // Within this many rounds, half the games end from anywhere.
    let mut half_life = None;
    for number in 0..ROUNDS {
        let work = work_per_round * number as u64;
        if work > WORK {
            break;
        }
        follower.play_round(crew);
        let start = follower.schedule.graph.start.index();
        let round = follower.round(|figure| follower.now(figure, start));
        let going_on = round.going_on;
        mean_so_far += going_on;
        rounds.push(round);

        if number % ROUNDS_PER_LOOK == 0 {
            if half_life.is_none() && follower.have_half_ended() {
                half_life = Some(number + 1);
            }
            let rounds_left = half_life.map_or(f64::INFINITY, |half_life| 2.0 * half_life as f64);
            if going_on == 0.0 || going_on * rounds_left < TOLERANCE {
                let later = Round::default();
                return Some(Course { rounds, later });
            }
            if let Some(later) = follower.later_rounds(going_on, mean_so_far) {
                return Some(Course { rounds, later });
            }
            crew.stage("following rounds", work.percent_of(WORK), 100);
        }
        for column in &mut follower.columns {
            column.advance(&follower.schedule);
        }
    }
    None
}

impl Follower {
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
            if let Kind::End(outcome) = schedule.graph.kind(NodeId(node as u32)) {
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

    fn play_round(&mut self, crew: &dyn Crew) {
        for column in &mut self.columns {
            column.play_round(&self.schedule, crew);
        }
    }

    /// Whether half the games have ended by now, wherever they began.
    fn have_half_ended(&self) -> bool {
        let mut openers = self.schedule.openers.clone();
        openers.all(|node| self.now(GOING_ON, node) <= 0.5)
    }

    /// The least and the most that a figure is in the next round, among games that reach it.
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

    /// What every later round is like, if it now hardly matters where a game stands.
    fn later_rounds(&self, going_on: f64, mean_so_far: f64) -> Option<Round> {
        let figures = 0..OUTCOMES + self.outcomes.len();
        let bounds: Vec<Range<f64>> = figures.map(|figure| self.bounds(figure)).collect();
        let width = |bounds: &Range<f64>| bounds.end - bounds.start;
        let hazard: f64 = bounds[OUTCOMES..].iter().map(|bounds| bounds.start).sum();
        let spread: f64 = bounds[OUTCOMES..].iter().map(width).sum();
        let doubt = spread / hazard + width(&bounds[SPINS]) / bounds[SPINS].end;

        let rounds_left = going_on / hazard;
        let share_of_the_mean = rounds_left / (mean_so_far + rounds_left);
        let is_close = doubt * going_on.max(share_of_the_mean) < TOLERANCE;
        is_close.then(|| self.round(|figure| bounds[figure].start))
    }
}
