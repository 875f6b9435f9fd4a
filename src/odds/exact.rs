//! Follows a graph round by round, until what is left is known to within a proved bound.
//!
//! It works backwards. After `k` passes every node holds the chances of what happens `k` rounds
//! after it. A game that is still going stands at some node, so the least and the greatest of those
//! chances bound every later round. Once they meet, the rest is a geometric series, however long.
//! Nothing is ever subtracted, so even a chance of 10⁻⁵⁰ keeps all its digits.

use super::course::{Course, Round};
use crate::base::limits::MIB;
use crate::base::work::Work;
use crate::base::workers::Progress;
use crate::explore::{Components, Graph, Kind, NodeId, Outcome};

/// The most by which a chance may be wrong, and a mean as a share of itself.
const TOLERANCE: f64 = 1e-12;
/// A loop of extra spins is followed until this little chance is still in it.
const LEFT_IN_A_LOOP: f64 = 1e-18;
const SWEEPS_OF_A_LOOP: usize = 100_000;
/// Each round's figures are kept, so their number is bounded too.
const ROUNDS: usize = 200_000;
const WORK: Work = Work::seconds(6);
const BYTES: usize = 400 * MIB;
/// Working out the bounds costs about as much as a round.
const ROUNDS_PER_LOOK: usize = 4;

/// A node's numbers are kept in blocks, which vector instructions add at once.
const BLOCK: usize = 4;
type Block = [f64; BLOCK];

/// The places of a node's numbers. After these comes one for each outcome.
const GOING_ON: usize = 0;
const SPINS: usize = 1;
const OUTCOMES: usize = 2;

struct Follower<'a> {
    graph: &'a Graph,
    outcomes: Vec<Outcome>,
    blocks_per_node: usize,
    numbers: Vec<Block>,
    /// The ends, until they have been counted in the first pass.
    ends: Vec<NodeId>,
    /// The nodes that open a round.
    openers: Vec<NodeId>,
    /// The openers' numbers for the next round.
    next: Vec<Block>,
    /// The other nodes, each after those that it leads to, and the ends left out.
    runs: Vec<Run>,
}

/// Nodes that are swept together. A loop needs several sweeps.
struct Run {
    nodes: Vec<NodeId>,
    sweeps: usize,
}

/// `None` if that would take too long or too much memory. It may use one `share` of the time.
pub fn follow(graph: &Graph, share: usize, progress: &dyn Progress) -> Option<Course> {
    let mut follower = Follower::new(graph)?;
    let swept: usize = follower
        .runs
        .iter()
        .map(|run| (run.sweeps - 1) * run.nodes.len())
        .sum();
    let edges = graph.edge_count() + swept * graph.chances.len();
    let work_per_round = Work::EDGE * (edges * share * (1 + 2 * follower.blocks_per_node)) as u64;

    let mut rounds = Vec::new();
    let mut mean_so_far = 1.0;
    // Within this many rounds, half the games end from anywhere.
    let mut half_life = None;
    for number in 0..ROUNDS {
        let work = work_per_round * number as u64;
        if work > WORK {
            break;
        }
        follower.play_round(number == 0);
        let round = follower.round(follower.of(graph.start), 1.0);
        let going_on = round.going_on;
        mean_so_far += going_on;
        rounds.push(round);

        if number % ROUNDS_PER_LOOK == 0 {
            if follower
                .openers
                .iter()
                .all(|&node| follower.of(node)[GOING_ON] <= 0.5)
            {
                half_life.get_or_insert(number + 1);
            }
            let rounds_left = half_life.map_or(f64::INFINITY, |half_life| 2.0 * half_life as f64);
            if going_on == 0.0 || going_on * rounds_left < TOLERANCE {
                return Some(Course {
                    rounds,
                    later: Round::default(),
                });
            }
            if let Some(later) = follower.later_rounds(going_on, mean_so_far) {
                return Some(Course { rounds, later });
            }
            progress.stage("following rounds", work.percent_of(WORK), 100);
        }
        follower.advance();
    }
    None
}

impl<'a> Follower<'a> {
    fn new(graph: &'a Graph) -> Option<Self> {
        let outcomes = graph.outcomes();
        let blocks_per_node = (OUTCOMES + outcomes.len()).div_ceil(BLOCK);
        let openers: Vec<NodeId> = graph
            .ids()
            .filter(|&node| graph.opens_round(node))
            .collect();
        if (graph.len() + openers.len()) * blocks_per_node * size_of::<Block>() > BYTES {
            return None;
        }
        let mut follower = Self {
            graph,
            blocks_per_node,
            numbers: vec![[0.0; BLOCK]; graph.len() * blocks_per_node],
            next: vec![[0.0; BLOCK]; openers.len() * blocks_per_node],
            runs: runs(graph)?,
            ends: graph
                .ids()
                .filter(|&node| matches!(graph.kind(node), Kind::End(_)))
                .collect(),
            outcomes,
            openers,
        };
        for node in graph.ids() {
            let place = match graph.kind(node) {
                Kind::End(outcome) => OUTCOMES + follower.outcomes.binary_search(&outcome).ok()?,
                _ if graph.opens_round(node) => GOING_ON,
                _ => continue,
            };
            follower.numbers[node.index() * blocks_per_node..].as_flattened_mut()[place] = 1.0;
        }
        Some(follower)
    }

    fn of(&self, node: NodeId) -> &[f64] {
        self.numbers[node.index() * self.blocks_per_node..][..self.blocks_per_node].as_flattened()
    }

    fn round(&self, numbers: &[f64], reached: f64) -> Round {
        let endings = self.outcomes.iter().zip(&numbers[OUTCOMES..]);
        Round {
            endings: endings
                .map(|(&outcome, chance)| (outcome, chance / reached))
                .collect(),
            spins: numbers[SPINS] / reached,
            going_on: numbers[GOING_ON] / reached,
        }
    }

    /// One block of the average of where a node leads. A spin counts itself in the first pass.
    #[inline(always)]
    fn average(&self, node: NodeId, block: usize, is_first: bool) -> Block {
        let mut sum = [0.0; BLOCK];
        let edges = self.graph.edges(node);
        let mut add = |next: NodeId, chance: f64| {
            let numbers = &self.numbers[next.index() * self.blocks_per_node + block];
            sum = std::array::from_fn(|place| sum[place] + chance * numbers[place]);
        };
        if self.graph.kind(node) == Kind::Spin {
            edges
                .iter()
                .zip(&self.graph.chances)
                .for_each(|(&next, &chance)| add(next, chance));
            if is_first && block == 0 {
                sum[SPINS] += 1.0;
            }
        } else {
            edges
                .iter()
                .for_each(|&next| add(next, 1.0 / edges.len() as f64));
        }
        sum
    }

    fn play_round(&mut self, is_first: bool) {
        let width = self.blocks_per_node;
        let runs = std::mem::take(&mut self.runs);
        for run in &runs {
            if run.sweeps > 1 {
                run.nodes.iter().for_each(|node| {
                    self.numbers[node.index() * width..][..width].fill([0.0; BLOCK])
                });
            }
            for _ in 0..run.sweeps {
                for &node in &run.nodes {
                    for block in 0..width {
                        self.numbers[node.index() * width + block] =
                            self.average(node, block, is_first);
                    }
                }
            }
        }
        self.runs = runs;
        for place in 0..self.openers.len() {
            for block in 0..width {
                self.next[place * width + block] =
                    self.average(self.openers[place], block, is_first);
            }
        }
    }

    /// Moves on a round. An end is in no round after its own.
    fn advance(&mut self) {
        let width = self.blocks_per_node;
        for (node, next) in self.openers.iter().zip(self.next.chunks(width)) {
            self.numbers[node.index() * width..][..width].copy_from_slice(next);
        }
        for node in std::mem::take(&mut self.ends) {
            self.numbers[node.index() * width..][..width].fill([0.0; BLOCK]);
        }
    }

    /// What every later round is like, if it now hardly matters where a game stands.
    fn later_rounds(&self, going_on: f64, mean_so_far: f64) -> Option<Round> {
        let count = OUTCOMES + self.outcomes.len();
        let mut least = vec![f64::INFINITY; count];
        let mut most = vec![0.0_f64; count];
        for (&node, next) in self
            .openers
            .iter()
            .zip(self.next.chunks(self.blocks_per_node))
        {
            let reached = self.of(node)[GOING_ON];
            if reached > 0.0 {
                for (place, number) in next.as_flattened()[..count].iter().enumerate() {
                    least[place] = least[place].min(number / reached);
                    most[place] = most[place].max(number / reached);
                }
            }
        }
        let hazard: f64 = least[OUTCOMES..].iter().sum();
        let spread: f64 = (OUTCOMES..count)
            .map(|place| most[place] - least[place])
            .sum();
        let doubt = spread / hazard + (most[SPINS] - least[SPINS]) / most[SPINS];

        let rounds_left = going_on / hazard;
        let share_of_the_mean = rounds_left / (mean_so_far + rounds_left);
        (doubt * going_on.max(share_of_the_mean) < TOLERANCE).then(|| self.round(&least, 1.0))
    }
}

/// The nodes within a round, in an order in which they can be worked out. `None` if a loop is too tight.
fn runs(graph: &Graph) -> Option<Vec<Run>> {
    let is_within = |node| !graph.opens_round(node) && !matches!(graph.kind(node), Kind::End(_));
    let mut runs: Vec<Run> = Vec::new();
    let mut left = vec![0.0; graph.len()];
    for component in Components::of(graph, is_within).iter() {
        let is_loop = Components::is_loop(graph, component);
        let sweeps = if is_loop {
            sweeps_to_leave(graph, component, &mut left)?
        } else {
            1
        };
        match runs.last_mut() {
            Some(run) if run.sweeps == 1 && !is_loop => run.nodes.extend(component),
            _ => runs.push(Run {
                nodes: component.to_vec(),
                sweeps,
            }),
        }
    }
    Some(runs)
}

/// How many sweeps it takes for nearly all chance to leave a loop. `left` is 0 before and after.
fn sweeps_to_leave(graph: &Graph, nodes: &[NodeId], left: &mut [f64]) -> Option<usize> {
    nodes.iter().for_each(|node| left[node.index()] = 1.0);
    for sweeps in 2..SWEEPS_OF_A_LOOP.min(BYTES / nodes.len()) {
        for &node in nodes {
            let edges = graph.edges(node);
            let chance = |edge| {
                if graph.kind(node) == Kind::Spin {
                    graph.chances[edge]
                } else {
                    1.0 / edges.len() as f64
                }
            };
            left[node.index()] = edges
                .iter()
                .enumerate()
                .map(|(edge, &next)| chance(edge) * left[next.index()])
                .sum();
        }
        if nodes
            .iter()
            .all(|&node| left[node.index()] < LEFT_IN_A_LOOP)
        {
            nodes.iter().for_each(|node| left[node.index()] = 0.0);
            return Some(sweeps);
        }
    }
    None
}
