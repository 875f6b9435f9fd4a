//! Finds the game that explains a transcript with the fewest faults.
//!
//! A turn's words may fit several faces, and a wrong total may be a misprint or a real change. Later
//! lines settle which, so a few explanations are carried along side by side, as a beam search.

mod closing;
mod ending;
mod fault;
mod frame;
mod judge;
mod opening;
mod path;
mod reading;
mod result;
mod telling;
mod trial;
mod turn;

use std::collections::{BTreeMap, BTreeSet};

pub use fault::{Cause, Fault, findings, merge};
pub use path::{Faces, Turn};

use super::Reading;
use super::read::{Page, Piece, Role};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::shorten;
use crate::game::Game;
use crate::rules::{Flow, Level, MessageId, Rules};
use crate::transcript::{Line, Narrator};
use crate::verdict::Finding;
use path::{End, Path, Trail};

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
    /// The messages that show somewhere in their right words.
    seen: BTreeSet<MessageId>,
    /// Whether computers' turns, and humans', ever have a heading.
    headed: [bool; 2],
    /// Where the closing words start, after the last turn's result.
    victory: usize,
    /// How many seats the program has, which may be too few.
    seats: usize,
}

pub fn follow(page: &Page, game: &mut Game, level: Level) -> Result<Reading> {
    let follower = Follower::new(page, level);
    let (mut trail, mut best, mut faulty_turns) = (Trail::default(), None::<Path>, 0);
    let mut stuck = Error::new("the transcript cannot be followed");
    let mut frontier = BTreeMap::from([(0, vec![follower.opening()])]);
    while let Some((_, mut paths)) = frontier.pop_first() {
        paths.sort_by_key(|path| path.cost);
        let further = frontier
            .values()
            .flatten()
            .chain(&best)
            .map(|path| path.cost);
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
            let (is_legal, faults) = (path.broken_rules == 0, path.faults);
            let tried = match faulty_turns < limits::FAULTY_TURNS {
                true => follower.turn(game, path),
                false => Ok(vec![follower.give_up(path)]),
            };
            match tried {
                Ok(paths) => {
                    faulty_turns += usize::from(paths.iter().all(|path| path.faults > faults));
                    paths
                        .into_iter()
                        .for_each(|path| frontier.entry(path.next).or_default().push(path));
                }
                Err(error) if is_legal => return Err(error),
                // A wrong total can lead to a state that no game reaches, and that the scripts cannot play.
                Err(error) => stuck = error,
            }
        }
    }
    Ok(follower.reading(best.ok_or(stuck)?, trail))
}

impl<'a> Follower<'a> {
    fn new(page: &'a Page, level: Level) -> Self {
        let (rules, pieces) = (page.rules, page.pieces.as_slice());
        let end_of = |wanted: fn(Role) -> bool| {
            pieces
                .iter()
                .rposition(|piece| wanted(piece.role))
                .map_or(0, |last| last + 1)
        };
        let (play_end, known_end) = (end_of(Role::is_play), end_of(|role| role != Role::Text));
        let seen = pieces
            .iter()
            .filter_map(|piece| page.message(piece))
            .collect();
        let all = |flow| {
            pieces
                .iter()
                .filter(move |piece| piece.role == Role::Flow(flow))
        };
        let headed = [false, true]
            .map(|human| all(Flow::Turn).any(|turn| page.cast.0[turn.first_seat()].human == human));
        let closes =
            |&at: &usize| matches!(pieces[at - 1].role, Role::Text | Role::Said) && page.hails(at);
        let victory = (play_end.max(1)..pieces.len())
            .take(frame::LOOKAHEAD)
            .find(closes)
            .unwrap_or(pieces.len());
        let shown = all(Flow::Turn)
            .chain(all(Flow::Row))
            .map(|piece| piece.first_seat() + 1)
            .max();
        let seats = shown
            .filter(|&shown| shown == page.asked())
            .unwrap_or(rules.seats);
        let narrator = Narrator {
            rules,
            cast: &page.cast,
        };
        Self {
            page,
            rules,
            pieces,
            narrator,
            level,
            play_end,
            known_end,
            seen,
            headed,
            victory,
            seats,
        }
    }

    fn give_up(&self, mut path: Path) -> Path {
        let piece = path.next;
        self.fault(
            &mut path,
            Cause::Unfinished,
            piece,
            None,
            "there are too many faults to read on",
        );
        Path {
            end: Some(End::CutShort),
            ..path
        }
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
    fn fault(
        &self,
        path: &mut Path,
        cause: Cause,
        piece: usize,
        expected: Option<&Line>,
        what: &str,
    ) {
        let finding = self.finding(path, cause, piece, expected, what);
        path.charge(cause, finding);
    }

    fn finding(
        &self,
        path: &Path,
        cause: Cause,
        piece: usize,
        expected: Option<&Line>,
        what: &str,
    ) -> Finding {
        let context = match (expected, path.at.round) {
            (Some(line), _) => line.context(&self.page.cast),
            (None, 0) => "set-up".to_owned(),
            (None, round) => format!("round {round}"),
        };
        // Spacing that is ignored would draw the eye, and the carets, from what is wrong.
        let shown = |text: &str| match self.level >= Level::Words {
            true => text
                .split([' ', '\t'])
                .filter(|word| !word.is_empty())
                .collect::<Vec<_>>()
                .join(" "),
            false => text.to_owned(),
        };
        Finding {
            line: self
                .pieces
                .get(piece)
                .or(self.pieces.last())
                .map(|piece| piece.line as usize),
            expected: expected.map(|line| shown(line.text.trim_matches('\n').trim_end())),
            found: self
                .pieces
                .get(piece)
                .map(|piece| shown(&shorten(self.page.text(piece).trim_end_matches(' '), 2_000))),
            ..Finding::new(cause.kind(), format!("{context}: {what}"))
        }
    }
}
