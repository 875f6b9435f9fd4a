//! Follows a graph round by round, until what is left is known to within a proved bound.
//!
//! It works backwards. After `k` passes every node holds the chances of what happens `k` rounds
//! after it. A game that is still going stands at some node, so the least and the greatest of those
//! chances bound every later round. Once they meet, the rest is a geometric series, however long.
//! Nothing is ever subtracted, so even a chance of 10⁻⁵⁰ keeps all its digits.

use std::ops::Range;

use rayon::prelude::*;

use super::course::{Course, Round};
use super::schedule::Schedule;
use crate::base::limits::MIB;
use crate::base::work::Work;
use crate::base::workers::Progress;
use crate::explore::{Graph, Kind, NodeId, Outcome};

/// The most by which a chance may be wrong, and a mean as a share of itself.
const TOLERANCE: f64 = 1e-12;
/// Each round's figures are kept, so their number is bounded too.
const ROUNDS: usize = 200_000;
const WORK: Work = Work::seconds(6);
const BYTES: usize = 400 * MIB;
/// Working out the bounds costs about as much as a round.
const ROUNDS_PER_LOOK: usize = 4;
/// A smaller graph's round is over before another thread could wake.
const EDGES_FOR_THREADS: usize = 100_000;

/// A node has one figure for each of these, and then one for each outcome.
const GOING_ON: usize = 0;
const SPINS: usize = 1;
const OUTCOMES: usize = 2;

/// Two figures, which one vector instruction adds at once.
type Pair = [f64; 2];

/// One pair of figures for every node. No column depends on another.
struct Column {
    now: Vec<Pair>,
    /// The figures of the nodes that open a round, for the next round.
    next: Vec<Pair>,
    /// What a spin adds. Spins are counted in the first pass, and then carried back like the rest.
    per_spin: Pair,
}

struct Follower {
    schedule: Schedule,
    outcomes: Vec<Outcome>,
    columns: Vec<Column>,
}

/// `None` if that would take too long or too much memory. It may use one `share` of the time.
pub fn follow(graph: &Graph, share: usize, progress: &dyn Progress) -> Option<Course> {
    let mut follower = Follower::new(graph)?;
    let passes = share * follower.columns.len();
    let work_per_round = Work::PAIR * (follower.schedule.edges_per_round() * passes) as u64;

    let mut rounds = Vec::new();
    let mut mean_so_far = 1.0;
    // Within this many rounds, half the games end from anywhere.
    let mut half_life = None;
    for number in 0..ROUNDS {
        let work = work_per_round * number as u64;
        if work > WORK {
            break;
        }
        follower.play_round();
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
            progress.stage("following rounds", work.percent_of(WORK), 100);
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
        let column_count = (OUTCOMES + outcomes.len()).div_ceil(2);
        let schedule = Schedule::new(graph)?;
        let openers = schedule.openers.clone();
        if (graph.len() + openers.len()) * column_count * size_of::<Pair>() > BYTES {
            return None;
        }
        let empty = |_| Column {
            now: vec![[0.0; 2]; graph.len()],
            next: vec![[0.0; 2]; openers.len()],
            per_spin: [0.0; 2],
        };
        let mut columns: Vec<Column> = (0..column_count).map(empty).collect();

        columns[SPINS / 2].per_spin[SPINS % 2] = 1.0;
        for node in openers {
            columns[GOING_ON / 2].now[node][GOING_ON % 2] = 1.0;
        }
        for node in schedule.ends.clone() {
            if let Kind::End(outcome) = schedule.graph.kind(NodeId(node as u32)) {
                let figure = OUTCOMES + outcomes.binary_search(&outcome).ok()?;
                columns[figure / 2].now[node][figure % 2] = 1.0;
            }
        }
        Some(Self {
            schedule,
            outcomes,
            columns,
        })
    }

    fn now(&self, figure: usize, node: usize) -> f64 {
        self.columns[figure / 2].now[node][figure % 2]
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

    fn play_round(&mut self) {
        let play = |column: &mut Column| column.play_round(&self.schedule);
        if self.schedule.graph.edge_count() > EDGES_FOR_THREADS {
            self.columns.par_iter_mut().for_each(play);
        } else {
            self.columns.iter_mut().for_each(play);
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
        for (node, next) in openers.zip(&self.columns[figure / 2].next) {
            let reached = self.now(GOING_ON, node);
            if reached > 0.0 {
                least = least.min(next[figure % 2] / reached);
                most = most.max(next[figure % 2] / reached);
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

impl Column {
    fn play_round(&mut self, schedule: &Schedule) {
        for run in &schedule.runs {
            if run.sweeps > 1 {
                self.now[run.nodes.clone()].fill([0.0; 2]);
            }
            for _ in 0..run.sweeps {
                for node in run.nodes.clone() {
                    self.now[node] = self.average(&schedule.graph, node);
                }
            }
        }
        for (place, node) in schedule.openers.clone().enumerate() {
            self.next[place] = self.average(&schedule.graph, node);
        }
    }

    /// The average of where a node leads.
    #[inline(always)]
    fn average(&self, graph: &Graph, node: usize) -> Pair {
        let node = NodeId(node as u32);
        let edges = graph.edges(node);
        let add = |sum: Pair, next: NodeId, chance: f64| {
            let pair = self.now[next];
            [sum[0] + chance * pair[0], sum[1] + chance * pair[1]]
        };
        if graph.kind(node) == Kind::Spin {
            let faces = edges.iter().zip(&graph.chances);
            faces.fold(self.per_spin, |sum, (&next, &chance)| {
                add(sum, next, chance)
            })
        } else {
            let chance = 1.0 / edges.len() as f64;
            edges
                .iter()
                .fold([0.0; 2], |sum, &next| add(sum, next, chance))
        }
    }

    /// Moves on a round. An end is in no round after its own.
    fn advance(&mut self, schedule: &Schedule) {
        self.now[schedule.openers.clone()].copy_from_slice(&self.next);
        self.now[schedule.ends.clone()].fill([0.0; 2]);
        self.per_spin = [0.0; 2];
    }
}
