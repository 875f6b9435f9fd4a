//! An error as the page shows it, with its place in the visitor's own text.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::engine::error::{Error, Place};
use crate::engine::rules::INLINE_SCRIPT;
use crate::engine::text::printable;

#[derive(Serialize, Tsify)]
pub struct Problem {
    cause: String,
    advice: Option<String>,
    spot: Option<Spot>,
}

/// A stretch of one line. It is measured in UTF-16, as JavaScript measures text.
#[derive(Serialize, Tsify)]
struct Spot {
    file: String,
    /// From 1.
    line: usize,
    /// From 0.
    column: usize,
    length: usize,
}

impl Problem {
    pub fn new(error: &Error, rules: Option<&RuleSet>) -> Self {
        let spot = |place| {
            let in_its_file = rules.and_then(|rules| Spot::in_inline_script(place, rules));
            in_its_file.unwrap_or_else(|| Spot::of(place))
        };
        Self {
            cause: printable(error.cause()),
            advice: error.advice().as_deref().map(printable),
            spot: error.place().map(spot),
        }
    }
}

impl Spot {
    fn of(place: &Place) -> Self {
        let text = &place.source.text;
        let start = place.start();
        let end = text.floor_char_boundary(place.span.end.max(start));
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let within = text[start..end].lines().next().unwrap_or_default();
        Self {
            file: place.source.name.clone(),
            line: place.line(),
            column: width(before),
            length: width(within),
        }
    }

    /// A script inside a rules file counts its own lines. In the file they stand lower, and indented.
    fn in_inline_script(place: &Place, rules: &RuleSet) -> Option<Self> {
        let name = place.source.name.strip_suffix(INLINE_SCRIPT)?;
        let file = rules.file(Path::new(name))?;
        let script = Vec::from_iter(place.source.text.lines().map(str::trim_end));
        let lines = Vec::from_iter(file.text.lines().map(str::trim_end));
        let is_script = |block: &[&str]| block.iter().zip(&script).all(|(a, b)| a.ends_with(b));
        let above = lines.windows(script.len().max(1)).position(is_script)?;

        let spot = Self::of(place);
        let indent = width(lines.get(above + spot.line - 1)?) - width(script.get(spot.line - 1)?);
        Some(Self {
            file: file.name.clone(),
            line: above + spot.line,
            column: indent + spot.column,
            length: spot.length,
        })
    }
}

fn width(text: &str) -> usize {
    text.encode_utf16().count()
}
