//! Works out from the rules alone which games measure a token, and how long they last for each face.
//!
//! The first seat is given the *slow face*, which fills a basket most slowly, and the other seats an *idle* face, which
//! leaves an empty basket empty. A *probe* replaces one of the slow faces with the face to be tried. If the slow face
//! is a 1, a 3 in its place ends the game two rounds sooner, and a spill ends it later.

use std::sync::Arc;

use crate::analysis::cover::{PlannedGame, Table};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces};

/// A face is tried after at most this many different numbers of slow faces.
const MOST_PROBES: usize = 12;
/// A game of one repeated face is taken to be endless after this many rounds for each cherry.
const ROUNDS_FOR_A_CHERRY: usize = 4;

/// How many spins each of some probes lasts. `None` is a game that does not end.
pub type ProbeLengths = Vec<Option<usize>>;

#[derive(Clone)]
pub struct ProbePlan {
    pub slow_face: FaceId,
    pub idles: Faces,
    /// How many spins it takes the slow face to win.
    pub length: usize,
    pub seats: usize,
    /// For each probe, the round in which the first seat gets the face that is being tried.
    pub rounds: Vec<usize>,
    /// The *quick* probes, as indices into `rounds`: a few that are enough to distinguish all the `face_groups`.
    pub quick: Vec<usize>,
    /// The faces that act alike in every probe, and how long those games last.
    pub face_groups: Vec<(Faces, ProbeLengths)>,
}

impl ProbePlan {
    /// Returns `None` if the rules have no slow face or no idle face, or if a face's effect cannot be predicted.
    pub fn new(game: &mut Game, table: &Arc<Table>) -> Result<Option<Self>> {
        let rules = game.rules.clone();
        let seats = rules.seat_count();
        let Some(RepeatedFaces { winners, idlers }) = repeat_each_face(game, table)? else {
            return Ok(None);
        };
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
            let Some(lengths) = lengths.collect::<Result<Option<ProbeLengths>>>()? else {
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

    /// Returns the spins of one probe, as faces or as tokens. There are enough to win even after a basket is emptied.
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

    /// Greedily adds the probe that distinguishes most groups, until all are distinguished. Students' mistakes are
    /// commonest at an empty or a full basket, so a tie goes to the probe nearest the middle of the game.
    fn choose_quick_probes(&mut self) {
        let distinguished = |quick: &[usize]| {
            let rows = self
                .face_groups
                .iter()
                .map(|(_, lengths)| Vec::from_iter(quick.iter().map(|&place| lengths[place])));
            std::collections::BTreeSet::from_iter(rows).len()
        };
        let mut quick = Vec::new();
        while distinguished(&quick) < self.face_groups.len() {
            let merit = |&place: &usize| {
                (
                    distinguished(&[&quick[..], &[place]].concat()),
                    std::cmp::Reverse(place.abs_diff(self.rounds.len() / 2)),
                )
            };
            quick.extend((0..self.rounds.len()).max_by_key(merit));
        }
        self.quick = quick;
    }
}

/// What happens when every spin of a game is the same face.
struct RepeatedFaces {
    /// The faces that change a basket and end the game, each after this many spins.
    winners: Vec<(usize, FaceId)>,
    /// The faces that leave every basket as it was, and do not end the game.
    idlers: Vec<FaceId>,
}

/// Plays one game of each face. Returns `None` if a game cannot be planned, or does not take one draw for each spin.
fn repeat_each_face(game: &mut Game, table: &Arc<Table>) -> Result<Option<RepeatedFaces>> {
    let rules = game.rules.clone();
    let cherries = rules.seats().map(|seat| rules.cherries(seat) as usize);
    let longest = ROUNDS_FOR_A_CHERRY * rules.seat_count() * cherries.max().unwrap_or(0);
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
    Ok(Some(RepeatedFaces { winners, idlers }))
}
