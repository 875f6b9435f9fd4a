//! Identifies the student whose work a submission is. Saved marks hold these types as they are serialised here.

use serde::{Deserialize, Serialize};

use crate::engine::error::Error;
use crate::engine::text::{nearest, quote, same_word};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    pub name: String,
    pub id: Option<String>,
    pub late: bool,
    /// The system that the work came from, and the path in a zip at which it takes feedback back.
    pub layout: Layout,
    pub reply_path: Option<String>,
    #[serde(default)]
    pub reply_form: ReplyForm,
    /// The path of work that was given directly and not in a download. Many students call their file `game.cpp`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..Self::default()
        }
    }

    /// Returns what stays the same when a student hands in again: the id, or else the path, or else the name.
    pub fn identity(&self) -> &str {
        self.id
            .as_ref()
            .or(self.path.as_ref())
            .unwrap_or(&self.name)
    }

    /// Returns the indices of the `students` whose id is `who`, or if there are none, of those whose name is `who`.
    pub fn find(students: &[&Self], who: &str) -> Vec<usize> {
        let places = |is_meant: &dyn Fn(&Self) -> bool| {
            Vec::from_iter((0..students.len()).filter(|&place| is_meant(students[place])))
        };
        let by_id = places(&|student| student.id.as_deref() == Some(who.trim()));
        if by_id.is_empty() {
            return places(&|student| same_word(&student.name, who.trim()));
        }
        by_id
    }

    /// Returns the error for a `who` that matches no student.
    pub fn unknown(students: &[&Self], who: &str) -> Error {
        let known = students
            .iter()
            .flat_map(|student| [Some(student.name.as_str()), student.id.as_deref()])
            .flatten();
        let help = match nearest(who, known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "give a student's name or id, as the class's table shows it".to_owned(),
        };
        Error::new(format!("there is no student {}", quote(who))).help(help)
    }

    /// Returns the name, followed by the id to distinguish students of the same name.
    pub fn label(&self) -> String {
        match self.id.as_ref().filter(|id| !self.name.ends_with(*id)) {
            Some(id) => format!("{} ({id})", self.name),
            None => self.name.clone(),
        }
    }
}

/// The kind of file in which feedback is returned, with the easiest to open first. Canvas shows feedback under the name
/// of the student's attachment, so the feedback must be the same kind of file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ReplyForm {
    #[default]
    Text,
    Zip,
    TarGz,
    Tar,
}

/// How a class's download is laid out, which identifies the system that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    Classroom,
    /// A folder, an archive or a source file for each student.
    #[default]
    Plain,
}
