//! Reads the keys under `grading` in a rules file, which say how programs are built and scored.

use crate::engine::error::{Place, Result};
use crate::engine::limits;
use crate::engine::rules::{LocatedName, Rules, declared, named};
use crate::engine::verdict::{Code, FindingKind};
use crate::engine::yaml::{Key, Node, Shape, check_values, key};

#[derive(Debug)]
pub struct Grading {
    /// The words of the command, such as `ccache g++`.
    pub compiler: Vec<String>,
    pub compiler_place: Place,
    /// The bytes that a run may use.
    pub memory: usize,
    pub flags: Vec<String>,
    pub rubric: Vec<Criterion>,
    /// What a finding with one of these codes costs, in place of the `each` of its part of the rubric.
    pub costs: Vec<(LocatedName, u32)>,
    pub tests: Vec<OwnTest>,
    /// The name and the most points of each part that the marker scores by hand.
    pub by_hand: Vec<(String, u32)>,
}

/// An entry of `grading.tests`: one run with the lines of `typed` as input, which must print the text `prints`.
#[derive(Debug)]
pub struct OwnTest {
    pub name: String,
    pub typed: Vec<String>,
    pub prints: String,
    pub points: u32,
}

impl OwnTest {
    pub fn code(&self) -> Code {
        Code::test(&self.name)
    }
}

impl Grading {
    pub fn max_score(&self) -> f64 {
        let rubric = self.rubric.iter().map(|part| part.points);
        let tests = self.tests.iter().map(|test| test.points);
        let by_hand = self.by_hand.iter().map(|&(_, points)| points);
        rubric.chain(tests).chain(by_hand).map(f64::from).sum()
    }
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

/// Returns the schema of the keys that this module reads.
pub fn keys() -> Vec<Key> {
    let points = || Shape::Integer(0..=limits::POINTS);
    let part = |kind: FindingKind| {
        let keys = vec![
            key("points", points(), "What this part is worth."),
            key("each", points(), "What each mistake costs."),
        ];
        key(kind.name(), Shape::Keys(keys), "One part of the mark.")
    };
    let test = vec![
        key("name", Shape::Text, "What the mark calls it."),
        key("typed", Shape::Text.list(), "The lines to type."),
        key("prints", Shape::Text, "What the program must print."),
        key("points", points(), "What it is worth."),
    ];
    vec![
        key(
            "tests",
            Shape::Keys(test).list(),
            "Runs of your own, on top of the rubric.",
        ),
        key(
            "by_hand",
            points().named(),
            "Parts that you give in decisions.yaml, and what each is worth.",
        ),
        key("compiler", Shape::Text, "What builds C++."),
        key("flags", Shape::Text.list(), "The compiler's flags."),
        key(
            "memory",
            Shape::Integer(16..=limits::NUMBER),
            "The MiB that a program may use.",
        ),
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
        flags.extend(shell_words(item)?);
    }
    let compiler = grading.need("compiler")?;
    let cost = |code: &Node, cost: &Node| Ok((named(code)?, points(cost)?));
    let mut names: Vec<String> = PARTS.map(|part| part.name().to_owned()).into();
    let mut tests = Vec::new();
    for node in grading.items_of("tests") {
        tests.push(test(node, &mut names)?);
    }
    let mut by_hand = Vec::new();
    for (name, most) in declared(
        grading,
        "by_hand",
        "parts",
        limits::SETTINGS,
        |name, most| Ok((name.clone(), points(most)?)),
    )? {
        by_hand.push((part_name(&name, &mut names)?, most));
    }
    Ok(Grading {
        tests,
        by_hand,
        compiler: command(compiler)?,
        compiler_place: compiler.place.clone(),
        memory: grading.need("memory")?.number()? as usize * limits::MIB,
        flags,
        rubric: rubric(grading.need("rubric")?)?,
        costs: declared(grading, "costs", "costs", limits::SETTINGS, cost)?,
    })
}

fn shell_words(node: &Node) -> Result<Vec<String>> {
    shlex::split(node.text()?)
        .ok_or_else(|| node.error("this has an unclosed quote").help("close it"))
}

/// Splits a command into words. The path of an existing file stays one word, even with an unquoted space in it.
fn command(node: &Node) -> Result<Vec<String>> {
    let text = node.text()?;
    if text.trim().is_empty() || std::path::Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    shell_words(node)
}

fn test(node: &Node, names: &mut Vec<String>) -> Result<OwnTest> {
    let example =
        "a test looks like `{name: refuses-x, typed: [X, C], prints: Try again, points: 3}`";
    let need = |key| node.need(key).map_err(|error| error.help(example));
    Ok(OwnTest {
        name: part_name(need("name")?, names)?,
        typed: need("typed")?
            .items()
            .iter()
            .map(|line| line.spelling().to_owned())
            .collect(),
        prints: need("prints")?.sentence()?.to_owned(),
        points: points(need("points")?)?,
    })
}

/// Reads the name of a part of the mark, and adds it to `taken`. Names that give the same finding code are refused.
fn part_name(node: &Node, taken: &mut Vec<String>) -> Result<String> {
    let name = named(node)?.name;
    let code = |name: &str| Code::test(name).to_string();
    if taken.iter().any(|other| code(other) == code(&name)) {
        return Err(node
            .error("the mark already has a part of this name")
            .help("choose another"));
    }
    taken.push(name.clone());
    Ok(name)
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
