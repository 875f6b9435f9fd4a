//! Cuts text into pieces: each message that it recognises, and each line of anything else.
//!
//! With no echo a prompt shares its line with whatever is printed next, so a piece is not always a line.

use super::pattern::Pattern;
use super::patterns::Patterns;
use super::words::prompt_for;
use super::{Piece, Role, shell};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::thousands;
use crate::rules::{Flow, Rules};

/// How far along a line a message may start.
const REACH: usize = 400;

struct Scanner<'a> {
    rules: &'a Rules,
    patterns: &'a Patterns,
    text: &'a str,
    pieces: Vec<Piece>,
    /// Whether answers show, once a question has told.
    echoed: Option<bool>,
    /// The end of the last piece, and its line.
    at: usize,
    line: usize,
}

/// The pieces, and whether typed answers show.
pub fn scan(rules: &Rules, patterns: &Patterns, text: &str) -> Result<(Vec<Piece>, bool)> {
    let mut scanner = Scanner {
        rules,
        patterns,
        text,
        pieces: Vec::new(),
        echoed: None,
        at: 0,
        line: 1,
    };
    while let Some(start) = scanner.next_start() {
        if scanner.pieces.len() == limits::TRANSCRIPT_LINES {
            let cause = format!(
                "a transcript may hold {} lines at most",
                thousands(limits::TRANSCRIPT_LINES)
            );
            return Err(Error::new(cause).help("keep one game to a file"));
        }
        match scanner.message_at(start, |_| true) {
            Some((pattern, end)) => scanner.message(start, pattern, end),
            None => scanner.text(start),
        }
    }
    Ok((scanner.pieces, scanner.echoed == Some(true)))
}

impl Scanner<'_> {
    /// Where the next piece starts, with its indentation.
    fn next_start(&self) -> Option<usize> {
        let ink = self.at + self.text[self.at..].find(|c: char| !c.is_whitespace())?;
        Some(
            self.text[self.at..ink]
                .rfind('\n')
                .map_or(self.at, |newline| self.at + newline + 1),
        )
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..]
            .find('\n')
            .map_or(self.text.len(), |end| at + end)
    }

    /// What is left of the line, as far as is worth looking.
    fn rest(&self, at: usize) -> &str {
        let near = &self.text[at..self.text.floor_char_boundary(at + REACH)];
        near.split('\n').next().unwrap_or_default()
    }

    fn message_at(&self, start: usize, wanted: impl Fn(&Pattern) -> bool) -> Option<(u16, usize)> {
        let near = &self.text[..self
            .text
            .floor_char_boundary(start + limits::RULES_BYTES / 4)];
        let may_end = |end: usize| {
            self.rest(end).trim().is_empty()
                || shell::starts_with_prompt(self.rest(end))
                || self
                    .patterns
                    .find(
                        near,
                        end,
                        |next| next.is_sure() && next.starts_with_words(),
                        &|_| true,
                    )
                    .is_some()
        };
        self.patterns.find(near, start, wanted, &may_end)
    }

    /// Unknown text runs to the end of its line, to a message that starts within it, or to the end of a prompt.
    fn text(&mut self, start: usize) {
        let end = self.text_end(start);
        let end = self.prompt_end(start, end).unwrap_or(end);
        self.push(start, end, Role::Text, None);
    }

    /// Where a reworded prompt ends, if what follows it on the line is no answer.
    fn prompt_end(&mut self, start: usize, end: usize) -> Option<usize> {
        let line = &self.text[start..end.min(start + self.rest(start).len())];
        let ends = line
            .match_indices([':', '?', '>', '.'])
            .map(|(at, _)| at + 1)
            .filter(|&at| !line[at..].starts_with(['.', '>']));
        let (at, flow) = ends
            .take(4)
            .find_map(|at| Some((at, prompt_for(self.rules, &line[..at])?)))?;
        let rest = line[at..].trim();
        let is_printed = rest.contains(' ')
            && rest.contains(char::is_uppercase)
            && !rest.starts_with(['(', '[']);
        if flow == Flow::AskKind && (is_printed || self.rules.words.is_human(rest).is_some()) {
            self.echoed.get_or_insert(!is_printed);
        }
        (is_printed && (!flow.is_question() || self.echoed == Some(false)))
            .then_some(start + line.len() - line[at..].trim_start().len())
    }

    fn text_end(&self, start: usize) -> usize {
        let rest = self.rest(start);
        let starts_message = |&(at, c): &(usize, char)| {
            let before = &rest[..at];
            let after_mark = before.trim_end().ends_with([':', '?', '.', '!', '>', ')']);
            let wanted = |pattern: &Pattern| {
                pattern.starts_with_words() && pattern.letters >= if after_mark { 5 } else { 20 }
            };
            c.is_uppercase()
                && before.contains(char::is_alphanumeric)
                && self.message_at(start + at, wanted).is_some()
        };
        rest.char_indices()
            .find(starts_message)
            .map_or_else(|| self.line_end(start), |(at, _)| start + at)
    }

    fn push(&mut self, start: usize, end: usize, role: Role, pattern: Option<u16>) {
        let breaks = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
        let gap = breaks(&self.text[self.at..start]);
        let (span, line) = (start as u32..end as u32, (self.line + gap) as u32);
        self.pieces.push(Piece {
            span,
            answer: 0..0,
            line,
            role,
            pattern,
            seats: 0,
            gap: gap.min(255) as u8,
        });
        self.line += gap + breaks(&self.text[start..end]);
        self.at = end;
    }

    fn message(&mut self, start: usize, number: u16, end: usize) {
        let pattern = self.patterns.get(number);
        let role = Flow::of(pattern.message).map_or(Role::Said, Role::Flow);
        self.push(start, end, role, Some(number));
        if !pattern.is_prompt {
            return;
        }
        // A prompt that ends its line is answered on a later one.
        let own_line = self.rest(end).trim().is_empty() && end < self.text.len();
        let from = self.next_start().filter(|_| own_line).unwrap_or(end);
        let is_answer = self.is_answer(role, from, own_line);
        if role == Role::Flow(Flow::AskKind)
            && !self.rest(from).trim().is_empty()
            && (is_answer || !own_line)
        {
            self.echoed.get_or_insert(is_answer);
        }
        if let (Some(answer_end), Some(piece)) = (
            is_answer.then(|| self.line_end(from)),
            self.pieces.last_mut(),
        ) {
            self.at = answer_end;
            self.line += self.text[end..from].matches('\n').count();
            piece.answer = from as u32..self.at as u32;
        }
    }

    fn is_answer(&self, prompt: Role, from: usize, own_line: bool) -> bool {
        let typed = self.rest(from).trim();
        let is_word = !typed.contains([' ', '.', '!', ':']);
        let is_message = |wanted: &dyn Fn(&Pattern) -> bool| {
            self.message_at(from, |pattern| pattern.is_sure() && wanted(pattern))
                .is_some()
        };
        match prompt {
            _ if typed.is_empty() || self.echoed == Some(false) => false,
            // A name may be any text at all, even another message's.
            Role::Flow(Flow::AskName) if self.echoed == Some(true) && !own_line => true,
            Role::Flow(Flow::AskName) => {
                !is_message(&|pattern| pattern.message <= Flow::Seated.id())
            }
            _ if is_message(&|_| true) => false,
            Role::Flow(Flow::AskKind) => is_word || self.rules.words.is_human(typed).is_some(),
            _ if prompt.is_pause() => {
                is_word && typed.contains(char::is_alphabetic) && (!own_line || typed.len() == 1)
            }
            _ => is_word || !own_line,
        }
    }
}
