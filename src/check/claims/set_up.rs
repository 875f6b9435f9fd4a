//! Finds a transcript's set-up, its questions, and what was typed at them.

use super::phrase::speaks_of_kinds;
use super::{Claim, Page, Role, prompt_for};
use crate::engine::rules::{Field, Flow};

/// How many of the first claims are the set-up.
pub fn set_up_length(page: &Page, claims: &[Claim]) -> usize {
    let is_play = |claim: &Claim| {
        claim.role.is_play() || matches!(claim.role, Role::Flow(Flow::Round | Flow::Row))
    };
    let before_play = &claims[..claims.iter().position(is_play).unwrap_or(claims.len())];
    let before_play = &before_play[..before_first_pause(page, before_play)];
    let last_sure = before_play
        .iter()
        .rposition(|claim| claim.role.is(Flow::is_set_up));
    // With nothing sure in the play, the set-up still ends with the line after its last question.
    let asks = |&place: &usize| {
        asks_for(page, &claims[place]).is_some() || ends_menu(page, &claims[..=place])
    };
    let last_question = (0..before_play.len()).rfind(asks);
    let last = last_sure.max(last_question.map(|question| question + 1));
    last.map_or(0, |last| last + 1).min(before_play.len())
}

/// How many claims precede the first pause after every seat has been asked about.
///
/// Play in other words may follow, and its standings speak of humans and computers as a menu does.
fn before_first_pause(page: &Page, claims: &[Claim]) -> usize {
    let mut questions = (0..claims.len()).filter(|&place| asks_kind(page, &claims[..=place]));
    let Some(last_question) = questions.nth(page.rules.seat_count() - 1) else {
        return claims.len();
    };
    let is_pause = |&place: &usize| {
        let text = page.text_of(&claims[place]);
        prompt_for(page.rules, &page.patterns.cues, text).is_some_and(Flow::is_pause)
            && !speaks_of_kinds(page.rules, text)
    };
    let pause = (last_question + 1..claims.len()).find(is_pause);
    pause.unwrap_or(claims.len())
}

/// The place of each seat's question about its kind, and what was typed there.
pub fn kind_questions<'a>(page: &Page<'a>, set_up: &[Claim]) -> Vec<(usize, &'a str)> {
    let mut places: Vec<usize> = Vec::new();
    for (place, claim) in set_up.iter().enumerate() {
        if !asks_kind(page, &set_up[..=place]) {
            continue;
        }
        let repeats =
            |&last: &usize| page.text_of(&set_up[last]).trim() == page.text_of(claim).trim();
        let is_retry =
            page.field(claim, Field::Seat).is_some() && places.last().is_some_and(repeats);
        if is_retry {
            places.pop();
        }
        places.push(place);
    }
    // An introduction may speak of humans and computers too.
    let is_sure = |&place: &usize| set_up[place].role.is_sure();
    if places.iter().any(is_sure) {
        places.retain(is_sure);
    } else {
        places.drain(..places.len().saturating_sub(page.rules.seat_count()));
    }
    let with_answer = |place: usize| (place, typed_at(page, &set_up[place]));
    places.into_iter().map(with_answer).collect()
}

impl Page<'_> {
    /// Whether a claim asks for a choice from a menu of the kinds of player.
    pub fn ends_menu(&self, claim: &Claim) -> bool {
        let count = self.claims.partition_point(|other| other.end <= claim.end);
        ends_menu(self, &self.claims[..count])
    }
}

/// Whether the last of these claims asks for a seat's kind.
fn asks_kind(page: &Page, claims: &[Claim]) -> bool {
    let asked = claims.last().and_then(|claim| asks_for(page, claim));
    asked == Some(Flow::AskKind) || ends_menu(page, claims)
}

/// Whether the last of these claims follows a line for each kind of player, as `Choice:` may.
fn ends_menu(page: &Page, claims: &[Claim]) -> bool {
    let is_item = |claim: &Claim| {
        claim.role == Role::Text
            && asks_for(page, claim).is_none()
            && speaks_of_kinds(page.rules, page.text_of(claim))
    };
    let [.., first, second, last] = claims else {
        return false;
    };
    is_item(first) && is_item(second) && last.role == Role::Text && !is_item(last)
}

/// What a claim asks about a seat, in any words.
pub fn asks_for(page: &Page, claim: &Claim) -> Option<Flow> {
    let text = page.text_of(claim);
    let flow = match claim.role {
        Role::Flow(flow) => flow,
        Role::Text if text.contains([':', '?', '>', ')']) => {
            prompt_for(page.rules, &page.patterns.cues, text)?
        }
        _ => return None,
    };
    flow.is_question().then_some(flow)
}

/// What was typed at a question. In other words than the rules', that is whatever follows its last mark.
pub fn typed_at<'a>(page: &Page<'a>, claim: &Claim) -> &'a str {
    if claim.role.is_sure() || claim.end > claim.span.end {
        return page.answer(claim);
    }
    page.text_of(claim)
        .rsplit([':', '?', '>', ')'])
        .next()
        .unwrap_or_default()
        .trim()
}
