//! Judges the start of the game: that there is one, who is seated, and what they are called.

use super::path::{End, Path};
use super::{Cause, Follower};
use crate::check::read::{Piece, key};
use crate::rules::{Flow, Kind};
use crate::verdict::Finding;

impl Follower<'_> {
    /// The welcome, the seating and the first heading.
    pub fn opening(&self) -> Path {
        let mut path = Path::start(self.rules);
        if self.play_end == 0 && !self.pieces.iter().any(Piece::is_exact) {
            let what = if self.pieces.is_empty() {
                "the transcript is empty"
            } else {
                "this is not a transcript of the game"
            };
            let finding = Finding::new(Kind::Run, what)
                .help("capture everything that the program prints in one whole game");
            path.charge(Cause::Unfinished, finding);
            return Path {
                end: Some(End::CutShort),
                ..path
            };
        }
        self.judge_seating(&mut path);
        self.judge_seat_count(&mut path);
        for line in self.narrator.set_up(&path.at) {
            self.expect(&mut path, &line);
        }
        for line in self.narrator.open_round(&mut path.at) {
            self.expect(&mut path, &line);
        }
        path
    }

    fn judge_seating(&self, path: &mut Path) {
        let mut computers = 0;
        for (seat, (player, typed)) in self.page.cast.0.iter().zip(&self.page.typed).enumerate() {
            computers += usize::from(!player.human);
            let (kind, words) = (self.rules.words.kind(player.human), &self.rules.words);
            let due = if player.human {
                typed.name.clone()
            } else {
                Some(self.rules.computer_name(computers))
            };
            let what = match (typed.human, due) {
                (Some(human), _) if human != player.human => {
                    format!(
                        "the answer was {}, but the player is a {kind}",
                        words.key(human)
                    )
                }
                (_, Some(due)) if key(&due) == key(&player.name) => continue,
                (_, Some(due)) if player.human => {
                    format!("the name typed was {due}, not {}", player.name)
                }
                (_, Some(due)) => {
                    format!(
                        "this is {kind} number {computers}, so its name should be {due}, not {}",
                        player.name
                    )
                }
                (_, None) => continue,
            };
            let finding = self.finding(
                path,
                Cause::Seating,
                typed.shown_at.unwrap_or(0),
                None,
                &what,
            );
            path.charge(
                Cause::Seating,
                Finding {
                    message: format!("set-up, player {}: {what}", seat + 1),
                    ..finding
                },
            );
        }
    }

    fn judge_seat_count(&self, path: &mut Path) {
        let asked = self.page.asked();
        if asked == 0 || asked == self.rules.seats || self.play_end == 0 {
            return;
        }
        // The program may have played with every seat all the same.
        let cause = if asked == self.seats {
            Cause::Order
        } else {
            Cause::Wording(Flow::AskKind.id())
        };
        let what = format!(
            "set-up: the game has {} players, but {asked} were asked about",
            self.rules.seats
        );
        let help = format!("for a game of {asked}, add `--set seats={asked}`");
        path.charge(cause, Finding::new(cause.kind(), what).help(help));
    }
}
