//! Groups a class download's files by student, so that each student has exactly one submission.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::files::{self, is_archive, is_document, is_header, is_source};
use super::layout::{Listing, Owner};
use super::{File, Origin, Submission, needs_a_person};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::text::decode;
use crate::engine::text::quote;
use crate::grader::student::{Layout, Student};

const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

pub struct ClassDownload {
    pub layout: Layout,
    pub submissions: Vec<Submission>,
}

/// The files under each name at the top of a download.
type FilesByTopName = BTreeMap<String, Vec<File>>;

pub fn class(download: &Path) -> Result<ClassDownload> {
    let listed = if download.is_dir() {
        std::fs::read_dir(download).map_err(|cause| disk::cannot_read(download, &cause))?;
        files::on_disk(download)
    } else {
        files::in_zip(download)?
    };
    let real = download
        .canonicalize()
        .unwrap_or_else(|_| download.to_owned());
    let root = if download.is_dir() {
        real.file_name()
    } else {
        real.file_stem()
    };
    let root = root.unwrap_or_default().to_string_lossy().into_owned();
    let class = find_layout(download, root, by_top(listed))?;
    if class.submissions.is_empty() {
        let help = "give a download from a course system, \
            or a folder with a folder or an archive for each student";
        return Err(Error::new(format!(
            "there are no submissions in {}",
            download.display()
        ))
        .help(help));
    }
    Ok(class)
}

/// Finds the layout of what lies under `root`, looking inside any folders that hold everything.
fn find_layout(
    download: &Path,
    mut root: String,
    mut tops: FilesByTopName,
) -> Result<ClassDownload> {
    // If no system's layout is found, the students are at the first level whose names could be theirs.
    let mut plain = None;
    loop {
        let names: Vec<String> = tops.keys().cloned().collect();
        let metadata = tops.get(GRADESCOPE_METADATA);
        let metadata = metadata.and_then(|files| read_text(files.first()?));
        let listing = Listing {
            root: &root,
            top_names: &names,
            metadata: metadata.as_deref(),
        };
        if let Some((layout, owners)) = Layout::of(&listing) {
            return Ok(group(layout, tops, owners));
        }
        let Some((name, inner)) = inside_only_folder(&tops) else {
            return plain_class(plain.unwrap_or(tops), download);
        };
        if !holds_students(&inner) {
            plain.get_or_insert(tops);
        }
        root = name;
        tops = inner;
    }
}

/// Returns the name and contents of the one folder that holds everything, if there is such a folder.
fn inside_only_folder(tops: &FilesByTopName) -> Option<(String, FilesByTopName)> {
    if tops.len() > 1 {
        return None;
    }
    let (name, files) = tops.first_key_value()?;
    let inner = by_top(files.iter().filter_map(below_top).collect());
    (!inner.is_empty()).then(|| (name.clone(), inner))
}

fn by_top(files: Vec<File>) -> FilesByTopName {
    let mut tops = FilesByTopName::new();
    for file in files {
        let top = file
            .name
            .iter()
            .next()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        tops.entry(top).or_default().push(file);
    }
    tops
}

/// Returns the file with the first part of its path removed, or `None` if the file is at the top level itself.
fn below_top(file: &File) -> Option<File> {
    let name: PathBuf = file.name.iter().skip(1).collect();
    (!name.as_os_str().is_empty()).then(|| File {
        name,
        origin: file.origin.clone(),
    })
}

/// Whether `files` are all ordinary files at the top level, and not a folder or its contents.
fn is_loose(files: &[File]) -> bool {
    files.iter().all(|file| {
        below_top(file).is_none() && matches!(file.origin, Origin::Disk(_) | Origin::Zip(..))
    })
}

/// Whether a folder's contents are several students' work, and not one student's.
fn holds_students(inner: &FilesByTopName) -> bool {
    let is_students = |(name, files): (&String, &Vec<File>)| {
        let is_part_of_a_project = ["src", "include", "source"].contains(&&*name.to_lowercase());
        if is_loose(files) {
            is_archive(name.as_ref()) || is_document(name.as_ref())
        } else {
            !is_part_of_a_project
        }
    };
    inner.len() > 1 && inner.iter().all(is_students)
}

fn read_text(listed: &File) -> Option<String> {
    let bytes = match &listed.origin {
        Origin::Disk(path) => disk::read(path, "", limits::ARCHIVE_BYTES).ok()?,
        Origin::Zip(path, index, _) => {
            let mut bytes = Vec::new();
            let mut archive = files::open_zip(path).ok()?;
            archive
                .by_index(*index)
                .ok()?
                .take(limits::ARCHIVE_BYTES as u64)
                .read_to_end(&mut bytes)
                .ok()?;
            bytes
        }
        Origin::Folder | Origin::Unreadable(_) => return None,
    };
    Some(decode(&bytes))
}

/// Groups a download in which each folder, archive or source file is named for its student. Loose documents are
/// ignored.
fn plain_class(tops: FilesByTopName, download: &Path) -> Result<ClassDownload> {
    if let Some((name, _)) = tops
        .iter()
        .find(|(name, files)| is_loose(files) && is_header(name.as_ref()))
    {
        let cause = format!(
            "the layout of {} is not one that is known: whose is {}?",
            download.display(),
            quote(name)
        );
        return Err(Error::new(cause).help(
            "put each student's files in a folder of their own; for one student, leave out --class",
        ));
    }
    let owner = |(name, files): (&String, &Vec<File>)| {
        let path = Path::new(name);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let student = if is_loose(files) {
            stem.strip_suffix(".tar").unwrap_or(&stem)
        } else {
            name
        };
        if is_loose(files) && is_document(path) {
            return Vec::new();
        }
        vec![Owner {
            student: Student::named(student),
            attempt: String::new(),
            file: name.clone(),
        }]
    };
    let owners = tops.iter().map(owner).collect();
    Ok(group(Layout::Plain, tops, owners))
}

fn group(layout: Layout, tops: FilesByTopName, owners: Vec<Vec<Owner>>) -> ClassDownload {
    // Keyed by id, or else by name. Each value holds the latest attempt so far, and the files of that attempt.
    let mut students = BTreeMap::<(Option<String>, String), (String, Submission)>::new();
    for ((top, mut files), mut owners) in tops.into_iter().zip(owners) {
        if owners.is_empty() && !(is_loose(&files) && is_document(top.as_ref())) {
            let why = format!("{} is not named as in {}", quote(&top), layout.describe());
            files = vec![File {
                name: top.clone().into(),
                origin: Origin::Unreadable(needs_a_person(&why)),
            }];
            owners.push(Owner {
                student: Student::named(&top),
                ..Owner::default()
            });
        }
        for owner in owners {
            let key = match &owner.student.id {
                Some(id) => (Some(id.clone()), String::new()),
                None => (None, owner.student.name.clone()),
            };
            let (attempt, submission) = students
                .entry(key)
                .or_insert_with(|| (owner.attempt.clone(), new_submission(layout, &owner)));
            if owner.attempt > *attempt {
                attempt.clone_from(&owner.attempt);
                *submission = new_submission(layout, &owner);
            }
            if owner.attempt == *attempt {
                add(submission, &owner, &top, &files);
            }
        }
    }
    let mut submissions: Vec<Submission> = students
        .into_values()
        .map(|(_, submission)| submission)
        .collect();
    submissions.sort_by_cached_key(|it| {
        (
            it.student.name.to_lowercase(),
            it.student.name.clone(),
            it.student.id.clone(),
        )
    });
    ClassDownload {
        layout,
        submissions,
    }
}

fn new_submission(layout: Layout, owner: &Owner) -> Submission {
    let student = Student {
        layout,
        ..owner.student.clone()
    };
    Submission {
        input: student.name.clone(),
        student,
        is_program: false,
        may_be_partial: false,
        files: Vec::new(),
    }
}

fn add(submission: &mut Submission, owner: &Owner, top: &str, files: &[File]) {
    let student = &mut submission.student;
    student.late |= owner.student.late;
    let is_easier_to_open =
        owner.student.reply_path.is_some() && owner.student.reply_form < student.reply_form;
    if student.reply_path.is_none() || is_easier_to_open {
        student.reply_path.clone_from(&owner.student.reply_path);
        student.reply_form = owner.student.reply_form;
    }
    submission.may_be_partial |=
        student.layout == Layout::Plain && is_loose(files) && is_source(top.as_ref());
    for file in files {
        submission.files.push(match below_top(file) {
            // A name that leaves the download is kept whole, so that staging refuses it.
            Some(_) if top == ".." || top == "/" => file.clone(),
            Some(below) => below,
            None if matches!(file.origin, Origin::Folder) => continue,
            None => File {
                name: owner.file.clone().into(),
                origin: file.origin.clone(),
            },
        });
    }
}
