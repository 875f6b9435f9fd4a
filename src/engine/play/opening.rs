//! Plays the opening of the dialogue with a person, who says in it who is playing.

use super::console::{self, Console, Stop};
use crate::engine::game::Game;
use crate::engine::log::{BadAnswer, PlayerSpec};
use crate::engine::rules::{Item, MessageId, Moment, Role, Seat};
use crate::engine::transcript::{Cast, Narrator, Position};

#[derive(Default)]
pub struct Seated {
    pub players: Vec<PlayerSpec>,
    pub bad_answers: Vec<BadAnswer>,
}

struct Interview<'a, C> {
    game: &'a mut Game,
    console: &'a mut C,
    seated: Seated,
}

/// `None` if the person does not want to play. If the rules ask how many, `game` becomes one for that many.
pub fn interview(game: &mut Game, console: &mut impl Console) -> Result<Option<Seated>, Stop> {
    let items = game.rules.dialogue[Moment::Opening].to_vec();
    let seated = Seated {
        players: PlayerSpec::filled(&game.rules, &[]),
        bad_answers: Vec::new(),
    };
    let mut interview = Interview {
        game,
        console,
        seated,
    };
    for item in &items {
        let seats = match item {
            Item::Message(_) => 1,
            Item::EachSeat(_) => interview.game.rules.seat_count(),
        };
        for seat in Seat::all(seats) {
            for &message in item.messages() {
                if interview.print_or_ask(message, seat)? == Some(Role::Declined) {
                    interview.print_or_ask(Role::Declined.id(), seat)?;
                    return Ok(None);
                }
            }
        }
    }
    Ok(Some(interview.seated))
}

impl<C: Console> Interview<'_, C> {
    /// Gives the message that ends the dialogue, if the answer does that.
    fn print_or_ask(&mut self, message: MessageId, seat: Seat) -> Result<Option<Role>, Stop> {
        let rules = self.game.rules.clone();
        let narrator = Narrator {
            rules: &rules,
            cast: &Cast::new(&rules, &self.seated.players),
        };
        let Some(line) = narrator.line(message, seat, &Position::seating(&rules)) else {
            return Ok(None);
        };
        let Some(question) = line.role().filter(|role| role.is_question()) else {
            console::tell(&line, self.console)?;
            return Ok(None);
        };
        let mut note_bad_answer = |typed: &str| {
            self.seated.bad_answers.push(line.bad_answer(typed, 0));
            Ok(())
        };
        let answer = console::ask(
            self.console,
            narrator,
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
