//! Marks a program that cannot be steered: it plays with its own spins, and each game is checked.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;

use super::evidence::Evidence;
use super::fairness::Fairness;
use super::{failure, spinner, words};
use crate::check::{Extent, Reading, Turn};
use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, Faces, Flow, Rules};
use crate::engine::text::counted;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::{Exit, RunPlan, tail};
use crate::grader::steer::{Driver, Played, Table};

const GAMES: usize = 60;
/// When the time runs out, this many games are enough for a mark.
const FEWEST_GAMES: usize = 3;
const MOST_FAILURES: usize = 20;
/// Output of this many legal turns is a game that does not end, and not a flood. A few such games are enough.
const ENDLESS_TURNS: usize = 500;
const MOST_ENDLESS_GAMES: usize = 3;
/// One game, this many times over and no other, is a fixed seed.
const REPEATS: usize = 4;
/// If more than one game in this many cannot be followed, the rest prove little.
const LOST_SHARE: usize = 4;

#[derive(Default)]
struct Watched {
    /// The turns of each different game.
    games: Vec<Vec<Turn>>,
    seen: HashSet<Vec<Faces>>,
    runs: usize,
    lost: usize,
    failures: usize,
    endless: usize,
    /// For each code that says a game went wrong: in how many it did, and the first.
    wrong_play: IndexMap<String, (usize, Finding, Played)>,
}

pub fn assess(driver: &mut Driver, tables: &[Arc<Table>], evidence: &mut Evidence) -> Result<()> {
    let mut watched = Watched::default();
    while watched.games.len() < GAMES
        && watched.runs < 2 * GAMES
        && watched.failures < MOST_FAILURES
        && watched.endless < MOST_ENDLESS_GAMES
        && !watched.never_starts(tables.len())
    {
        let played = match driver.play(
            &tables[watched.runs % tables.len()],
            &[],
            &RunPlan::default(),
        ) {
            Err(_) if driver.is_out_of_time() && watched.games.len() >= FEWEST_GAMES => {
                evidence.note(Finding::note(
                    Code::Unchecked,
                    format!(
                        "there was time for only {}",
                        counted(watched.games.len(), "game", "games")
                    ),
                ));
                break;
            }
            played => played?,
        };
        let reading = driver.read(&played, None)?;
        let is_new = watched.add(played, reading, evidence)?;
        if watched.lost >= FEWEST_GAMES && LOST_SHARE * watched.lost > watched.runs {
            return Err(lost());
        } else if watched.runs >= REPEATS
            && watched.failures == 0
            && watched.lost == 0
            && watched.games.len() == 1
        {
            evidence.note(spinner::fixed_seed());
            break;
        } else if !is_new && watched.failures == 0 {
            driver.program.restart();
            // Without the false date, a seed taken from the clock changes once a second.
            std::thread::sleep(Duration::from_secs(driver.program.steered.is_err().into()));
        }
    }
    watched.conclude(driver, evidence)
}

fn lost() -> Error {
    Error::new("it cannot be steered, and too few of its lines are in the rules' words to follow its games").help("read it, or grade it under a rules file with its own `messages`")
}

impl Watched {
    /// Whether it has failed before any turn at every table. More runs, which can each take seconds, would add nothing.
    fn never_starts(&self, tables: usize) -> bool {
        let has_always_failed = self.failures == self.runs && self.runs >= tables;
        has_always_failed && self.games.iter().all(Vec::is_empty)
    }

    /// Tells whether it is a game that was not seen before.
    fn add(&mut self, played: Played, reading: Reading, evidence: &mut Evidence) -> Result<bool> {
        self.runs += 1;
        let Reading {
            turns,
            mut findings,
            extent,
            ..
        } = reading;
        if findings.iter().any(|finding| finding.is(&Code::SeatCount)) {
            return Err(
                Error::new("it has another number of players than the rules")
                    .help("if that is allowed, grade it with `--set seats=N`"),
            );
        }
        let is_endless = played.run.exit == Exit::Flooded && turns.len() >= ENDLESS_TURNS;
        // A flood is cut off in the middle of a turn.
        findings
            .retain(|finding| !is_endless || finding.line < Some(turns[ENDLESS_TURNS - 1].line));
        let failure = match (extent, played.run.exit) {
            _ if is_endless => None,
            // What follows a broken rule may be its doing.
            (Extent::GameEnd | Extent::BrokenRule, _) => None,
            (Extent::CutShort, Exit::Status(status))
                if status != 0 || played.run.output().text.trim().is_empty() =>
            {
                Some(failure::stops_early(&played, status)?)
            }
            // It may be playing game after game, at a prompt that we took for a pause.
            (Extent::Lost, Exit::Flooded) if played.typed.lines > ENDLESS_TURNS => None,
            _ => failure::fatal(&played)?,
        };
        if turns.is_empty()
            && extent != Extent::BrokenRule
            && (failure.is_none() || played.typed.had_to_guess)
        {
            let last_words = tail(&played.run.transcript(), 1);
            return Err(if extent == Extent::Lost {
                lost()
            } else {
                Error::new("no turn of the game could be followed in its output")
                    .help("try it by hand")
            }
            .note(last_words));
        }

        if let Some(finding) = failure {
            self.failures += 1;
            evidence.cite(finding, &played);
        } else if extent == Extent::Lost {
            self.lost += 1;
            return Ok(true);
        } else {
            self.note_findings(played, findings, extent, is_endless, evidence)?;
        }
        let is_new = self.seen.insert(turns.iter().map(Turn::faces).collect());
        self.games.extend(is_new.then_some(turns));
        Ok(is_new)
    }

    fn note_findings(
        &mut self,
        played: Played,
        findings: Vec<Finding>,
        extent: Extent,
        is_endless: bool,
        evidence: &mut Evidence,
    ) -> Result<()> {
        let (mut wrong_play, mut others): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(words::is_about_play);
        let unfinished = others
            .iter()
            .position(|finding| finding.kind == FindingKind::Run)
            .map(|place| others.remove(place));
        self.endless += usize::from(
            played.run.exit == Exit::Flooded && extent != Extent::GameEnd || is_endless,
        );
        if is_endless {
            evidence.note(Finding::new(
                FindingKind::Run,
                Code::Endless,
                "the program plays on and on, and the game never ends",
            ));
        } else if let Some(Finding { line, .. }) = unfinished {
            wrong_play.push(Finding {
                line,
                ..Finding::new(
                    FindingKind::Rules,
                    Code::EarlyEnd,
                    "the game ends here, but nobody has won",
                )
            });
        } else if extent == Extent::GameEnd {
            others.extend(failure::afterwards(&played)?);
        }
        others
            .into_iter()
            .for_each(|finding| evidence.cite(finding, &played));
        if let Some(finding) = wrong_play.pop() {
            self.wrong_play
                .entry(finding.code.clone())
                .or_insert((0, finding, played))
                .0 += 1;
        }
        Ok(())
    }

    fn conclude(self, driver: &Driver, evidence: &mut Evidence) -> Result<()> {
        let rules = &driver.checker.game.rules;
        evidence.assessment.games += self.games.len();
        if self.failures > 0 {
            let met = BTreeSet::from_iter(
                self.games
                    .iter()
                    .flatten()
                    .flat_map(|turn| turn.faces().iter().map(|face| (turn.before, face))),
            );
            let cases = driver.survey.common_baskets.len() * rules.live_faces().count();
            evidence.assessment.credit.working = (met.len() as f64 / cases.max(1) as f64).min(1.0);
        }
        // Without the spins, one mistake can look like several. It also makes the faces that were read unsure.
        if let Some((count, finding, played)) = self
            .wrong_play
            .into_values()
            .rev()
            .max_by_key(|&(count, ..)| count)
        {
            // Where turns are in other words, a wrong total can be taken for a round that went by unseen.
            // It may also be why a game never ends.
            evidence.assessment.findings.retain(|finding| {
                !finding.is(&Code::RoundCount) && !finding.is(&Code::Endless)
                    || finding.log.is_some()
            });
            let is_charged = evidence
                .assessment
                .findings
                .iter()
                .any(words::is_about_play);
            if !is_charged {
                evidence.cite(Finding { count, ..finding }, &played);
            }
        } else if self.failures == 0
            && self.endless == 0
            && let Some(finding) = unfairness(rules, &self.games)?
        {
            // Those turns were not the face in other words.
            let is_misread = |other: &Finding| {
                rules.message_ids().any(|id| {
                    Flow::of(id).is_none()
                        && other.is(&Code::Wording(rules.messages[id].name.clone()))
                })
            };
            evidence
                .assessment
                .findings
                .retain(|other| finding.kind != FindingKind::Rules || !is_misread(other));
            evidence.note(finding);
        }
        Ok(())
    }
}

fn unfairness(rules: &Rules, games: &[Vec<Turn>]) -> Result<Option<Finding>> {
    let turns = games.iter().flatten();
    // If some faces are named and others are not, counting by names would favour the first.
    let are_named = turns.clone().all(|turn| turn.is_recognised);
    let unsure = turns.clone().filter(|turn| !turn.is_confirmed).count();
    if !are_named && unsure > games.len() * rules.seat_count() {
        return Err(lost());
    }
    let same_effect = |face: FaceId| {
        Faces::from_iter(
            rules
                .live_faces()
                .filter(|&other| rules.faces[other].effect.name == rules.faces[face].effect.name),
        )
    };
    let suspects = BTreeSet::from_iter(
        rules
            .live_faces()
            .flat_map(|face| [Faces::from(face), same_effect(face)]),
    );
    let mut test = Fairness::new(rules, suspects);
    for turn in turns.clone().filter(|turn| are_named || turn.is_confirmed) {
        test.add(if are_named {
            turn.same_words
        } else {
            turn.same_effect
        });
    }
    let acting = Vec::from_iter(turns.filter(|turn| Some(turn.same_effect) == test.too_common()));
    let unsaid = acting.iter().filter(|turn| !turn.is_recognised).count();
    if let Some(face) = test
        .too_common()
        .and_then(|faces| faces.iter().next())
        .filter(|_| 0 < unsaid && unsaid < acting.len())
    {
        let name = &rules.faces[face].name;
        let message = format!(
            "{unsaid} turns in other words left the basket as a {name} does, and that is too many: another spin has its effect"
        );
        return Ok(Some(Finding::new(
            FindingKind::Rules,
            Code::UnlikelyTotals,
            message,
        )));
    }
    Ok(test.finding())
}
