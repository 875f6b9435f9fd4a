//! Each side's chance of winning from every node, by value iteration.
//!
//! The graph is settled one component at a time, last first, so that a game in which something only
//! ever grows is never swept as a whole.

use super::leap::{Pace, can_stall};
use super::too_long;
use crate::analysis::Crew;
use crate::analysis::explore::{Components, Graph, Kind, NodeId};
use crate::engine::error::Result;
use crate::engine::limits::SEATS;
use crate::engine::rules::{Seat, Seats};
use crate::engine::work::Work;

/// A component is settled once no chance moves in a sweep by more than this share of the largest.
/// In a very long game chances creep up from 0, so a fixed amount would take that for the end.
const SETTLED: f64 = 1e-14;
/// Three sides can chase one another's replies for ever. What that leaves is reported as regret.
const SWEEPS_AMONG_MANY: usize = 1_000;
const WORK: Work = Work::seconds(6);
/// A component with more edges than this outgrows the cache, and each then takes this many times as long.
const EDGES_IN_CACHE: usize = 800_000;
const OUT_OF_CACHE: usize = 3;
const NODES_PER_REPORT: usize = 50_000;

pub struct Values {
    /// Groups of seats that always win together.
    pub sides: Vec<Seats>,
    pub has_settled: bool,
    /// For each node, each side's chance.
    chances: Vec<f64>,
}

impl Values {
    fn side_of(&self, seat: Seat) -> usize {
        self.sides
            .iter()
            .position(|side| side.has(seat))
            .unwrap_or(0)
    }

    pub fn get(&self, node: NodeId, seat: Seat) -> f64 {
        self.chances[node.index() * self.sides.len() + self.side_of(seat)]
    }
}

pub struct Solver<'a> {
    graph: &'a Graph,
    components: Components,
    crew: &'a dyn Crew,
    work: Work,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, crew: &'a dyn Crew) -> Self {
        let mut components = Components::of(graph, |_| true);
        components.order_by_round(graph);
        Self {
            graph,
            components,
            crew,
            work: Work::default(),
        }
    }

    /// Every node, mostly after those that it leads to.
    pub fn into_order(self) -> Vec<NodeId> {
        self.components.into_nodes()
    }

    /// The chances of `seats`. A decision goes as `fixed` says, or else as is best for its chooser.
    pub fn solve(
        &mut self,
        seats: Seats,
        fixed: impl Fn(NodeId) -> Option<usize>,
    ) -> Result<Values> {
        let sides = sides(self.graph, seats);
        let chances = vec![0.0; self.graph.len() * sides.len()];
        let mut values = Values {
            sides,
            has_settled: true,
            chances,
        };

        match values.sides.len() {
            0 => {}
            1 => self.settle::<1>(&mut values, fixed)?,
            2 => self.settle::<2>(&mut values, fixed)?,
            3 => self.settle::<3>(&mut values, fixed)?,
            4 => self.settle::<4>(&mut values, fixed)?,
            5 => self.settle::<5>(&mut values, fixed)?,
            6 => self.settle::<6>(&mut values, fixed)?,
            7 => self.settle::<7>(&mut values, fixed)?,
            _ => self.settle::<8>(&mut values, fixed)?,
        }
        Ok(values)
    }

    fn settle<const SIDES: usize>(
        &mut self,
        values: &mut Values,
        fixed: impl Fn(NodeId) -> Option<usize>,
    ) -> Result<()> {
        let graph = self.graph;
        let side_of = std::array::from_fn(|seat| values.side_of(Seat::at(seat)));
        let mut sweeper = Sweeper {
            graph,
            sides: &values.sides,
            side_of,
            fixed: &fixed,
            chances: values.chances.as_chunks_mut::<SIDES>().0,
            moves: Vec::new(),
        };
        let mut traps = vec![false; graph.len()];
        let mut done = 0;
        for component in self.components.iter() {
            let is_loop = Components::is_loop(graph, component);
            let edges: usize = component.iter().map(|&node| graph.edges(node).len()).sum();
            let slowness = if edges > EDGES_IN_CACHE {
                OUT_OF_CACHE
            } else {
                1
            };
            let sweep_work = Work::EDGE * (edges * (1 + SIDES) * slowness) as u64;
            let is_open = |&node: &NodeId| {
                matches!(graph.kind(node), Kind::Decision(_)) && fixed(node).is_none()
            };
            let may_chase = SIDES > 1 && component.iter().any(is_open);
            // Among more sides there can be several equilibria, and a leap could change which is found.
            let may_leap = is_loop && SIDES <= 2 && !can_stall(graph, component, &mut traps);
            sweeper
                .moves
                .resize(if may_leap { component.len() } else { 0 }, [0.0; SIDES]);
            let mut pace = Pace::default();
            for sweep in 1.. {
                let Sweep { moved, largest } = sweeper.sweep(component);
                self.work = self.work + sweep_work;
                if !is_loop || moved <= SETTLED * largest {
                    break;
                }
                if may_chase && sweep == SWEEPS_AMONG_MANY {
                    values.has_settled = false;
                    break;
                }
                if self.work > WORK {
                    return Err(too_long());
                }
                if may_leap && let Some(times) = pace.moves_to_come(moved) {
                    sweeper.leap(component, times);
                }
            }
            if (done + component.len()) / NODES_PER_REPORT > done / NODES_PER_REPORT {
                self.crew.stage("solving", done as u64, graph.len() as u64);
            }
            done += component.len();
        }
        Ok(())
    }
}

/// Improves the chances of a number of sides that the compiler knows, and so keeps in registers.
struct Sweeper<'a, const SIDES: usize, Fixed> {
    graph: &'a Graph,
    sides: &'a [Seats],
    side_of: [usize; SEATS],
    fixed: Fixed,
    chances: &'a mut [[f64; SIDES]],
    /// How the last sweep moved each of its nodes, if there may be a leap.
    moves: Vec<[f64; SIDES]>,
}

/// The furthest that a sweep moved any chance, and the largest chance.
struct Sweep {
    moved: f64,
    largest: f64,
}

impl<const SIDES: usize, Fixed: Fn(NodeId) -> Option<usize>> Sweeper<'_, SIDES, Fixed> {
    /// Works out each node afresh.
    fn sweep(&mut self, nodes: &[NodeId]) -> Sweep {
        let mut moved = 0.0;
        let mut largest = 0.0;
        for (place, &node) in nodes.iter().enumerate() {
            let new = self.chances_at(node);
            let old = std::mem::replace(&mut self.chances[node.index()], new);
            let step: [f64; SIDES] = std::array::from_fn(|side| new[side] - old[side]);
            for side in 0..SIDES {
                moved = greater(moved, step[side].abs());
                largest = greater(largest, new[side]);
            }
            if let Some(kept) = self.moves.get_mut(place) {
                *kept = step;
            }
        }
        Sweep { moved, largest }
    }

    /// Makes the last sweep's moves again, `times` over.
    fn leap(&mut self, nodes: &[NodeId], times: f64) {
        for (node, moves) in nodes.iter().zip(&self.moves) {
            for (chance, step) in self.chances[node.index()].iter_mut().zip(moves) {
                *chance = (*chance + times * step).clamp(0.0, 1.0);
            }
        }
    }

    #[inline]
    fn chances_at(&self, node: NodeId) -> [f64; SIDES] {
        let next = self.graph.edges(node);
        match self.graph.kind(node) {
            Kind::Spin => average(self.chances, next, |edge| self.graph.chances[edge]),
            Kind::Draw => average(self.chances, next, |_| 1.0 / next.len() as f64),
            Kind::Decision(seat) => match (self.fixed)(node) {
                Some(option) => self.chances[next[option].index()],
                None => best_for(self.side_of[seat.index()], self.chances, next),
            },
            Kind::End(outcome) => std::array::from_fn(|side| {
                let has_won = self.sides[side].iter().any(|seat| outcome.is_win_for(seat));
                if has_won { 1.0 } else { 0.0 }
            }),
        }
    }
}

/// `f64::max`, without the cost of its care for NaN.
#[inline]
fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline]
fn average<const SIDES: usize>(
    chances: &[[f64; SIDES]],
    next: &[NodeId],
    weight: impl Fn(usize) -> f64,
) -> [f64; SIDES] {
    let mut sum = [0.0; SIDES];
    for (edge, node) in next.iter().enumerate() {
        for (sum, chance) in sum.iter_mut().zip(chances[node.index()]) {
            *sum += weight(edge) * chance;
        }
    }
    sum
}

#[inline]
fn best_for<const SIDES: usize>(
    side: usize,
    chances: &[[f64; SIDES]],
    options: &[NodeId],
) -> [f64; SIDES] {
    let mut best = chances[options[0].index()];
    for option in &options[1..] {
        if chances[option.index()][side] > best[side] {
            best = chances[option.index()];
        }
    }
    best
}

/// Groups `seats` by the outcomes that they win.
pub fn sides(graph: &Graph, seats: Seats) -> Vec<Seats> {
    let outcomes = graph.outcomes();
    let wins_with = |a: Seat, b: Seat| {
        outcomes
            .iter()
            .all(|outcome| outcome.is_win_for(a) == outcome.is_win_for(b))
    };
    let mut sides = Vec::new();
    for seat in seats.iter() {
        let side: Seats = seats
            .iter()
            .filter(|&other| wins_with(seat, other))
            .collect();
        if !sides.contains(&side) {
            sides.push(side);
        }
    }
    sides
}
