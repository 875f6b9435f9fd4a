//! When a program has been played enough, which finding gives way to which, and when a person must look.

use std::time::Duration;

use crate::check::{Extent, Reading, Slip};
use crate::engine::error::{Error, Result};
use crate::engine::verdict::FindingKind;
use crate::engine::verdict::{Code, Finding};
use crate::grader::intake::needs_a_person;
use crate::grader::marks::Assessment;
use crate::grader::program::Exit;
use crate::grader::steer::{Failure, Played};

/// A steered game is steered toward an end after this many rounds. That is longer than nine in ten real ones.
pub const ROUNDS_PER_GAME: usize = 18;
/// The assignment's cases take about forty games, and one that fails takes one more.
const MOST_STEERED_GAMES: usize = 250;
/// After this many games running that show nothing new, the rest of the cases are out of reach.
const FRUITLESS_GAMES: usize = 10;
/// Each hang costs a wait, and each flood a megabyte to read.
const MOST_HANGS: usize = 24;
const MOST_SLOW_FAILURES: usize = 5;
/// A face that fails at one basket size for this many seats or kinds is taken to fail there for all.
pub const FAILURES_TO_GENERALISE: usize = 3;
/// Games with the program's own numbers, which confirm that the steered program is the same one.
pub const UNSTEERED_GAMES: usize = 3;

/// Mistakes that no one turn gives away need about this many watched games to show.
pub const WATCHED_GAMES: usize = 60;
const MOST_WATCHED_RUNS: usize = 400;
/// Watched runs that must fail with none finishing before it is clear that none will.
const HOPELESS_RUNS: usize = 40;
/// A stuck spinner seldom finishes a game, so it gets this many runs to show one.
const RUNS_OF_A_STUCK_SPINNER: usize = 25;

/// A watched program's second broken rule is believed if it shows once in this many games.
const GAMES_PER_REGULAR_MISTAKE: usize = 4;

/// With this many different broken rules, it is likelier that we have misread the program.
const TOO_MANY_BROKEN_RULES: usize = 4;

/// How the playing of one program stands.
#[derive(Default)]
pub struct RunCounts {
    pub runs: usize,
    pub finished: usize,
    pub fruitless: usize,
    pub failed: usize,
    /// Floods, endless games and runs that used too much memory.
    pub slow_failures: usize,
    pub hangs: usize,
    /// Runs that did not fail, but that the search gave up on.
    pub unread: usize,
}

impl RunCounts {
    pub fn count(&mut self, extent: Extent, failures: &[Failure]) {
        self.runs += 1;
        self.unread += usize::from(extent == Extent::GivenUp && failures.is_empty());
        self.failed += usize::from(failures.iter().any(|failure| failure.is_fatal()));
        self.hangs += usize::from(failures.contains(&Failure::Hang));
        let is_slow = |failure: &Failure| {
            matches!(failure, Failure::Flood | Failure::Endless | Failure::Memory)
        };
        self.slow_failures += usize::from(failures.iter().any(is_slow));
    }

    pub fn has_steered_enough(&self) -> bool {
        self.runs >= MOST_STEERED_GAMES
            || self.fruitless >= FRUITLESS_GAMES
            || self.hangs.max(self.slow_failures) >= MOST_HANGS
    }

    /// `is_stuck` says that its spins repeat, so that more games would show nothing new.
    pub fn has_watched_enough(&self, is_stuck: bool, has_seen_all: bool) -> bool {
        let is_hopeless = self.hangs.max(self.slow_failures) >= MOST_SLOW_FAILURES
            || self.finished == 0 && self.failed >= HOPELESS_RUNS;
        let is_pointless = is_stuck
            && (self.finished > 0 && self.runs >= MOST_SLOW_FAILURES
                || self.runs >= RUNS_OF_A_STUCK_SPINNER);
        let is_complete = self.finished >= WATCHED_GAMES && (has_seen_all || self.failed > 0);
        is_hopeless || is_pointless || is_complete || self.runs >= MOST_WATCHED_RUNS
    }
}

/// Each pair is a finding, and one that explains it and so is charged in its place.
const GIVES_WAY: [(Code, Code); 5] = [
    (Code::FixedSeed, Code::Reseeds),
    (Code::UnevenFaces, Code::MissingFace),
    (Code::Endless, Code::Reseeds),
    (Code::Endless, Code::MissingFace),
    (Code::Endless, Code::MustWin),
];

/// Drops the findings that others explain, and refuses a mark that is probably a misreading.
pub fn vet(mut assessment: Assessment) -> Result<Assessment> {
    let findings = &mut assessment.findings;
    for (effect, cause) in &GIVES_WAY {
        if findings.iter().any(|finding| finding.is(cause)) {
            findings.retain(|finding| !finding.is(effect));
        }
    }
    if !assessment.steered {
        keep_commonest(findings, is_wrong_total);
        keep_commonest(findings, |finding| finding.is(&Code::BasketBelowZero));
        drop_rare_broken_rules(findings, assessment.games);
    }
    findings.sort_by_key(|finding| finding.kind);

    if let Some(finding) = findings.iter().find(|finding| finding.is(&Code::SeatCount)) {
        return Err(needs_a_person(&finding.message));
    }
    let broken = findings
        .iter()
        .filter(|finding| finding.kind == FindingKind::Rules)
        .count();
    if broken >= TOO_MANY_BROKEN_RULES {
        return Err(needs_a_person(&format!(
            "it seems to break {broken} different rules, so it may be another game"
        )));
    }
    assessment.drop_uncited_games();
    Ok(assessment)
}

/// Without the spins it is a guess which rule a wrong total breaks, and one cause can look like several.
/// One on the last turn looks like an early end, since no standings follow it.
fn is_wrong_total(finding: &Finding) -> bool {
    finding.code.starts_with(Code::WRONG_TOTAL)
        || finding.is(&Code::UnlikelyTotals)
        || finding.is(&Code::EarlyEnd)
}

/// Of the findings that are `alike`, keeps the one that was seen most.
fn keep_commonest(findings: &mut Vec<Finding>, alike: fn(&Finding) -> bool) {
    let group: Vec<Finding> = findings.extract_if(.., |finding| alike(finding)).collect();
    let commonest = group.into_iter().rev().max_by_key(|finding| finding.count);
    findings.splice(..0, commonest);
}

/// A broken rule can throw the reading off for the rest of a game, so that now and then another seems broken.
fn drop_rare_broken_rules(findings: &mut Vec<Finding>, games: usize) {
    // The statistics speak once for all the games, so their count says nothing.
    let is_broken = |finding: &Finding| {
        finding.kind == FindingKind::Rules && !finding.is(&Code::UnlikelyTotals)
    };
    let broken = findings.iter().filter(|finding| is_broken(finding));
    let commonest = broken.map(|finding| finding.count).max().unwrap_or(0);
    let needed = commonest.min(games / GAMES_PER_REGULAR_MISTAKE);
    findings.retain(|finding| !is_broken(finding) || finding.count >= needed);
}

/// Why a program that showed no turn needs a person. It is `None` if it failed through no doing of ours.
pub fn why_not_understood(
    first: &Played,
    reading: &Reading,
    failures: &[Failure],
) -> Option<String> {
    if let Some(Slip::SeatCount(seats)) = reading
        .mistakes
        .iter()
        .map(|mistake| &mistake.slip)
        .find(|slip| matches!(slip, Slip::SeatCount(_)))
    {
        return Some(format!("it is a game for {seats} players"));
    }
    // A program that shows nothing but our own keys cannot have been misread.
    if first.text.lines().all(|line| line.trim().len() <= 1) && !failures.is_empty() {
        return None;
    }
    if first.typed.was_refused {
        return Some("it took none of the answers that were tried at set-up".to_owned());
    }
    if first.text.contains("error while loading shared libraries")
        || first.exit == Exit::Signal(libc::SIGKILL)
    {
        return Some("the machine could not run it".to_owned());
    }
    let has_failed = failures
        .iter()
        .any(|failure| failure.is_fatal() && !matches!(failure, Failure::StopsEarly { .. }));
    let may_be_our_typing =
        first.typed.had_to_guess || first.typed.lines > 0 && !reading.turns.is_empty();
    (!has_failed || may_be_our_typing)
        .then(|| "its output could not be followed as this game".to_owned())
}

pub fn out_of_time(time: Duration) -> Error {
    needs_a_person(&format!("no game finished in {} s", time.as_secs()))
        .help("allow more with --seconds")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_steered_program_is_charged_for_two_wrong_totals() {
        let total = |message: &str, count| Finding {
            count,
            ..Finding::new(FindingKind::Rules, Code::WrongTotal(message.into()), "")
        };
        let charged = |steered| {
            let assessment = Assessment {
                findings: vec![total("row", 2), total("pick", 9)],
                steered,
                ..Assessment::default()
            };
            let findings = vet(assessment).unwrap().findings;
            Vec::from_iter(findings.into_iter().map(|finding| finding.code))
        };
        assert_eq!(charged(true), ["wrong-total-row", "wrong-total-pick"]);
        assert_eq!(charged(false), ["wrong-total-pick"]);
    }

    #[test]
    fn a_watched_programs_second_broken_rule_must_show_regularly() {
        let charged = |totals, round_counts| {
            let broken = |code, count| Finding {
                count,
                ..Finding::new(FindingKind::Rules, code, "")
            };
            let assessment = Assessment {
                findings: vec![
                    broken(Code::WrongTotal("pick".into()), totals),
                    broken(Code::RoundCount, round_counts),
                ],
                games: WATCHED_GAMES,
                ..Assessment::default()
            };
            let findings = vet(assessment).unwrap().findings;
            Vec::from_iter(findings.into_iter().map(|finding| finding.code))
        };
        assert_eq!(charged(200, 60), ["wrong-total-pick", "round-count"]);
        assert_eq!(charged(200, 4), ["wrong-total-pick"]);
        assert_eq!(charged(3, 1), ["wrong-total-pick"]);
    }
}
