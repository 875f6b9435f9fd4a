//! Learns which outcome of each die a token gives in one program, from the lines that the program prints.
//!
//! A *probe* is a short game that leads up to a roll of a die. It is played once for each token, and the next
//! lines that the program prints are that token's *sample*. If token 9 gives `You rolled a 4`, later games use token 9
//! wherever they need a 4. A token that would repeat an earlier token's numbers is not played again, so `randint(1, 6)`
//! takes only six probes.

use std::ops::Range;

use indexmap::IndexMap;

use super::call_sites::CallSites;
use super::learnt_die::{LearntDie, LearntOutcome, LearntToken};
use super::outcome_lines::{self, ShownOutcome, names};
use super::sample::{Sample, first_lines, text_after};
use super::{Driver, EVEN_TOKENS, PlannedRun, PlayedRun};
use crate::analysis::cover::{Die, DieProbe, PlannedDraw};
use crate::engine::error::Result;
use crate::engine::text::{quote, shared_length};
use crate::engine::transcript::{Glyphs, Level, Line, same_at};
use crate::grader::program::{PlannedCall, RunPlan};

/// A probe allows this many calls for each draw. Shuffling the sides of a die takes five.
const MOST_CALLS_FOR_A_DRAW: usize = 8;

/// Enough tokens are tried that even the rarest outcome should get this many, up to `MOST_TOKENS` in all.
const TOKENS_FOR_AN_OUTCOME: f64 = 8.0;
const MOST_TOKENS: u64 = 400;

/// To see whether a program draws ahead, each of this many outcomes is followed by each of the others.
const MOST_OUTCOMES_PAIRED: usize = 8;

const NO_DRAWS: &str =
    "it does not take its random numbers from the language's usual generators, one at a time";

pub struct OutcomeMap {
    /// In the order of the probes that they were learnt from.
    pub dice: Vec<LearntDie>,
    sites: CallSites,
    /// Whether dice that are rolled together are printed in reverse order, as `show(roll(), roll())` may do in C++.
    is_reversed: bool,
}

impl OutcomeMap {
    /// Returns the map, or as the inner error the reason why it cannot be learnt.
    pub fn learn(driver: &mut Driver, probes: &[DieProbe]) -> Result<Result<Self, String>> {
        let names = probes
            .iter()
            .flat_map(|probe| &probe.outcomes)
            .flat_map(|outcome| outcome.names.clone());
        let mut map = Self {
            dice: Vec::new(),
            sites: CallSites::new(names.collect()),
            is_reversed: false,
        };
        for probe in probes {
            if let Err(why) = map.learn_die(driver, probe)? {
                let library_failure = driver.program.steered.clone().err();
                return Ok(Err(library_failure.unwrap_or(why)));
            }
        }
        Ok(Ok(map))
    }

    fn learn_die(&mut self, driver: &mut Driver, probe: &DieProbe) -> Result<Result<(), String>> {
        if let Some(draw) = probe.before.draws.iter().find(|draw| !self.has(draw)) {
            let rules = &probe.before.table.rules;
            let (name, die) = (
                draw.die.name_of(rules, draw.outcome),
                draw.die.description(),
            );
            return Ok(Err(format!(
                "it never gets {name} from {die}, which the tests need"
            )));
        }
        let alike = self.samples_by_text(driver, probe)?;
        if alike.len() < 2 {
            return Ok(Err(NO_DRAWS.into()));
        }
        let texts = Vec::from_iter(alike.keys().map(String::as_str));
        let shown = outcome_lines::read_all(&texts, &probe.outcomes);
        // A probe that is not complete is bound to have samples that cannot be read.
        if let Some(unread) = shown.iter().position(Option::is_none)
            && probe.is_complete()
        {
            let lines = quote(&texts[unread].replace('\n', " / "));
            return Ok(Err(format!(
                "we could not tell what it drew when it printed {lines}"
            )));
        }
        let read = alike.into_values().zip(shown);
        let mut die = LearntDie::new(
            probe,
            read.filter_map(|(samples, shown)| Some((samples, shown?))),
        );
        let outcomes_seen = die.outcomes.iter().filter(|it| it.token.is_some()).count();
        let outcomes_due = probe.outcomes.iter().filter(|it| it.is_shown()).count();
        if 2 * outcomes_seen <= outcomes_due {
            return Ok(Err(
                "its lines show too few of the outcomes that the rules have".into(),
            ));
        }
        if die.skips_some_draws(probe) || !self.repeats_its_samples(driver, probe, &die)? {
            let why = "it does not take one random number for each draw, at the time of that draw";
            return Ok(Err(why.into()));
        }
        if die.takes_several_calls() && self.only_draws_ahead(driver, probe, &die)? {
            die.take_one_call_for_a_draw();
        }
        self.dice.push(die);
        self.learn_order(driver, probe)?;
        Ok(Ok(()))
    }

    /// Samples the evenly spread tokens, and groups the samples by their text. Returns nothing if a run makes no draw.
    fn samples_by_text(
        &mut self,
        driver: &mut Driver,
        probe: &DieProbe,
    ) -> Result<IndexMap<String, Vec<Sample>>> {
        let chances = probe.outcomes.iter().map(|outcome| outcome.chance);
        let rarest = chances.fold(1.0, f64::min);
        let token_count =
            ((TOKENS_FOR_AN_OUTCOME / rarest).round() as u64).clamp(EVEN_TOKENS, MOST_TOKENS);
        let mut alike = IndexMap::<String, Vec<Sample>>::new();
        for token in 1..=token_count {
            let known = alike.values().flatten().find(|it| it.holds_for(token));
            let sample = match known {
                Some(sample) => Some(sample.clone()),
                None => self.sample(driver, probe, token)?,
            };
            match sample {
                Some(sample) if sample.calls == 0 => return Ok(IndexMap::new()),
                Some(sample) => alike.entry(sample.text.clone()).or_default().push(sample),
                None => {}
            }
        }
        Ok(alike)
    }

    /// Whether each outcome of `die` prints the same line when it gets only the calls that its sample counted. A
    /// program that draws ahead or animates its die needs more calls before it prints the outcome.
    fn repeats_its_samples(
        &self,
        driver: &mut Driver,
        probe: &DieProbe,
        die: &LearntDie,
    ) -> Result<bool> {
        for (outcome, learnt) in probe.outcomes.iter().zip(&die.outcomes) {
            let Some(LearntToken {
                sample,
                calls_for_a_draw,
            }) = &learnt.token
            else {
                continue;
            };
            let count = calls_for_a_draw * probe.draws_in_roll(outcome);
            let text = self.text_for_calls(driver, probe, repeated(sample.token, count))?;
            if text.lines().next() != sample.text.lines().next() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the calls after a roll's own have no effect on its outcome. They then belong to later draws, as in a
    /// program that moves every horse before it prints the first.
    fn only_draws_ahead(
        &self,
        driver: &mut Driver,
        probe: &DieProbe,
        die: &LearntDie,
    ) -> Result<bool> {
        let known = (0..)
            .zip(&die.outcomes)
            .filter_map(|(place, it)| Some((place, &it.token.as_ref()?.sample)));
        let known = Vec::from_iter(known.take(MOST_OUTCOMES_PAIRED));
        for &(place, sample) in &known {
            let own_calls = probe.draws_in_roll(&probe.outcomes[place]);
            let later_calls = sample.calls.saturating_sub(own_calls);
            for (_, other) in &known {
                let calls =
                    repeated(sample.token, own_calls).chain(repeated(other.token, later_calls));
                let text = self.text_for_calls(driver, probe, calls)?;
                if outcome_lines::in_the_rules_words(&text, &probe.outcomes)
                    != Some(ShownOutcome::Outcome(place))
                {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Plays a probe with `next_calls` from the probed draw on, and returns the lines that follow that draw.
    fn text_for_calls(
        &self,
        driver: &mut Driver,
        probe: &DieProbe,
        next_calls: impl Iterator<Item = PlannedCall>,
    ) -> Result<String> {
        let run = PlannedRun::of(&probe.before);
        let mut calls = self.calls(&run.draws);
        calls.extend(next_calls);
        let played = driver.play(&run.table, &run.answers, &self.sites.run_plan(calls))?;
        Ok(text_after(&played, run.draws.len()))
    }

    /// Learns `is_reversed`, by giving the first of several like dice one outcome and the rest another, and seeing which
    /// of the two outcomes is printed first.
    fn learn_order(&mut self, driver: &mut Driver, probe: &DieProbe) -> Result<()> {
        let die = &self.dice[self.dice.len() - 1];
        let mut known = probe
            .outcomes
            .iter()
            .zip(&die.outcomes)
            .filter_map(|(outcome, learnt)| Some((outcome, &learnt.token.as_ref()?.sample)));
        let (Some((first, first_sample)), Some((rest, rest_sample))) = (known.next(), known.next())
        else {
            return Ok(());
        };
        let earlier = probe.before.draws.len();
        let mut run = PlannedRun::of(&rest.rolls[0].after);
        let roll = &mut run.draws[earlier..];
        if roll.len() < 2 || roll.iter().any(|draw| draw.die != probe.die) {
            return Ok(());
        }
        roll[0].outcome = first.inputs[0];
        let played = driver.play(&run.table, &run.answers, &self.run_plan(&run.draws))?;
        let text = text_after(&played, earlier);
        let shared = |sample: &Sample| shared_length(text.bytes(), sample.text.bytes());
        self.is_reversed ^= shared(rest_sample) > shared(first_sample);
        Ok(())
    }

    /// Plays a probe with `token` for every call from the probed draw on. Returns `None` if the program prints nothing
    /// and only asks for more numbers, as it does when it rejects this one.
    fn sample(
        &mut self,
        driver: &mut Driver,
        probe: &DieProbe,
        token: u64,
    ) -> Result<Option<Sample>> {
        match self.sample_within(driver, probe, token, 1)? {
            None => self.sample_within(driver, probe, token, MOST_CALLS_FOR_A_DRAW),
            sample => Ok(sample),
        }
    }

    fn sample_within(
        &mut self,
        driver: &mut Driver,
        probe: &DieProbe,
        token: u64,
        calls_for_a_draw: usize,
    ) -> Result<Option<Sample>> {
        let run = PlannedRun::of(&probe.before);
        let earlier = run.draws.len();
        let draws = probe.draws_in_roll(&probe.outcomes[0]);
        let mut calls = self.calls(&run.draws);
        calls.extend(repeated(token, draws * calls_for_a_draw));
        let mut played = driver.play(
            &run.table,
            &run.answers,
            &self.sites.run_plan(calls.clone()),
        )?;
        if !self.sites.knows_all(&played) && self.sites.classify(driver, &run, &calls)? {
            played = driver.play(&run.table, &run.answers, &self.sites.run_plan(calls))?;
        }
        Ok(Sample::read(&played, token, earlier))
    }

    /// Returns the index of the outcome that any `token` gives for the die at index `die`, if it can be read.
    pub fn outcome_of(
        &mut self,
        driver: &mut Driver,
        die: usize,
        probe: &DieProbe,
        token: u64,
    ) -> Result<Option<usize>> {
        Ok(match self.shown_by(driver, die, probe, token)? {
            Some(ShownOutcome::Outcome(place)) => Some(place),
            Some(ShownOutcome::OffTheDie) | None => None,
        })
    }

    fn shown_by(
        &mut self,
        driver: &mut Driver,
        die: usize,
        probe: &DieProbe,
        token: u64,
    ) -> Result<Option<ShownOutcome>> {
        if let Some(shown) = self.dice[die].shown_in(|known| known.holds_for(token)) {
            return Ok(Some(shown));
        }
        let Some(sample) = self.sample(driver, probe, token)? else {
            return Ok(None);
        };
        let shown = self.dice[die].shown_in(|known| known.text == sample.text);
        Ok(shown.or_else(|| outcome_lines::in_the_rules_words(&sample.text, &probe.outcomes)))
    }

    /// Whether some token is known to give this draw's outcome.
    pub fn has(&self, draw: &PlannedDraw) -> bool {
        self.outcome(draw).is_some()
    }

    /// Returns the draw's outcome, from the latest probe in which some token gave it.
    fn outcome(&self, draw: &PlannedDraw) -> Option<&LearntOutcome> {
        let mut outcomes = self.outcomes_of(&draw.die);
        outcomes.rfind(|outcome| outcome.inputs.contains(&draw.outcome) && outcome.token.is_some())
    }

    fn outcomes_of(&self, die: &Die) -> impl DoubleEndedIterator<Item = &LearntOutcome> {
        let of_die = self.dice.iter().filter(move |learnt| learnt.die == *die);
        of_die.flat_map(|learnt| &learnt.outcomes)
    }

    pub fn run_plan(&self, draws: &[PlannedDraw]) -> RunPlan {
        self.sites.run_plan(self.calls(draws))
    }

    /// Does as `run_plan` does, but puts calls that get `token` among the draws, at the indices `spare`. Those calls do
    /// not count as draws.
    pub fn run_plan_with_spare(
        &self,
        draws: &[PlannedDraw],
        spare: Range<usize>,
        token: u64,
    ) -> RunPlan {
        let (earlier, later) = draws.split_at(spare.start);
        let mut calls = self.calls(earlier);
        calls.extend(spare.map(|_| PlannedCall {
            token,
            starts_draw: false,
        }));
        calls.extend(self.calls(later));
        self.sites.run_plan(calls)
    }

    fn calls(&self, draws: &[PlannedDraw]) -> Vec<PlannedCall> {
        let mut calls = Vec::new();
        for together in draws.chunk_by(|_, next| next.joins_last) {
            let learnt = together
                .iter()
                .filter_map(|draw| self.outcome(draw)?.token.as_ref());
            let mut tokens = Vec::from_iter(learnt);
            if self.is_reversed {
                tokens.reverse();
            }
            for token in tokens {
                calls.extend(repeated(token.sample.token, token.calls_for_a_draw));
            }
        }
        calls
    }

    /// Looks in `run` for new call sites that roll no die, and ignores them from then on. Returns whether it found any.
    pub fn ignore_new_sites(&mut self, driver: &mut Driver, run: &PlannedRun) -> Result<bool> {
        let calls = self.calls(&run.draws);
        self.sites.classify(driver, run, &calls)
    }

    /// Whether the program named a different outcome from the one that it was given, which means that the map does not
    /// hold in this run. A line that is among the `due` lines contradicts nothing.
    pub fn is_contradicted(&self, draws: &[PlannedDraw], due: &[Line], played: &PlayedRun) -> bool {
        let output = played.run.output();
        let mut place = 0;
        for together in draws.chunk_by(|_, next| next.joins_last) {
            let line = first_lines(output.after(place), 1);
            place += together.len();
            let mut due_lines = due.iter().flat_map(|due| due.text.lines());
            if due_lines.any(|due| same_at(Level::Words, &Glyphs::default(), due, &line)) {
                continue;
            }
            let is_named = |outcome: &LearntOutcome| names(&line, &outcome.names);
            let is_usually_named = |outcome: &LearntOutcome| {
                let mut samples = outcome.token.iter().map(|token| &token.sample);
                samples.any(|sample| names(&first_lines(&sample.text, 1), &outcome.names))
            };
            let is_missing = together
                .iter()
                .filter_map(|draw| self.outcome(draw))
                .any(|it| is_usually_named(it) && !is_named(it));
            if is_missing && self.outcomes_of(&together[0].die).any(is_named) {
                return true;
            }
        }
        false
    }
}

/// Returns `count` calls that all get `token`, and that count as one draw.
fn repeated(token: u64, count: usize) -> impl Iterator<Item = PlannedCall> {
    (0..count).map(move |place| PlannedCall {
        token,
        starts_draw: place == 0,
    })
}
