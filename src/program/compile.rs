//! Works out the compiler's command for a folder of C++.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::base::file;
use crate::base::text::list;
use crate::intake::needs_a_person;
use crate::rules::Grading;

pub fn command(
    folder: &Path,
    files: &[PathBuf],
    sources: &[PathBuf],
    program: &Path,
    grading: &Grading,
) -> Result<Vec<OsString>> {
    let code = |path: &PathBuf| {
        std::fs::read(folder.join(path))
            .map(|bytes| without_comments(&file::decode(bytes)))
            .unwrap_or_default()
    };
    let headers = files
        .iter()
        .filter(|path| file::has_extension(path, &["h", "hpp", "hh", "hxx"]));
    let texts: Vec<(&PathBuf, String)> = sources
        .iter()
        .chain(headers.clone())
        .map(|path| (path, code(path)))
        .collect();
    // A source that another includes would be defined twice.
    let is_included = |path: &&PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let includes = |line: &str| {
            line.trim_start().starts_with('#')
                && [format!("\"{name}\""), format!("/{name}\"")]
                    .iter()
                    .any(|end| line.trim_end().ends_with(end))
        };
        texts.iter().any(|(_, text)| text.lines().any(includes))
    };
    let units: Vec<&PathBuf> = sources.iter().filter(|path| !is_included(path)).collect();
    let mains: Vec<PathBuf> = texts
        .iter()
        .filter(|(path, text)| units.contains(path) && defines_main(text))
        .map(|(path, _)| (*path).clone())
        .collect();
    if units.is_empty() {
        return Err(needs_a_person("there is no C++ source")
            .help("for another language, say how to start it, as in `--run 'python3 {}'`"));
    }
    if mains.len() > 1 {
        return Err(needs_a_person(&format!(
            "{} each have a `main`",
            names(&mains)
        )));
    }
    let mut folders: Vec<&Path> = headers.filter_map(|header| header.parent()).collect();
    folders.dedup();
    let includes = folders
        .into_iter()
        .flat_map(|folder| ["-iquote".into(), folder.into()]);
    let flags = [&grading.compiler]
        .into_iter()
        .chain(&grading.flags)
        .map(OsString::from);
    Ok(flags
        .chain(includes)
        .chain(units.into_iter().map(OsString::from))
        .chain(["-o".into(), program.into()])
        .collect())
}

fn without_comments(mut code: &str) -> String {
    let mut kept = String::with_capacity(code.len());
    while let Some(slash) = code.find('/') {
        kept.push_str(&code[..slash]);
        let past = |end: &str, skip: usize| {
            code[slash + 2..]
                .find(end)
                .map_or("", |at| &code[slash + 2 + at + skip..])
        };
        code = match code.as_bytes().get(slash + 1) {
            Some(b'/') => past("\n", 0),
            Some(b'*') => past("*/", 2),
            _ => {
                kept.push('/');
                &code[slash + 1..]
            }
        };
    }
    kept.push_str(code);
    kept
}

fn defines_main(code: &str) -> bool {
    code.match_indices("main").any(|(at, _)| {
        let before = &code[..at];
        before.ends_with(char::is_whitespace)
            && ["int", "auto", "void"]
                .iter()
                .any(|word| before.trim_end().ends_with(word))
            && code[at + 4..].trim_start().starts_with('(')
    })
}

pub fn names(paths: &[PathBuf]) -> String {
    list(
        paths
            .iter()
            .take(6)
            .map(|path| path.strip_prefix(".").unwrap_or(path).display()),
        "and",
    )
}
