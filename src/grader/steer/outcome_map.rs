//! Learns which outcome of each die a token gives in one program, from the lines that the program prints.
//!
//! A *probe* is a short game that leads up to the first roll of a die. It is played once for each token, and the next
//! lines that the program prints are that token's *sample*. If token 9 gives `You rolled a 4`, later games use token 9
//! wherever they need a 4. A token that would repeat an earlier token's numbers is not played again, so `randint(1, 6)`
//! takes only six probes.

use indexmap::IndexMap;

use super::call_sites::CallSites;
use super::outcome_lines::{self, ShownOutcome, names};
use super::sample::{Sample, first_lines, text_after};
use super::{Driver, EVEN_TOKENS, PlannedRun, PlayedRun};
use crate::analysis::cover::{Die, DieProbe, PlannedDraw};
use crate::engine::error::Result;
use crate::engine::state::Input;
use crate::grader::program::{PlannedCall, RunPlan};

/// A probe allows this many calls for each draw. Shuffling the sides of a die takes five.
const MOST_CALLS_FOR_A_DRAW: usize = 8;

/// Enough tokens are tried that even the rarest outcome should get this many, up to `MOST_TOKENS` in all.
const TOKENS_FOR_AN_OUTCOME: f64 = 8.0;
const MOST_TOKENS: u64 = 400;

const NO_DRAWS: &str =
    "it does not take its random numbers from the language's usual generators, one at a time";

pub struct OutcomeMap {
    /// In the order of the probes that they were learnt from.
    pub dice: Vec<LearntDie>,
    sites: CallSites,
    /// Whether dice that are rolled together are printed in reverse order, as `show(roll(), roll())` may do in C++.
    is_reversed: bool,
}

pub struct LearntDie {
    die: Die,
    outcomes: Vec<LearntOutcome>,
    /// How many of the evenly spread tokens gave each outcome.
    pub counts: Vec<usize>,
    /// A line in which the program shows a number that is not on the die.
    pub impossible_line: Option<String>,
    /// The sample of each token that was tried, and what it shows.
    samples: Vec<(Sample, ShownOutcome)>,
}

struct LearntOutcome {
    inputs: Vec<Input>,
    names: Vec<String>,
    sample: Option<Sample>,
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
                return Ok(Err(library_failure.unwrap_or(why.to_owned())));
            }
        }
        Ok(Ok(map))
    }

    fn learn_die(
        &mut self,
        driver: &mut Driver,
        probe: &DieProbe,
    ) -> Result<Result<(), &'static str>> {
        if !probe.before.draws.iter().all(|draw| self.has(draw)) {
            return Ok(Err("no random number leads it to one of its dice"));
        }
        let rarest = probe
            .outcomes
            .iter()
            .map(|outcome| outcome.chance)
            .fold(1.0, f64::min);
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
                Some(sample) if sample.calls == 0 => return Ok(Err(NO_DRAWS)),
                Some(sample) => alike.entry(sample.text.clone()).or_default().push(sample),
                None => {}
            }
        }
        if alike.len() < 2 {
            return Ok(Err(NO_DRAWS));
        }
        let Some(shown) = outcome_lines::read_all(
            &Vec::from_iter(alike.keys().map(String::as_str)),
            &probe.outcomes,
        ) else {
            return Ok(Err("its lines do not show what each random number gave"));
        };
        self.dice
            .push(LearntDie::new(probe, alike.into_values().zip(shown)));
        let die = &self.dice[self.dice.len() - 1];
        let outcomes_seen = die.counts.iter().filter(|&&count| count > 0).count();
        if 2 * outcomes_seen <= die.counts.len() {
            return Ok(Err(
                "its lines show too few of the outcomes that the rules have",
            ));
        }
        if !self.last_die_repeats_its_samples(driver, probe)? {
            return Ok(Err(
                "it does not take one random number for each draw, at the time of that draw",
            ));
        }
        self.learn_order(driver, probe)?;
        Ok(Ok(()))
    }

    /// Whether each outcome of the die just learnt prints the same line when it gets only the calls that its sample
    /// counted. A program that draws ahead or animates its die needs more calls before it prints the outcome.
    fn last_die_repeats_its_samples(&self, driver: &mut Driver, probe: &DieProbe) -> Result<bool> {
        let die = &self.dice[self.dice.len() - 1];
        for (outcome, learnt) in probe.outcomes.iter().zip(&die.outcomes) {
            let Some(sample) = &learnt.sample else {
                continue;
            };
            if !outcome.after.draws.iter().all(|draw| self.has(draw)) {
                continue;
            }
            let run = PlannedRun::of(&outcome.after);
            let played = driver.play(&run.table, &run.answers, &self.run_plan(&run.draws))?;
            let text = text_after(&played, probe.before.draws.len());
            if text.lines().next() != sample.text.lines().next() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Learns `is_reversed`, by giving the first of several dice one outcome and the rest another, and seeing which of
    /// the two outcomes is printed first.
    fn learn_order(&mut self, driver: &mut Driver, probe: &DieProbe) -> Result<()> {
        let die = &self.dice[self.dice.len() - 1];
        let mut known = probe
            .outcomes
            .iter()
            .zip(&die.outcomes)
            .filter_map(|(outcome, learnt)| Some((outcome, learnt.sample.as_ref()?)));
        let (Some((first, first_sample)), Some((rest, rest_sample))) = (known.next(), known.next())
        else {
            return Ok(());
        };
        let earlier = probe.before.draws.len();
        let mut run = PlannedRun::of(&rest.after);
        if run.draws.len() > earlier + 1 {
            run.draws[earlier].outcome = first.inputs[0];
            let text = text_after(
                &driver.play(&run.table, &run.answers, &self.run_plan(&run.draws))?,
                earlier,
            );
            let shared = |sample: &Sample| {
                text.bytes()
                    .zip(sample.text.bytes())
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            self.is_reversed ^= shared(rest_sample) > shared(first_sample);
        }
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
        let draws = probe.outcomes[0].after.draws.len() - earlier;
        let mut calls = self.calls(&run.draws);
        calls.extend((0..draws * calls_for_a_draw).map(|place| PlannedCall {
            token,
            starts_draw: place == 0,
        }));
        let mut played = driver.play(
            &run.table,
            &run.answers,
            &self.sites.run_plan(calls.clone()),
        )?;
        if !self.sites.knows_all(&played) && self.sites.classify(driver, &run, &calls)? {
            played = driver.play(&run.table, &run.answers, &self.sites.run_plan(calls))?;
        }
        Ok(Sample::read(&played, token, earlier, draws))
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
        self.outcome(draw)
            .is_some_and(|outcome| outcome.sample.is_some())
    }

    fn die(&self, draw: &PlannedDraw) -> Option<&LearntDie> {
        self.dice.iter().find(|learnt| learnt.die == draw.die)
    }

    fn outcome(&self, draw: &PlannedDraw) -> Option<&LearntOutcome> {
        self.die(draw)?
            .outcomes
            .iter()
            .find(|outcome| outcome.inputs.contains(&draw.outcome))
    }

    pub fn run_plan(&self, draws: &[PlannedDraw]) -> RunPlan {
        self.sites.run_plan(self.calls(draws))
    }

    fn calls(&self, draws: &[PlannedDraw]) -> Vec<PlannedCall> {
        let mut calls = Vec::new();
        for together in draws.chunk_by(|_, next| next.joins_last) {
            let mut samples = Vec::from_iter(
                together
                    .iter()
                    .filter_map(|draw| self.outcome(draw)?.sample.as_ref()),
            );
            if self.is_reversed {
                samples.reverse();
            }
            for sample in samples {
                calls.extend((0..sample.calls).map(|place| PlannedCall {
                    token: sample.token,
                    starts_draw: place == 0,
                }));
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
    /// hold in this run.
    pub fn is_contradicted(&self, draws: &[PlannedDraw], played: &PlayedRun) -> bool {
        let output = played.run.output();
        let mut place = 0;
        for together in draws.chunk_by(|_, next| next.joins_last) {
            let line = first_lines(output.after(place), 1);
            place += together.len();
            let is_named = |outcome: &LearntOutcome| names(&line, &outcome.names);
            let is_usually_named = |outcome: &LearntOutcome| {
                outcome
                    .sample
                    .as_ref()
                    .is_some_and(|it| names(&first_lines(&it.text, 1), &outcome.names))
            };
            let is_missing = together
                .iter()
                .filter_map(|draw| self.outcome(draw))
                .any(|it| is_usually_named(it) && !is_named(it));
            if is_missing
                && self
                    .die(&together[0])
                    .is_some_and(|die| die.outcomes.iter().any(is_named))
            {
                return true;
            }
        }
        false
    }
}

impl LearntDie {
    fn new(probe: &DieProbe, groups: impl Iterator<Item = (Vec<Sample>, ShownOutcome)>) -> Self {
        let outcomes = probe.outcomes.iter().map(|it| LearntOutcome {
            inputs: it.inputs.clone(),
            names: it.names.clone(),
            sample: None,
        });
        let counts = vec![0; probe.outcomes.len()];
        let mut die = Self {
            die: probe.die.clone(),
            outcomes: outcomes.collect(),
            counts,
            impossible_line: None,
            samples: Vec::new(),
        };
        for (samples, shown) in groups {
            match shown {
                ShownOutcome::Outcome(place) => {
                    die.counts[place] += samples.len();
                    die.outcomes[place].sample.get_or_insert(samples[0].clone());
                }
                ShownOutcome::OffTheDie => {
                    die.impossible_line = Some(first_lines(&samples[0].text, 1))
                }
            }
            die.samples
                .extend(samples.into_iter().map(|sample| (sample, shown)));
        }
        die
    }

    /// Returns what is shown in the first sample that `is_wanted`.
    fn shown_in(&self, is_wanted: impl Fn(&Sample) -> bool) -> Option<ShownOutcome> {
        let (_, shown) = self.samples.iter().find(|(sample, _)| is_wanted(sample))?;
        Some(*shown)
    }

    /// Whether any outcome takes several calls. Giving them all one token may then miss outcomes that do come up.
    pub fn takes_several_calls(&self) -> bool {
        self.outcomes
            .iter()
            .flat_map(|outcome| &outcome.sample)
            .any(|sample| sample.calls > 1)
    }
}
