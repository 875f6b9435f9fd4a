//! `decisions.yaml`: the marker's waivers, late penalties, overrides and comments.

use std::collections::HashMap;
use std::path::Path;

use crate::disk::Disk;
use crate::engine::error::Result;
use crate::engine::host::Host;
use crate::engine::limits;
use crate::engine::text::{list, nearest, quote};
use crate::engine::yaml::{self, Node};
use crate::grader::student::Student;

#[derive(Default)]
pub struct Decisions {
    for_everyone: Decision,
    /// By each student's place in the class.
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
}

impl Decisions {
    /// Reads the file, if there is one. `codes` are those that a finding can have.
    pub fn read(path: &Path, students: &[&Student], codes: &[String]) -> Result<Self> {
        let Some(root) = parse(path)? else {
            return Ok(Self::default());
        };
        root.allow(&["format", "waive", "late", "students"])?;
        let mut decisions = Self {
            for_everyone: decision(&root, codes)?,
            for_students: HashMap::new(),
        };

        let mut by_id = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            by_id.extend(student.id.as_deref().map(|id| (id, place)));
        }
        for (who, node) in root.entries_of("students")? {
            node.allow(&["score", "comment", "waive", "late"])?;
            let place = by_id
                .get(who.text()?)
                .map_or_else(|| by_name(who, students), |&place| Ok(place))?;
            if decisions
                .for_students
                .insert(place, decision(node, codes)?)
                .is_some()
            {
                return Err(who
                    .error("this student is here twice, by name and by id")
                    .help("keep one of the two"));
            }
        }
        Ok(decisions)
    }

    /// The score that the file gives a student by hand. The rest of it need not be valid.
    pub fn score_given(path: &Path, student: &Student) -> Option<f64> {
        let root = parse(path).ok()??;
        let students = root.get("students")?;
        let own = student
            .id
            .as_deref()
            .and_then(|id| students.get(id))
            .or(students.get(&student.name))?;
        points(own.get("score")?).ok()
    }

    /// A student's own `late` holds even where the download has no late flag.
    pub fn for_student(&self, place: usize, student: &Student) -> Decision {
        let mut decision = self.for_students.get(&place).cloned().unwrap_or_default();
        decision.waived.extend_from_slice(&self.for_everyone.waived);
        decision.late = decision
            .late
            .or(self.for_everyone.late.filter(|_| student.late));
        decision
    }
}

fn parse(path: &Path) -> Result<Option<Node>> {
    if !path.exists() {
        return Ok(None);
    }
    let root = yaml::parse(
        &Disk.read_source(path, "a file of decisions", limits::LOG_BYTES)?,
        limits::RULES_NODES,
    )?;
    root.check_format()?;
    Ok(Some(root))
}

fn by_name(who: &Node, students: &[&Student]) -> Result<usize> {
    match Student::find(students.iter().copied(), who.text()?)[..] {
        [place] => Ok(place),
        [] => Err(Student::unknown(students.iter().copied(), who.text()?).or_at(&who.place)),
        ref several => {
            let ids = several
                .iter()
                .filter_map(|&place| students[place].id.as_ref());
            Err(who
                .error("several students have this name")
                .help(format!("give an id: {}", list(ids, "or"))))
        }
    }
}

fn decision(node: &Node, codes: &[String]) -> Result<Decision> {
    let mut waived = Vec::new();
    for code in node.items_of("waive") {
        waived.push(known_code(code.text()?, codes).map_err(|error| error.or_at(&code.place))?);
    }
    Ok(Decision {
        waived,
        late: node.optional("late", points)?,
        score: node.optional("score", points)?,
        comment: node
            .optional("comment", Node::sentence)?
            .map(|comment| comment.trim().to_owned()),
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
    Err(crate::Error::new(format!("unknown code {}", quote(typed))).help(help))
}

/// A decimal comma is taken too.
fn points(node: &Node) -> Result<f64> {
    let number = node.text()?.trim().replace(',', ".").parse().ok();
    number
        .filter(|points| (0.0..=limits::POINTS as f64).contains(points))
        .ok_or_else(|| {
            node.error(format!(
                "{} is not a number of points",
                quote(node.spelling())
            ))
            .help("write one from 0 to 1,000, such as 47 or 47.5")
        })
}
