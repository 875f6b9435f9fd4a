//! Finds the questions before the game, however they are worded and however often they are asked.

use super::words::{Words, mentions, prompt_for};
use super::{Page, Piece, Role};
use crate::rules::Flow;

/// How alike one question is for two seats, whose ordinals and answers may differ.
const SAME_QUESTION: f64 = 0.75;

/// The piece at which the game itself starts.
pub fn body(page: &Page) -> usize {
    let mut asked = false;
    let is_game = |piece: &Piece| {
        asked |= piece.role == Role::Flow(Flow::AskKind);
        match piece.role {
            Role::Text => {
                asked
                    && page.text(piece).len() < 40
                    && Words::of(page.text(piece))
                        .rounds(&page.rules.grading.cues)
                        .is_some()
            }
            role if role.is_pause() => false,
            role => {
                !role.is_set_up()
                    && piece
                        .pattern
                        .is_some_and(|pattern| page.patterns.get(pattern).is_sure())
            }
        }
    };
    page.pieces
        .iter()
        .position(is_game)
        .unwrap_or(page.pieces.len())
}

/// Gives reworded questions their roles, and their answers.
pub fn guess_questions(page: &mut Page) {
    let end = body(page).min(500);
    let first = first_question(page, end);
    for at in 0..end {
        let piece = &page.pieces[at];
        let (text, flow) = match piece.role {
            Role::Flow(Flow::Seated) if at < first => ("", None),
            Role::Text
                if at >= first
                    && let Some(flow) = question(page, piece) =>
            {
                (page.text(piece), Some(flow))
            }
            _ => continue,
        };
        let piece = &mut page.pieces[at];
        (piece.role, piece.pattern) = (flow.map_or(Role::Text, Role::Flow), None);
        if let Some(mark) = text.rfind([':', '?', '>', ')']) {
            piece.answer = piece.span.start + mark as u32 + 1..piece.span.end;
            piece.span.end = piece.answer.start;
        }
    }
}

/// What a piece asks about a seat, in any words.
fn question(page: &Page, piece: &Piece) -> Option<Flow> {
    let text = page.text(piece);
    let asks = text.contains([':', '?', '>'])
        && !page
            .rules
            .computer_names
            .iter()
            .any(|name| mentions(text, name));
    match (piece.role, prompt_for(page.rules, text)) {
        (Role::Flow(flow), _) if flow.is_question() => Some(flow),
        (Role::Text, Some(Flow::AskKind)) if !text.ends_with('.') => Some(Flow::AskKind),
        (Role::Text, Some(flow)) if flow.is_question() && asks => Some(flow),
        _ => None,
    }
}

/// An introduction may speak of humans and computers too, but the real question comes again for each seat.
fn first_question(page: &Page, end: usize) -> usize {
    let asks_kind = |&at: &usize| question(page, &page.pieces[at]) == Some(Flow::AskKind);
    let all: Vec<(usize, Words)> = (0..end)
        .filter(asks_kind)
        .map(|at| (at, Words::of(page.text(&page.pieces[at]))))
        .collect();
    let recurs = |&(place, (at, words)): &(usize, &(usize, Words))| {
        page.pieces[*at].is_exact()
            || all[place + 1..]
                .iter()
                .any(|(_, later)| words.likeness(later) >= SAME_QUESTION)
    };
    all.iter()
        .enumerate()
        .find(recurs)
        .map(|(_, first)| first)
        .or(all.first())
        .map_or(end, |&(at, _)| at)
}

/// A question that was asked again counts once, with its last answer, and the complaint between is dropped.
pub fn drop_retries(page: &mut Page) {
    let mut kept: Vec<Piece> = Vec::with_capacity(page.pieces.len());
    for piece in std::mem::take(&mut page.pieces) {
        let complaint = kept
            .iter()
            .rev()
            .take(4)
            .take_while(|piece| piece.role == Role::Text)
            .count();
        let Some(first) = kept.len().checked_sub(complaint + 1) else {
            kept.push(piece);
            continue;
        };
        let asked = &kept[first];
        let refused = asked.role == Role::Flow(Flow::AskKind)
            && page.echoed
            && page.rules.words.is_human(page.answer(asked)).is_none();
        let same = || page.text(asked).trim() == page.text(&piece).trim();
        let is_retry = piece.role == asked.role
            && match piece.role {
                Role::Flow(Flow::AskKind) if piece.is_exact() => same() || !asked.is_exact(),
                Role::Flow(Flow::AskKind) => {
                    asked.is_exact()
                        || refused
                        || same() && Words::of(page.text(asked)).numbers().count() > 0
                }
                Role::Flow(flow) => flow.is_question(),
                Role::Said => {
                    complaint > 0
                        && piece
                            .pattern
                            .is_some_and(|pattern| page.patterns.get(pattern).is_prompt)
                        && same()
                }
                _ => false,
            };
        if is_retry && (asked.is_exact() || !piece.is_exact()) {
            kept.truncate(first + 1);
            kept[first].answer = piece.answer;
        } else {
            if refused && piece.role != Role::Text {
                kept.truncate(first + 1);
            }
            kept.push(piece);
        }
    }
    page.pieces = kept;
}
