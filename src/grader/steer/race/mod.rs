//! Learns which face each token acts as in a *race*: a game with no choices, in which one face fills a basket step by
//! step.
//!
//! A basket is measured by when the game ends, without reading the program's output. We give that player 1s (the *slow
//! face*) until they win, and the others an *idle* face, which leaves an empty basket empty. If 10 cherries win and it
//! takes three 1s, the basket held 7.
//!
//! `sites` finds the calls that start a turn, and `baseline` finds tokens for the slow face and an idle face. Every
//! other token is then tried in *probes*: games of slow faces in which one spin is replaced by that token. The lengths
//! of those games identify its face. Printed words are used only to separate faces that act alike, and to identify a
//! face that the program plays wrongly.

mod baseline;
mod independence;
mod probes;
mod sites;

use std::sync::Arc;

use indexmap::IndexMap;

use super::{Driver, EVEN_TOKENS, PlayedRun};
use crate::analysis::cover::{PlannedGame, Table};
use crate::analysis::explore::Survey;
use crate::check::mentions;
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Faces, Rules};
use crate::grader::program::{Exit, RunMode, RunPlan};
use baseline::BaselineTokens;
use probes::{ProbeLengths, ProbePlan};
use sites::burst_plan;

/// Faces are *short* of tokens if they get less than this fraction of their fair share of the even tokens.
const SHORT_FRACTION: f64 = 0.7;

/// Why a program cannot be judged by when its games end.
pub enum NotARace {
    /// The rules are not a race, or no tokens were found that make the program play one.
    Unmeasurable,
    /// The program's spins depend on earlier ones, so no way of steering would be reliable.
    Dependent,
}

/// Which token gives each face in one program.
pub struct RaceMap {
    pub probes: ProbePlan,
    baseline: BaselineTokens,
    pub idle: FaceId,
    /// A token for each face that has one.
    tokens: Vec<Option<u64>>,
    /// The faces whose tokens are beyond doubt.
    pub sure: Faces,
    pub groups: Vec<TokenGroup>,
}

/// Tokens that act alike and print the same.
pub struct TokenGroup {
    token: u64,
    count: usize,
    words: String,
    /// The lengths of the quick probes with these tokens.
    quick: ProbeLengths,
    /// The faces that these tokens stand for, if any.
    pub faces: Faces,
    /// Whether `faces` is more than a guess.
    pub is_sure: bool,
    /// Whether the tokens acted just as the rules say in every probe that was tried.
    is_flawless: bool,
}

impl RaceMap {
    pub fn find(driver: &mut Driver, tables: &[Arc<Table>]) -> Result<Result<Self, NotARace>> {
        if driver.program.steered.is_err() {
            return Ok(Err(NotARace::Unmeasurable));
        }
        let Some(probes) = Self::probe_plan(&mut driver.game, driver.survey, tables)? else {
            return Ok(Err(NotARace::Unmeasurable));
        };
        let mut tables = Self::tables(tables);
        let found = Self::find_at(driver, probes.clone(), &tables)?;
        let plays_on = driver
            .last_run
            .as_ref()
            .is_some_and(|run| run.exit == Exit::OutOfTokens);
        if !matches!(found, Err(NotARace::Unmeasurable)) || tables.len() == 1 || plays_on {
            return Ok(found);
        }
        // A program may fail with only computers seated.
        tables.reverse();
        Self::find_at(driver, probes, &tables)
    }

    /// Returns the probes that measure a program under these rules, or `None` if the rules are not a race.
    pub fn probe_plan(
        game: &mut Game,
        survey: &Survey,
        tables: &[Arc<Table>],
    ) -> Result<Option<ProbePlan>> {
        if !survey.answers.is_empty() {
            return Ok(None);
        }
        ProbePlan::new(game, &Self::tables(tables)[0])
    }

    /// Returns the tables with the usual number of seats. Computers are quickest, so the fewest humans come first.
    pub fn tables(all: &[Arc<Table>]) -> Vec<Arc<Table>> {
        let mut tables = Vec::from_iter(
            all.iter()
                .filter(|table| table.seat_count() == all[0].seat_count())
                .cloned(),
        );
        tables.sort_by_key(|table| table.kinds().iter().filter(|kind| kind.is_human()).count());
        tables
    }

    /// Learns the map by playing at the first of `tables`. The other tables are only searched for call sites.
    fn find_at(
        driver: &mut Driver,
        probes: ProbePlan,
        tables: &[Arc<Table>],
    ) -> Result<Result<Self, NotARace>> {
        let Some(sites) = sites::find(driver, &probes, tables)? else {
            return Ok(Err(NotARace::Unmeasurable));
        };
        if independence::spins_depend_on_earlier_ones(driver, &tables[0], &sites.repeated)? {
            return Ok(Err(NotARace::Dependent));
        }
        let Some(baseline) = BaselineTokens::find(driver, &probes, &tables[0], &sites)? else {
            return Ok(Err(NotARace::Unmeasurable));
        };
        let rules = driver.game.rules.clone();
        let mut map = Self {
            idle: probes.slow_face,
            probes,
            baseline,
            tokens: vec![None; rules.faces.len()],
            sure: Faces::default(),
            groups: Vec::new(),
        };
        map.group_tokens(driver)?;
        let is_short = |&(faces, _): &(Faces, ProbeLengths)| map.is_short(&rules, faces);
        if map.groups.iter().any(|group| group.faces.is_empty())
            || map.probes.face_groups.iter().any(is_short)
        {
            map.regroup_by_all_probes(driver)?;
        }
        map.trust_names(&rules);
        map.choose_tokens(&rules);

        let mut idles = map
            .probes
            .idles
            .iter()
            .filter(|&face| map.has(face))
            .collect::<Vec<_>>();
        let idle_lengths = map
            .quick_lengths(driver, &map.baseline, map.baseline.idle)?
            .0;
        idles.sort_by_key(|&face| {
            (
                !map.faces_like(&idle_lengths).has(face),
                !map.sure.has(face),
            )
        });
        let Some(&idle) = idles.first() else {
            return Ok(Err(NotARace::Unmeasurable));
        };
        map.idle = idle;
        Ok(Ok(map))
    }

    pub fn has(&self, face: FaceId) -> bool {
        self.tokens[face.index()].is_some()
    }

    /// Whether a won game runs on to the end of its round.
    pub fn finishes_rounds(&self) -> bool {
        (1..self.probes.seats as isize).contains(&self.baseline.overrun)
    }

    /// Plays a game, and then the `spare` faces.
    pub fn play(
        &self,
        driver: &mut Driver,
        planned: &PlannedGame,
        spare: &[FaceId],
    ) -> Result<PlayedRun> {
        driver.play_freely(
            &planned.table,
            &self.run_plan(planned.faces().chain(spare.iter().copied())),
        )
    }

    pub fn run_plan(&self, faces: impl Iterator<Item = FaceId>) -> RunPlan {
        burst_plan(
            &self.baseline.sites,
            faces.filter_map(|face| self.tokens[face.index()]).collect(),
        )
    }

    /// Plays a game that the slow face wins, to show the program's own random numbers and how it exits.
    pub fn play_long_game(&self, driver: &mut Driver, mode: RunMode) -> Result<PlayedRun> {
        let BaselineTokens {
            table,
            sites,
            token,
            idle,
            ..
        } = &self.baseline;
        driver.play_freely(
            table,
            &RunPlan {
                mode,
                ..burst_plan(sites, self.probes.probe(0, *token, *token, *idle))
            },
        )
    }

    pub fn table(&self) -> &Table {
        &self.baseline.table
    }

    /// Whether every token that stands for these faces is more than a guess.
    pub fn is_sure_of(&self, faces: Faces) -> bool {
        self.groups
            .iter()
            .all(|group| group.is_sure || group.faces != faces)
    }

    /// Whether tokens mean the same at `table` as at the table where they were learnt. Up to half may differ, since a
    /// broken rule changes a few of them, whereas a different generator changes most.
    pub fn holds_at(&self, driver: &mut Driver, table: &Arc<Table>) -> Result<bool> {
        let baseline = BaselineTokens {
            table: table.clone(),
            ..self.baseline.clone()
        };
        let (mut tried, mut changed) = (0, 0);
        for group in self
            .probes
            .face_groups
            .iter()
            .filter_map(|&(faces, _)| self.groups.iter().find(|group| group.faces == faces))
        {
            tried += 1;
            changed +=
                usize::from(self.quick_lengths(driver, &baseline, group.token)?.0 != group.quick);
        }
        Ok(2 * changed <= tried)
    }

    /// Returns the faces that any `token` acts as, or no faces if it acts like none of the even tokens.
    pub fn faces_of(&self, driver: &mut Driver, token: u64) -> Result<Faces> {
        Ok(self.faces_like(&self.quick_lengths(driver, &self.baseline, token)?.0))
    }

    fn faces_like(&self, quick: &ProbeLengths) -> Faces {
        self.groups
            .iter()
            .find(|group| group.quick == *quick)
            .map(|group| group.faces)
            .unwrap_or_default()
    }

    /// Returns the first line printed for a *stray* group, if there is one: doubtful tokens that were chosen for no
    /// face, and that act like none of the chosen tokens.
    pub fn impossible_line(&self) -> Option<&str> {
        let is_unused = |group: &&TokenGroup| !self.tokens.contains(&Some(group.token));
        let is_twin_of_used = |group: &TokenGroup| {
            self.groups.iter().any(|used| {
                !is_unused(&used)
                    && used.quick == group.quick
                    && used.is_flawless == group.is_flawless
            })
        };
        let mut strays = self
            .groups
            .iter()
            .filter(is_unused)
            .filter(|group| !group.is_sure && !is_twin_of_used(group));
        strays
            .next()
            .map(|group| group.words.trim_start().lines().next().unwrap_or_default())
    }

    /// Plays the probe at index `place` with `token`. Returns the game's length, corrected by the baseline's `overrun`,
    /// and what the program printed for that spin.
    fn probe(
        &self,
        driver: &mut Driver,
        baseline: &BaselineTokens,
        place: usize,
        token: u64,
    ) -> Result<(Option<usize>, String)> {
        let round = self.probes.rounds[place];
        let played = baseline.probe(driver, &self.probes, round, token)?;
        let length = played
            .lasted()
            .map(|length| length.saturating_add_signed(-self.baseline.overrun));
        Ok((
            length,
            played
                .run
                .output()
                .turn(round * self.probes.seats)
                .to_owned(),
        ))
    }

    fn quick_lengths(
        &self,
        driver: &mut Driver,
        baseline: &BaselineTokens,
        token: u64,
    ) -> Result<(ProbeLengths, String)> {
        self.probes
            .quick
            .iter()
            .map(|&place| self.probe(driver, baseline, place, token))
            .collect()
    }

    /// Groups the even tokens by their quick probes and printed words, and gives each group the faces that act so.
    fn group_tokens(&mut self, driver: &mut Driver) -> Result<()> {
        for token in 1..=EVEN_TOKENS {
            let (quick, words) = self.quick_lengths(driver, &self.baseline, token)?;
            if let Some(group) = self
                .groups
                .iter_mut()
                .find(|group| group.quick == quick && group.words == words)
            {
                group.count += 1;
                continue;
            }
            let is_like = |lengths: &ProbeLengths| {
                self.probes
                    .quick
                    .iter()
                    .map(|&place| lengths[place])
                    .eq(quick.iter().copied())
            };
            let faces = self
                .probes
                .face_groups
                .iter()
                .find(|(_, lengths)| is_like(lengths))
                .map(|&(faces, _)| faces);
            self.groups.push(TokenGroup {
                token,
                count: 1,
                words,
                quick,
                faces: faces.unwrap_or_default(),
                is_sure: true,
                is_flawless: true,
            });
        }
        Ok(())
    }

    /// Returns how many of the even tokens act as these faces.
    pub fn tokens_for(&self, faces: Faces) -> usize {
        let groups = self.groups.iter().filter(|group| group.faces == faces);
        groups.map(|group| group.count).sum()
    }

    fn is_short(&self, rules: &Rules, faces: Faces) -> bool {
        (self.tokens_for(faces) as f64)
            < SHORT_FRACTION * rules.chance_of(faces) * EVEN_TOKENS as f64
    }

    /// Reassigns the groups after trying each in every probe, since a wrongly played face may act like another face at
    /// one basket size.
    ///
    /// A group that matches no faces exactly goes to faces that are short of tokens, in preference to its nearest
    /// match.
    fn regroup_by_all_probes(&mut self, driver: &mut Driver) -> Result<()> {
        let rules = driver.game.rules.clone();
        let mut alike = IndexMap::<ProbeLengths, Vec<usize>>::new();
        for index in 0..self.groups.len() {
            let lengths = (0..self.probes.rounds.len()).map(|place| {
                Ok(self
                    .probe(driver, &self.baseline, place, self.groups[index].token)?
                    .0)
            });
            alike
                .entry(lengths.collect::<Result<_>>()?)
                .or_default()
                .push(index);
            self.groups[index].faces = Faces::default();
        }
        let groups = self.probes.face_groups.clone();
        let ranked = |lengths: &ProbeLengths| {
            let misses = |due: &ProbeLengths| {
                due.iter()
                    .zip(lengths)
                    .filter(|(due, found)| due != found)
                    .count()
            };
            let mut ranked =
                Vec::from_iter(groups.iter().map(|(faces, due)| (misses(due), *faces)));
            ranked.sort();
            ranked
        };
        alike.sort_by_cached_key(|lengths, _| ranked(lengths)[0]);
        for (lengths, indices) in alike {
            let ranked = ranked(&lengths);
            let (fewest, nearest) = ranked[0];
            let is_near = 2 * fewest < lengths.len();
            let short = ranked.iter().find(|&&(_, faces)| {
                fewest > 0
                    && self.is_short(&rules, faces)
                    && !describes_another_effect(driver, &self.groups[indices[0]].words, faces)
            });
            let faces = short
                .map(|&(_, faces)| faces)
                .or(is_near.then_some(nearest))
                .unwrap_or_default();
            for index in indices {
                let group = &mut self.groups[index];
                (group.faces, group.is_sure, group.is_flawless) =
                    (faces, is_near && faces == nearest, fewest == 0);
            }
        }
        Ok(())
    }

    /// Reassigns each group whose line names a face that is short of tokens. The group is that face, played wrongly,
    /// even if it acts exactly like another face.
    fn trust_names(&mut self, rules: &Rules) {
        let short = Vec::from_iter(
            self.probes
                .face_groups
                .iter()
                .map(|&(faces, _)| faces)
                .filter(|&faces| self.is_short(rules, faces)),
        );
        for group in &mut self.groups {
            let line = group.words.trim_start().lines().next().unwrap_or_default();
            let is_named = |face: FaceId| {
                rules.faces[face].name.contains(char::is_alphabetic)
                    && mentions(line, &[&rules.faces[face].name])
            };
            if let Some(&faces) = short.iter().find(|faces| faces.iter().any(is_named))
                && !group.faces.iter().any(is_named)
            {
                (group.faces, group.is_sure, group.is_flawless) = (faces, true, false);
            }
        }
    }

    /// Chooses one token for each face. Faces that act alike are separated by the names that the program prints. A
    /// flawed group is preferred, so that the test games show its flaw.
    fn choose_tokens(&mut self, rules: &Rules) {
        self.groups.sort_by_key(|group| group.is_flawless);
        for &(faces, _) in &self.probes.face_groups {
            let named_by = |group: &TokenGroup| {
                let mut named = faces.iter().filter(|&face| {
                    faces.len() == 1 || mentions(&group.words, &[&rules.faces[face].name])
                });
                named.next()
            };
            let groups = Vec::from_iter(self.groups.iter().filter(|group| group.faces == faces));
            let effects = Vec::from_iter(
                faces
                    .iter()
                    .map(|face| (&rules.faces[face].effect.name, rules.faces[face].amount)),
            );
            let are_twins = effects.iter().all(|effect| *effect == effects[0]);
            let mut nameless = groups
                .iter()
                .filter(|group| are_twins && named_by(group).is_none())
                .cycle();
            for face in faces.iter() {
                let named = groups.iter().find(|group| named_by(group) == Some(face));
                let Some(group) = named.or_else(|| nameless.next()) else {
                    continue;
                };
                self.tokens[face.index()] = Some(group.token);
                if group.is_sure {
                    self.sure = self.sure | face.into();
                }
            }
        }
        self.tokens[self.probes.slow_face.index()] = Some(self.baseline.token);
    }
}

/// Whether a spin's line is the rules' message for some face outside `faces`. For example, "You picked 0 cherries" is
/// the message for picking, so the spin is not a spill.
fn describes_another_effect(driver: &Driver, words: &str, faces: Faces) -> bool {
    let (rules, matcher) = (&driver.game.rules, &driver.checker.matcher);
    let Some(phrase) = matcher.next(
        words.trim_start().lines().next().unwrap_or_default(),
        0,
        None,
    ) else {
        return false;
    };
    let is_said_by = |face: FaceId| {
        matcher
            .usages(&phrase)
            .iter()
            .any(|usage| rules.message(&rules.faces[face].message) == Some(usage.message))
    };
    !faces.iter().any(is_said_by) && rules.live_faces().any(is_said_by)
}
