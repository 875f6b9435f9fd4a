//! Finds tokens in a script with Rhai's own lexer, so that strings and comments are never taken for code.

use std::sync::Arc;

use rhai::{Engine, Token};

use super::explain;
use crate::engine::error::{Place, Source};

/// Returns the place of each whole number and each `<`, `<=`, `>` and `>=`.
pub fn numbers_and_comparisons(source: &Arc<Source>) -> Vec<Place> {
    let engine = Engine::new_raw();
    let texts = [&source.text];
    let mut places = Vec::new();
    for (token, at) in engine.lex(&texts).0 {
        let text = match token {
            Token::EOF | Token::LexError(_) => break,
            Token::IntegerConstant(number) => number.to_string(),
            Token::LessThan
            | Token::LessThanEqualsTo
            | Token::GreaterThan
            | Token::GreaterThanEqualsTo => token.literal_syntax().to_owned(),
            _ => continue,
        };
        if let Some(start) = explain::place(source, at).map(|place| place.span.start)
            && source.text[start..].starts_with(&text)
        {
            places.push(source.place(start..start + text.len()));
        }
    }
    places
}
