//! `decisions.yaml`: the marker's waivers, late penalties, overrides, comments and marks given by hand.

use std::collections::HashMap;
use std::path::Path;

use super::store::names_in;
use crate::disk::Disk;
use crate::engine::error::{Error, Result};
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::text::{list, nearest, quote};
use crate::engine::yaml::{self, Node};
use crate::grader::grading::Grading;
use crate::grader::student::Student;

#[derive(Default)]
pub struct Decisions {
    for_everyone: Decision,
    /// The decisions for single students, by index in the class list.
    for_students: HashMap<usize, Decision>,
}

/// What has been decided for one student.
#[derive(Clone, Default)]
pub struct Decision {
    /// Codes that cost nothing.
    pub waived: Vec<String>,
    /// Points off for lateness.
    pub late: Option<f64>,
    /// The mark, whatever was found.
    pub score: Option<f64>,
    pub comment: Option<String>,
    /// The points for each of the rules' `by_hand` parts, in their order.
    pub by_hand: Vec<Option<f64>>,
}

impl Decisions {
    /// Reads the file in a marks folder, if there is one. `codes` are those that a finding can have.
    pub fn read(
        folder: &Path,
        students: &[&Student],
        codes: &[String],
        grading: &Grading,
    ) -> Result<Self> {
        let Some(root) = parse(folder)? else {
            return Ok(Self::default());
        };
        root.allow(&["format", "waive", "late", "students"])?;
        let mut for_students = HashMap::new();
        for (who, node) in root.entries_of("students")? {
            node.allow(&["score", "comment", "waive", "late", "by_hand"])?;
            if for_students
                .insert(place_of(who, students)?, decision(node, codes, grading)?)
                .is_some()
            {
                return Err(who
                    .error("this student is here twice, by name and by id")
                    .help("keep one of the two"));
            }
        }
        Ok(Self {
            for_everyone: decision(&root, codes, grading)?,
            for_students,
        })
    }

    /// Returns the score that the file gives a student by hand. The rest of the file need not be valid.
    pub fn score_given(folder: &Path, student: &Student) -> Option<f64> {
        let root = parse(folder).ok()??;
        let students = root.get("students")?;
        let own = student
            .id
            .as_deref()
            .and_then(|id| students.get(id))
            .or(students.get(&student.name))?;
        points(own.get("score")?, f64::MAX).ok()
    }

    /// Combines a student's own decisions with those for everyone. A student's own `late` applies even where the
    /// download does not flag the work as late.
    pub fn for_student(&self, place: usize, student: &Student) -> Decision {
        let mut decision = self.for_students.get(&place).cloned().unwrap_or_default();
        decision.waived.extend_from_slice(&self.for_everyone.waived);
        if student.late {
            decision.late = decision.late.or(self.for_everyone.late);
        }
        decision
    }
}

/// Finds and parses the decisions file. Near misses such as `Decision.yml.txt` are accepted, since people and editors
/// change names, and overlooking the file would lose every decision in it.
fn parse(folder: &Path) -> Result<Option<Node>> {
    let is_meant = |name: &String| {
        let lower_case = name.to_lowercase();
        let (stem, ending) = lower_case.split_once('.').unwrap_or((&lower_case, ""));
        let is_text = ending
            .split('.')
            .all(|part| ["", "yaml", "yml", "txt"].contains(&part));
        // Only one typing mistake is allowed, since two would admit other words, such as `revisions`.
        let is_named_so = strsim::osa_distance(stem, "decisions") <= 1;
        is_text && is_named_so && !folder.join(name).is_dir()
    };
    let name = match &Vec::from_iter(names_in(folder).into_iter().filter(is_meant))[..] {
        [] => return Ok(None),
        [name] => name.clone(),
        names => {
            let cause = format!("{} has both {}", folder.display(), list(names, "and"));
            return Err(Error::new(cause)
                .help("put all the decisions in decisions.yaml, and delete the rest"));
        }
    };
    let source = Disk.read_source(&folder.join(name), "a file of decisions", limits::LOG_BYTES)?;
    let root = yaml::parse(&source, limits::RULES_NODES)?;
    root.check_format(1)?;
    Ok(Some(root))
}

fn place_of(who: &Node, students: &[&Student]) -> Result<usize> {
    match Student::find(students, who.text()?)[..] {
        [place] => Ok(place),
        [] => Err(Student::unknown(students, who.text()?).or_at(&who.place)),
        ref several => {
            let labels = several.iter().map(|&place| students[place].label());
            Err(who
                .error(format!("this could be {}", list(labels, "or")))
                .help("give an id, or else a name that only one has"))
        }
    }
}

fn decision(node: &Node, codes: &[String], grading: &Grading) -> Result<Decision> {
    let mut waived = Vec::new();
    for code in node.items_of("waive") {
        waived.push(known_code(code.text()?, codes).map_err(|error| error.or_at(&code.place))?);
    }
    let mut by_hand = Vec::new();
    if let Some(given) = node.get("by_hand") {
        given.allow(&Vec::from_iter(
            grading.by_hand.iter().map(|(name, _)| name.as_str()),
        ))?;
        for (name, most) in &grading.by_hand {
            by_hand.push(given.optional(name, |node| points(node, f64::from(*most)))?);
        }
    }
    Ok(Decision {
        waived,
        late: node.optional("late", |late| points(late, limits::POINTS as f64))?,
        score: node.optional("score", |score| points(score, grading.max_score()))?,
        comment: node
            .optional("comment", Node::sentence)?
            .map(|comment| comment.trim().to_owned()),
        by_hand,
    })
}

pub fn known_code(typed: &str, codes: &[String]) -> Result<String> {
    let code = typed.trim().to_lowercase();
    if codes.contains(&code) {
        return Ok(code);
    }
    let help = match nearest(&code, codes.iter().map(String::as_str)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`cherryo marks DIR` shows the codes that this class has".to_owned(),
    };
    Err(Error::new(format!("unknown code {}", quote(typed))).help(help))
}

/// Reads a number of points from 0 to `most`. A decimal comma is accepted. A sign is refused, since `+2` suggests two
/// extra points and not a score of two.
fn points(node: &Node, most: f64) -> Result<f64> {
    let text = node.text()?.trim().replace(',', ".");
    if !text.starts_with(['+', '-'])
        && let Ok(points) = text.parse()
        && (0.0..=most).contains(&points)
    {
        return Ok(points);
    }
    let error = node.error(format!(
        "{} is not a number of points from 0 to {most}",
        quote(node.spelling())
    ));
    Err(error.help("write the points themselves, with no sign, such as 4 or 4.5"))
}
