//! Finds each line that frames the turns: set-up, headings, prompts and standings.

use super::path::{End, Path};
use super::{Cause, Follower};
use crate::check::read::{Piece, Role};
use crate::rules::{Flow, Level};
use crate::transcript::{Line, same_at};
use crate::verdict::Finding;

/// How many pieces may stand before the one that is looked for.
pub const LOOKAHEAD: usize = 60;

impl Follower<'_> {
    /// Explains the next pieces as `line`, and gives any total that they wrongly claim.
    pub fn expect(&self, path: &mut Path, line: &Line) -> Option<i64> {
        let is_due = path.end.is_none() && line.seat < self.seats;
        let flow = Flow::of(line.message).filter(|_| is_due && !self.is_blank(path, line))?;
        let may_be_any_words = !matches!(
            flow,
            Flow::Turn | Flow::Row | Flow::BeforeSpin | Flow::AfterStandings
        );
        let found = Some(path.next)
            .filter(|&next| self.is_word_for_word(line, next))
            .or_else(|| self.seek(path.next, flow, line.seat))
            .or(Some(path.next).filter(|&next| {
                may_be_any_words && self.role(next) == Some(Role::Text) && !self.is_spent(path)
            }));
        match found {
            Some(piece) => {
                self.skip_to(path, piece);
                return self.take(path, line);
            }
            None if self.is_spent(path) => self.cut_short(path, Some(line)),
            None => self.missing(path, line),
        }
        None
    }

    /// Whether nothing of the game is left to read. Its closing words may be ones that we do not know.
    pub fn is_spent(&self, path: &Path) -> bool {
        path.at.state.ending().is_none() && path.next >= self.known_end
    }

    /// Notes a line that prints nothing but a line break.
    pub fn is_blank(&self, path: &mut Path, line: &Line) -> bool {
        let is_blank = line.text.trim().is_empty();
        if is_blank {
            let breaks = 1 + line.text.matches('\n').count();
            path.gap = path.gap.start() + breaks - usize::from(line.answer.is_some())
                ..=path.gap.end().saturating_add(breaks);
        }
        is_blank
    }

    pub fn is_word_for_word(&self, line: &Line, piece: usize) -> bool {
        let Some(found) = self.pieces.get(piece).map(|piece| self.page.text(piece)) else {
            return false;
        };
        let mut others = self.rules.messages[line.message].accept.iter();
        same_at(self.level, line.text.trim_matches('\n'), found)
            || others.any(|wording| {
                same_at(
                    self.level,
                    &line.worded(self.rules, &self.page.cast, wording),
                    found,
                )
            })
    }

    /// The next piece in the role of `flow`, unless the game moves on first.
    pub fn seek(&self, from: usize, flow: Flow, seat: usize) -> Option<usize> {
        let wanted = Role::Flow(flow);
        for (at, piece) in self.pieces.iter().enumerate().skip(from).take(LOOKAHEAD) {
            if piece.role == wanted || piece.role.is_pause() && wanted.is_pause() {
                let rows_left = || {
                    self.pieces[at..]
                        .iter()
                        .take(LOOKAHEAD)
                        .take_while(|piece| piece.role == wanted)
                        .count()
                };
                let fits = match flow {
                    Flow::Row => piece.could_be(seat) || rows_left() == self.seats - seat,
                    _ => piece.could_be(seat) || flow != Flow::Turn,
                };
                return fits.then_some(at);
            }
            let has_moved_on = match (flow, piece.role) {
                (_, role) if role.is_play() || role == Role::Again => true,
                (Flow::BeforeSpin, role) => role != Role::Text,
                (
                    Flow::AfterStandings | Flow::Standings | Flow::AfterTurn,
                    Role::Flow(Flow::Round),
                ) => true,
                (Flow::Standings | Flow::AfterTurn | Flow::Cry, Role::Flow(Flow::Row)) => {
                    flow != Flow::Cry || self.rules.final_standings > 0
                }
                (_, Role::Flow(other)) if wanted.is_set_up() => {
                    other == Flow::AskKind || !piece.role.is_set_up() && !piece.role.is_pause()
                }
                _ => false,
            };
            if has_moved_on {
                return None;
            }
        }
        None
    }

    /// Explains the pieces up to `piece` as extra lines.
    pub fn skip_to(&self, path: &mut Path, piece: usize) {
        if path.next >= piece {
            return;
        }
        let early_end = (path.next..piece).find(|&at| {
            self.pieces[at].role.is_ending() && path.at.state.ending().is_none() && !path.overtime
        });
        match early_end {
            Some(at) => self.fault(path, Cause::EarlyEnd, at, None, "nobody has won yet"),
            None => self.fault(
                path,
                Cause::Extra,
                path.next,
                None,
                "this line is not part of the game's output",
            ),
        }
        (path.next, path.gap) = (piece, 0..=usize::MAX);
    }

    /// Explains the next piece as `line`, and gives any total that it wrongly claims.
    pub fn take(&self, path: &mut Path, line: &Line) -> Option<i64> {
        let piece = path.next;
        let opening = line.text.len() - line.text.trim_start_matches('\n').len();
        let gap = usize::from(self.pieces[piece].gap).saturating_sub(opening);
        if self.level <= Level::Lines && !path.gap.contains(&gap) {
            let what = match gap {
                0 => "this should start a new line",
                _ if gap < *path.gap.start() => "a blank line is missing before this one",
                _ => "there is a blank line too many before this one",
            };
            self.fault(path, Cause::Spacing, piece, None, what);
        }
        let claim = self.judge(path, line, piece);
        // A row in other words is one mistake, wherever it puts its picture.
        let is_row_reworded = line.message == Flow::Row.id() && !self.is_word_for_word(line, piece);
        let is_picture = |next: &Piece| next.role == Role::Text && self.page.is_picture(next);
        path.next +=
            1 + usize::from(is_row_reworded && self.pieces.get(piece + 1).is_some_and(is_picture));

        // A prompt's line break is the echo of ENTER, so it need not show. Where echoes do show, it must.
        let closing = 1 + line.text.len() - line.text.trim_end_matches('\n').len();
        path.gap = closing - usize::from(line.answer.is_some())..=closing;
        let runs_on = self.pieces.get(path.next).is_some_and(|next| next.gap == 0);
        if self.pieces[piece].role.is_pause() && self.page.echoed && runs_on {
            let finding = self.finding(
                path,
                Cause::SkippedPause,
                piece,
                None,
                "the program did not wait for ENTER here",
            );
            let help = "`cin >>` leaves the line break unread; read whole lines with `getline`, or call `cin.ignore`";
            path.charge(Cause::SkippedPause, finding.help(help));
        }
        claim
    }

    pub fn missing(&self, path: &mut Path, line: &Line) {
        let cause = Cause::Wording(line.message);
        let finding = self.finding(path, cause, path.next, Some(line), "a line is missing here");
        path.charge(
            cause,
            Finding {
                found: None,
                ..finding
            },
        );
        path.gap = 0..=usize::MAX;
    }

    pub fn cut_short(&self, path: &mut Path, next: Option<&Line>) {
        self.fault(
            path,
            Cause::Unfinished,
            usize::MAX,
            next,
            "the output stops before the game ends",
        );
        path.end = Some(End::CutShort);
    }
}
