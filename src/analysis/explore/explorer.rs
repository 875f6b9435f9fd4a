//! Drives the transition function over every spin in every state, nearest first, to build the [`Graph`].
//!
//! Scouts play the spins and take notes, and the notes are then added to the graph. A large game gets
//! one scout for each seat. They work side by side, and since scripts are cached by seat, none repeats
//! another's work. They take turns of a counted length, so the graph is the same on any machine.
//!
//! [`Graph`]: super::Graph

use super::exploration::Exploration;
use super::limit::{self, Limit};
use super::scout::{Answering, Scout};
use crate::analysis::{Crew, each};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::Seat;
use crate::engine::state::State;
use crate::engine::work::Work;

/// Starting more scouts takes longer than listing a game that needs less work than this.
const WORK_FOR_ONE_SCOUT: Work = Work::milliseconds(15);

pub struct Explorer<'a> {
    pub answering: Answering<'a>,
    pub most_states: usize,
    /// Follows only this seat, as if every turn were its own.
    pub alone: Option<Seat>,
    pub crew: &'a dyn Crew,
}

struct Search<'a> {
    explorer: &'a Explorer<'a>,
    found: Exploration,
    /// How many of the states have been handed to a scout.
    handed_out: usize,
    work: Work,
    script_work: Work,
}

impl<'a> Explorer<'a> {
    pub fn new(answering: Answering<'a>, crew: &'a dyn Crew) -> Self {
        Self {
            answering,
            most_states: limit::STATES,
            alone: None,
            crew,
        }
    }

    pub fn explore(&self, game: &mut Game, roots: &[State]) -> Exploration {
        let mut search = Search {
            explorer: self,
            found: Exploration::new(&game.rules),
            handed_out: 0,
            work: Work::default(),
            script_work: Work::default(),
        };
        let mut scout = Scout::new(game, self.answering, self.alone);
        for root in roots {
            scout.note_root(root);
        }
        scout.look_up(&search.found.states);
        search.found.add(&mut scout.notes);
        search.found.graph.start = search.found.roots[0];

        let mut scouts = [scout];
        let mut may_split = self.alone.is_none();
        while search.hand_out(&mut scouts) {
            if may_split && search.work > WORK_FOR_ONE_SCOUT {
                if search.finish_seat_by_seat(&scouts[0]).is_ok() {
                    break;
                }
                may_split = false;
            }
            scouts[0].take_turn(&search.found.states, search.most_work() - search.work);
            search.gather(&mut scouts);
        }
        search.found
    }
}

impl Search<'_> {
    /// Takes over from the `first` scout with one for each seat.
    fn finish_seat_by_seat(&mut self, first: &Scout) -> Result<()> {
        let answering = self.explorer.answering;
        let mut games = first.game.one_for_each_seat()?;
        let mut scouts: Vec<Scout> = games
            .iter_mut()
            .map(|game| Scout::new(game, answering, None))
            .collect();
        let unplayed = first.waiting.len();

        self.handed_out -= unplayed;
        while self.hand_out(&mut scouts) {
            let allowance = (self.most_work() - self.work) / scouts.len() as u64;
            let take_turn = |scout: &mut Scout| scout.take_turn(&self.found.states, allowance);
            each(self.explorer.crew, scouts.iter_mut(), take_turn);
            self.gather(&mut scouts);
        }
        Ok(())
    }

    /// Gives each new state to its seat's scout, and tells whether there is more to do.
    fn hand_out(&mut self, scouts: &mut [Scout]) -> bool {
        let states = &self.found.states;
        for number in self.handed_out..states.len() {
            let scout = states.order(number).seat.index() % scouts.len();
            scouts[scout].waiting.push_back(number as u32);
        }
        self.handed_out = states.len();

        let waiting: usize = scouts.iter().map(|scout| scout.waiting.len()).sum();
        let total = states.len() as u64;
        let crew = self.explorer.crew;
        crew.stage("exploring states", total - waiting as u64, total);
        waiting > 0 && self.found.stopped_by.is_none()
    }

    fn gather(&mut self, scouts: &mut [Scout]) {
        for scout in scouts {
            self.work = self.work + scout.notes.work;
            self.script_work = self.script_work + scout.notes.script_work;
            self.found.add(&mut scout.notes);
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
