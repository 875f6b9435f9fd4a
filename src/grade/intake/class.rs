//! Groups a class download's files by student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{
    File, Origin, Submission, entry_name, files_at, is_archive, is_clutter, is_document, is_source,
};
use crate::base::error::{Error, Result};
use crate::base::file;
use crate::verdict::Mark;

/// Whose a file is, going by the first part of its path.
struct Owner {
    mark: Mark,
    /// What is left of that part: the file's own name, if it is a file.
    rest: String,
    is_canvas: bool,
}

pub fn class(download: &Path) -> Result<Vec<Submission>> {
    let mut files = if download.is_dir() {
        files_at(download)?
    } else {
        zipped(download)?
    };
    while let Some(wrapper) = wrapper(&files) {
        files.iter_mut().for_each(|file| {
            file.name = file
                .name
                .strip_prefix(&wrapper)
                .unwrap_or(&file.name)
                .to_owned()
        });
    }
    // A student whose folder holds nothing but clutter still gets a row.
    let folders = std::fs::read_dir(download)
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| entry.path().is_dir());
    let empty = folders.filter(|entry| {
        !is_clutter(Path::new(&entry.file_name()))
            && files_at(&entry.path()).is_ok_and(|files| files.is_empty())
    });
    let tops = empty
        .map(|entry| (entry.file_name().to_string_lossy().into_owned(), None))
        .collect::<Vec<_>>();

    let mut students = BTreeMap::new();
    for (top, file) in tops
        .into_iter()
        .chain(files.into_iter().map(|file| (top(&file), Some(file))))
    {
        let below: PathBuf = file
            .iter()
            .flat_map(|file| file.name.iter().skip(1))
            .collect();
        let is_loose = file.is_some() && below.as_os_str().is_empty();
        let Some(Owner {
            mark,
            rest,
            is_canvas,
        }) = canvas(&top)
            .or_else(|| moodle(&top))
            .or_else(|| plain(&top, is_loose))
        else {
            continue;
        };
        let student = students
            .entry((
                mark.student.to_lowercase(),
                mark.student.clone(),
                mark.id.clone(),
            ))
            .or_insert_with(|| Submission {
                input: mark.student.clone(),
                mark: mark.clone(),
                is_program: false,
                files: Ok(Vec::new()),
                is_renamed: is_canvas,
            });
        student.mark.late |= mark.late;
        if let (Ok(files), Some(file)) = (&mut student.files, file) {
            let name = if is_loose {
                rest.into()
            } else if top == ".." || top == "/" {
                file.name
            } else {
                below
            };
            files.push(File {
                name,
                origin: file.origin,
            });
        }
    }
    if students.is_empty() {
        let help = "give a Canvas or Moodle download, or a folder with a folder or an archive for each student";
        return Err(Error::new(format!(
            "there are no submissions in {}",
            download.display()
        ))
        .help(help));
    }
    Ok(students.into_values().collect())
}

fn zipped(download: &Path) -> Result<Vec<File>> {
    let reader =
        std::fs::File::open(download).map_err(|cause| file::cannot_read(download, &cause))?;
    let archive = zip::ZipArchive::new(std::io::BufReader::new(reader)).map_err(|cause| {
        Error::new(format!(
            "cannot read {} as a zip: {cause}",
            download.display()
        ))
        .help("download it again, or unpack it and name the folder")
    })?;
    let shared: std::sync::Arc<Path> = download.into();
    let entries = archive
        .file_names_raw()
        .enumerate()
        .filter(|(_, name)| !name.ends_with(b"/") && !name.ends_with(b"\\"));
    let files = entries.map(|(index, name)| File {
        name: entry_name(name)
            .components()
            .skip_while(|part| part.as_os_str() == ".")
            .collect(),
        origin: Origin::Zip(shared.clone(), index),
    });
    Ok(files
        .filter(|file| {
            !file
                .name
                .iter()
                .take(1)
                .any(|top| is_clutter(Path::new(top)))
        })
        .collect())
}

fn top(file: &File) -> String {
    file.name
        .iter()
        .next()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// The one folder that everything is in, if it holds students and is not itself a student's.
fn wrapper(files: &[File]) -> Option<String> {
    let only = top(files.first()?);
    let is_student = |file: &File| {
        let (mut parts, name) = (file.name.iter().skip(1), &file.name);
        let first = parts.next().unwrap_or_default().to_string_lossy();
        let is_folder = parts.next().is_some()
            && !["src", "include", "source"].contains(&&*first.to_lowercase());
        canvas(&first).or_else(|| moodle(&first)).is_some()
            || is_folder
            || is_archive(name)
            || is_document(name)
            || is_clutter(name)
    };
    let inner = |file: &File| file.name.iter().nth(1).map(ToOwned::to_owned);
    let has_several = files.iter().any(|file| inner(file) != inner(&files[0]));
    let is_lms = inner(&files[0]).is_some_and(|name| {
        canvas(&name.to_string_lossy())
            .or_else(|| moodle(&name.to_string_lossy()))
            .is_some()
    });
    let is_wrapper = canvas(&only).or_else(|| moodle(&only)).is_none() && (has_several || is_lms);
    (is_wrapper
        && files
            .iter()
            .all(|file| top(file) == only && inner(file).is_some() && is_student(file)))
    .then_some(only)
}

fn is_id(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// `lastfirst_LATE_1001_501_spinner-1.h`, or `lastfirst_1001_text.html`.
fn canvas(name: &str) -> Option<Owner> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_typed = |part: &str| ["text.html", "link.html"].contains(&part);
    let id = (1..parts.len().saturating_sub(1)).find(|&at| {
        is_id(parts[at])
            && (is_id(parts[at + 1]) && at + 2 < parts.len() || is_typed(parts[at + 1]))
    })?;
    let late = id > 1 && parts[id - 1].eq_ignore_ascii_case("late");
    let mark = Mark {
        student: parts[..id - usize::from(late)].join("_"),
        id: Some(parts[id].to_owned()),
        late,
        ..Mark::default()
    };
    Some(Owner {
        mark,
        rest: parts[(id + 2).min(parts.len() - 1)..].join("_"),
        is_canvas: true,
    })
}

/// `First Last_1001_assignsubmission_file_`, as a folder or before a file's name.
fn moodle(name: &str) -> Option<Owner> {
    let (who, after) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_').filter(|(_, id)| is_id(id))?;
    let mark = Mark {
        student: student.to_owned(),
        id: Some(id.to_owned()),
        ..Mark::default()
    };
    Some(Owner {
        mark,
        rest: after
            .split_once('_')
            .map_or(after, |(_, rest)| rest)
            .to_owned(),
        is_canvas: false,
    })
}

/// A folder, an archive or a source file named for the student. Loose documents are nobody's.
fn plain(name: &str, is_file: bool) -> Option<Owner> {
    let path = Path::new(name);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let student = if is_file {
        stem.strip_suffix(".tar").unwrap_or(&stem)
    } else {
        name
    };
    let mark = Mark {
        student: student.to_owned(),
        ..Mark::default()
    };
    (!is_file || is_source(path) || !is_document(path)).then(|| Owner {
        mark,
        rest: name.to_owned(),
        is_canvas: false,
    })
}
