//! Chooses the faces that a spin's words could be about.

use std::rc::Rc;

use super::path::{Candidate, Path};
use super::tell::said;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::Claim;
use crate::check::{Slip, Spin};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces};
use crate::engine::state::{Event, Input};

/// A path that has taken a face, but has yet to read its words.
struct Stepped {
    face: FaceId,
    path: Path,
    events: Vec<Event>,
    words: Saying,
}

/// What the rules say first for a face.
#[derive(Clone, Copy, PartialEq)]
enum Saying {
    Silent,
    /// What the transcript says next.
    Exact,
    /// The face's own message, or another, such as a refusal.
    Usual,
    Unusual,
}

impl Aligner<'_> {
    /// The path after each face that is worth trying, with the step's events.
    pub fn faces_to_try(&self, game: &mut Game, from: &Path) -> Result<Vec<(Path, Vec<Event>)>> {
        let known = self
            .known
            .inputs
            .and_then(|inputs| inputs.get(from.inputs).copied());
        let faces: Vec<FaceId> = match known {
            Some(Input::Spin(face)) => vec![face],
            _ => self.rules.live_faces().collect(),
        };
        let start = self.after_preamble(from);
        let mut stepped = Vec::new();
        for face in faces {
            if let Some((path, events)) = self.step(game, from, Input::Spin(face))? {
                let words = self.words_for(face, &path, &events, start);
                stepped.push(Stepped {
                    face,
                    path,
                    events,
                    words,
                });
            }
        }
        let faces_with = |words: Saying| -> Faces {
            let alike = stepped.iter().filter(|step| step.words == words);
            alike.map(|step| step.face).collect()
        };
        let exact = faces_with(Saying::Exact);
        let silent = faces_with(Saying::Silent);

        // The rules' own words for one face rule out the others, and save judging them.
        let named = if exact.is_empty() {
            self.faces_named(&self.words_of_turn(from), faces_with(Saying::Unusual))
        } else {
            exact | silent
        };
        stepped.retain(|step| exact.is_empty() || named.has(step.face));

        let is_allowed = |face| named.is_empty() || (named | silent).has(face);
        let allowed = stepped.iter().filter(|step| is_allowed(step.face));
        let candidates = (stepped.len() > 1).then(|| candidates(from, allowed));

        let mut tries = Vec::new();
        for mut step in stepped {
            let is_certain = known.is_some() || named == step.face.into();
            let spin = self.spin_of(from, &step, is_certain);
            step.path.spin = Some(spin);
            step.path.seat(spin.seat).is_confirmed = false;
            step.path.seat(spin.seat).candidates = candidates.clone();
            if !is_allowed(step.face) {
                self.charge_other_face(&mut step.path, known.is_some());
            }
            tries.push((step.path, step.events));
        }
        Ok(tries)
    }

    fn words_for(&self, face: FaceId, path: &Path, events: &[Event], start: usize) -> Saying {
        let lines = self.narrator.tell(said(events), &mut path.position.clone());
        let Some(line) = lines.iter().find(|line| !line.text.trim().is_empty()) else {
            return Saying::Silent;
        };
        if self.exact_end(start, line).is_some() {
            return Saying::Exact;
        }
        match self.rules.message(&self.rules.faces[face].message) {
            Some(usual) if usual != line.message => Saying::Unusual,
            _ => Saying::Usual,
        }
    }

    fn spin_of(&self, from: &Path, step: &Stepped, is_certain: bool) -> Spin {
        let seat = from.position.state.seat();
        let after = &step.path.position.state;
        let message = said(&step.events)
            .iter()
            .rev()
            .find_map(|event| match event {
                Event::Said(said) => Some(said.message),
                _ => None,
            });
        Spin {
            index: from.spins,
            seat,
            before: from.position.state.basket(seat),
            face: step.face,
            is_certain,
            message,
            fills_basket: after.ending().is_some()
                && after.basket(seat) == self.rules.cherries(seat),
        }
    }

    /// The words name another face. That is a mistake only where a log gives the spins; a steered
    /// program's faces were themselves learnt from its words.
    fn charge_other_face(&self, path: &mut Path, is_known: bool) {
        if !is_known {
            path.cost += cost::AGAINST_THE_WORDS;
        } else if self.known.cast.is_some() && self.known.kinds.is_empty() {
            let claim = self.page.from(path.at).next();
            let mut mistake = self.mistake(path, Slip::OtherFace, claim.as_ref(), None);
            mistake.spin = path.spin;
            path.charge(self.rules, mistake);
        }
    }

    /// The claims that can only be about the turn that `path` is in: up to one that names another player.
    fn words_of_turn(&self, path: &Path) -> Vec<Claim> {
        let seat = path.position.state.seat();
        let mut run = self.run(path, self.after_preamble(path));
        let is_others = |claim| {
            !self
                .page
                .seats_named(&self.page.phrase_of(claim))
                .without(seat)
                .is_empty()
        };
        let first_result = run
            .iter()
            .position(|claim| claim.role.is_sure())
            .map(|index| index + 1);
        let next_seat = run.iter().position(is_others);
        let ends_surely = run
            .last()
            .and_then(|last| self.page.from(last.end).next())
            .is_some_and(|next| next.role.stands_for().is_some());
        run.truncate(
            first_result
                .into_iter()
                .chain(next_seat)
                .min()
                .unwrap_or(if ends_surely { LOOKAHEAD } else { 1 }),
        );
        run
    }
}

/// The basket that each of these steps leaves the spinner. One that ends the game leads to no standings.
fn candidates<'a>(from: &Path, steps: impl Iterator<Item = &'a Stepped>) -> Rc<[Candidate]> {
    let seat = from.position.state.seat();
    let candidate = |step: &Stepped| Candidate {
        face: step.face,
        total: step.path.position.state.basket(seat),
    };
    let plays_on = |step: &&Stepped| step.path.position.state.ending().is_none();
    steps.filter(plays_on).map(candidate).collect()
}
