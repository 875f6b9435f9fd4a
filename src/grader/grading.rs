//! The keys under `grading` that say how programs are built and scored.

use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::rules::{Named, Rules, declared, named};
use crate::engine::verdict::FindingKind;
use crate::engine::yaml::{Key, Node, Shape, check_values, key};

#[derive(Debug)]
pub struct Grading {
    pub compiler: String,
    pub flags: Vec<String>,
    pub rubric: Vec<Criterion>,
    /// What the findings of some codes cost, in place of their part's `each`.
    pub costs: Vec<(Named, u32)>,
}

/// One part of the rubric.
#[derive(Debug)]
pub struct Criterion {
    pub kind: FindingKind,
    pub points: u32,
    /// What each distinct mistake costs.
    pub each: u32,
}

const PARTS: [FindingKind; 4] = [
    FindingKind::Rules,
    FindingKind::Format,
    FindingKind::Run,
    FindingKind::Spinner,
];

pub fn keys() -> Vec<Key> {
    let points = || Shape::Integer(0..=limits::POINTS);
    let part = |kind: FindingKind| {
        let keys = vec![
            key("points", points(), "What this part is worth."),
            key("each", points(), "What each mistake costs."),
        ];
        key(kind.name(), Shape::Keys(keys), "One part of the mark.")
    };
    vec![
        key("compiler", Shape::Text, "What builds C++."),
        key("flags", Shape::Text.list(), "The compiler's flags."),
        key(
            "rubric",
            Shape::Keys(PARTS.map(part).into()),
            "The parts of the mark.",
        ),
        key(
            "costs",
            points().named(),
            "By code, what a finding costs in place of its part's `each`.",
        ),
    ]
}

pub fn read(rules: &Rules) -> Result<Grading> {
    let grading = rules.grading()?;
    check_values(&keys(), grading)?;
    let mut flags = Vec::new();
    for item in grading.need("flags")?.items() {
        let Some(words) = shlex::split(item.text()?) else {
            return Err(item
                .error("these flags have an unclosed quote")
                .help("close it"));
        };
        flags.extend(words);
    }
    let cost = |code: &Node, cost: &Node| Ok((named(code)?, points(cost)?));
    Ok(Grading {
        compiler: grading.need("compiler")?.text()?.to_owned(),
        flags,
        rubric: rubric(grading.need("rubric")?)?,
        costs: declared(grading, "costs", "costs", limits::SETTINGS, cost)?,
    })
}

fn points(node: &Node) -> Result<u32> {
    Ok(node.number()? as u32)
}

fn rubric(rubric: &Node) -> Result<Vec<Criterion>> {
    let mut criteria = Vec::new();
    for kind in PARTS {
        let part = rubric.need(kind.name())?;
        criteria.push(Criterion {
            kind,
            points: points(part.need("points")?)?,
            each: points(part.need("each")?)?,
        });
    }
    Ok(criteria)
}
