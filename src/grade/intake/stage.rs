//! Copies one student's files into a scratch folder, unpacking archives within the limits.

use std::fs;
use std::io::{self, BufReader, Cursor, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};

use super::{
    File, Origin, Submission, entry_name, files_at, is_archive, is_clutter, is_source,
    needs_a_person,
};
use crate::base::error::{Error, Result};
use crate::base::text::{quote, thousands};
use crate::base::{file, limits};

struct Stage<'a> {
    root: &'a Path,
    keeps_binaries: bool,
    bytes: usize,
    entries: usize,
    written: Vec<PathBuf>,
}

/// Fills `root`, lays the instructor's files over the student's, and gives the folder to build in.
pub fn stage(submission: &Submission, root: &Path, with: Option<&Path>) -> Result<PathBuf> {
    let mut stage = Stage {
        root,
        keeps_binaries: submission.is_program,
        bytes: 0,
        entries: 0,
        written: Vec::new(),
    };
    fs::create_dir(root).map_err(|cause| file::cannot_write(root, &cause))?;
    let mut download = None;
    for File { name, origin } in submission.files.as_ref().map_err(Error::clone)? {
        match origin {
            Origin::Disk(path) => stage.add(
                name,
                &mut fs::File::open(path).map_err(|cause| file::cannot_read(path, &cause))?,
                0,
            )?,
            Origin::Zip(path, index) => {
                let open = || zip::ZipArchive::new(BufReader::new(fs::File::open(path)?));
                let archive = match &mut download {
                    Some(archive) => archive,
                    none => none.insert(open().map_err(|cause| broken(path, cause))?),
                };
                let mut entry = archive
                    .by_index(*index)
                    .map_err(|cause| broken(name, cause))?;
                if !entry.is_symlink() {
                    stage.add(name, &mut entry, 0)?;
                }
            }
        }
    }
    if submission.is_renamed {
        stage.restore_names();
    }

    let folder = root.join(stage.project());
    for File { name, origin } in with.map(files_at).transpose()?.unwrap_or_default() {
        let (Origin::Disk(from), to) = (origin, folder.join(name)) else {
            continue;
        };
        let copied = fs::create_dir_all(file::folder(&to)).and_then(|()| fs::copy(&from, &to));
        copied.map_err(|cause| file::cannot_write(&to, &cause))?;
    }
    Ok(folder)
}

fn broken(name: &Path, cause: impl std::fmt::Display) -> Error {
    needs_a_person(&format!("cannot unpack {}: {cause}", name.display()))
}

impl Stage<'_> {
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
        if is_clutter(name) && !self.keeps_binaries {
            return Ok(());
        }
        self.entries += 1;
        if self.entries > limits::ARCHIVE_FILES {
            return Err(needs_a_person(&format!(
                "there are more than {} files",
                thousands(limits::ARCHIVE_FILES)
            )));
        }
        let bytes = self.read(name, content)?;
        if is_archive(name) {
            return self.unpack(name, bytes, depth + 1);
        }
        let is_binary = [
            &b"\x7fELF"[..],
            b"\xcf\xfa\xed\xfe",
            b"\xca\xfe\xba\xbe",
            b"MZ\x90",
        ]
        .iter()
        .any(|magic| bytes.starts_with(magic));
        if is_binary && !self.keeps_binaries {
            return Ok(());
        }
        let (path, mode) = (
            self.root.join(name),
            if self.keeps_binaries || bytes.starts_with(b"#!") {
                0o755
            } else {
                0o644
            },
        );
        // Visual Studio can save a source as UTF-16, which g++ cannot read.
        let is_wide = bytes.starts_with(b"\xff\xfe")
            && (is_source(name) || file::has_extension(name, &["h", "hpp"]));
        let bytes = if is_wide {
            file::decode(bytes).into_bytes()
        } else {
            bytes
        };
        let written =
            fs::create_dir_all(file::folder(&path)).and_then(|()| fs::write(&path, bytes));
        written
            .and_then(|()| fs::set_permissions(&path, fs::Permissions::from_mode(mode)))
            .map_err(|cause| broken(name, file::reason(&cause)))?;
        self.written.push(
            name.components()
                .filter(|part| *part != Component::CurDir)
                .collect(),
        );
        Ok(())
    }

    /// Counts what is really read, since an archive may lie about sizes.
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

    /// An archive gets a folder of its own, so that nothing in it silently replaces a file beside it.
    fn unpack(&mut self, name: &Path, bytes: Vec<u8>, depth: usize) -> Result<()> {
        if depth > limits::ARCHIVE_DEPTH {
            return Err(needs_a_person(&format!(
                "archives are nested more than {} deep",
                limits::ARCHIVE_DEPTH
            )));
        }
        if bytes.starts_with(b"PK") {
            let mut archive =
                zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| broken(name, cause))?;
            for index in 0..archive.len() {
                let mut entry = archive
                    .by_index(index)
                    .map_err(|cause| broken(name, cause))?;
                if entry.is_file() {
                    self.add(&name.join(entry_name(entry.name_raw())), &mut entry, depth)?;
                }
            }
            return Ok(());
        }
        // Skipping an entry of a compressed tar still inflates it, so the whole stream is bounded too.
        let (is_gzip, bytes) = (bytes.starts_with(b"\x1f\x8b"), Cursor::new(bytes));
        let stream: Box<dyn Read> = if is_gzip {
            Box::new(flate2::read::GzDecoder::new(bytes))
        } else {
            Box::new(bytes)
        };
        let mut archive = tar::Archive::new(stream.take(2 * limits::ARCHIVE_BYTES as u64));
        let failed = |cause: io::Error| broken(name, cause);
        for entry in archive.entries().map_err(failed)? {
            let mut entry = entry.map_err(failed)?;
            if entry.header().entry_type().is_file() {
                self.add(
                    &name.join(entry_name(&entry.path_bytes())),
                    &mut entry,
                    depth,
                )?;
            }
        }
        Ok(())
    }

    /// Canvas hands back a second `spinner.h` as `spinner-1.h`, which breaks `#include`. A name is left
    /// alone if another file uses it, or if restoring it would clash.
    fn restore_names(&mut self) {
        let restored = |name: &Path| {
            let (stem, copy) = name.file_stem()?.to_str()?.rsplit_once('-')?;
            let extension = name
                .extension()
                .map(|extension| format!(".{}", extension.display()))
                .unwrap_or_default();
            (name.iter().count() == 1 && copy.parse::<u8>().is_ok())
                .then(|| PathBuf::from(format!("{stem}{extension}")))
        };
        let all_text: String = self
            .written
            .iter()
            .filter_map(|name| fs::read(self.root.join(name)).ok().map(file::decode))
            .collect();
        let names = self.written.clone();
        for name in &mut self.written {
            let Some(old) = restored(name) else { continue };
            let clashes = names
                .iter()
                .filter(|other| **other == old || restored(other).as_ref() == Some(&old))
                .count()
                > 1;
            let is_used = all_text.contains(&format!("\"{}\"", name.display()));
            if !clashes
                && !is_used
                && fs::rename(self.root.join(&name), self.root.join(&old)).is_ok()
            {
                *name = old;
            }
        }
    }

    /// The deepest folder that holds all the code.
    fn project(&self) -> PathBuf {
        let is_code =
            |name: &&PathBuf| !super::is_document(name) || name.ends_with("CMakeLists.txt");
        let mut folders = self
            .written
            .iter()
            .filter(is_code)
            .filter_map(|name| name.parent());
        let first = folders.next().unwrap_or(Path::new("")).to_owned();
        folders.fold(first, |shared, folder| {
            shared
                .iter()
                .zip(folder)
                .take_while(|(a, b)| a == b)
                .map(|(part, _)| part)
                .collect()
        })
    }
}
