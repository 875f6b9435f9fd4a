//! Finds each side's chance of winning from every node, by value iteration. A *side* is a group of seats that always
//! win together.
//!
//! Every chance starts at 0. A *sweep* recomputes each node from the nodes that it leads to: an average at a spin or
//! draw, and the chooser's best option at a decision. If a spin wins half the time and otherwise comes back to itself,
//! the sweeps give 1/2, 3/4, 7/8 and so on, until the chance stops moving.
//!
//! The graph is solved one strongly connected component at a time, from the end of the game backwards. A game in which
//! some score only ever grows is therefore never swept as a whole.

use super::extrapolation::{ConvergenceRate, can_stall};
use super::too_long;
use crate::analysis::Executor;
use crate::analysis::Work;
use crate::analysis::explore::{Components, Graph, NodeId, NodeKind};
use crate::engine::error::Result;
use crate::engine::limits::SEATS;
use crate::engine::rules::{Seat, Seats};

/// A component has converged once no chance moves in a sweep by more than this fraction of the largest chance. The test
/// is relative because in a very long game the chances creep up from 0, by very small amounts at first.
const CONVERGED: f64 = 1e-14;
/// With several sides, the best replies to one another can cycle for ever, so a component is left after this many
/// sweeps. The error that remains is reported as regret.
const MOST_SWEEPS_WITH_RIVALS: usize = 1_000;
const WORK: Work = Work::seconds(6);
/// A component with more edges than this outgrows the processor's cache.
const EDGES_IN_CACHE: usize = 800_000;
/// Each edge of such a component takes this many times as long.
const OUT_OF_CACHE: usize = 3;
const NODES_PER_REPORT: usize = 50_000;

pub struct Values {
    /// Groups of seats that always win together.
    pub sides: Vec<Seats>,
    pub has_converged: bool,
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
    executor: &'a dyn Executor,
    work: Work,
}

impl<'a> Solver<'a> {
    pub fn new(graph: &'a Graph, executor: &'a dyn Executor) -> Self {
        let mut components = Components::of(graph, |_| true);
        components.order_by_round(graph);
        Self {
            graph,
            components,
            executor,
            work: Work::default(),
        }
    }

    /// Returns every node, mostly after the nodes that it leads to.
    pub fn into_order(self) -> Vec<NodeId> {
        self.components.into_nodes()
    }

    /// Works out the chances of `seats`. A decision takes the option that `fixed` gives, or else the best for its
    /// chooser.
    pub fn solve(
        &mut self,
        seats: Seats,
        fixed: impl Fn(NodeId) -> Option<usize>,
    ) -> Result<Values> {
        let sides = sides(self.graph, seats);
        let chances = vec![0.0; self.graph.len() * sides.len()];
        let mut values = Values {
            sides,
            has_converged: true,
            chances,
        };

        match values.sides.len() {
            0 => {}
            1 => self.iterate::<1>(&mut values, fixed)?,
            2 => self.iterate::<2>(&mut values, fixed)?,
            3 => self.iterate::<3>(&mut values, fixed)?,
            4 => self.iterate::<4>(&mut values, fixed)?,
            5 => self.iterate::<5>(&mut values, fixed)?,
            6 => self.iterate::<6>(&mut values, fixed)?,
            7 => self.iterate::<7>(&mut values, fixed)?,
            _ => self.iterate::<8>(&mut values, fixed)?,
        }
        Ok(values)
    }

    fn iterate<const SIDES: usize>(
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
                matches!(graph.kind(node), NodeKind::Decision(_)) && fixed(node).is_none()
            };
            let may_cycle = SIDES > 1 && component.iter().any(is_open);
            // With more than two sides there can be several equilibria, and extrapolating could change which is found.
            let may_extrapolate = is_loop && SIDES <= 2 && !can_stall(graph, component, &mut traps);
            sweeper.moves.resize(
                if may_extrapolate { component.len() } else { 0 },
                [0.0; SIDES],
            );
            let mut rate = ConvergenceRate::default();
            for sweep in 1.. {
                let SweepResult { moved, largest } = sweeper.sweep(component);
                self.work = self.work + sweep_work;
                if !is_loop || moved <= CONVERGED * largest {
                    break;
                }
                if may_cycle && sweep == MOST_SWEEPS_WITH_RIVALS {
                    values.has_converged = false;
                    break;
                }
                if self.work > WORK {
                    return Err(too_long());
                }
                if may_extrapolate && let Some(times) = rate.moves_to_come(moved) {
                    sweeper.extrapolate(component, times);
                }
            }
            if (done + component.len()) / NODES_PER_REPORT > done / NODES_PER_REPORT {
                self.executor
                    .set_progress("solving", done as u64, graph.len() as u64);
            }
            done += component.len();
        }
        Ok(())
    }
}

/// Runs the sweeps. The number of sides is a compile-time constant, so that a node's chances stay in registers.
struct Sweeper<'a, const SIDES: usize, Fixed> {
    graph: &'a Graph,
    sides: &'a [Seats],
    side_of: [usize; SEATS],
    fixed: Fixed,
    chances: &'a mut [[f64; SIDES]],
    /// How far the last sweep moved each node. It is empty if the component will not be extrapolated.
    moves: Vec<[f64; SIDES]>,
}

/// The furthest that a sweep moved any chance, and the largest chance.
struct SweepResult {
    moved: f64,
    largest: f64,
}

impl<const SIDES: usize, Fixed: Fn(NodeId) -> Option<usize>> Sweeper<'_, SIDES, Fixed> {
    /// Recomputes each node in place, so that later nodes see the new chances (Gauss–Seidel iteration).
    fn sweep(&mut self, nodes: &[NodeId]) -> SweepResult {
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
        SweepResult { moved, largest }
    }

    /// Adds `times` the last sweep's move to each chance.
    fn extrapolate(&mut self, nodes: &[NodeId], times: f64) {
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
            NodeKind::Spin => average(self.chances, next, |edge| self.graph.chances[edge]),
            NodeKind::Draw => average(self.chances, next, |_| 1.0 / next.len() as f64),
            NodeKind::Decision(seat) => match (self.fixed)(node) {
                Some(option) => self.chances[next[option].index()],
                None => best_for(self.side_of[seat.index()], self.chances, next),
            },
            NodeKind::End(outcome) => std::array::from_fn(|side| {
                let has_won = self.sides[side].iter().any(|seat| outcome.is_win_for(seat));
                if has_won { 1.0 } else { 0.0 }
            }),
        }
    }
}

/// Returns the larger number. This is quicker than `f64::max`, which has to handle NaN.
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
