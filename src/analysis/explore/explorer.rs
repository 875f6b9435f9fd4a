//! A breadth-first search of every state that a game can reach, which builds the game's `Graph`.
//!
//! A small game is expanded on one thread. A large game gets several expanders, which work side by side in batches. A
//! batch is measured in counted `Work` and not in time, so the graph is the same on any machine.

use super::Answering;
use super::expander::StateExpander;
use super::exploration::Exploration;
use super::limit::{self, Limit};
use crate::analysis::Simulator;
use crate::analysis::Work;
use crate::analysis::{Executor, for_each_in_parallel};
use crate::engine::error::Result;
use crate::engine::rules::Seat;
use crate::engine::state::Cell;
use crate::engine::state::State;

/// Starting more expanders takes longer than listing a game that needs less work than this.
const WORK_FOR_ONE_EXPANDER: Work = Work::milliseconds(15);

pub struct Explorer<'a> {
    pub answering: Answering<'a>,
    pub most_states: usize,
    /// Follows only this seat, as if every turn were its own.
    pub alone: Option<Seat>,
    pub executor: &'a dyn Executor,
}

struct SearchState<'a> {
    explorer: &'a Explorer<'a>,
    found: Exploration,
    /// How many of the states have been assigned to an expander.
    assigned: usize,
    partition: Partition,
    work: Work,
    script_work: Work,
}

/// How states are divided among the expanders. Each expander has its own script cache, so states that make the same
/// script calls should go to the same expander.
#[derive(Clone, Copy)]
enum Partition {
    /// By whose turn it is.
    BySeat,
    /// By the basket of the player whose turn it is. This suits scripts whose cached results serve every seat.
    ByBasket,
}

impl<'a> Explorer<'a> {
    pub fn new(answering: Answering<'a>, executor: &'a dyn Executor) -> Self {
        Self {
            answering,
            most_states: limit::STATES,
            alone: None,
            executor,
        }
    }

    pub fn explore(&self, simulator: &mut Simulator, roots: &[State]) -> Exploration {
        let mut search = SearchState {
            explorer: self,
            found: Exploration::new(&simulator.rules),
            assigned: 0,
            partition: Partition::BySeat,
            work: Work::default(),
            script_work: Work::default(),
        };
        let mut expander = StateExpander::new(simulator, self.answering, self.alone);
        for root in roots {
            expander.add_root(root);
        }
        expander.look_up(&search.found.states);
        search.found.add(&mut expander.expansion);
        search.found.graph.start = search.found.roots[0];

        let mut expanders = [expander];
        let mut may_split = self.alone.is_none();
        while search.assign_new_states(&mut expanders) {
            if may_split && search.work > WORK_FOR_ONE_EXPANDER {
                if search.finish_in_parallel(&expanders[0]).is_ok() {
                    break;
                }
                may_split = false;
            }
            expanders[0].expand_batch(&search.found.states, search.most_work() - search.work);
            search.gather(&mut expanders);
        }
        search.found
    }
}

impl SearchState<'_> {
    /// Finishes the search that the `first` expander began, with one new expander for each seat.
    fn finish_in_parallel(&mut self, first: &StateExpander) -> Result<()> {
        let answering = self.explorer.answering;
        let mut simulators = first.simulator.split(first.simulator.rules.seat_count())?;
        if first.simulator.seats_share_results() {
            self.partition = Partition::ByBasket;
        }
        let mut expanders: Vec<StateExpander> = simulators
            .iter_mut()
            .map(|simulator| StateExpander::new(simulator, answering, None))
            .collect();
        let unexpanded = first.waiting.len();

        self.assigned -= unexpanded;
        while self.assign_new_states(&mut expanders) {
            let allowance = (self.most_work() - self.work) / expanders.len() as u64;
            let expand_batch =
                |expander: &mut StateExpander| expander.expand_batch(&self.found.states, allowance);
            for_each_in_parallel(self.explorer.executor, expanders.iter_mut(), expand_batch);
            self.gather(&mut expanders);
        }
        Ok(())
    }

    /// Gives each new state to an expander. Returns whether the search should go on.
    fn assign_new_states(&mut self, expanders: &mut [StateExpander]) -> bool {
        let states = &self.found.states;
        for number in self.assigned..states.len() {
            let seat = states.order(number).seat;
            let share = match self.partition {
                Partition::BySeat => seat.index(),
                Partition::ByBasket => states.cell(number, Cell::basket(seat)) as usize,
            };
            expanders[share % expanders.len()]
                .waiting
                .push_back(number as u32);
        }
        self.assigned = states.len();

        let waiting: usize = expanders
            .iter()
            .map(|expander| expander.waiting.len())
            .sum();
        let total = states.len() as u64;
        let executor = self.explorer.executor;
        executor.set_progress("exploring states", total - waiting as u64, total);
        waiting > 0 && self.found.stopped_by.is_none()
    }

    /// Adds each expander's batch to the graph, and stops the search if it has passed a limit.
    fn gather(&mut self, expanders: &mut [StateExpander]) {
        for expander in expanders {
            self.work = self.work + expander.expansion.work;
            self.script_work = self.script_work + expander.expansion.script_work;
            self.found.add(&mut expander.expansion);
        }
        self.found.stopped_by = match self.found.stopped_by.or(self.limit_passed()) {
            Some(Limit::Time)
                if self.script_work > self.work / 2
                    && self.found.states.len() <= limit::FEW_STATES =>
            {
                Some(Limit::ScriptTime)
            }
            limit => limit,
        };
    }

    /// Returns the limit on work. A game with few states gets extra time for a slow script.
    fn most_work(&self) -> Work {
        if self.found.states.len() <= limit::FEW_STATES {
            limit::WORK + self.script_work.min(limit::SLOW_SCRIPT_WORK)
        } else {
            limit::WORK
        }
    }

    fn limit_passed(&self) -> Option<Limit> {
        let most_states = self.explorer.most_states;
        if self.found.states.len() > most_states {
            Some(Limit::States(most_states))
        } else if self.found.bytes() > limit::BYTES {
            Some(Limit::Memory)
        } else if self.work > self.most_work() {
            Some(Limit::Time)
        } else {
            None
        }
    }
}
