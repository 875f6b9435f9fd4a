//! Decides which counters the page may show, since a counter can hold a secret such as the door that hides a prize.
//!
//! A change that a spin makes is public. A counter becomes hidden in two cases: at any draw, if the counter has never
//! been printed; and when an answer, or a draw after which the script prints nothing, changes it to a value other than
//! its starting value. The counter is shown again once a line prints it.

use crate::engine::rules::{CounterId, Field, Rules};
use crate::engine::state::{Cell, State};
use crate::engine::transcript::Line;

#[derive(Default)]
pub struct PublicCounters {
    ever_printed: Vec<CounterId>,
    hidden: Vec<CounterId>,
}

impl PublicCounters {
    pub fn includes(&self, counter: CounterId) -> bool {
        !self.hidden.contains(&counter)
    }

    /// Updates the hidden counters for one input, which changed `before` into `after` and printed `lines`.
    pub fn follow(&mut self, rules: &Rules, before: &State, after: &State, lines: &[Line]) {
        let question = before.question();
        let is_draw = question.is_some_and(|question| question.chooser().is_none());
        let is_silent = !lines
            .iter()
            .any(|line| line.is_from_script() && line.answer.is_none());
        let is_unseen = if is_draw {
            is_silent
        } else {
            question.is_some()
        };

        for counter in (0..rules.counters.len()).map(CounterId::at) {
            let prints_it = |line: &Line| rules.messages[line.message].has(Field::Counter(counter));
            let is_set_anew = rules.seats().any(|seat| {
                let cell = Cell::counter(rules, counter, seat);
                after.cells[cell] != before.cells[cell]
                    && after.cells[cell] != rules.counters[counter].start
            });
            if lines.iter().any(prints_it) {
                self.hidden.retain(|&hidden| hidden != counter);
                add(&mut self.ever_printed, counter);
            } else if is_unseen && is_set_anew || is_draw && !self.ever_printed.contains(&counter) {
                add(&mut self.hidden, counter);
            }
        }
    }
}

fn add(counters: &mut Vec<CounterId>, counter: CounterId) {
    if !counters.contains(&counter) {
        counters.push(counter);
    }
}
