//! Works out who is playing, from the questions before the game and the first lines about each seat.

use std::ops::Range;

use super::interview::{body, drop_retries, guess_questions};
use super::words::mentions;
use super::{Page, Piece, Role};
use crate::rules::{Field, Flow};
use crate::transcript::Player;

/// The answers that show for one seat.
#[derive(Default)]
pub struct Typed {
    pub human: Option<bool>,
    pub name: Option<String>,
    /// The piece that first shows the seat's player.
    pub shown_at: Option<usize>,
}

/// Fills in the cast, and tells at which piece the game itself starts.
pub fn read(page: &mut Page) -> usize {
    guess_questions(page);
    drop_retries(page);
    let body = body(page);
    let starts: Vec<usize> = (0..body)
        .filter(|&at| page.pieces[at].role == Role::Flow(Flow::AskKind))
        .take(16)
        .collect();
    let mut computers = 0;
    for seat in 0..page.rules.seats {
        let interview = starts.get(seat).map_or(0..0, |&start| {
            start..starts.get(seat + 1).map_or(body, |&next| next)
        });
        let (player, typed) = player(page, seat, interview, body, computers + 1);
        computers += usize::from(!player.human);
        page.cast.0[seat] = player;
        page.typed.push(typed);
    }
    body
}

fn player(
    page: &Page,
    seat: usize,
    interview: Range<usize>,
    body: usize,
    next_computer: usize,
) -> (Player, Typed) {
    let (rules, pieces) = (page.rules, &page.pieces[interview.clone()]);
    let find = |flow| pieces.iter().find(|piece| piece.role == Role::Flow(flow));
    let answer = |flow| {
        find(flow)
            .map(|piece| page.answer(piece))
            .filter(|answer| !answer.is_empty())
    };
    let kind_of = |piece: &Piece| {
        piece
            .pattern
            .and_then(|pattern| page.patterns.get(pattern).human)
    };
    let is_mentioned = |name: &&str| {
        pieces
            .iter()
            .any(|piece| mentions(page.text(piece), name) || mentions(page.answer(piece), name))
    };

    let number = (seat + 1).to_string();
    let is_about_seat = |piece: &Piece| {
        matches!(piece.role, Role::Flow(Flow::Turn | Flow::Row))
            && page.field(piece, Field::Seat) == Some(&number)
    };
    let in_game = page.pieces[body..]
        .iter()
        .take(200)
        .position(is_about_seat)
        .map(|at| body + at);
    let game_name = in_game
        .and_then(|at| page.field(&page.pieces[at], Field::Name))
        .filter(|name| !name.is_empty());
    let seated = find(Flow::Seated);
    let computer = rules
        .computer_names
        .iter()
        .map(String::as_str)
        .find(is_mentioned);
    let typed_kind = answer(Flow::AskKind).and_then(|kind| rules.words.is_human(kind));
    // Only an answer typed exactly as the prompt gives it binds the program.
    let binding_kind =
        typed_kind.filter(|&human| answer(Flow::AskKind) == Some(rules.words.key(human)));

    let human = (find(Flow::AskName).map(|_| true))
        .or(seated
            .and_then(kind_of)
            .filter(|&human| !human || computer.is_none()))
        .or(computer.map(|_| false))
        .or(typed_kind)
        .or(in_game.and_then(|at| kind_of(&page.pieces[at])))
        .unwrap_or(false);
    let game_text = page
        .pieces
        .get(body)
        .map_or("", |piece| &page.text[piece.span.start as usize..]);
    let game_text = &game_text[..game_text.floor_char_boundary(20_000)];
    let typed_name = answer(Flow::AskName).filter(|name| {
        find(Flow::AskName).is_some_and(Piece::is_exact) || mentions(game_text, name)
    });
    let seated_name = seated
        .and_then(|piece| page.field(piece, Field::Name))
        .filter(|name| !name.is_empty());
    let name = (typed_name.filter(|name| mentions(game_text, name)))
        .or(seated_name.filter(|name| mentions(game_text, name)))
        .or(game_name.filter(is_mentioned))
        .or(computer.filter(|_| !human))
        .or(typed_name.filter(|name| seated_name.is_none_or(|seated| mentions(seated, name))))
        .or(seated_name)
        .or(game_name)
        .or_else(|| recurring_word(page, pieces, game_text).filter(|_| human));

    let name = name.map_or_else(
        || {
            if human {
                "?".to_owned()
            } else {
                rules.computer_name(next_computer)
            }
        },
        str::to_owned,
    );
    let age = answer(Flow::AskAge)
        .and_then(|age| age.parse().ok())
        .unwrap_or(rules.default_age);
    let shown_at = interview
        .clone()
        .rfind(|&at| mentions(page.text(&page.pieces[at]), &name))
        .or(in_game)
        .or(interview.last());
    (
        Player { name, human, age },
        Typed {
            human: binding_kind,
            name: typed_name.map(str::to_owned),
            shown_at,
        },
    )
}

/// The word of an interview that the game repeats most and that is none of ours: a name, very likely.
fn recurring_word<'a>(page: &Page<'a>, interview: &[Piece], game_text: &str) -> Option<&'a str> {
    let texts = interview
        .iter()
        .take(20)
        .flat_map(|piece| [page.text(piece), page.answer(piece)]);
    let words = texts
        .flat_map(|text| text.split(|c: char| !c.is_alphabetic()))
        .take(200);
    let candidates = words.filter(|word| {
        word.len() > 1 && !page.patterns.knows(&word.to_lowercase()) && mentions(game_text, word)
    });
    candidates.max_by_key(|word| {
        (
            word.starts_with(char::is_uppercase),
            game_text.matches(word).count(),
        )
    })
}
