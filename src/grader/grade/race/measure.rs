//! Judges a program's rules by when its games end. It reads no word of theirs.

use std::collections::HashMap;

use crate::analysis::cover::PlannedGame;
use crate::engine::error::Result;
use crate::engine::rules::{PlayerKind, Seat};
use crate::engine::state::Input;
use crate::engine::verdict::Finding;
use crate::grader::grade::failure;
use crate::grader::program::{Exit, RunMode};
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, Played};

pub struct BasketMeter<'a> {
    pub map: &'a RaceMap,
    /// How the program exits when a game ends.
    usual_exit: Exit,
    /// Whether the slow face wins for a seat just when it should. If not, it can measure nothing there.
    is_true: HashMap<(Vec<PlayerKind>, Seat), bool>,
}

/// What is wrong by the end of a game.
pub enum Fault {
    Fails(Box<Finding>),
    EndsEarly,
    /// It ended, but later in the round.
    PlaysOn,
    DoesNotEnd,
    /// The slow face then takes this many more rounds to win than it should. `None` if it never does.
    Basket {
        seat: Seat,
        rounds_late: Option<isize>,
    },
    TurnOrder,
}

impl<'a> BasketMeter<'a> {
    pub fn new(driver: &mut Driver, map: &'a RaceMap) -> Result<Self> {
        Ok(Self {
            map,
            usual_exit: map.slow_game(driver, RunMode::FalseDate)?.run.exit,
            is_true: HashMap::new(),
        })
    }

    /// Plays a game, and tells whether it stopped where it should. Nothing is measured after it.
    pub fn play(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
    ) -> Result<(Played, Option<Fault>)> {
        let spare = if planned.is_over() {
            self.map.probes.seats - 1
        } else {
            0
        };
        let played = self
            .map
            .play(driver, planned, &vec![self.map.idle; spare])?;
        let due = planned.is_over().then_some(planned.spins.len());
        let fault = match (played.lasted(), played.run.exit) {
            (lasted, _) if lasted == due => None,
            (None, _) => Some(Fault::DoesNotEnd),
            (Some(lasted), exit) => Some(match (failure::fatal(&played)?, exit) {
                (Some(_), _) if lasted > planned.spins.len() && exit == self.usual_exit => {
                    Fault::PlaysOn
                }
                (Some(finding), _) => Fault::Fails(finding.into()),
                (None, Exit::Status(status)) if exit != self.usual_exit => {
                    Fault::Fails(failure::stops_early(&played, status)?.into())
                }
                _ if lasted > planned.spins.len() => Fault::PlaysOn,
                _ => Fault::EndsEarly,
            }),
        };
        Ok((played, fault))
    }

    /// The same, and after a game that leaves its game unfinished every basket is measured.
    pub fn examine(
        &mut self,
        driver: &mut Driver,
        planned: &PlannedGame,
    ) -> Result<(Played, Option<Fault>)> {
        let (played, mut fault) = self.play(driver, planned)?;
        // The spinner comes first, since a wrong turn order upsets every seat.
        let spinner = planned.spins.last().map(|spin| spin.seat);
        let others = driver
            .game
            .rules
            .seats()
            .filter(|&seat| Some(seat) != spinner);
        for seat in spinner.into_iter().chain(others) {
            if fault.is_none() && !planned.is_over() && self.can_measure(driver, planned, seat)? {
                fault = self.measure(driver, planned, seat)?;
            }
        }
        Ok((played, fault))
    }

    /// Whether a fault at a game's table is the program's, and not our steering's.
    pub fn is_trusted(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
        fault: &Fault,
    ) -> Result<bool> {
        Ok(matches!(fault, Fault::Fails(_)) || self.map.holds_at(driver, &planned.table)?)
    }

    /// Cuts a faulty game down to a spin before which all was well, and after which it was not.
    pub fn locate(
        &mut self,
        driver: &mut Driver,
        planned: &PlannedGame,
        played: Played,
        fault: Fault,
    ) -> Result<(PlannedGame, Played, Fault)> {
        let mut bad = played
            .lasted()
            .unwrap_or(usize::MAX)
            .min(planned.spins.len());
        let mut found = (planned.first_spins(&mut driver.game, bad)?, played, fault);
        let mut good = 0;
        let mut tried = bad.saturating_sub(1);
        while good + 1 < bad {
            let prefix = planned.first_spins(&mut driver.game, tried)?;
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
        planned: &PlannedGame,
        seat: Seat,
    ) -> Result<bool> {
        let key = (planned.table.kinds(), seat);
        if let Some(&is_true) = self.is_true.get(&key) {
            return Ok(is_true);
        }
        let start = planned.first_spins(&mut driver.game, 0)?;
        let is_true = match self.to_the_end(driver, &start, seat)? {
            Some(solo) => self.is_harmless(&self.play(driver, &solo)?.1),
            None => false,
        };
        self.is_true.insert(key, is_true);
        Ok(is_true)
    }

    /// A program that always finishes its last round can still be measured, in whole rounds.
    pub fn is_harmless(&self, fault: &Option<Fault>) -> bool {
        fault.is_none() || matches!(fault, Some(Fault::PlaysOn)) && self.map.finishes_rounds()
    }

    /// A game, and then the slow face for one seat until it wins.
    pub fn to_the_end(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
        seat: Seat,
    ) -> Result<Option<PlannedGame>> {
        let mut longer = planned.clone();
        for _ in 0..self.map.probes.most_spins() {
            let face = if longer.state.seat() == seat {
                self.map.probes.slow_face
            } else {
                self.map.idle
            };
            if !longer.state.awaits(Input::Spin(face)) {
                break;
            }
            longer.play(&mut driver.game, Input::Spin(face))?;
        }
        Ok(longer.is_over().then_some(longer))
    }

    fn measure(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
        seat: Seat,
    ) -> Result<Option<Fault>> {
        let RaceMap { probes, idle, .. } = self.map;
        let Some(longer) = self.to_the_end(driver, planned, seat)? else {
            return Ok(None);
        };
        let spare = (1..=probes.most_spins()).map(|spin| {
            if spin % probes.seats == 0 {
                probes.slow_face
            } else {
                *idle
            }
        });
        let played = self.map.play(driver, &longer, &Vec::from_iter(spare))?;
        let Some(lasted) = played.lasted() else {
            return Ok(Some(Fault::Basket {
                seat,
                rounds_late: None,
            }));
        };
        let (late, seats) = (
            lasted as isize - longer.spins.len() as isize,
            probes.seats as isize,
        );
        Ok(match late.div_euclid(seats) {
            // A game that died on the way has measured nothing.
            _ if played.run.exit != self.usual_exit => None,
            _ if late % seats != 0 && !self.map.finishes_rounds() => Some(Fault::TurnOrder),
            0 => None,
            rounds => Some(Fault::Basket {
                seat,
                rounds_late: Some(rounds),
            }),
        })
    }
}
