//! How to measure a basket under a rule set, by when the game ends.
//!
//! One seat is given the *slow face*, the one that fills a basket most slowly, and the others a face that leaves them idle.

use std::sync::Arc;

use crate::analysis::cover::{PlannedGame, Table};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces};

/// A face is tried after at most this many different numbers of slow faces.
const MOST_PROBES: usize = 12;
/// A game of one face that has not ended after this many rounds for each cherry never will.
const ROUNDS_FOR_A_CHERRY: usize = 4;

/// How many spins each of some games lasts. `None` is a game that goes on.
pub type Lengths = Vec<Option<usize>>;

#[derive(Clone)]
pub struct ProbePlan {
    pub slow_face: FaceId,
    pub idles: Faces,
    /// How many spins it takes the slow face to win.
    pub length: usize,
    pub seats: usize,
    /// A probe is the round in which the first seat gets the face that is being tried.
    pub rounds: Vec<usize>,
    /// The places of the fewest probes that tell the groups apart.
    pub quick: Vec<usize>,
    /// The faces that act alike in every probe, and how long those games last.
    pub face_groups: Vec<(Faces, Lengths)>,
}

impl ProbePlan {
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
        let (mut winners, mut idlers) = (Vec::new(), Vec::new());
        let start = game.start(&mut Vec::new())?;
        for face in rules.live_faces() {
            let Some(planned) = PlannedGame::of_faces(game, table, vec![face; longest])? else {
                return Ok(None);
            };
            if planned.draws.len() != planned.spins.len() {
                return Ok(None);
            }
            let is_still = rules
                .seats()
                .all(|seat| planned.state.basket(seat) == start.basket(seat));
            match (planned.is_over(), is_still) {
                (true, false) => winners.push((planned.spins.len(), face)),
                (false, true) => idlers.push(face),
                _ => {}
            }
        }
        let Some(&(length, slow_face)) = winners.iter().max() else {
            return Ok(None);
        };
        let rounds = length.div_ceil(seats);
        let rounds = (0..rounds)
            .step_by(rounds.div_ceil(MOST_PROBES).max(1))
            .collect();
        let mut probes = Self {
            slow_face,
            idles: Faces::default(),
            length,
            seats,
            rounds,
            quick: Vec::new(),
            face_groups: Vec::new(),
        };
        let mut lasts = |faces: Vec<FaceId>| {
            Ok(PlannedGame::of_faces(game, table, faces)?
                .map(|planned| planned.is_over().then_some(planned.spins.len())))
        };
        for face in idlers {
            let solo: Result<_> = lasts(probes.probe(0, slow_face, slow_face, face));
            if solo? == Some(Some(length)) {
                probes.idles = probes.idles | face.into();
            }
        }
        let Some(idle) = probes.idles.iter().next() else {
            return Ok(None);
        };

        for face in rules.live_faces() {
            let lengths = probes
                .rounds
                .iter()
                .map(|&round| lasts(probes.probe(round, face, slow_face, idle)));
            let Some(lengths) = lengths.collect::<Result<Option<Lengths>>>()? else {
                return Ok(None);
            };
            match probes
                .face_groups
                .iter_mut()
                .find(|(_, known)| *known == lengths)
            {
                Some((faces, _)) => *faces = *faces | face.into(),
                None => probes.face_groups.push((face.into(), lengths)),
            }
        }
        probes.choose_quick_probes();
        Ok(Some(probes))
    }

    /// The spins of one probe, as faces or as tokens. There are enough to start again from nothing.
    pub fn probe<T: Copy>(&self, round: usize, tried: T, slow_face: T, idle: T) -> Vec<T> {
        let spin = |spin: usize| match (spin / self.seats, spin % self.seats) {
            (now, 0) if now == round => tried,
            (_, 0) => slow_face,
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
                .face_groups
                .iter()
                .map(|(_, lengths)| Vec::from_iter(quick.iter().map(|&place| lengths[place])));
            std::collections::BTreeSet::from_iter(rows).len()
        };
        let mut quick = Vec::new();
        while told_apart(&quick) < self.face_groups.len() {
            let merit = |&place: &usize| {
                (
                    told_apart(&[&quick[..], &[place]].concat()),
                    std::cmp::Reverse(place.abs_diff(self.rounds.len() / 2)),
                )
            };
            quick.extend((0..self.rounds.len()).max_by_key(merit));
        }
        self.quick = quick;
    }
}
