//! Lines a transcript's claims up with the game, at the least [`cost`].
//!
//! The game says which line is due. A claim is taken as that line, or the line is missing, or the
//! claim is extra. A turn's words may fit several faces, and a wrong total may be a misprint or a
//! real change. Later lines settle which, so a few paths are carried along side by side.

mod charge;
mod cost;
mod cuts;
mod ending;
mod exact;
mod faces;
mod facts;
mod frame;
mod last_lines;
mod path;
mod result;
mod row;
mod tell;
mod trail;
mod turn;

use std::collections::BTreeMap;

use super::claims::{Claim, Page, Role};
use super::{Extent, Known, Mistake, Reading, Slip};
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::rules::{Flow, Rules, Seats};
use crate::engine::transcript::Level;
use crate::engine::transcript::{Glyphs, Narrator};
use path::Path;
use trail::Trail;

/// How many claims may stand before the one that is looked for.
const LOOKAHEAD: usize = 60;
/// The paths kept at one place: those that are as good as the best, and all the others.
const CLOSE_PATHS: usize = 1_000;
const OTHER_PATHS: usize = 10;
/// The faulty explanations of turns that are tried in all. Text that means nothing has endless ones.
const FAULTY_PATHS: usize = 200_000;

struct Aligner<'a> {
    page: &'a Page<'a>,
    rules: &'a Rules,
    known: &'a Known<'a>,
    narrator: Narrator<'a>,
    level: Level,
    glyphs: Glyphs,
    /// The seats whose turns are headed in the rules' words.
    headed: Seats,
    has_sure_rows: bool,
    /// Whether every turn has a heading in some words. Then lines that give each seat in turn can only be rows.
    has_headings: bool,
    announcement: Option<&'a Claim>,
    /// Where the last claim of a turn ends, the last sure claim, and the last of all.
    play_end: usize,
    sure_end: usize,
    end: usize,
}

pub fn align(page: &Page, game: &mut Game, level: Level, known: &Known) -> Result<Reading> {
    let claims = page.claims.iter();
    let headings = claims.filter(|claim| claim.role == Role::Flow(Flow::Turn));
    let mut aligner = Aligner {
        page,
        rules: page.rules,
        known,
        narrator: Narrator {
            rules: page.rules,
            cast: &page.cast,
        },
        level,
        glyphs: Glyphs::of(page.rules),
        headed: headings.filter_map(|claim| claim.seat).collect(),
        has_sure_rows: page.end_of(|role| role == Role::Flow(Flow::Row)) > 0,
        has_headings: page.has_headings(),
        announcement: None,
        play_end: page.end_of(|role| role.is_play() || role == Role::OwnTurn),
        sure_end: page.end_of(Role::is_sure),
        end: page.end_of(|_| true),
    };
    aligner.announcement = aligner.find_announcement();
    let mut trail = Trail::default();
    let best = aligner.search(game, &mut trail)?;
    Ok(trail.into_reading(best, page))
}

impl Aligner<'_> {
    /// Takes the paths in the order of how far they have read, so that those at one place compete.
    fn search(&self, game: &mut Game, trail: &mut Trail) -> Result<Path> {
        let mut frontier = BTreeMap::<usize, Vec<Path>>::new();
        let mut next = self.opening(game)?;
        let mut best: Option<Path> = None;
        let mut furthest = None;
        let mut faulty_turns = 0;
        let mut faulty_paths = 0;
        loop {
            for path in next.drain(..) {
                match path.extent {
                    Some(_) if best.as_ref().is_some_and(|best| best.cost <= path.cost) => {}
                    Some(_) => best = Some(path),
                    None => frontier.entry(path.at).or_default().push(path),
                }
            }
            let Some((_, mut paths)) = frontier.pop_first() else {
                break;
            };
            let ahead = frontier
                .values()
                .flatten()
                .map(|path| path.cost + cost::MARGIN);
            let limit = ahead
                .chain(best.as_ref().map(|best| best.cost))
                .min()
                .unwrap_or(u64::MAX);
            let leader = frontier.values().flatten().min_by_key(|path| path.cost);
            paths.retain(|path| {
                path.cost <= limit && !leader.is_some_and(|leader| path.is_outdone_by(leader))
            });

            let lead = leader.map_or(u64::MAX, Path::running_cost);
            for mut path in fittest_behind(paths, lead) {
                trail.commit(&mut path);
                if faulty_turns == limits::FAULTY_TURNS || faulty_paths > FAULTY_PATHS {
                    return Ok(self.give_up(path));
                }
                let mistakes = path.mistakes;
                let followers = self.turn(game, furthest.insert(path).clone())?;
                let faulty = followers
                    .iter()
                    .filter(|path| path.mistakes > mistakes)
                    .count();
                faulty_turns += usize::from(faulty == followers.len());
                faulty_paths += faulty;
                next.extend(followers);
            }
        }
        best.or_else(|| furthest.map(|path| self.give_up(path)))
            .ok_or_else(|| Error::new("the transcript cannot be followed"))
    }

    fn give_up(&self, mut path: Path) -> Path {
        self.charge(&mut path, Slip::TooManyFaults, None, None);
        path.ended(Extent::GivenUp)
    }

    /// The welcome, the seating and the game's set-up.
    fn opening(&self, game: &mut Game) -> Result<Vec<Path>> {
        let mut path = Path::start(
            self.rules,
            self.page.claims.first().map_or(0, |claim| claim.span.start),
        );
        if self.sure_end == 0 && self.known.kinds.is_empty() || self.end == 0 {
            let line = self.page.claims.first().map(|claim| claim.line as usize);
            path.charge(
                self.rules,
                Mistake {
                    line,
                    ..Mistake::new(Slip::NotThisGame)
                },
            );
            return Ok(vec![path.ended(Extent::CutShort)]);
        }
        for mistake in &self.page.seating_mistakes {
            path.charge(self.rules, mistake.clone());
            // Every line of a game for other seats would differ, and for this one reason.
            if let Slip::SeatCount(_) = mistake.slip {
                return Ok(vec![path.ended(Extent::GameEnd)]);
            }
        }
        let mut paths = Vec::new();
        for mut path in self.frame(vec![path], &self.narrator.seating()) {
            let mut events = Vec::new();
            if path.extent.is_none() {
                path.position.state = game.start(&mut events)?;
            }
            self.follow_step(game, path, &events, &mut paths)?;
        }
        Ok(paths)
    }
}

/// The cheapest paths, and of those that stand at the same place in the same game only one.
fn fittest(paths: Vec<Path>) -> Vec<Path> {
    fittest_behind(paths, u64::MAX)
}

/// The same, where a path that has read further has the running cost `lead`.
fn fittest_behind(mut paths: Vec<Path>, lead: u64) -> Vec<Path> {
    if paths.len() < 2 {
        return paths;
    }
    paths.sort_by_key(|path| path.cost);
    let least = paths[0].cost;
    let close = paths[0].running_cost().min(lead) + cost::CLOSE;
    let mut kept: Vec<Path> = Vec::new();
    for path in paths
        .into_iter()
        .take_while(|path| path.cost <= least + cost::MARGIN)
    {
        let room = if path.running_cost() <= close {
            CLOSE_PATHS
        } else {
            OTHER_PATHS
        };
        let is_outdone = kept.first().is_some_and(|best| path.is_outdone_by(best));
        if kept.len() < room && !is_outdone && !kept.iter().any(|other| other.meets(&path)) {
            kept.push(path);
        }
    }
    kept
}
