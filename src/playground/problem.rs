//! An error as the page shows it, with its place in the visitor's own text.

use std::path::Path;

use serde::Serialize;
use tsify::Tsify;

use super::RuleSet;
use crate::engine::error::{Error, Place};
use crate::engine::remedy::Remedy;
use crate::engine::rules::INLINE_SCRIPT;
use crate::engine::text::printable;

#[derive(Serialize, Tsify)]
pub struct Problem {
    cause: String,
    advice: Vec<String>,
    /// The suggested next step, which the page puts into its own words.
    remedy: Option<Remedy>,
    spot: Option<Spot>,
}

/// A span within one line. It is measured in UTF-16 code units, as JavaScript measures text.
#[derive(Serialize, Tsify)]
struct Spot {
    file: String,
    /// Counted from 1.
    line: usize,
    /// Counted from 0.
    column: usize,
    length: usize,
}

impl Problem {
    pub fn new(error: &Error, rules: Option<&RuleSet>) -> Self {
        let spot = |place| {
            let in_its_file = rules.and_then(|rules| Spot::in_inline_script(place, rules));
            in_its_file.unwrap_or_else(|| Spot::of(place))
        };
        let (advice, remedy) = error.advice_and_remedy();
        Self {
            cause: printable(error.cause()),
            advice: advice.iter().map(|part| printable(part)).collect(),
            remedy,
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

    /// Converts a place in an inline script to a place in the rules file that contains the script, by adding the lines
    /// above the script and its indent.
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
