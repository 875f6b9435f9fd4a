//! Lists the files in a folder or a zip, and classifies files by their names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{File, Origin};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::text::decode;
use crate::grader::marks::MARKED_RULES;

/// Lists a single file, or everything in a folder. Whatever cannot be read is listed as `Origin::Unreadable`.
pub(super) fn on_disk(root: &Path) -> Vec<File> {
    let name_of = |path: &Path| match path.strip_prefix(root) {
        Ok(below) if !below.as_os_str().is_empty() => below.to_owned(),
        _ => path.file_name().unwrap_or_default().into(),
    };
    let mut files = Vec::new();
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    let is_marks_folder = |path: &Path| path.join(MARKED_RULES).exists();
    let is_work =
        |entry: &DirEntry| !is_junk(Path::new(entry.file_name())) && !is_marks_folder(entry.path());
    disk::note_use(root);
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || is_work(entry)) {
        if let Ok(entry) = &entry
            && !is_build_product(entry.path())
        {
            disk::note_use(entry.path());
        }
        match entry {
            // A link may lead anywhere, so only one that was named on the command line is followed.
            Ok(entry)
                if entry.file_type().is_file() || entry.depth() == 0 && entry.path().is_file() =>
            {
                files.push(File {
                    name: name_of(entry.path()),
                    origin: Origin::Disk(entry.into_path()),
                });
            }
            Ok(entry) if entry.depth() > 0 && entry.file_type().is_dir() => {
                files.push(File {
                    name: name_of(entry.path()),
                    origin: Origin::Folder,
                });
            }
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                let cause = error
                    .into_io_error()
                    .unwrap_or(std::io::ErrorKind::Other.into());
                files.push(File {
                    name: name_of(&path),
                    origin: Origin::Unreadable(disk::cannot_read(&path, &cause)),
                });
            }
        }
    }
    files
}

pub(super) fn open_zip(path: &Path) -> Result<zip::ZipArchive<std::io::BufReader<std::fs::File>>> {
    let reader = std::fs::File::open(path).map_err(|cause| disk::cannot_read(path, &cause))?;
    zip::ZipArchive::new(std::io::BufReader::new(reader)).map_err(|cause| {
        Error::new(format!("cannot read {} as a zip: {cause}", path.display()))
            .help("download it again, or unpack it and name the folder")
    })
}

pub(super) fn in_zip(path: &Path) -> Result<Vec<File>> {
    let mut archive = open_zip(path)?;
    let count = archive.len();
    let checksum = |index| archive.by_index_raw(index).map_or(0, |entry| entry.crc32());
    let checksums: Vec<u32> = (0..count).map(checksum).collect();
    let shared: Arc<Path> = path.into();
    let mut files = Vec::new();
    for (index, (raw, decoded)) in archive
        .file_names_raw()
        .zip(archive.file_names())
        .enumerate()
    {
        let name = entry_name(raw, decoded.ok().as_deref());
        let name: PathBuf = name
            .components()
            .skip_while(|part| part.as_os_str() == ".")
            .collect();
        let origin = if raw.ends_with(b"/") || raw.ends_with(b"\\") {
            Origin::Folder
        } else {
            Origin::Zip(shared.clone(), index, checksums[index])
        };
        if name
            .iter()
            .next()
            .is_some_and(|top| !is_junk(Path::new(top)))
        {
            files.push(File { name, origin });
        }
    }
    Ok(files)
}

/// Decodes the name of an archive's entry. Most systems write UTF-8 without saying so. Windows writes backslashes and
/// CP437, for which `decoded` is the zip crate's reading.
pub fn entry_name(raw: &[u8], decoded: Option<&str>) -> PathBuf {
    let name = str::from_utf8(raw)
        .ok()
        .or(decoded)
        .map_or_else(|| decode(raw), str::to_owned);
    name.replace('\\', "/").into()
}

pub fn is_source(path: &Path) -> bool {
    is_cpp_source(path) || disk::has_extension(path, &["py", "java"])
}

pub fn is_cpp_source(path: &Path) -> bool {
    disk::has_extension(path, &["cpp", "cc", "cxx", "c++"])
        || path.extension().is_some_and(|it| it == "C")
}

pub fn is_header(path: &Path) -> bool {
    disk::has_extension(path, &["h", "hpp", "hh", "hxx"])
}

pub fn is_document(path: &Path) -> bool {
    const KINDS: [&str; 13] = [
        "txt", "md", "pdf", "html", "csv", "xlsx", "docx", "png", "jpg", "json", "xml", "yml",
        "yaml",
    ];
    disk::has_extension(path, &KINDS)
        || path
            .file_name()
            .is_some_and(|name| name.eq_ignore_ascii_case("readme"))
}

pub fn is_archive(path: &Path) -> bool {
    disk::has_extension(path, &["zip", "tar", "tgz"])
        || path.to_string_lossy().to_lowercase().ends_with(".tar.gz")
}

/// Whether a path is something that systems and editors leave beside a student's work, such as `__MACOSX`.
pub fn is_junk(path: &Path) -> bool {
    path.iter().map(|name| name.to_string_lossy()).any(|name| {
        name.starts_with('.') && name != "." && name != ".."
            || ["__MACOSX", "CMakeFiles", "__pycache__"].contains(&&*name)
    })
}

pub fn is_build_product(path: &Path) -> bool {
    disk::has_extension(path, &["o", "obj", "exe", "gch", "pch", "pdb", "dsym"])
}
