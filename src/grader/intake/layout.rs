//! The ways in which a class's download can be laid out. One is chosen for the whole download.

use super::{canvas, systems};
use crate::grader::student::{Layout, Student};

/// The facts about a download from which its layout is recognised.
pub struct Listing<'a> {
    /// The name of the folder or zip that holds it.
    pub root: &'a str,
    /// The names at the download's top level, without repeats.
    pub top_names: &'a [String],
    /// Gradescope's list of submitters, if there is one.
    pub metadata: Option<&'a str>,
}

/// The student to whom a top-level file or folder of a download belongs.
#[derive(Clone, Default)]
pub struct Owner {
    pub student: Student,
    /// A later attempt sorts after an earlier one.
    pub attempt: String,
    /// What is left of the name without the student's details, which for a file is its original name.
    pub file: String,
}

impl Layout {
    /// The layouts with the most distinctive names come first, since Canvas's pattern also fits a date.
    const KNOWN: [Self; 6] = [
        Self::Moodle,
        Self::Blackboard,
        Self::Brightspace,
        Self::Gradescope,
        Self::Canvas,
        Self::Classroom,
    ];

    /// Returns the first layout that explains most of the top-level names, with the owners of each name. A name has
    /// several owners when partners handed in together.
    pub fn of(listing: &Listing) -> Option<(Self, Vec<Vec<Owner>>)> {
        let must_be_explained = |top: &&String| !super::is_document(top.as_ref());
        let others = listing.top_names.iter().filter(must_be_explained).count();
        Self::KNOWN.into_iter().find_map(|layout| {
            let owners = layout.owners(listing);
            let explained = owners.iter().filter(|owners| !owners.is_empty()).count();
            (explained > 0 && 2 * explained > others).then_some((layout, owners))
        })
    }

    fn owners(self, listing: &Listing) -> Vec<Vec<Owner>> {
        let owners = match self {
            Self::Canvas => canvas::owners(listing.top_names),
            Self::Moodle => systems::moodle(listing.top_names),
            Self::Blackboard => systems::blackboard(listing.top_names),
            Self::Brightspace => listing
                .top_names
                .iter()
                .map(|top| systems::brightspace(top))
                .collect(),
            Self::Gradescope => return systems::gradescope(listing),
            Self::Classroom => systems::classroom(listing),
            Self::Plain => Vec::new(),
        };
        owners.into_iter().map(Vec::from_iter).collect()
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
            Self::Gradescope => "a Gradescope export",
            Self::Classroom => "a GitHub Classroom clone",
            Self::Plain => "one folder, archive or file for each student",
        }
    }
}

pub fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}
