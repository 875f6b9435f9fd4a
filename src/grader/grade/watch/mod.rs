//! Assesses a program that cannot be steered, by watching it play and reading the spins from its words.

mod fairness;
mod repeats;

use std::time::{Duration, SystemTime};

use super::evidence::Evidence;
use super::policy::{self, RunCounts, WATCHED_GAMES};
use super::{Grade, spinner};
use crate::analysis::explore::Survey;
use crate::check::{Extent, Mistake, Reading, Slip};
use crate::engine::error::Result;
use crate::engine::rules::FaceId;
use crate::engine::text::{counted, list};
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::intake::needs_a_person;
use crate::grader::marks::{Assessment, Credit};
use crate::grader::steer::{Driver, Failure, Played, Spins, Table};
use fairness::SpinCounts;
use repeats::Repeats;

/// A program seeded from the real clock has a new game once the next second has surely begun.
const INTO_THE_SECOND: Duration = Duration::from_millis(15);
const NAMED_AT_MOST: usize = 4;

struct Watch<'a> {
    grade: &'a Grade<'a>,
    survey: &'a Survey,
    tally: SpinCounts,
    /// What the statistics have found so far.
    unfairness: Vec<Finding>,
    repeats: Repeats,
    evidence: Evidence,
    crew: RunCounts,
    turns: usize,
    broken_turns: usize,
}

/// `why` says why it was not steered.
pub fn assess(
    grade: &Grade,
    driver: &mut Driver,
    survey: &Survey,
    why: Option<&str>,
) -> Result<Assessment> {
    let mut watch = Watch {
        grade,
        survey,
        tally: SpinCounts::new(grade.rules),
        unfairness: Vec::new(),
        repeats: Repeats::default(),
        evidence: Evidence::default(),
        crew: RunCounts::default(),
        turns: 0,
        broken_turns: 0,
    };
    while !watch.has_enough() && !driver.is_out_of_time() {
        watch.play(driver)?;
    }
    let has_failures = watch
        .evidence
        .exhibits
        .iter()
        .any(|exhibit| !exhibit.failures.is_empty());
    if watch.crew.finished == 0 && !has_failures {
        return Err(policy::out_of_time(grade.time));
    }
    if 2 * watch.broken_turns > watch.turns {
        return Err(needs_a_person(
            "most of its turns fit no spin, so it may be another game",
        ));
    }
    if why.is_some() && watch.evidence.rests_on_doubtful_totals() {
        return Err(needs_a_person(
            "it seems to break a rule, but we may have misread its totals",
        ));
    }
    let mut assessment = watch.conclude(driver);
    assessment.findings.extend(why.map(|why| {
        Finding::note(
            Code::Unchecked,
            format!("it was watched and not steered: {why}"),
        )
    }));
    Ok(assessment)
}

/// Adds what watching shows of the spinner, if the program also plays without being given its spins.
pub fn add_spinner_findings(
    grade: &Grade,
    driver: &mut Driver,
    survey: &Survey,
    assessment: &mut Assessment,
) {
    match assess(grade, driver, survey, None) {
        Ok(watched) if watched.games > 0 => {
            assessment.findings.extend(
                watched
                    .findings
                    .into_iter()
                    .filter(|finding| finding.kind == FindingKind::Spinner),
            );
        }
        _ => assessment.findings.push(Finding::note(
            Code::Unchecked,
            "it finished no game without CHERRYO_SPINS, so its own spinner is unchecked",
        )),
    }
}

impl Watch<'_> {
    fn has_enough(&self) -> bool {
        let is_stuck = self
            .unfairness
            .iter()
            .any(|finding| finding.is(&Code::Reseeds))
            || self.is_unseeded();
        self.crew
            .has_watched_enough(is_stuck, self.is_explained() || self.unseen().is_empty())
    }

    fn play(&mut self, driver: &mut Driver) -> Result<()> {
        let mix = &self.grade.mixes[self.crew.runs % self.grade.mixes.len()];
        let table = Table::of_kinds(self.grade.rules, mix.iter().copied());
        driver.date += 1;
        let began = now();
        let played = driver.play(&table, Spins::Own)?;
        let reading = driver.read(&played, &table, None)?;

        // Seconds are real ones even under a false clock, which does not reach every program.
        let is_repeat = self.repeats.is_repeat(
            &reading.turns,
            began.as_secs(),
            !driver.learnt.is_preloading,
        );
        self.add(played, reading, is_repeat);
        if is_repeat && !self.has_enough() {
            let wait = (Duration::from_secs(began.as_secs() + 1) + INTO_THE_SECOND)
                .saturating_sub(now())
                .min(driver.time_left);
            std::thread::sleep(wait);
            driver.time_left -= wait;
        }
        Ok(())
    }

    fn add(&mut self, played: Played, mut reading: Reading, is_repeat: bool) {
        let failures = Failure::all(&played, &reading);
        self.crew.count(reading.extent, &failures);
        // What a search had when it gave up is only one of its guesses.
        if reading.extent == Extent::GivenUp {
            reading.turns.clear();
            reading.mistakes.clear();
        }
        if !is_repeat {
            self.tally.add(&reading.turns);
            self.unfairness = self.tally.findings();
            self.crew.finished += usize::from(reading.extent == Extent::GameEnd);
            self.turns += reading.turns.len();
            self.broken_turns += reading
                .turns
                .iter()
                .filter(|turn| turn.breaks_a_rule)
                .count();
        }
        reading
            .mistakes
            .retain(|mistake| mistake.slip.kind() != FindingKind::Run);
        self.evidence
            .add(played.text, &reading.cast, reading.mistakes, failures, None);
    }

    fn is_unseeded(&self) -> bool {
        self.repeats.is_unseeded(self.grade.mixes.len())
    }

    /// Whether a mistake is known that would account for outcomes never seen, or for games that never end.
    fn is_explained(&self) -> bool {
        !self.unfairness.is_empty()
            || self.is_unseeded()
            || self.evidence.mistakes().any(Mistake::changes_the_game)
    }

    fn unseen(&self) -> Vec<(i32, FaceId)> {
        self.tally.unseen(&self.survey.common_baskets)
    }

    fn conclude(mut self, driver: &Driver) -> Assessment {
        // A program that plays another game than ours ends it elsewhere, which reads as stopping early.
        if self.evidence.mistakes().any(Mistake::changes_the_game) {
            self.evidence.excuse(Failure::StopsEarly { status: 0 });
        }
        let has_failed = self.evidence.has_fatal_failure();
        let is_explained = self.is_explained();
        let notes = self.notes();
        let cases = self.survey.common_baskets.len() * self.grade.rules.live_faces().count();
        let seen = 1.0 - self.unseen().len() as f64 / cases as f64;

        let mut unfairness = std::mem::take(&mut self.unfairness);
        // A spin that stops the program is never shown, which makes its face look rare. One game
        // played again and again is no sample at all.
        if has_failed || self.is_unseeded() {
            unfairness.retain(|finding| finding.is(&Code::Reseeds));
        }
        unfairness.extend(self.is_unseeded().then(spinner::fixed_seed));
        // A total that is silently wrong reads as another face in the wrong words.
        let has_silent_mistake = unfairness
            .iter()
            .any(|finding| finding.is(&Code::UnlikelyTotals));
        for exhibit in &mut self.evidence.exhibits {
            exhibit.mistakes.retain(|mistake| {
                !(has_silent_mistake && mistake.slip == Slip::Wording && mistake.spin.is_some())
            });
        }
        if is_explained {
            self.evidence.excuse(Failure::Endless);
        }

        let mut assessment = self.evidence.into_assessment(&driver.checker);
        assessment.findings.extend(unfairness);
        assessment.findings.extend(notes);
        assessment.games = self.crew.finished;
        let is_limited = has_failed || self.crew.finished == 0 && !is_explained;
        assessment.credit = Credit {
            working: if is_limited { seen } else { 1.0 },
            ..Credit::default()
        };
        assessment
    }

    fn notes(&self) -> Vec<Finding> {
        let mut notes = Vec::new();
        let unseen = self.unseen();
        if !unseen.is_empty() && !self.is_explained() {
            let name = |&(basket, face): &(i32, FaceId)| {
                format!(
                    "a {} with {basket} in the basket",
                    self.grade.rules.faces[face].name
                )
            };
            let more = (unseen.len() > NAMED_AT_MOST)
                .then(|| format!("{} more", unseen.len() - NAMED_AT_MOST));
            notes.push(format!(
                "never saw {}",
                list(
                    unseen.iter().take(NAMED_AT_MOST).map(name).chain(more),
                    "or"
                )
            ));
        }
        if !self.has_enough() {
            let played = counted(self.crew.finished, "distinct game", "distinct games");
            notes.push(format!(
                "time ran out after {played} of the {WATCHED_GAMES} wanted; \
                 for more, raise --seconds"
            ));
        }
        notes
            .into_iter()
            .map(|note| Finding::note(Code::Unchecked, note))
            .collect()
    }
}

fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
