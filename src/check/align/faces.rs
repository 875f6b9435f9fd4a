//! Chooses the faces that a spin's words could be about.

use super::path::Path;
use super::tell::said;
use super::{Aligner, LOOKAHEAD, cost};
use crate::base::error::Result;
use crate::check::claims::Claim;
use crate::check::{Mistake, Slip, Spin};
use crate::game::Game;
use crate::rules::{FaceId, Faces};
use crate::state::{Event, Input};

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
        let mut exact = Faces::default();
        let mut silent = Faces::default();
        let mut unusual = Faces::default();
        for face in faces {
            let Some((path, events)) = self.step(game, from, Input::Spin(face))? else {
                continue;
            };
            let lines = self
                .narrator
                .tell(said(&events), &mut path.position.clone());
            match lines.iter().find(|line| !line.text.trim().is_empty()) {
                None => silent = silent | face.into(),
                Some(line) if self.exact_end(start, line).is_some() => exact = exact | face.into(),
                Some(line)
                    if self
                        .rules
                        .message(&self.rules.faces[face].message)
                        .is_some_and(|usual| usual != line.message) =>
                {
                    unusual = unusual | face.into()
                }
                Some(_) => {}
            }
            stepped.push((face, path, events));
        }
        // The rules' own words for one face rule out the others, and save judging them.
        let named = if exact.is_empty() {
            self.faces_named(&self.words_of_turn(from), unusual)
        } else {
            exact | silent
        };
        stepped.retain(|(face, ..)| exact.is_empty() || named.has(*face));

        let mut tries = Vec::new();
        for (face, mut path, events) in stepped {
            let seat = from.position.state.seat();
            let message = said(&events).iter().rev().find_map(|event| match event {
                Event::Said(said) => Some(said.message),
                _ => None,
            });
            let fills_basket = path.position.state.ending().is_some()
                && path.position.state.basket(seat) == self.rules.cherries(seat);
            let is_certain = known.is_some() || named == face.into();
            path.spin = Some(Spin {
                index: from.spins,
                seat,
                before: from.position.state.basket(seat),
                face,
                is_certain,
                message,
                fills_basket,
            });
            path.seat(seat).is_confirmed = false;
            if !named.is_empty() && !named.has(face) && !silent.has(face) {
                if known.is_none() {
                    path.cost += cost::AGAINST_THE_WORDS;
                } else if self.known.cast.is_some() && self.known.kinds.is_empty() {
                    let slip = self.mistake(
                        &path,
                        Slip::OtherFace,
                        self.page.from(from.at).next().as_ref(),
                        None,
                    );
                    path.charge(
                        self.rules,
                        Mistake {
                            spin: path.spin,
                            ..slip
                        },
                    );
                }
            }
            tries.push((path, events));
        }
        Ok(tries)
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
