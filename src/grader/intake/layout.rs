//! The ways in which a class's download can be laid out. One is chosen for the whole download.

use super::{canvas, systems};
use crate::grader::student::{Layout, Student};

/// What a download shows of itself.
pub struct Listing<'a> {
    /// The name of the folder or zip that holds it.
    pub root: &'a str,
    /// The names at its top, without repeats.
    pub tops: &'a [String],
    /// Gradescope's list of submitters, if there is one.
    pub metadata: Option<&'a str>,
}

/// Whose one name at the top of a download is.
#[derive(Clone, Default)]
pub struct Owner {
    pub student: Student,
    /// A later attempt sorts after an earlier one.
    pub attempt: String,
    /// What is left of the name: the file's own, if it is a file.
    pub file: String,
}

impl Layout {
    /// Those with the most telling names come first, since Canvas's pattern also fits a date.
    const KNOWN: [Self; 6] = [
        Self::Moodle,
        Self::Blackboard,
        Self::Brightspace,
        Self::Gradescope,
        Self::Canvas,
        Self::Classroom,
    ];

    /// The layout that explains most of the names, with the owners of each. Partners share a name.
    pub fn of(listing: &Listing) -> Option<(Self, Vec<Vec<Owner>>)> {
        let must_be_explained = |top: &&String| !super::is_document(top.as_ref());
        let others = listing.tops.iter().filter(must_be_explained).count();
        Self::KNOWN.into_iter().find_map(|layout| {
            let owners = layout.owners(listing);
            let explained = owners.iter().filter(|owners| !owners.is_empty()).count();
            (explained > 0 && 2 * explained > others).then_some((layout, owners))
        })
    }

    fn owners(self, listing: &Listing) -> Vec<Vec<Owner>> {
        let owners = match self {
            Self::Canvas => canvas::owners(listing.tops),
            Self::Moodle => systems::moodle(listing.tops),
            Self::Blackboard => systems::blackboard(listing.tops),
            Self::Brightspace => listing
                .tops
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
