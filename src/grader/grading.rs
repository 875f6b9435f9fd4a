//! The keys under `grading` that say how programs are built and scored.

use crate::engine::error::Result;
use crate::engine::limits;
use crate::engine::rules::{Named, Rules, declared, named};
use crate::engine::verdict::FindingKind;
use crate::engine::yaml::Node;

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

pub fn read(rules: &Rules) -> Result<Grading> {
    let grading = &rules.grading;
    grading.allow(&[
        "match", "compiler", "flags", "rubric", "costs", "ignore", "cues",
    ])?;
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
    Ok(node.integer(0..=limits::POINTS)? as u32)
}

fn rubric(rubric: &Node) -> Result<Vec<Criterion>> {
    let kinds = [
        FindingKind::Rules,
        FindingKind::Format,
        FindingKind::Run,
        FindingKind::Spinner,
    ];
    rubric.allow(&kinds.map(FindingKind::name))?;
    let mut criteria = Vec::new();
    for kind in kinds {
        let part = rubric.need(kind.name())?;
        part.allow(&["points", "each"]).map_err(|error| {
            error.note("a part of the rubric looks like `{points: 25, each: 8}`")
        })?;
        criteria.push(Criterion {
            kind,
            points: points(part.need("points")?)?,
            each: points(part.need("each")?)?,
        });
    }
    Ok(criteria)
}
