//! Parses the names in downloads from Moodle, Blackboard, Brightspace, Gradescope and GitHub Classroom.

use serde_yaml::Value;

use super::layout::{Listing, Owner, is_number};
use crate::grader::student::Student;

const MONTHS: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
/// The length of `2026-10-01-21-14-00`.
const BLACKBOARD_STAMP: usize = 19;

fn student(name: &str, id: Option<&str>) -> Student {
    Student {
        id: id.map(str::to_owned),
        ..Student::named(name)
    }
}

/// Parses `Full Name_71_assignsubmission_file`, which is a folder's name or the start of a file's name.
pub fn moodle(top_names: &[String]) -> Vec<Option<Owner>> {
    let owner = |top: &String| {
        let (prefix, after) = top.split_once("_assignsubmission_")?;
        let numbered = prefix.rsplit_once('_').filter(|(_, id)| is_number(id));
        let mut student =
            numbered.map_or(student(prefix, None), |(name, id)| student(name, Some(id)));
        student.reply_path = numbered.map(|(name, id)| {
            format!(
                "{}_{id}_assignsubmission_file/feedback.txt",
                name.replace('_', " ")
            )
        });
        let file = after.split_once('_').map_or(after, |(_, file)| file);
        Some(Owner {
            student,
            attempt: String::new(),
            file: file.to_owned(),
        })
    };
    let mut owners: Vec<Option<Owner>> = top_names.iter().map(owner).collect();

    // Under blind marking everyone has one name, which is `Participant` in the site's language.
    let mut students: Vec<&mut Student> = owners
        .iter_mut()
        .flatten()
        .map(|owner| &mut owner.student)
        .collect();
    let has_one_name = students.windows(2).all(|pair| pair[0].name == pair[1].name);
    let has_many_ids = students.windows(2).any(|pair| pair[0].id != pair[1].id);
    for student in &mut students {
        let is_anonymous = has_one_name && has_many_ids || student.name == "Participant";
        if is_anonymous && let Some(id) = &student.id {
            student.name = format!("{} {id}", student.name);
        }
    }
    owners
}

/// Parses `TITLE_USER_attempt_STAMP_FILE`. The title is the prefix that all the names share.
pub fn blackboard(top_names: &[String]) -> Vec<Option<Owner>> {
    let parts: Vec<Option<(&str, &str, &str)>> =
        top_names.iter().map(|top| split_attempt(top)).collect();
    let prefixes: Vec<&str> = parts.iter().flatten().map(|&(prefix, ..)| prefix).collect();
    let first = prefixes.first().copied().unwrap_or_default();
    let mut title_ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    let title_end = title_ends
        .find(|&end| {
            prefixes
                .iter()
                .all(|prefix| prefix.starts_with(&first[..end]))
        })
        .unwrap_or(0);
    let owner = |(prefix, stamp, file): (&str, &str, &str)| {
        let user = &prefix[title_end..];
        Owner {
            student: student(user, Some(user)),
            attempt: stamp.to_owned(),
            file: file.strip_prefix('_').unwrap_or("receipt.txt").to_owned(),
        }
    };
    parts.into_iter().map(|parts| parts.map(owner)).collect()
}

fn split_attempt(name: &str) -> Option<(&str, &str, &str)> {
    name.match_indices("_attempt_").find_map(|(at, mark)| {
        let (stamp, file) = name[at + mark.len()..].split_at_checked(BLACKBOARD_STAMP)?;
        stamp
            .split('-')
            .all(is_number)
            .then_some((&name[..at], stamp, file))
    })
}

/// Parses `4101-9001 - Student A - Oct 1, 2026 914 PM`, which is a folder's name or is followed by ` - FILE`.
pub fn brightspace(top: &str) -> Option<Owner> {
    let parts: Vec<&str> = top.split(" - ").collect();
    let (id, _) = parts[0]
        .split_once('-')
        .filter(|(user, folder)| is_number(user) && is_number(folder))?;
    let (at, attempt) = (2..parts.len()).find_map(|at| Some((at, sortable_date(parts[at])?)))?;
    Some(Owner {
        student: student(&parts[1..at].join(" - "), Some(id)),
        attempt,
        file: parts[at + 1..].join(" - "),
    })
}

/// Converts a date such as `Oct 1, 2026 914 PM`, whose time has lost its colon, to text that sorts by time.
fn sortable_date(text: &str) -> Option<String> {
    let words: Vec<&str> = text
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let [month, day, year, time, half @ ..] = &words[..] else {
        return None;
    };
    let month = MONTHS.iter().position(|name| month.starts_with(name))?;
    let time: u32 = time.replace([':', '_'], "").parse().ok()?;
    let time = match half.first() {
        Some(&"PM") => time % 1200 + 1200,
        Some(_) => time % 1200,
        None => time,
    };
    Some(format!(
        "{year}-{month:02}-{:02}-{time:04}",
        day.parse::<u32>().ok()?
    ))
}

/// Looks up the submitters of each `submission_N` in the export's metadata.
pub fn gradescope(listing: &Listing) -> Vec<Vec<Owner>> {
    let metadata: Value = listing
        .metadata
        .and_then(|text| serde_yaml::from_str(text).ok())
        .unwrap_or_default();
    let text = |value: &Value| match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let owners = |top: &String| {
        let number = top
            .strip_prefix("submission_")
            .filter(|number| is_number(number))?;
        let submitters = metadata[top.as_str()][":submitters"].as_sequence()?;
        let owner = |submitter: &Value| Owner {
            student: student(
                &text(&submitter[":name"]).unwrap_or(top.clone()),
                text(&submitter[":sid"])
                    .as_deref()
                    .filter(|id| !id.is_empty()),
            ),
            attempt: format!("{number:0>20}"),
            file: String::new(),
        };
        Some(submitters.iter().map(owner).collect())
    };
    listing
        .top_names
        .iter()
        .map(|top| owners(top).unwrap_or_default())
        .collect()
}

/// Parses GitHub Classroom's `SLUG-submissions/SLUG-login`.
pub fn classroom(listing: &Listing) -> Vec<Option<Owner>> {
    let slug = listing
        .root
        .strip_suffix("submissions")
        .filter(|slug| slug.ends_with('-'));
    let owner = |top: &String| {
        let login = top.strip_prefix(slug?)?;
        Some(Owner {
            student: student(login, Some(login)),
            ..Owner::default()
        })
    };
    listing.top_names.iter().map(owner).collect()
}
