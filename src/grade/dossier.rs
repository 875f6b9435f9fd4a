//! All that a program's runs have shown: whether that is enough, and the findings that it comes to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::evidence::{Doubt, Evidence};
use super::mishap::Mishap;
use super::process;
use super::repeats::Repeats;
use super::survey::Survey;
use crate::base::text::{counted, list};
use crate::check::{self, Cause, Fault, Reading};
use crate::rules::{FaceId, Flow, Kind, MessageId, Rules};
use crate::verdict::Finding;

/// Silent rule bugs need about this many distinct games to show.
pub const GAMES: usize = 60;
/// The mixes of humans and computers that are played.
pub const MIXES: usize = 5;
const MOST_RUNS: usize = 400;

pub struct Dossier<'a> {
    rules: &'a Rules,
    survey: &'a Survey,
    evidence: Evidence,
    doubts: Vec<(Doubt, Finding)>,
    faults: Vec<Fault>,
    mishaps: BTreeMap<Mishap, Finding>,
    /// The messages that have shown in their right words.
    seen: BTreeSet<MessageId>,
    pub repeats: Repeats,
    pub runs: usize,
    /// Distinct games played to their end.
    pub finished: usize,
    pub transcripts: Vec<String>,
}

impl<'a> Dossier<'a> {
    pub fn new(rules: &'a Arc<Rules>, survey: &'a Survey) -> Self {
        let (doubts, faults, mishaps, seen, repeats, transcripts) = Default::default();
        let evidence = Evidence::new(rules);
        Self {
            rules,
            survey,
            evidence,
            doubts,
            faults,
            mishaps,
            seen,
            repeats,
            runs: 0,
            finished: 0,
            transcripts,
        }
    }

    pub fn add(
        &mut self,
        text: String,
        reading: &Reading,
        mishaps: Vec<(Mishap, Finding)>,
        is_repeat: bool,
    ) {
        self.runs += 1;
        self.seen.extend(&reading.seen);
        if !is_repeat {
            self.evidence.add(&reading.turns);
            // A spin that stops the program is never shown, which would make its face look rare.
            if let Some(basket) = reading
                .broke_off
                .filter(|_| mishaps.iter().any(|(mishap, _)| mishap.is_fatal()))
            {
                self.evidence.spoil(basket);
            }
            self.doubts = self.evidence.doubts();
            self.finished += usize::from(reading.finished);
        }

        let file = Some(format!("game-{}.txt", self.transcripts.len() + 1));
        let mut is_cited = !is_repeat;
        for (mishap, finding) in mishaps {
            let first = || Finding {
                count: 0,
                file: file.clone(),
                line: Some(text.lines().count().max(1)),
                output: (finding.kind == Kind::Run).then(|| process::tail(&text, 6)),
                ..finding
            };
            let known = self.mishaps.entry(mishap).or_insert_with(first);
            known.count += 1;
            is_cited |= known.count == 1;
        }
        let mut faults = check::merge(&reading.faults);
        let is_known = |fault: &Fault| self.faults.iter().any(|known| known.cause == fault.cause);
        faults.retain(|fault| fault.cause != Cause::Unfinished && !(is_repeat && is_known(fault)));
        faults
            .iter_mut()
            .for_each(|fault| fault.finding.file.clone_from(&file));
        self.transcripts
            .extend((is_cited || !faults.is_empty()).then_some(text));
        self.faults = check::merge(self.faults.iter().chain(&faults));
    }

    pub fn has_enough(&self) -> bool {
        let count = |mishap| self.mishaps.get(&mishap).map_or(0, |finding| finding.count);
        let is_hopeless = count(Mishap::Hang) + count(Mishap::Memory) >= 2
            || count(Mishap::Flood) >= 5
            || self.finished == 0 && count(Mishap::Crash) + count(Mishap::Stops) >= 10;
        // A stuck spinner seldom finishes a game, so it gets more runs to show one.
        let is_pointless = match self.doubts(Doubt::Repeats) {
            true => self.runs >= if self.finished > 0 { 5 } else { 25 },
            false => self.repeats.is_unseeded(MIXES) || count(Mishap::Endless) >= 5,
        };
        let is_barred =
            || self.is_explained() || self.mishaps.keys().any(|mishap| mishap.is_fatal());
        let is_complete = || self.finished >= GAMES && (is_barred() || self.unseen().is_empty());
        is_hopeless || is_pointless || self.runs >= MOST_RUNS || is_complete()
    }

    /// Whether the runs have shown nothing to give a mark on, for good or ill.
    pub fn is_undecided(&self) -> bool {
        self.finished == 0
            && self
                .mishaps
                .values()
                .all(|finding| finding.kind == Kind::Note)
    }

    fn doubts(&self, wanted: Doubt) -> bool {
        self.doubts.iter().any(|&(doubt, _)| doubt == wanted)
    }

    fn is_unseeded(&self) -> bool {
        self.repeats.is_unseeded(MIXES) && !self.doubts(Doubt::Repeats)
    }

    /// Whether a mistake is known that would account for outcomes never seen, or for games that never end.
    fn is_explained(&self) -> bool {
        !self.doubts.is_empty()
            || self.is_unseeded()
            || self
                .faults
                .iter()
                .any(|fault| fault.finding.kind == Kind::Rules)
    }

    fn unseen(&self) -> Vec<(i32, FaceId)> {
        self.evidence.unseen(&self.survey.baskets)
    }

    /// How much of the game there is evidence for: all of it once a game has finished.
    pub fn share_seen(&self) -> f64 {
        let outcomes = self.survey.baskets.len() * self.rules.live_faces().count();
        let share = 1.0 - self.unseen().len() as f64 / outcomes as f64;
        if self.finished > 0 && share > 0.0 {
            1.0
        } else {
            share
        }
    }

    /// Each mistake once. `advice` says how to get more games.
    pub fn findings(&self, advice: &str) -> Vec<Finding> {
        // A silently wrong total reads as another face in the wrong words, though the program has the right ones.
        let is_misread = |fault: &&Fault| match fault.cause {
            Cause::Wording(said) => {
                self.doubts(Doubt::Totals) && Flow::of(said).is_none() && self.seen.contains(&said)
            }
            _ => false,
        };
        let mut findings = check::findings(self.faults.iter().filter(|fault| !is_misread(fault)));
        let doubts = self.doubts.iter().map(|(_, finding)| finding);
        let doubts = doubts.filter(|finding| finding.kind != Kind::Spinner || !self.is_unseeded());
        let mishaps = self
            .mishaps
            .iter()
            .filter(|&(&mishap, _)| mishap != Mishap::Endless || !self.is_explained());
        findings.extend(doubts.chain(mishaps.map(|(_, finding)| finding)).cloned());
        if self.is_unseeded() {
            let help = "seed the generator once, as in `srand(time(nullptr))`";
            findings.push(Finding::new(Kind::Spinner, "every run is the same game").help(help));
        }
        let is_short = (1..GAMES).contains(&self.finished) && !self.has_enough();
        let short = is_short.then(|| {
            let played = counted(self.finished, "distinct game", "distinct games");
            format!("time ran out after {played} of the {GAMES} wanted; for more, {advice}")
        });
        findings.extend(
            self.never_seen()
                .into_iter()
                .chain(short)
                .map(|note| Finding::new(Kind::Note, note)),
        );
        findings.sort_by_key(|finding| finding.kind);
        findings
    }

    fn never_seen(&self) -> Option<String> {
        const NAMED: usize = 4;
        let (unseen, percent) = (self.unseen(), 100.0 * self.share_seen());
        if percent == 0.0 {
            return Some("no legal turn was seen, so there is no credit".to_owned());
        }
        if self.finished == 0 {
            return Some(format!(
                "no game finished, so credit is at most the {percent:.0}% of outcomes that were seen"
            ));
        }
        let name = |&(basket, face): &(i32, FaceId)| {
            format!(
                "a {} with {basket} in the basket",
                self.rules.faces[face].name
            )
        };
        let more = (unseen.len() > NAMED).then(|| format!("{} more", unseen.len() - NAMED));
        let named = list(unseen.iter().take(NAMED).map(name).chain(more), "or");
        (!self.is_explained() && !unseen.is_empty()).then(|| format!("never saw {named}"))
    }
}
