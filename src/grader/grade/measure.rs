//! Judges a program's rules by when its games end. It reads no word of theirs.

use std::collections::HashMap;

use super::failure;
use crate::engine::error::Result;
use crate::engine::rules::{PlayerKind, Seat};
use crate::engine::verdict::Finding;
use crate::grader::program::Exit;
use crate::grader::steer::{Course, Driver, Played, Wheel};

pub struct Meter<'a> {
    pub wheel: &'a Wheel,
    /// How the program exits when a game ends.
    usual_exit: Exit,
    /// Whether the ruler wins for a seat just when it should. If not, it can measure nothing there.
    is_true: HashMap<(Vec<PlayerKind>, Seat), bool>,
}

/// What is wrong by the end of a course.
pub enum Fault {
    Fails(Box<Finding>),
    EndsEarly,
    /// It ended, but later in the round.
    PlaysOn,
    DoesNotEnd,
    /// The ruler then takes this many more rounds to win than it should. `None` if it never does.
    Basket {
        seat: Seat,
        rounds_late: Option<isize>,
    },
    TurnOrder,
}

impl<'a> Meter<'a> {
    pub fn new(driver: &mut Driver, wheel: &'a Wheel) -> Result<Self> {
        Ok(Self {
            wheel,
            usual_exit: wheel.plain_game(driver)?.run.exit,
            is_true: HashMap::new(),
        })
    }

    /// Plays a course, and tells whether it stopped where it should. Nothing is measured after it.
    pub fn play(&self, driver: &mut Driver, course: &Course) -> Result<(Played, Option<Fault>)> {
        let spare = if course.is_over() {
            self.wheel.gauge.seats - 1
        } else {
            0
        };
        let played = self
            .wheel
            .play(driver, course, &vec![self.wheel.idle; spare])?;
        let due = course.is_over().then_some(course.spins.len());
        let fault = match (played.lasted(), played.run.exit) {
            (lasted, _) if lasted == due => None,
            (None, _) => Some(Fault::DoesNotEnd),
            (Some(lasted), exit) => Some(match (failure::fatal(&played)?, exit) {
                (Some(_), _) if lasted > course.spins.len() && exit == self.usual_exit => {
                    Fault::PlaysOn
                }
                (Some(finding), _) => Fault::Fails(finding.into()),
                (None, Exit::Status(status)) if exit != self.usual_exit => {
                    Fault::Fails(failure::stops_early(&played, status)?.into())
                }
                _ if lasted > course.spins.len() => Fault::PlaysOn,
                _ => Fault::EndsEarly,
            }),
        };
        Ok((played, fault))
    }

    /// The same, and after a course that leaves its game unfinished every basket is measured.
    pub fn examine(
        &mut self,
        driver: &mut Driver,
        course: &Course,
    ) -> Result<(Played, Option<Fault>)> {
        let (played, mut fault) = self.play(driver, course)?;
        // The spinner comes first, since a wrong turn order upsets every seat.
        let spinner = course.spins.last().map(|spin| spin.seat);
        let others = driver
            .checker
            .game
            .rules
            .seats()
            .filter(|&seat| Some(seat) != spinner);
        for seat in spinner.into_iter().chain(others) {
            if fault.is_none() && !course.is_over() && self.can_measure(driver, course, seat)? {
                fault = self.measure(driver, course, seat)?;
            }
        }
        Ok((played, fault))
    }

    /// Whether a fault at a course's table is the program's, and not our steering's.
    pub fn is_trusted(&self, driver: &mut Driver, course: &Course, fault: &Fault) -> Result<bool> {
        Ok(matches!(fault, Fault::Fails(_)) || self.wheel.holds_at(driver, &course.table)?)
    }

    /// Cuts a faulty course down to a spin before which all was well, and after which it was not.
    pub fn locate(
        &mut self,
        driver: &mut Driver,
        course: &Course,
        played: Played,
        fault: Fault,
    ) -> Result<(Course, Played, Fault)> {
        let mut bad = played
            .lasted()
            .unwrap_or(usize::MAX)
            .min(course.spins.len());
        let mut found = (course.prefix(&mut driver.checker.game, bad)?, played, fault);
        let mut good = 0;
        let mut tried = bad.saturating_sub(1);
        while good + 1 < bad {
            let prefix = course.prefix(&mut driver.checker.game, tried)?;
            match self.examine(driver, &prefix)? {
                (played, Some(fault)) => (bad, found) = (tried, (prefix, played, fault)),
                (_, None) => good = tried,
            }
            tried = good.midpoint(bad);
        }
        Ok(found)
    }

    pub fn can_measure(
        &mut self,
        driver: &mut Driver,
        course: &Course,
        seat: Seat,
    ) -> Result<bool> {
        let key = (course.table.kinds(), seat);
        if let Some(&is_true) = self.is_true.get(&key) {
            return Ok(is_true);
        }
        let start = course.prefix(&mut driver.checker.game, 0)?;
        let is_true = match self.to_the_end(driver, &start, seat)? {
            Some(solo) => self.is_harmless(&self.play(driver, &solo)?.1),
            None => false,
        };
        self.is_true.insert(key, is_true);
        Ok(is_true)
    }

    /// A program that always finishes its last round can still be measured, in whole rounds.
    pub fn is_harmless(&self, fault: &Option<Fault>) -> bool {
        fault.is_none() || matches!(fault, Some(Fault::PlaysOn)) && self.wheel.finishes_rounds()
    }

    /// A course, and then the ruler for one seat until it wins.
    pub fn to_the_end(
        &self,
        driver: &mut Driver,
        course: &Course,
        seat: Seat,
    ) -> Result<Option<Course>> {
        let mut longer = course.clone();
        for _ in 0..self.wheel.gauge.most_spins() {
            let face = if longer.state.seat() == seat {
                self.wheel.gauge.ruler
            } else {
                self.wheel.idle
            };
            if longer.is_over() || !longer.spin(&mut driver.checker.game, face)? {
                break;
            }
        }
        Ok(longer.is_over().then_some(longer))
    }

    fn measure(&self, driver: &mut Driver, course: &Course, seat: Seat) -> Result<Option<Fault>> {
        let Wheel { gauge, idle, .. } = self.wheel;
        let Some(longer) = self.to_the_end(driver, course, seat)? else {
            return Ok(None);
        };
        let spare = (1..=gauge.most_spins()).map(|spin| {
            if spin % gauge.seats == 0 {
                gauge.ruler
            } else {
                *idle
            }
        });
        let played = self.wheel.play(driver, &longer, &Vec::from_iter(spare))?;
        let Some(lasted) = played.lasted() else {
            return Ok(Some(Fault::Basket {
                seat,
                rounds_late: None,
            }));
        };
        let (late, seats) = (
            lasted as isize - longer.spins.len() as isize,
            gauge.seats as isize,
        );
        Ok(match late.div_euclid(seats) {
            // A game that died on the way has measured nothing.
            _ if played.run.exit != self.usual_exit => None,
            _ if late % seats != 0 && !self.wheel.finishes_rounds() => Some(Fault::TurnOrder),
            0 => None,
            rounds => Some(Fault::Basket {
                seat,
                rounds_late: Some(rounds),
            }),
        })
    }
}
