//! How to measure a basket under a rule set, by when the game ends.
//!
//! One seat is given the ruler, the face that fills a basket most slowly, and the others a face that leaves them idle.

use std::sync::Arc;

use super::{Course, Table};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces};

/// A face is tried after at most this many different numbers of rulers.
const MOST_PROBES: usize = 12;
/// A game of one face that has not ended after this many rounds for each cherry never will.
const ROUNDS_FOR_A_CHERRY: usize = 4;

/// How many spins each of some games lasts. `None` is a game that goes on.
pub type Lengths = Vec<Option<usize>>;

pub struct Gauge {
    pub ruler: FaceId,
    pub idles: Faces,
    /// How many spins it takes the ruler to win.
    pub length: usize,
    pub seats: usize,
    /// A probe is the round in which the first seat gets the face that is being tried.
    pub probes: Vec<usize>,
    /// The places of the fewest probes that tell the groups apart.
    pub quick: Vec<usize>,
    /// The faces that act alike in every probe, and how long those games last.
    pub groups: Vec<(Faces, Lengths)>,
}

impl Gauge {
    /// `None` if the rules have no such faces, or one whose effect cannot be foreseen.
    pub fn new(game: &mut Game, table: &Arc<Table>) -> Result<Option<Self>> {
        let rules = game.rules.clone();
        let seats = rules.seat_count();
        let longest = ROUNDS_FOR_A_CHERRY
            * seats
            * rules
                .seats()
                .map(|seat| rules.cherries(seat) as usize)
                .max()
                .unwrap_or(0);
        let (mut rulers, mut stills) = (Vec::new(), Vec::new());
        let start = game.start(&mut Vec::new())?;
        for face in rules.live_faces() {
            let Some(course) = Course::of_faces(game, table, vec![face; longest])? else {
                return Ok(None);
            };
            let is_still = rules
                .seats()
                .all(|seat| course.state.basket(seat) == start.basket(seat));
            match (course.is_over(), is_still) {
                (true, false) => rulers.push((course.spins.len(), face)),
                (false, true) => stills.push(face),
                _ => {}
            }
        }
        let Some(&(length, ruler)) = rulers.iter().max() else {
            return Ok(None);
        };
        let rounds = length.div_ceil(seats);
        let probes = (0..rounds)
            .step_by(rounds.div_ceil(MOST_PROBES).max(1))
            .collect();
        let mut gauge = Self {
            ruler,
            idles: Faces::default(),
            length,
            seats,
            probes,
            quick: Vec::new(),
            groups: Vec::new(),
        };
        let mut lasts = |faces: Vec<FaceId>| {
            Ok(Course::of_faces(game, table, faces)?
                .map(|course| course.is_over().then_some(course.spins.len())))
        };
        for face in stills {
            let solo: Result<_> = lasts(gauge.probe(0, ruler, ruler, face));
            if solo? == Some(Some(length)) {
                gauge.idles = gauge.idles | face.into();
            }
        }
        let Some(idle) = gauge.idles.iter().next() else {
            return Ok(None);
        };

        for face in rules.live_faces() {
            let lengths = gauge
                .probes
                .iter()
                .map(|&round| lasts(gauge.probe(round, face, ruler, idle)));
            let Some(lengths) = lengths.collect::<Result<Option<Lengths>>>()? else {
                return Ok(None);
            };
            match gauge.groups.iter_mut().find(|(_, known)| *known == lengths) {
                Some((faces, _)) => *faces = *faces | face.into(),
                None => gauge.groups.push((face.into(), lengths)),
            }
        }
        gauge.choose_quick_probes();
        Ok(Some(gauge))
    }

    /// The spins of one probe, as faces or as tokens. There are enough to start again from nothing.
    pub fn probe<T: Copy>(&self, round: usize, tried: T, ruler: T, idle: T) -> Vec<T> {
        let spin = |spin: usize| match (spin / self.seats, spin % self.seats) {
            (now, 0) if now == round => tried,
            (_, 0) => ruler,
            _ => idle,
        };
        (0..self.most_spins()).map(spin).collect()
    }

    pub fn most_spins(&self) -> usize {
        2 * self.length + 4 * self.seats
    }

    /// Mistakes gather at an empty and a full basket, so of equally good probes the one nearest the middle is taken.
    fn choose_quick_probes(&mut self) {
        let told_apart = |quick: &[usize]| {
            let rows = self
                .groups
                .iter()
                .map(|(_, lengths)| Vec::from_iter(quick.iter().map(|&place| lengths[place])));
            std::collections::BTreeSet::from_iter(rows).len()
        };
        let mut quick = Vec::new();
        while told_apart(&quick) < self.groups.len() {
            let merit = |&place: &usize| {
                (
                    told_apart(&[&quick[..], &[place]].concat()),
                    std::cmp::Reverse(place.abs_diff(self.probes.len() / 2)),
                )
            };
            quick.extend((0..self.probes.len()).max_by_key(merit));
        }
        self.quick = quick;
    }
}
