//! Copies one student's files into a scratch folder, unpacking archives within the limits.

use std::fs;
use std::io::{self, Cursor, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use super::files::{
    self, entry_name, is_archive, is_build_product, is_document, is_header, is_junk, is_source,
};
use super::{File, Origin, Submission, canvas, needs_a_person};
use crate::disk;
use crate::engine::error::{Error, Result};
use crate::engine::host;
use crate::engine::limits;
use crate::engine::text::decode;
use crate::engine::text::{quote, thousands};
use crate::grader::student::Layout;
use crate::save;

/// The magic numbers of Linux, macOS and Windows executables.
const BINARIES: [&[u8]; 4] = [
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ\x90",
];
/// The magic numbers and names of the archive formats that cannot be unpacked.
const OTHER_ARCHIVES: [(&[u8], &str); 4] = [
    (b"7z\xbc\xaf", "7z"),
    (b"Rar!", "RAR"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
];

struct Stager<'a> {
    root: &'a Path,
    keeps_binaries: bool,
    bytes: usize,
    /// Files, archives and folders are counted separately, each against `limits::ARCHIVE_FILES`.
    files: usize,
    archives: usize,
    folders: usize,
    written: Vec<PathBuf>,
    /// Why there may be no source, if there turns out to be none.
    left_out: Option<String>,
}

/// Copies a submission into `root`, and returns the folder to build in.
pub fn stage(submission: &Submission, root: &Path) -> Result<PathBuf> {
    let mut stager = Stager {
        root,
        keeps_binaries: submission.is_program,
        bytes: 0,
        files: 0,
        archives: 0,
        folders: 0,
        written: Vec::new(),
        left_out: None,
    };
    fs::create_dir(root).map_err(|cause| save::cannot_write(root, &cause))?;
    let mut download = None;
    for File { name, origin } in &submission.files {
        match origin {
            Origin::Folder => stager.add_folder(name),
            Origin::Unreadable(error) => return Err(error.clone()),
            Origin::Disk(path) => {
                let mut content =
                    fs::File::open(path).map_err(|cause| disk::cannot_read(path, &cause))?;
                stager.add(name, &mut content, 0)?;
            }
            Origin::Zip(path, index, _) => {
                let archive = match &mut download {
                    Some(archive) => archive,
                    None => download.insert(files::open_zip(path)?),
                };
                let mut entry = archive
                    .by_index(*index)
                    .map_err(|cause| broken(name, cause))?;
                if !entry.is_symlink() {
                    stager.add(name, &mut entry, 0)?;
                }
            }
        }
    }
    if let Some(why) = &stager.left_out
        && stager.written.iter().all(|name| is_document(name))
    {
        return Err(needs_a_person(why));
    }
    if submission.student.layout == Layout::Canvas {
        stager.restore_names();
    }
    Ok(root.join(stager.project()))
}

/// Copies the instructor's files into a student's folder, replacing any of the same name.
pub fn overlay(with: Option<&Path>, folder: &Path) -> Result<()> {
    for File { name, origin } in with.map(files::on_disk).unwrap_or_default() {
        let to = folder.join(name);
        match origin {
            Origin::Disk(from) => {
                let copied =
                    fs::create_dir_all(host::folder(&to)).and_then(|()| fs::copy(&from, &to));
                copied.map_err(|cause| save::cannot_write(&to, &cause))?;
            }
            Origin::Unreadable(error) => return Err(error),
            Origin::Zip(..) | Origin::Folder => {}
        }
    }
    Ok(())
}

/// Whether a file was left by a build on the student's own machine, and so is full of that machine's paths.
fn is_stale(name: &Path, bytes: &[u8]) -> bool {
    let is_dependencies =
        disk::has_extension(name, &["d"]) && bytes.windows(3).any(|start| start == b".o:");
    is_dependencies || name.ends_with("CMakeCache.txt")
}

fn broken(name: &Path, cause: impl std::fmt::Display) -> Error {
    needs_a_person(&format!("cannot unpack {}: {cause}", name.display()))
}

impl Stager<'_> {
    fn add(&mut self, name: &Path, content: &mut dyn Read, depth: usize) -> Result<()> {
        if !name
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(needs_a_person(&format!(
                "{} would land outside its folder",
                quote(&name.to_string_lossy())
            )));
        }
        if !self.keeps_binaries && is_junk(name) {
            return Ok(());
        }
        if !self.keeps_binaries && is_build_product(name) {
            return self.leave_out_binary(name);
        }
        let count = if is_archive(name) {
            &mut self.archives
        } else {
            &mut self.files
        };
        *count += 1;
        if *count > limits::ARCHIVE_FILES {
            return Err(needs_a_person(&format!(
                "there are more than {} files",
                thousands(limits::ARCHIVE_FILES)
            )));
        }
        let bytes = self.read(name, content)?;
        let by_name = ["7z", "rar"]
            .into_iter()
            .find(|format| disk::has_extension(name, &[format]));
        let by_content = OTHER_ARCHIVES
            .iter()
            .find(|(start, _)| bytes.starts_with(start))
            .map(|&(_, format)| format);
        if let Some(format) = by_content.or(by_name) {
            self.left_out = Some(format!(
                "{} is a {format} archive, and only zip and tar can be unpacked",
                name.display()
            ));
            Ok(())
        } else if is_archive(name) {
            self.unpack(name, bytes, depth + 1)
        } else if !self.keeps_binaries && BINARIES.iter().any(|start| bytes.starts_with(start)) {
            self.leave_out_binary(name)
        } else if is_stale(name, &bytes) {
            Ok(())
        } else {
            self.write(name, bytes)
        }
    }

    /// Creates a folder even if it will be empty, since a Makefile may rely on one such as `obj`.
    fn add_folder(&mut self, name: &Path) {
        self.folders += 1;
        let is_inside = name
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        if is_inside && !is_junk(name) && self.folders <= limits::ARCHIVE_FILES {
            _ = fs::create_dir_all(self.root.join(name));
        }
    }

    fn leave_out_binary(&mut self, name: &Path) -> Result<()> {
        self.left_out.get_or_insert_with(|| {
            format!("there is no source, only the built {}", name.display())
        });
        Ok(())
    }

    /// Reads a file within the limit on total size. The bytes actually read are counted, since an archive may lie.
    fn read(&mut self, name: &Path, content: &mut dyn Read) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let room = (limits::ARCHIVE_BYTES - self.bytes) as u64;
        content
            .take(room + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| broken(name, cause))?;
        self.bytes += bytes.len();
        if self.bytes > limits::ARCHIVE_BYTES {
            return Err(needs_a_person(&format!(
                "the files come to more than {} unpacked",
                limits::size(limits::ARCHIVE_BYTES)
            )));
        }
        Ok(bytes)
    }

    fn write(&mut self, name: &Path, mut bytes: Vec<u8>) -> Result<()> {
        let mode = if self.keeps_binaries || bytes.starts_with(b"#!") {
            0o755
        } else {
            0o644
        };
        // Visual Studio can save a source as UTF-16, which g++ cannot read.
        if bytes.starts_with(b"\xff\xfe") && (is_source(name) || is_header(name)) {
            bytes = decode(&bytes).into_bytes();
        }
        let path = self.root.join(name);
        fs::create_dir_all(host::folder(&path))
            .and_then(|()| fs::write(&path, bytes))
            .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(mode)))
            .map_err(|cause| broken(name, disk::reason(&cause)))?;
        self.written.push(
            name.components()
                .filter(|part| *part != Component::CurDir)
                .collect(),
        );
        Ok(())
    }

    /// Unpacks an archive into a folder of its own, so that nothing in it silently replaces a file beside it.
    fn unpack(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> Result<()> {
        if depth > limits::ARCHIVE_DEPTH {
            return Err(needs_a_person(&format!(
                "archives are nested more than {} deep",
                limits::ARCHIVE_DEPTH
            )));
        }
        if bytes.starts_with(b"PK") {
            self.unpack_zip(name, bytes, depth)
        } else {
            self.unpack_tar(name, bytes, depth)
        }
    }

    fn unpack_zip(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> Result<()> {
        let mut archive =
            zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| broken(name, cause))?;
        for index in 0..archive.len() {
            let mut entry = archive
                .by_index(index)
                .map_err(|cause| broken(name, cause))?;
            let inner = entry_name(entry.name_raw(), entry.name().ok().as_deref());
            if entry.is_file() {
                self.add(&name.join(inner), &mut entry, depth)?;
            } else if entry.is_dir() {
                self.add_folder(&name.join(inner));
            }
        }
        Ok(())
    }

    fn unpack_tar(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> Result<()> {
        let stream: Box<dyn Read> = if bytes.starts_with(b"\x1f\x8b") {
            Box::new(flate2::read::GzDecoder::new(Cursor::new(bytes)))
        } else {
            Box::new(Cursor::new(bytes))
        };
        // Skipping an entry of a compressed tar still inflates it, so the whole stream is bounded too.
        let mut archive = tar::Archive::new(stream.take(2 * limits::ARCHIVE_BYTES as u64));
        let failed = |cause: io::Error| broken(name, cause);
        for entry in archive.entries().map_err(failed)? {
            let mut entry = entry.map_err(failed)?;
            let inner = name.join(entry_name(&entry.path_bytes(), None));
            if entry.header().entry_type().is_file() {
                self.add(&inner, &mut entry, depth)?;
            } else if entry.header().entry_type().is_dir() {
                self.add_folder(&inner);
            }
        }
        Ok(())
    }

    /// Undoes Canvas's renaming of a second `spinner.h` to `spinner-1.h`, which breaks `#include`. A name is left alone
    /// if another file refers to it, or if restoring it would clash.
    fn restore_names(&mut self) {
        let texts = self
            .written
            .iter()
            .filter_map(|name| fs::read(self.root.join(name)).ok());
        let all_text: String = texts.map(|bytes| decode(&bytes)).collect();
        let names = self.written.clone();
        for name in &mut self.written {
            let Some(original) = canvas::original_name(name) else {
                continue;
            };
            let wants_it = |other: &&PathBuf| {
                **other == original || canvas::original_name(other).as_ref() == Some(&original)
            };
            let clashes = names.iter().filter(wants_it).count() > 1;
            let is_used = all_text.contains(&format!("\"{}\"", name.display()));
            if !clashes
                && !is_used
                && fs::rename(self.root.join(&name), self.root.join(&original)).is_ok()
            {
                *name = original;
            }
        }
    }

    /// Returns the deepest folder that holds all the code.
    fn project(&self) -> PathBuf {
        let is_code = |name: &&PathBuf| !is_document(name) || name.ends_with("CMakeLists.txt");
        let mut folders = self
            .written
            .iter()
            .filter(is_code)
            .filter_map(|name| name.parent());
        let mut shared = folders.next().unwrap_or(Path::new("")).to_owned();
        for folder in folders {
            while !folder.starts_with(&shared) && shared.pop() {}
        }
        shared
    }
}
