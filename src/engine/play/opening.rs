//! Runs the opening of the dialogue at the keyboard, to find out who is playing.

use super::console::{self, Console, Stop};
use crate::engine::game::Game;
use crate::engine::log::{BadAnswer, PlayerSpec};
use crate::engine::rules::{Item, MessageId, Moment, Role, Seat};
use crate::engine::transcript::{LineRenderer, Lineup, Position};

#[derive(Default)]
pub struct SeatingAnswers {
    pub players: Vec<PlayerSpec>,
    pub bad_answers: Vec<BadAnswer>,
}

struct SeatingDialogue<'a, C> {
    game: &'a mut Game,
    console: &'a mut C,
    seated: SeatingAnswers,
}

/// Asks the opening questions, and returns `None` if the person declines to play. If the dialogue asks how many play,
/// `game` is resized to that many seats.
pub fn ask_who_plays(
    game: &mut Game,
    console: &mut impl Console,
) -> Result<Option<SeatingAnswers>, Stop> {
    let items = game.rules.dialogue[Moment::Opening].to_vec();
    let seated = SeatingAnswers {
        players: PlayerSpec::filled(&game.rules, &[]),
        bad_answers: Vec::new(),
    };
    let mut dialogue = SeatingDialogue {
        game,
        console,
        seated,
    };
    for item in &items {
        let seats = match item {
            Item::Message(_) => 1,
            Item::EachSeat(_) => dialogue.game.rules.seat_count(),
        };
        for seat in Seat::all(seats) {
            for &message in item.messages() {
                if dialogue.print_or_ask(message, seat)? == Some(Role::Declined) {
                    dialogue.print_or_ask(Role::Declined.id(), seat)?;
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(dialogue.seated))
}

impl<C: Console> SeatingDialogue<'_, C> {
    /// Prints one message, or asks it if it is a question. Returns `Role::Declined` if the person declines to play.
    fn print_or_ask(&mut self, message: MessageId, seat: Seat) -> Result<Option<Role>, Stop> {
        let rules = self.game.rules.clone();
        let renderer = LineRenderer {
            rules: &rules,
            lineup: &Lineup::new(&rules, &self.seated.players),
        };
        let Some(line) = renderer.line(message, seat, &Position::seating(&rules)) else {
            return Ok(None);
        };
        let Some(question) = line.role().filter(|role| role.is_question()) else {
            console::show(&line, self.console)?;
            return Ok(None);
        };
        let mut note_bad_answer = |typed: &str| {
            self.seated.bad_answers.push(line.bad_answer(typed, 0));
            Ok(())
        };
        let answer = console::ask(
            self.console,
            renderer,
            &line,
            question,
            &mut note_bad_answer,
        )?;

        let player = &mut self.seated.players[seat];
        match question {
            Role::AskStart if answer != rules.words.yes => return Ok(Some(Role::Declined)),
            Role::AskSeats => {
                self.game
                    .set_seats(answer.parse().unwrap_or(rules.seat_count()))?;
                self.seated.players = PlayerSpec::filled(&self.game.rules, &[]);
            }
            Role::AskKind => player.kind = rules.words.kind_typed(&answer).unwrap_or_default(),
            Role::AskName => player.name = Some(answer),
            Role::AskAge => player.age = answer.parse().ok(),
            _ => {}
        }
        Ok(None)
    }
}
