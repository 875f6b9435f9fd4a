//! Parses Canvas's names for files, which are `NAME[_LATE]_USERID_ATTACHMENTID_FILE` or a variation on that.

use std::path::{Path, PathBuf};

use super::layout::{Owner, is_number};
use crate::grader::student::{ReplyForm, Student};

/// What a text or a link entry has in place of an attachment.
const TYPED: [&str; 2] = ["text.html", "link.html"];
const UUID_LENGTH: usize = 36;

/// Returns the owner of each name. A group's name or a file's name may contain numbers too, so some names can be split
/// in several ways. The first unambiguous name shows how long this download's ids are, and that decides the others.
pub fn owners(top_names: &[String]) -> Vec<Option<Owner>> {
    let names: Vec<Vec<&str>> = top_names
        .iter()
        .map(|top| top.split('_').collect())
        .collect();
    let usual = names.iter().find_map(|parts| match id_places(parts)[..] {
        [only] if is_number(parts[only + 1]) => Some((parts[only].len(), parts[only + 1].len())),
        _ => None,
    });
    let owner = |parts: &Vec<&str>| {
        let oddness = |&at: &usize| match usual {
            Some((user, attachment)) => {
                parts[at].len().abs_diff(user) + parts[at + 1].len().abs_diff(attachment)
            }
            None => usize::MAX - parts[at].len().min(parts[at + 1].len()),
        };
        anonymous(parts).or_else(|| {
            Some(named(
                parts,
                id_places(parts).into_iter().min_by_key(oddness)?,
            ))
        })
    };
    names.iter().map(owner).collect()
}

/// Returns the indices in `parts` at which the user's id could be: the first unbroken run of parts that fit.
fn id_places(parts: &[&str]) -> Vec<usize> {
    let fits = |&at: &usize| {
        let is_upload = is_number(parts[at + 1]) && at + 2 < parts.len();
        is_number(parts[at]) && (is_upload || TYPED.contains(&parts[at + 1]))
    };
    let places = (1..parts.len().saturating_sub(1))
        .skip_while(|at| !fits(at))
        .take_while(fits);
    let mut places: Vec<usize> = places.collect();
    if places
        .first()
        .is_some_and(|&first| parts[first - 1] == "LATE")
    {
        places.truncate(1);
    }
    places
}

fn named(parts: &[&str], id_at: usize) -> Owner {
    let late = id_at > 1 && parts[id_at - 1] == "LATE";
    let name = parts[..id_at - usize::from(late)].join("_");
    // Canvas finds the ids of returned feedback by splitting at `_`, so its name must hold none.
    let mut reply_name = name.replace('_', "");
    // A name that is a number would be taken for the first id.
    if is_number(&reply_name) {
        reply_name.insert_str(0, "group");
    }
    owner(name, &reply_name, late, &parts[id_at..])
}

fn anonymous(parts: &[&str]) -> Option<Owner> {
    let late = parts[0] == "LATE";
    let ["anon", id, next, rest @ ..] = &parts[usize::from(late)..] else {
        return None;
    };
    let fits = is_number(next) && !rest.is_empty() || TYPED.contains(next);
    fits.then(|| {
        owner(
            format!("anon_{id}"),
            "anon",
            late,
            &parts[usize::from(late) + 1..],
        )
    })
}

/// Makes an owner. `from_id` holds the user's id, and then either an attachment's id and a file's name, or one of
/// `TYPED`.
fn owner(name: String, reply_name: &str, late: bool, from_id: &[&str]) -> Owner {
    let id = from_id[0];
    let attachment = Some(from_id[1]).filter(|part| is_number(part));
    let file = from_id[1 + usize::from(attachment.is_some())..].join("_");
    let reply_form = reply_form(&file);
    let reply_path = match (attachment, &reply_form) {
        (Some(attachment), Some(_)) => Some(format!("{reply_name}_{id}_{attachment}_feedback.txt")),
        _ => None,
    };
    Owner {
        student: Student {
            id: Some(id.to_owned()),
            late,
            reply_path,
            reply_form: reply_form.unwrap_or_default(),
            ..Student::named(&name)
        },
        attempt: String::new(),
        file,
    }
}

/// Returns the form of feedback that will open under an attachment's name, or `None` for a type such as PDF.
fn reply_form(attachment: &str) -> Option<ReplyForm> {
    let name = attachment.to_lowercase();
    match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
        "zip" | "jar" => Some(ReplyForm::Zip),
        "gz" | "tgz" => Some(ReplyForm::TarGz),
        "tar" => Some(ReplyForm::Tar),
        "pdf" | "doc" | "docx" | "xlsx" | "png" | "jpg" | "jpeg" | "7z" | "rar" | "exe"
        | "class" => None,
        _ => Some(ReplyForm::Text),
    }
}

/// Returns what a file was called before Canvas made its name unique, if Canvas did. Canvas adds `-1` or `-UUID` before
/// the whole extension, as in `game-1.tar.gz`.
pub fn original_name(name: &Path) -> Option<PathBuf> {
    let name = name.to_str().filter(|name| !name.contains('/'))?;
    let stem_ends = name
        .match_indices('.')
        .map(|(at, _)| at)
        .chain([name.len()]);
    stem_ends.into_iter().find_map(|end| {
        let stem = without_suffix(&name[..end])?;
        Some(PathBuf::from(format!("{stem}{}", &name[end..])))
    })
}

fn without_suffix(stem: &str) -> Option<&str> {
    let is_uuid = |text: &str| {
        text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    match stem.split_at_checked(stem.len().saturating_sub(UUID_LENGTH)) {
        Some((before, uuid)) if is_uuid(uuid) => before.strip_suffix('-'),
        _ => stem
            .rsplit_once('-')
            .filter(|(_, copy)| copy.parse::<u8>().is_ok())
            .map(|(before, _)| before),
    }
}
