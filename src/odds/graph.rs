//! Every state that a game can reach between spins, and where each stop of the spinner leads.

use crate::base::limits;
use crate::state::Ending;

/// A node, or a fork if [`FORK`] is set. The first nodes are the ways to end, one of them for each winner.
pub type Target = u32;

pub const ALL_WIN: Target = limits::SEATS as Target;
pub const ALL_LOSE: Target = ALL_WIN + 1;
/// Stands for every state from which the game cannot end.
pub const NEVER: Target = ALL_LOSE + 1;
pub const ENDINGS: usize = NEVER as usize + 1;
pub const FORK: Target = 1 << 31;

pub fn ending(ending: Ending) -> Target {
    match ending {
        Ending::Winner(seat) => seat as Target,
        Ending::AllWin => ALL_WIN,
        Ending::AllLose => ALL_LOSE,
    }
}

pub struct Graph {
    pub seats: usize,
    /// The chance of each stop.
    pub chances: Vec<f64>,
    pub start: Target,
    /// A row of targets for each node, one for each stop.
    pub next: Vec<Target>,
    /// Even draws between answers: each is its length and then its targets.
    pub forks: Vec<Target>,
    /// Where in a round each node is met: 0 if it opens one, else its seat counted from 1.
    pub stages: Vec<u8>,
}

impl Graph {
    pub fn new(seats: usize, chances: Vec<f64>) -> Self {
        let next = vec![0; ENDINGS * chances.len()];
        Self {
            seats,
            chances,
            start: ENDINGS as Target,
            next,
            forks: Vec::new(),
            stages: vec![u8::MAX; ENDINGS],
        }
    }

    pub fn states(&self) -> usize {
        self.stages.len() - ENDINGS
    }

    pub fn row(&self, node: usize) -> &[Target] {
        &self.next[node * self.chances.len()..][..self.chances.len()]
    }

    pub fn add_fork(&mut self, targets: &[Target]) -> Target {
        if targets.iter().all(|&target| target == targets[0]) {
            return targets[0];
        }
        let fork = FORK | self.forks.len() as Target;
        self.forks.push(targets.len() as Target);
        self.forks.extend(targets);
        fork
    }

    pub fn fork(&self, fork: Target) -> &[Target] {
        let at = (fork & !FORK) as usize;
        &self.forks[at + 1..][..self.forks[at] as usize]
    }

    /// For each node, whether some run of spins and answers ends the game from it.
    pub fn can_end(&self) -> Vec<bool> {
        let mut alive: Vec<bool> = (0..self.stages.len())
            .map(|node| node < NEVER as usize)
            .collect();
        let mut open: Vec<usize> = (ENDINGS..alive.len()).rev().collect();
        loop {
            let before = open.len();
            open.retain(|&node| {
                alive[node] = self.any_alive(self.row(node), &alive);
                !alive[node]
            });
            if open.len() == before {
                return alive;
            }
        }
    }

    fn any_alive(&self, targets: &[Target], alive: &[bool]) -> bool {
        targets.iter().any(|&to| {
            if to & FORK == 0 {
                alive[to as usize]
            } else {
                self.any_alive(self.fork(to), alive)
            }
        })
    }

    /// Leads everything that can no longer end to [`NEVER`].
    pub fn cut_dead_ends(&mut self) {
        let alive = self.can_end();
        // A fork's length may pass for a dead node, so the forks are walked one by one.
        let cut = |target: &mut Target| {
            if *target & FORK == 0 && !alive[*target as usize] {
                *target = NEVER;
            }
        };
        self.next.iter_mut().chain([&mut self.start]).for_each(cut);
        let mut rest = &mut self.forks[..];
        while let [length, after @ ..] = rest {
            let targets;
            (targets, rest) = after.split_at_mut(*length as usize);
            targets.iter_mut().for_each(cut);
        }
    }
}
