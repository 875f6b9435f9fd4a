//! Explains the words that tell what a spin did.

use super::facts::Total;
use super::path::Path;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::{Claim, Role};
use crate::check::{Mistake, Slip, Spin};
use crate::engine::rules::{Flow, Seat};
use crate::engine::transcript::Line;

/// The lines that a result may run to, where nothing shows its end.
const LONGEST_RESULT: usize = 6;

/// A path that has read some of a spin's words.
#[derive(Clone)]
pub struct Told {
    pub path: Path,
    /// A total that those words give a seat, and that is not the game's.
    pub wrong_total: Option<(Seat, i64)>,
}

impl Told {
    pub fn new(path: Path) -> Self {
        Self {
            path,
            wrong_total: None,
        }
    }
}

impl Aligner<'_> {
    /// Every way to explain what comes next as one of the script's lines. `then` is the line due after it.
    pub fn result(&self, mut told: Told, line: &Line, then: Option<&Line>, ways: &mut Vec<Told>) {
        let path = &mut told.path;
        if path.extent.is_some() || self.take_blank(path, line) {
            return ways.push(told);
        }
        if path.spin.is_some() && self.exact_end(path.at, line).is_none() {
            self.pass_preamble(path, line);
        }
        let run = self.run(path, path.at);
        let is_free = self.is_free(line);
        let may_run_on = is_free && run.get(1).is_some_and(|next| next.role == Role::Text);
        if !may_run_on && let Some(end) = self.exact_end(path.at, line) {
            self.take_exact(path, line, end);
            path.seat(line.seat).is_confirmed = true;
            path.seat(line.seat).candidates = None;
            return ways.push(told);
        }
        if let Some(stopped) = self.stop_here(path, Some(line)) {
            ways.push(Told::new(stopped));
        }
        // Fixed words are taken where they stand, and any text before them is extra.
        let mut candidates = &run[..];
        if !is_free
            && let Some(place) = run.iter().position(|claim| claim.role.is_sure())
            && run[place].role == Role::Said(line.message)
        {
            let mut found = told.clone();
            self.skip_to(&mut found.path, &run[place]);
            self.judge(&mut found, line, &run[place..=place]);
            ways.push(found);
            if place == 0 {
                return;
            }
            candidates = &run[..place];
        }

        let is_all_its_own = self.is_next(&run, then);
        let reach = if is_all_its_own {
            run.len()
        } else {
            self.reach(&run, then)
        };
        for last in 0..reach.min(candidates.len()) {
            if could_end_result(&run, last, is_all_its_own) {
                let mut covering = told.clone();
                covering.path.cost += cost::FURTHER_LINE * last as u64;
                self.judge(&mut covering, line, &run[..=last]);
                ways.push(covering);
            }
        }
        if !is_all_its_own && told.path.at < self.end {
            self.leave_untold(&mut told.path, line, &run, then);
            ways.push(told);
        }
    }

    /// Takes it that the program printed nothing for `line`.
    fn leave_untold(&self, path: &mut Path, line: &Line, run: &[Claim], then: Option<&Line>) {
        if self.is_free(line) {
            path.cost += cost::ODD;
        } else {
            self.charge_missing(path, line);
        }
        if self.is_this_turns(path, run, then) {
            path.cost += cost::AGAINST_THE_WORDS;
        }
    }

    /// Text from before the spin says nothing of it. It is extra, unless `line` may be in any words.
    fn pass_preamble(&self, path: &mut Path, line: &Line) {
        let preamble = self.preamble(path);
        if !self.is_free(line) {
            self.skip(path, preamble.into_iter());
        } else if let Some(last) = preamble.last() {
            path.cost += cost::STRAY_LINE * preamble.len() as u64;
            path.move_to(last.end);
        }
    }

    /// How many claims of `run` a result may cover: those before one that looks like the line due after it.
    fn reach(&self, run: &[Claim], then: Option<&Line>) -> usize {
        let is_then = |claim: &Claim| {
            claim.role.is_text() && then.is_some_and(|line| self.is_recognised(line, claim))
        };
        let before = run
            .iter()
            .take(LONGEST_RESULT)
            .take_while(|claim| !is_then(claim));
        before.count().max(1)
    }

    /// Whether `run` must be this turn's words: the line due next can always be told from them, or they
    /// hold a result that was printed before the next spin was drawn.
    fn is_this_turns(&self, path: &Path, run: &[Claim], then: Option<&Line>) -> bool {
        let Some(then) = then.filter(|_| !run.is_empty()) else {
            return false;
        };
        let is_marked = match then.flow() {
            Some(Flow::Turn) => self.has_headings || self.headed.has(then.seat),
            Some(Flow::Row) => self.has_sure_rows,
            Some(_) => false,
            None => return false,
        };
        let is_cut = self.spins_to_come(path) > 0;
        is_marked || is_cut && run.iter().any(|claim| claim.role.is_sure())
    }

    /// The claims from `at` that could be a script's lines for the spin that `path` is taking.
    pub fn run(&self, path: &Path, at: usize) -> Vec<Claim> {
        let claims = self.page.from(at).take(LOOKAHEAD);
        claims
            .take_while(|claim| match claim.role {
                Role::Text | Role::Said(_) => true,
                Role::OwnRow => !self.has_headings,
                _ => false,
            })
            .take_while(|claim| self.is_in_reach(path, claim))
            .collect()
    }

    /// Whether the claim after `run` is surely `line`, so that all of the run comes before that.
    fn is_next(&self, run: &[Claim], line: Option<&Line>) -> bool {
        let after = run.last().and_then(|last| self.page.from(last.end).next());
        after.zip(line).is_some_and(|(after, line)| {
            after.role.stands_for() == Some(line.message)
                && after.seat.is_none_or(|seat| seat == line.seat)
                && line.flow() != Some(Flow::BeforeSpin)
        })
    }

    /// Takes `claims` as `line`, and charges for a wrong fact or else for the wording.
    fn judge(&self, told: &mut Told, line: &Line, claims: &[Claim]) {
        let path = &mut told.path;
        let last = &claims[claims.len() - 1];
        let own = claims
            .iter()
            .find(|claim| claim.role == Role::Said(line.message));
        let is_exact = self.exact_end(path.at, line).is_some();
        let is_free = self.is_free(line);
        let amount = path
            .spin
            .filter(|_| is_free)
            .map(|spin| self.rules.faces[spin.face].amount);

        let slip = self
            .wrong_total(path, line, claims)
            .or_else(|| self.wrong_fact(line, own?, amount));
        if let Some(Slip::Total { seat, found, .. }) = slip {
            told.wrong_total = Some((seat, found));
        }
        // Coming back from an impossible total is part of the mistake that led there.
        let is_return = matches!(slip, Some(Slip::Total { .. }))
            && path.seat(line.seat).impossible_total.is_some();
        let breaks_a_rule = slip
            .as_ref()
            .is_some_and(|slip| !matches!(slip, Slip::UnsureTotal { .. }));
        let wording = (!is_free && !is_exact && !breaks_a_rule).then_some(Slip::Wording);
        for slip in slip.filter(|_| !is_return).into_iter().chain(wording) {
            let place = if slip == Slip::Wording {
                &claims[0]
            } else {
                own.unwrap_or(last)
            };
            path.charge(
                self.rules,
                Mistake {
                    spin: path.spin,
                    ..self.mistake(path, slip, Some(place), Some(line))
                },
            );
        }
        // Another message's very words are seldom this one's, if the spin has to be guessed.
        if self.known.inputs.is_none()
            && own.is_none()
            && claims.iter().any(|claim| claim.role.is_sure())
        {
            path.cost += if is_free {
                cost::ODD
            } else {
                cost::AGAINST_THE_WORDS
            };
        }
        path.move_to(last.end);
    }

    fn wrong_total(&self, path: &mut Path, line: &Line, claims: &[Claim]) -> Option<Slip> {
        let seat = line.seat;
        let due = path.position.state.basket(seat);
        let phrase = self.page.phrase(claims);
        let spin = path.spin?;
        let meanings = self.other_meanings(&spin, due);
        let explained = self.explained_numbers(&spin, due, line);
        let seat_numbers: Vec<i64> = phrase
            .numbers_after(&self.page.patterns.seat_cues)
            .collect();
        let strays = phrase.numbers().filter(|number| {
            ![&explained[..], &meanings, &seat_numbers]
                .iter()
                .any(|known| known.contains(number))
        });
        let total = self.total_in(claims, &phrase, &meanings);
        // A wrong total is charged as a broken rule, which accounts for the numbers round it.
        if !matches!(total, Some(Total::Sure(found)) if found != i64::from(due)) {
            path.cost += cost::STRAY_NUMBER * strays.count() as u64;
        }

        if let Some(Total::Sure(_)) = total {
            path.seat(seat).candidates = None;
        }

        match total? {
            Total::Sure(found) | Total::Unsure(found) if found == i64::from(due) => {
                path.seat(seat).is_confirmed = true;
                None
            }
            Total::Sure(found) => Some(Slip::Total { seat, due, found }),
            Total::Unsure(found)
                if meanings.contains(&found) || found == self.rules.faces[spin.face].amount =>
            {
                path.cost += cost::ODD;
                None
            }
            Total::Unsure(found) => Some(Slip::UnsureTotal { due, found }),
        }
    }

    /// The numbers that a spin's words have reason to hold.
    fn explained_numbers(&self, spin: &Spin, after: i32, line: &Line) -> Vec<i64> {
        let mut numbers = [
            spin.before,
            after,
            (after - spin.before).abs(),
            self.rules.cherries(spin.seat),
        ]
        .map(i64::from)
        .to_vec();
        numbers.push(self.rules.faces[spin.face].amount);
        numbers.extend(line.values.iter().filter_map(|value| match value {
            crate::engine::state::Value::Number(number) => Some(*number),
            _ => None,
        }));
        numbers
    }
}

/// Whether one result could be the claims of `run` up to `last`. Where the run `is_all_its_own`, only a
/// second result can be left over.
fn could_end_result(run: &[Claim], last: usize, is_all_its_own: bool) -> bool {
    let results = run[..=last].iter().filter(|it| it.role.is_sure()).count();
    match run.get(last + 1) {
        _ if results > 1 => false,
        None => true,
        // "Oh no!" before a result on the same line is no result of its own.
        Some(next) if next.role.is_sure() => results > 0 || next.line != run[last].line,
        Some(_) => !is_all_its_own,
    }
}
