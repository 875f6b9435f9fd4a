//! Cuts text into claims: each message that it recognises, and each line of anything else.
//!
//! With no echo a prompt shares its line with whatever is printed next, so a claim is not always a line.

use super::pattern::Pattern;
use super::{Claim, Patterns, Role, prompt_for, shell};
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::rules::{Flow, Rules};
use crate::engine::text::thousands;

/// How far along a line a message may start, and how long it may be.
const REACH: usize = 400;
const LONGEST_MESSAGE: usize = 64 * limits::KIB;
/// The letters that a message needs to be recognised inside a line: after a sentence's end, and elsewhere.
const LETTERS_AFTER_MARK: usize = 5;
const LETTERS_ANYWHERE: usize = 20;
/// A prompt in other words ends at one of its first few marks.
const MARKS_IN_A_PROMPT: usize = 4;

struct Scanner<'a> {
    rules: &'a Rules,
    patterns: &'a Patterns,
    text: &'a str,
    claims: Vec<Claim>,
    /// Whether answers show, once a question has told.
    echoes: Option<bool>,
    /// The end of the last claim, and its line.
    at: usize,
    line: usize,
}

/// The claims, and whether typed answers show.
pub fn scan(rules: &Rules, patterns: &Patterns, text: &str) -> Result<(Vec<Claim>, bool)> {
    let mut scanner = Scanner {
        rules,
        patterns,
        text,
        claims: Vec::new(),
        echoes: None,
        at: 0,
        line: 1,
    };
    while let Some(start) = scanner.start_after(scanner.at) {
        if scanner.claims.len() == limits::TRANSCRIPT_LINES {
            let cause = format!(
                "a transcript may hold {} lines at most",
                thousands(limits::TRANSCRIPT_LINES)
            );
            return Err(Error::new(cause).help("keep one game to a file"));
        }
        let claim = match scanner.message_at(start, |_| true) {
            Some((pattern, end)) => scanner.message(start, pattern, end),
            None => scanner.text(start),
        };
        scanner.push(claim);
    }
    Ok((scanner.claims, scanner.echoes == Some(true)))
}

impl<'a> Scanner<'a> {
    /// Where the next claim starts, with its indentation.
    fn start_after(&self, at: usize) -> Option<usize> {
        let ink = at + self.text[at..].find(|c: char| !c.is_whitespace())?;
        Some(
            self.text[at..ink]
                .rfind('\n')
                .map_or(at, |newline| at + newline + 1),
        )
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |end| at + end)
    }

    /// What is left of the line, as far as is worth looking.
    fn rest(&self, at: usize) -> &'a str {
        let near = &self.text[at..self.text.floor_char_boundary(at + REACH)];
        near.split('\n').next().unwrap_or_default()
    }

    fn push(&mut self, claim: Claim) {
        let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let line = self.line + breaks(&self.text[self.at..claim.span.start]);
        self.line = line + breaks(&self.text[claim.span.start..claim.end]);
        self.at = claim.end;
        self.claims.push(Claim {
            line: line as u32,
            ..claim
        });
    }

    fn message_at(
        &self,
        start: usize,
        wanted: impl Fn(&Pattern) -> bool,
    ) -> Option<(&'a Pattern, usize)> {
        let near = &self.text[..self.text.floor_char_boundary(start + LONGEST_MESSAGE)];
        let can_follow = |next: &Pattern| next.is_sure() && next.starts_with_words();
        let may_end = |end: usize| {
            self.rest(end).trim().is_empty()
                || shell::starts_with_prompt(self.rest(end))
                || self
                    .patterns
                    .find(near, end, can_follow, &|_| true)
                    .is_some()
        };
        self.patterns.find(near, start, wanted, &may_end)
    }

    /// Unknown text runs to the end of its line, to a message that starts within it, or to the end of a prompt.
    fn text(&mut self, start: usize) -> Claim {
        let end = self.text_end(start);
        let end = self.prompt_end(start, end).unwrap_or(end);
        Claim {
            span: start..end,
            end: self.answer_below(start, end).unwrap_or(end),
            line: 0,
            role: Role::Text,
            seat: None,
            kind: None,
        }
    }

    /// Where the answer ends, if the text is a reworded question that is answered on the next line.
    fn answer_below(&mut self, start: usize, end: usize) -> Option<usize> {
        let prompt = self.text[start..end].trim_end();
        if self.echoes == Some(false) || !prompt.ends_with([':', '?', '>', ')', ']']) {
            return None;
        }
        let from = self.start_after(end)?;
        let typed = self.rest(from).trim();
        let is_plain = |c: char| c.is_alphanumeric() || " '-".contains(c);
        if !typed.starts_with(char::is_alphanumeric) || !typed.chars().all(is_plain) {
            return None;
        }
        let is_answer = match prompt_for(self.rules, &self.patterns.cues, prompt)? {
            Flow::AskKind | Flow::AskAge => is_bare_word(typed),
            Flow::AskName if self.echoes.is_none() => is_bare_word(typed),
            Flow::AskName => self.message_at(from, Pattern::is_sure).is_none(),
            _ => false,
        };
        if is_answer && self.rules.dialogue.kind_typed(typed).is_some() {
            self.echoes = Some(true);
        }
        is_answer.then(|| self.line_end(from))
    }

    fn text_end(&self, start: usize) -> usize {
        let rest = self.rest(start);
        for (at, _) in rest.match_indices(char::is_uppercase) {
            let before = rest[..at].trim_end();
            let needed = if before.ends_with([':', '?', '.', '!', '>', ')']) {
                LETTERS_AFTER_MARK
            } else {
                LETTERS_ANYWHERE
            };
            let wanted =
                |pattern: &Pattern| pattern.starts_with_words() && pattern.letters >= needed;
            if before.contains(char::is_alphanumeric)
                && self.message_at(start + at, wanted).is_some()
            {
                return start + at;
            }
        }
        self.line_end(start)
    }

    /// Where a reworded prompt ends, if what follows it on the line is no answer.
    fn prompt_end(&mut self, start: usize, end: usize) -> Option<usize> {
        let line = &self.text[start..end.min(start + self.rest(start).len())];
        let marks = line
            .match_indices([':', '?', '>', '.'])
            .map(|(at, _)| at + 1);
        let mut ends = marks
            .filter(|&at| !line[at..].starts_with(['.', '>']))
            .take(MARKS_IN_A_PROMPT);
        let (at, flow) = ends.find_map(|at| {
            Some((
                at,
                prompt_for(self.rules, &self.patterns.cues, &line[..at])?,
            ))
        })?;

        let rest = line[at..].trim();
        // A prompt may go on to offer its answers, and then the one typed comes last.
        let last_word = line.rsplit([' ', ':', '?', '>']).next().unwrap_or_default();
        let is_answered = flow == Flow::AskKind
            && (self.rules.dialogue.kind_typed(last_word).is_some() || last_word.len() == 1);
        let is_printed = !is_answered
            && rest.contains(' ')
            && rest.contains(char::is_uppercase)
            && !rest.starts_with(['(', '[']);
        if flow == Flow::AskKind
            && (is_printed && !rest.ends_with([':', '?', '>']) || is_answered)
            && !line[..at].ends_with('.')
        {
            self.echoes.get_or_insert(is_answered);
        }
        let ends_here = is_printed && (!flow.is_question() || self.echoes == Some(false));
        ends_here.then_some(start + line.len() - line[at..].trim_start().len())
    }

    fn message(&mut self, start: usize, pattern: &Pattern, end: usize) -> Claim {
        let role = Flow::of(pattern.message).map_or(Role::Said(pattern.message), Role::Flow);
        let mut claim = Claim {
            span: start..end,
            end,
            line: 0,
            role,
            seat: None,
            kind: pattern.kind,
        };
        if !pattern.is_prompt {
            return claim;
        }
        // A prompt that ends its line is answered on a later one.
        let ends_line = self.rest(end).trim().is_empty();
        let from = self.start_after(end).filter(|_| ends_line).unwrap_or(end);
        let typed = self.rest(from).trim();
        // The rules' words may be only the start of a longer prompt.
        let has_own_tail = self.text[start..end].trim_end().ends_with(&pattern.tail);
        let goes_on = if role.is(Flow::is_question) {
            typed.contains([':', '?'])
        } else {
            typed.starts_with(char::is_lowercase) && !is_bare_word(typed)
        };
        if goes_on
            && !ends_line
            && !has_own_tail
            && self.message_at(from, Pattern::is_sure).is_none()
        {
            return self.text(start);
        }
        let is_answer = self.is_answer(role, from, ends_line);
        if role == Role::Flow(Flow::AskKind) && !typed.is_empty() && (is_answer || !ends_line) {
            self.echoes.get_or_insert(is_answer);
        }
        if is_answer {
            claim.end = self.line_end(from);
        }
        claim
    }

    fn is_answer(&self, prompt: Role, from: usize, is_on_next_line: bool) -> bool {
        let typed = self.rest(from).trim();
        if typed.is_empty() || self.echoes == Some(false) {
            return false;
        }
        let is_word = is_bare_word(typed);
        let message = self
            .message_at(from, Pattern::is_sure)
            .map(|(pattern, _)| Flow::of(pattern.message));
        match prompt {
            // A name may be any text at all, even another message's. A greeting in its place shows
            // that the program never waited for one.
            Role::Flow(Flow::AskName) if self.echoes == Some(true) && !is_on_next_line => {
                let next_line = self
                    .start_after(self.line_end(from))
                    .map(|next| self.rest(next));
                message != Some(Some(Flow::Seated))
                    || next_line.is_some_and(|next| next.contains(typed))
            }
            Role::Flow(Flow::AskName) => !message.flatten().is_some_and(Flow::is_set_up),
            _ if message.is_some() => false,
            Role::Flow(Flow::AskKind) => is_word || self.rules.dialogue.kind_typed(typed).is_some(),
            _ if prompt.is(Flow::is_pause) => {
                is_word
                    && typed.contains(char::is_alphabetic)
                    && (!is_on_next_line || typed.len() == 1)
            }
            _ => is_word || !is_on_next_line,
        }
    }
}

/// Whether text could be a typed answer, having none of a sentence's spaces or marks.
fn is_bare_word(text: &str) -> bool {
    !text.contains([' ', '.', '!', ':'])
}
