//! Charges a path for what does not line up: extra claims, missing lines and other words.

use super::path::Path;
use super::{Aligner, cost};
use crate::check::claims::{Claim, Role};
use crate::check::{Mistake, Slip};
use crate::engine::rules::{Field, Flow};
use crate::engine::transcript::Line;

impl Aligner<'_> {
    /// Explains the claims before `stop` as extra.
    pub fn skip_to(&self, path: &mut Path, stop: &Claim) {
        self.skip(
            path,
            self.page
                .from(path.at)
                .take_while(|claim| claim.end < stop.end),
        );
    }

    pub fn skip(&self, path: &mut Path, claims: impl Iterator<Item = Claim>) {
        let is_playing = path.position.round > 0 && path.position.state.ending().is_none();
        let mut in_stray_run = false;
        for claim in claims {
            let slip = match claim.role {
                Role::ShellError => Slip::FailedCommand,
                Role::Said(message)
                    if is_playing
                        && !self.page.patterns.is_prompt(message)
                        && self.page.patterns.is_sure(message) =>
                {
                    Slip::SecondResult
                }
                role if is_playing && role.is(Flow::is_ending) => Slip::EarlyEnd,
                _ => Slip::Extra,
            };
            let is_stray = slip == Slip::Extra;
            if is_stray && in_stray_run {
                path.cost += cost::STRAY_LINE;
            } else {
                let spin = path.spin.filter(|_| slip == Slip::SecondResult);
                path.charge(
                    self.rules,
                    Mistake {
                        spin,
                        ..self.mistake(path, slip, Some(&claim), None)
                    },
                );
                if let (Some(spin), Some(total)) = (spin, self.page.field(&claim, Field::Basket)) {
                    path.adopt(self.rules, spin.seat, super::facts::number(total));
                }
            }
            in_stray_run = is_stray;
            path.move_to(claim.end);
        }
    }

    /// A mistake at a claim, or with none at the transcript's last.
    pub fn mistake(
        &self,
        path: &Path,
        slip: Slip,
        claim: Option<&Claim>,
        expected: Option<&Line>,
    ) -> Mistake {
        Mistake {
            round: path.position.round,
            line: claim
                .or(self.page.claims.last())
                .map(|claim| claim.line as usize),
            found: claim
                .filter(|_| slip != Slip::Missing)
                .map(|claim| self.page.text_of(claim).to_owned()),
            expected: expected.cloned(),
            ..Mistake::new(slip)
        }
    }

    pub fn charge(
        &self,
        path: &mut Path,
        slip: Slip,
        claim: Option<&Claim>,
        expected: Option<&Line>,
    ) {
        path.charge(self.rules, self.mistake(path, slip, claim, expected));
    }

    pub fn charge_missing(&self, path: &mut Path, line: &Line) {
        self.charge(
            path,
            Slip::Missing,
            self.page.from(path.at).next().as_ref(),
            Some(line),
        );
        path.move_to(path.at);
    }

    pub fn charge_wording(&self, path: &mut Path, line: &Line, claim: &Claim) {
        if !self.is_free(line) {
            self.charge(path, Slip::Wording, Some(claim), Some(line));
        }
    }

    pub fn is_free(&self, line: &Line) -> bool {
        self.rules.messages[line.message].is_free[self.page.cast[line.seat].kind]
    }
}
