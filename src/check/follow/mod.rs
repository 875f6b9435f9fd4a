//! Finds the game that explains a transcript with the fewest faults.
//!
//! A turn's words may fit several faces, and a wrong total may be a misprint or a real change. Later
//! lines settle which, so a few explanations are carried along side by side, as a beam search.

mod ending;
mod fault;
mod frame;
mod judge;
mod opening;
mod path;
mod result;
mod telling;
mod turn;

use std::collections::BTreeMap;

pub use fault::{Cause, Fault, merge};
pub use path::{Faces, Turn};

use super::Reading;
use super::read::{Page, Piece, Role};
use crate::base::error::{Error, Result};
use crate::base::limits::SEATS;
use crate::base::text::shorten;
use crate::game::Game;
use crate::rules::{Flow, Kind, Level, Rules};
use crate::transcript::{Line, Narrator};
use crate::verdict::Finding;
use path::{End, Path, Record, Trail};

// What paths pay. Any number of slips in the wording is a likelier story than one broken rule.
const BROKEN_RULE: u64 = 1_000;
const UNFINISHED: u64 = 900;
const AGAINST_STANDINGS: u64 = 25;
const SLIP: u64 = 10;
const UNLIKELY: u64 = 1;

/// The paths kept at one piece, and how far behind the best they may be.
const BEAM: usize = 12;
const MARGIN: u64 = BROKEN_RULE + 10 * SLIP;

struct Follower<'a> {
    page: &'a Page<'a>,
    rules: &'a Rules,
    pieces: &'a [Piece],
    narrator: Narrator<'a>,
    level: Level,
    /// From these pieces on there is no more play, and nothing more that we recognise.
    play_end: usize,
    known_end: usize,
    /// Whether each message shows somewhere in its right words.
    seen: Vec<bool>,
    /// Whether computers' turns, and humans', ever have a heading.
    headed: [bool; 2],
    /// Where a winner is first hailed, after the last turn's result.
    victory: usize,
}

pub fn follow(page: &Page, game: &mut Game, level: Level) -> Result<Reading> {
    let (rules, pieces) = (page.rules, page.pieces.as_slice());
    let end_of =
        |wanted: fn(Role) -> bool| pieces.iter().rposition(|piece| wanted(piece.role)).map_or(0, |last| last + 1);
    let mut seen = vec![false; rules.messages.len()];
    pieces.iter().filter_map(|piece| page.message(piece)).for_each(|message| seen[message] = true);
    let (play_end, known_end) = (end_of(Role::is_play), end_of(|role| role != Role::Text));
    let narrator = Narrator { rules, cast: &page.cast };
    let headings = || pieces.iter().filter(|piece| piece.role == Role::Flow(Flow::Turn));
    let headed = [false, true].map(|human| headings().any(|heading| page.cast.0[heading.first_seat()].human == human));
    let hails = |&at: &usize| {
        matches!(pieces[at - 1].role, Role::Text | Role::Said)
            && page.words(&pieces[at..=at]).has(&rules.grading.cues.win)
    };
    let victory = (play_end.max(1)..pieces.len()).take(frame::LOOKAHEAD).find(hails).unwrap_or(pieces.len());
    let follower = Follower { page, rules, pieces, narrator, level, play_end, known_end, seen, headed, victory };

    let (mut trail, mut best) = (Trail::default(), None::<Path>);
    let mut stuck = Error::new("the transcript cannot be followed");
    let mut frontier = BTreeMap::from([(0, vec![follower.opening()])]);
    while let Some((_, mut paths)) = frontier.pop_first() {
        paths.sort_by_key(|path| path.cost);
        let further = frontier.values().flatten().chain(&best).map(|path| path.cost);
        let limit = further.fold(paths[0].cost, u64::min) + MARGIN;
        let mut kept: Vec<Path> = Vec::new();
        for path in paths.into_iter().filter(|path| path.cost <= limit) {
            if path.end.is_some() {
                best = best.into_iter().chain([path]).min_by_key(|path| path.cost);
            } else if kept.len() < BEAM && !kept.iter().any(|other| other.meets(&path)) {
                kept.push(path);
            }
        }
        for mut path in kept {
            trail.commit(&mut path);
            let is_legal = path.broken_rules == 0;
            match follower.turn(game, path) {
                Ok(paths) => paths.into_iter().for_each(|path| frontier.entry(path.next).or_default().push(path)),
                Err(error) if is_legal => return Err(error),
                // A wrong total can lead to a state that no game reaches, and that the scripts cannot play.
                Err(error) => stuck = error,
            }
        }
    }
    let best = best.ok_or(stuck)?;
    let finished = best.end == Some(End::Finished);
    Ok(follower.reading(trail.into_records(best), finished))
}

impl Follower<'_> {
    fn reading(&self, records: Vec<Record>, finished: bool) -> Reading {
        let (mut turns, mut faults, mut latest) = (Vec::<Turn>::new(), Vec::new(), [None; SEATS]);
        for record in records {
            match record {
                Record::Fault(fault) => faults.push(*fault),
                Record::Turn(turn) => {
                    latest[turn.seat] = Some(turns.len());
                    turns.push(turn);
                }
                Record::Row { seat, agrees } => {
                    if let Some(turn) = latest[seat].take().map(|turn| &mut turns[turn]) {
                        (turn.unsure, turn.faulty) = (false, turn.faulty || !agrees);
                    }
                }
            }
        }
        if !finished {
            // What a program prints as it dies, and a last line cut in two, are part of stopping early.
            let dying = self.pieces.get(self.known_end).map_or(usize::MAX, |piece| piece.line as usize);
            turns.iter_mut().filter(|turn| turn.line >= dying).for_each(|turn| turn.unsure = true);
            let torn = self.pieces.last().filter(|_| !self.page.text.ends_with('\n')).map(|piece| piece.line as usize);
            let is_excused =
                |finding: &Finding| finding.kind == Kind::Format && finding.line >= Some(dying) || finding.line == torn;
            faults.retain(|fault| fault.cause == Cause::Unfinished || !is_excused(&fault.finding));
        }
        Reading { cast: self.page.cast.clone(), turns, faults, finished }
    }

    fn role(&self, piece: usize) -> Option<Role> {
        self.pieces.get(piece).map(|piece| piece.role)
    }

    fn is_free(&self, line: &Line) -> bool {
        self.rules.messages[line.message].is_free(self.page.cast.0[line.seat].human)
    }

    fn name(&self, seat: usize) -> &str {
        &self.page.cast.0[seat].name
    }

    /// Charges `path` for a fault at a piece, against the line that it should have been.
    fn fault(&self, path: &mut Path, cause: Cause, piece: usize, expected: Option<&Line>, what: &str) {
        let finding = self.finding(path, cause, piece, expected, what);
        path.charge(cause, finding);
    }

    fn finding(&self, path: &Path, cause: Cause, piece: usize, expected: Option<&Line>, what: &str) -> Finding {
        let context = match (expected, path.at.round) {
            (Some(line), _) => line.context(&self.page.cast),
            (None, 0) => "set-up".to_owned(),
            (None, round) => format!("round {round}"),
        };
        Finding {
            line: self.pieces.get(piece).or(self.pieces.last()).map(|piece| piece.line as usize),
            expected: expected.map(|line| line.text.trim_matches('\n').trim_end().to_owned()),
            found: self.pieces.get(piece).map(|piece| shorten(self.page.text(piece).trim_end_matches(' '), 2_000)),
            ..Finding::new(cause.kind(), format!("{context}: {what}"))
        }
    }
}
