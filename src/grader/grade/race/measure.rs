//! Measures a program's baskets by when its games end, without reading its wording.
//!
//! After the spins under test, one seat gets the slow face (the face that fills a basket most slowly) until it wins,
//! while the others get an idle face. If the slow face is a 1 and the win comes two rounds late, that seat's basket
//! held two cherries too few.

use std::collections::HashMap;

use crate::analysis::cover::PlannedGame;
use crate::engine::error::Result;
use crate::engine::rules::{PlayerKind, Seat};
use crate::engine::state::Input;
use crate::engine::verdict::Finding;
use crate::grader::grade::failure;
use crate::grader::program::{Exit, RunMode};
use crate::grader::steer::race::RaceMap;
use crate::grader::steer::{Driver, PlayedRun};

pub struct BasketMeter<'a> {
    pub map: &'a RaceMap,
    /// How the program exits when a game ends.
    usual_exit: Exit,
    /// For each seating and seat, whether the slow face alone wins when it should. If not, the seat cannot be measured.
    is_measurable: HashMap<(Vec<PlayerKind>, Seat), bool>,
}

/// What is wrong by the end of a game.
pub enum RaceFault {
    /// The run crashed, exceeded a limit, or exited with an unusual status.
    Fails(Box<Finding>),
    EndsEarly,
    /// The game ended, but later in the round than it should have.
    PlaysOn,
    DoesNotEnd,
    /// The seat's basket is wrong: the slow face takes `rounds_late` extra rounds to win, or never wins if it is
    /// `None`.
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
            usual_exit: map.play_long_game(driver, RunMode::ShiftedDate)?.run.exit,
            is_measurable: HashMap::new(),
        })
    }

    /// Plays a game, and returns a fault if the program did not stop where it should. No basket is measured.
    pub fn play(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
    ) -> Result<(PlayedRun, Option<RaceFault>)> {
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
            (None, _) => Some(RaceFault::DoesNotEnd),
            (Some(lasted), exit) => Some(match (failure::fatal(&played)?, exit) {
                (Some(_), _) if lasted > planned.spins.len() && exit == self.usual_exit => {
                    RaceFault::PlaysOn
                }
                (Some(finding), _) => RaceFault::Fails(finding.into()),
                (None, Exit::Status(status)) if exit != self.usual_exit => {
                    RaceFault::Fails(failure::stops_early(&played, status)?.into())
                }
                _ if lasted > planned.spins.len() => RaceFault::PlaysOn,
                _ => RaceFault::EndsEarly,
            }),
        };
        Ok((played, fault))
    }

    /// Does as `play` does, and if the planned game is unfinished, also measures each basket until one is wrong.
    pub fn examine(
        &mut self,
        driver: &mut Driver,
        planned: &PlannedGame,
    ) -> Result<(PlayedRun, Option<RaceFault>)> {
        let (played, mut fault) = self.play(driver, planned)?;
        // The seat that spun last is measured first, since a wrong turn order upsets every seat.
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
        fault: &RaceFault,
    ) -> Result<bool> {
        Ok(matches!(fault, RaceFault::Fails(_)) || self.map.holds_at(driver, &planned.table)?)
    }

    /// Finds by binary search a spin before which the game was right and after which it was wrong. Returns the game up
    /// to and including that spin, with its run and its fault.
    pub fn locate(
        &mut self,
        driver: &mut Driver,
        planned: &PlannedGame,
        played: PlayedRun,
        fault: RaceFault,
    ) -> Result<(PlannedGame, PlayedRun, RaceFault)> {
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
        if let Some(&is_measurable) = self.is_measurable.get(&key) {
            return Ok(is_measurable);
        }
        let start = planned.first_spins(&mut driver.game, 0)?;
        let is_measurable = match self.to_the_end(driver, &start, seat)? {
            Some(solo) => self.is_harmless(&self.play(driver, &solo)?.1),
            None => false,
        };
        self.is_measurable.insert(key, is_measurable);
        Ok(is_measurable)
    }

    /// Whether `fault` still allows measuring. A program that always finishes its last round is measured in whole
    /// rounds.
    pub fn is_harmless(&self, fault: &Option<RaceFault>) -> bool {
        fault.is_none() || matches!(fault, Some(RaceFault::PlaysOn)) && self.map.finishes_rounds()
    }

    /// Extends a game with the slow face for `seat` and the idle face for the others. Returns `None` if that never ends
    /// it.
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
    ) -> Result<Option<RaceFault>> {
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
            return Ok(Some(RaceFault::Basket {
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
            _ if late % seats != 0 && !self.map.finishes_rounds() => Some(RaceFault::TurnOrder),
            0 => None,
            rounds => Some(RaceFault::Basket {
                seat,
                rounds_late: Some(rounds),
            }),
        })
    }
}
