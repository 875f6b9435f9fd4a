//! A program's spinner: which face each token acts as.

use std::sync::Arc;

use indexmap::IndexMap;

use super::gauge::{Gauge, Lengths};
use super::ruler::Ruler;
use super::sites::{self, deal};
use super::{Course, Driver, EVEN_TOKENS, Played, Table};
use crate::check::mentions;
use crate::engine::error::Result;
use crate::engine::rules::{FaceId, Faces, Rules};
use crate::grader::program::{RunMode, RunPlan};

/// Faces with less than this of their share of the tokens are short of some.
const SHORT: f64 = 0.7;

pub enum Unsteerable {
    Because(&'static str),
    /// No token ends a game.
    NeverEnds,
}

pub struct Wheel {
    pub gauge: Gauge,
    ruler: Ruler,
    pub idle: FaceId,
    /// A token for each face that has one.
    tokens: Vec<Option<u64>>,
    /// The faces whose tokens are beyond doubt.
    pub sure: Faces,
    pub classes: Vec<Class>,
}

/// Tokens that act alike and print the same.
pub struct Class {
    token: u64,
    count: usize,
    words: String,
    quick: Lengths,
    /// The faces that it stands for, if any.
    pub faces: Faces,
    pub is_sure: bool,
    is_flawless: bool,
}

impl Wheel {
    /// The first of `tables` is the one that is measured on.
    pub fn find(driver: &mut Driver, tables: &[Arc<Table>]) -> Result<Result<Self, Unsteerable>> {
        let because = |why| Ok(Err(Unsteerable::Because(why)));
        if driver.program.steered.is_err() {
            return because("the steering library cannot be loaded into it");
        }
        let Some(gauge) = Gauge::new(&mut driver.checker.game, &tables[0])? else {
            return because("under these rules a basket cannot be measured by when the game ends");
        };
        let sites = match sites::find(driver, &gauge, tables)? {
            Ok(sites) => sites,
            Err(why) => return Ok(Err(why)),
        };
        if super::independence::spins_depend_on_earlier_ones(driver, &tables[0], &sites.repeated)? {
            return because("its spins depend on earlier ones");
        }
        let Some(ruler) = Ruler::find(driver, &gauge, &tables[0], &sites)? else {
            return because("no random number makes it fill a basket as slowly as the rules can");
        };
        let rules = driver.checker.game.rules.clone();
        let mut wheel = Self {
            idle: gauge.ruler,
            gauge,
            ruler,
            tokens: vec![None; rules.faces.len()],
            sure: Faces::default(),
            classes: Vec::new(),
        };
        wheel.sort_tokens(driver)?;
        let is_short = |&(faces, _): &(Faces, Lengths)| wheel.is_short(&rules, faces);
        if wheel.classes.iter().any(|class| class.faces.is_empty())
            || wheel.gauge.groups.iter().any(is_short)
        {
            wheel.look_closely(driver)?;
        }
        wheel.choose_tokens(&rules);

        let mut idles = wheel
            .gauge
            .idles
            .iter()
            .filter(|&face| wheel.has(face))
            .collect::<Vec<_>>();
        let idle_lengths = wheel
            .quick_lengths(driver, &wheel.ruler, wheel.ruler.idle)?
            .0;
        idles.sort_by_key(|&face| {
            (
                !wheel.faces_like(&idle_lengths).has(face),
                !wheel.sure.has(face),
            )
        });
        let Some(&idle) = idles.first() else {
            return because("no random number leaves a basket empty");
        };
        wheel.idle = idle;
        Ok(Ok(wheel))
    }

    pub fn has(&self, face: FaceId) -> bool {
        self.tokens[face.index()].is_some()
    }

    /// Whether a won game runs on to the end of its round.
    pub fn finishes_rounds(&self) -> bool {
        (1..self.gauge.seats as isize).contains(&self.ruler.overrun)
    }

    /// Plays a course, and then the `spare` faces.
    pub fn play(&self, driver: &mut Driver, course: &Course, spare: &[FaceId]) -> Result<Played> {
        let tokens = course
            .faces()
            .chain(spare.iter().copied())
            .filter_map(|face| self.tokens[face.index()]);
        driver.play(
            &course.table,
            &course.answers,
            &deal(&self.ruler.sites, tokens.collect()),
        )
    }

    /// A game of rulers, in which to see the program's own numbers and how it exits.
    pub fn plain_game(&self, driver: &mut Driver) -> Result<Played> {
        self.ruler.probe(driver, &self.gauge, 0, self.ruler.token)
    }

    pub fn plain_game_on_the_real_clock(&self, driver: &mut Driver) -> Result<Played> {
        let tokens = self
            .gauge
            .probe(0, self.ruler.token, self.ruler.token, self.ruler.idle);
        let plan = RunPlan {
            mode: RunMode::RealClock,
            ..deal(&self.ruler.sites, tokens)
        };
        driver.play(&self.ruler.table, &[], &plan)
    }

    /// Whether tokens mean at this table what they do at ours. A mistake changes a few, and another generator most.
    pub fn holds_at(&self, driver: &mut Driver, table: &Arc<Table>) -> Result<bool> {
        let ruler = Ruler {
            table: table.clone(),
            ..self.ruler.clone()
        };
        let (mut tried, mut changed) = (0, 0);
        for class in self
            .gauge
            .groups
            .iter()
            .filter_map(|&(faces, _)| self.classes.iter().find(|class| class.faces == faces))
        {
            tried += 1;
            changed +=
                usize::from(self.quick_lengths(driver, &ruler, class.token)?.0 != class.quick);
        }
        Ok(2 * changed <= tried)
    }

    /// The faces that any token acts as, if it is like one of the even ones.
    pub fn faces_of(&self, driver: &mut Driver, token: u64) -> Result<Faces> {
        Ok(self.faces_like(&self.quick_lengths(driver, &self.ruler, token)?.0))
    }

    fn faces_like(&self, quick: &Lengths) -> Faces {
        self.classes
            .iter()
            .find(|class| class.quick == *quick)
            .map(|class| class.faces)
            .unwrap_or_default()
    }

    /// A class that no face was given to, with what it prints.
    pub fn stray(&self) -> Option<&str> {
        let is_unused = |class: &&Class| !self.tokens.contains(&Some(class.token));
        let is_twin_of_used = |class: &Class| {
            self.classes.iter().any(|used| {
                !is_unused(&used)
                    && used.quick == class.quick
                    && used.is_flawless == class.is_flawless
            })
        };
        let mut strays = self
            .classes
            .iter()
            .filter(is_unused)
            .filter(|class| !class.is_sure && !is_twin_of_used(class));
        strays
            .next()
            .map(|class| class.words.trim_start().lines().next().unwrap_or_default())
    }

    /// How long a probe lasts, with the ruler's own error taken off, and what was printed for the token.
    fn probe(
        &self,
        driver: &mut Driver,
        ruler: &Ruler,
        place: usize,
        token: u64,
    ) -> Result<(Option<usize>, String)> {
        let round = self.gauge.probes[place];
        let played = ruler.probe(driver, &self.gauge, round, token)?;
        let length = played
            .lasted()
            .map(|length| length.saturating_add_signed(-self.ruler.overrun));
        Ok((
            length,
            played
                .run
                .output()
                .turn(round * self.gauge.seats)
                .to_owned(),
        ))
    }

    fn quick_lengths(
        &self,
        driver: &mut Driver,
        ruler: &Ruler,
        token: u64,
    ) -> Result<(Lengths, String)> {
        self.gauge
            .quick
            .iter()
            .map(|&place| self.probe(driver, ruler, place, token))
            .collect()
    }

    fn sort_tokens(&mut self, driver: &mut Driver) -> Result<()> {
        for token in 1..=EVEN_TOKENS {
            let (quick, words) = self.quick_lengths(driver, &self.ruler, token)?;
            if let Some(class) = self
                .classes
                .iter_mut()
                .find(|class| class.quick == quick && class.words == words)
            {
                class.count += 1;
                continue;
            }
            let is_like = |lengths: &Lengths| {
                self.gauge
                    .quick
                    .iter()
                    .map(|&place| lengths[place])
                    .eq(quick.iter().copied())
            };
            let faces = self
                .gauge
                .groups
                .iter()
                .find(|(_, lengths)| is_like(lengths))
                .map(|&(faces, _)| faces);
            self.classes.push(Class {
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

    /// How many of the even tokens act as these faces.
    pub fn tokens_for(&self, faces: Faces) -> usize {
        let classes = self.classes.iter().filter(|class| class.faces == faces);
        classes.map(|class| class.count).sum()
    }

    fn is_short(&self, rules: &Rules, faces: Faces) -> bool {
        (self.tokens_for(faces) as f64) < SHORT * rules.chance_of(faces) * EVEN_TOKENS as f64
    }

    /// Tries each class in every probe, since a wrong face may act as another does at one basket size.
    ///
    /// A class that is not flawless goes to faces that are short of tokens, and not to the ones that it is nearest.
    fn look_closely(&mut self, driver: &mut Driver) -> Result<()> {
        let rules = driver.checker.game.rules.clone();
        let mut alike = IndexMap::<Lengths, Vec<usize>>::new();
        for index in 0..self.classes.len() {
            let lengths = (0..self.gauge.probes.len()).map(|place| {
                Ok(self
                    .probe(driver, &self.ruler, place, self.classes[index].token)?
                    .0)
            });
            alike
                .entry(lengths.collect::<Result<_>>()?)
                .or_default()
                .push(index);
            self.classes[index].faces = Faces::default();
        }
        let groups = self.gauge.groups.clone();
        let ranked = |lengths: &Lengths| {
            let misses = |due: &Lengths| {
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
            let short = ranked
                .iter()
                .find(|&&(_, faces)| fewest > 0 && self.is_short(&rules, faces));
            let faces = short
                .map(|&(_, faces)| faces)
                .or(is_near.then_some(nearest))
                .unwrap_or_default();
            for index in indices {
                let class = &mut self.classes[index];
                (class.faces, class.is_sure, class.is_flawless) =
                    (faces, is_near && faces == nearest, fewest == 0);
            }
        }
        Ok(())
    }

    /// Faces that act alike are told apart by their names. A class with a flaw comes first, so that it gets played.
    fn choose_tokens(&mut self, rules: &Rules) {
        self.classes.sort_by_key(|class| class.is_flawless);
        for &(faces, _) in &self.gauge.groups {
            let named_by = |class: &Class| {
                let mut named = faces.iter().filter(|&face| {
                    faces.len() == 1 || mentions(&class.words, &[&rules.faces[face].name])
                });
                named.next()
            };
            let classes = Vec::from_iter(self.classes.iter().filter(|class| class.faces == faces));
            let effects = Vec::from_iter(
                faces
                    .iter()
                    .map(|face| (&rules.faces[face].effect.name, rules.faces[face].amount)),
            );
            let are_twins = effects.iter().all(|effect| *effect == effects[0]);
            let mut nameless = classes
                .iter()
                .filter(|class| are_twins && named_by(class).is_none())
                .cycle();
            for face in faces.iter() {
                let named = classes.iter().find(|class| named_by(class) == Some(face));
                let Some(class) = named.or_else(|| nameless.next()) else {
                    continue;
                };
                self.tokens[face.index()] = Some(class.token);
                if class.is_sure {
                    self.sure = self.sure | face.into();
                }
            }
        }
        self.tokens[self.gauge.ruler.index()] = Some(self.ruler.token);
    }
}
