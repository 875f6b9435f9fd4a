//! Works out which files in a folder of C++ go to the compiler.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::engine::error::Result;
use crate::grader::build::language::Project;
use crate::grader::build::names;
use crate::grader::intake::needs_a_person;

pub fn compiler_arguments(project: &Project) -> Result<Vec<OsString>> {
    let Project { files, sources, .. } = project;
    let is_header = |path: &&PathBuf| disk::has_extension(path, &["h", "hpp", "hh", "hxx"]);
    let headers: Vec<&PathBuf> = files.iter().filter(is_header).collect();
    let read = |path: &PathBuf| without_comments(&project.read(path));
    let texts: Vec<String> = sources.iter().chain(headers.clone()).map(read).collect();

    let mut units = Vec::new();
    let mut mains = Vec::new();
    for (source, text) in sources.iter().zip(&texts) {
        // A source that another file includes is not compiled by itself, or its contents would be defined twice.
        if !texts.iter().any(|text| includes(text, source)) {
            units.push(OsString::from(source));
            if defines_main(text) {
                mains.push(source.clone());
            }
        }
    }
    if units.is_empty() {
        return Err(needs_a_person("there is no source in C++, Python or Java")
            .help("for another language, say how to start it, as in `--run 'ruby {}'`"));
    }
    if mains.len() > 1 {
        let mains = names(&mains);
        return Err(needs_a_person(&format!("{mains} each have a `main`")));
    }

    let mut words = Vec::new();
    let mut folders: Vec<&Path> = headers.iter().filter_map(|path| path.parent()).collect();
    folders.dedup();
    for folder in folders {
        words.extend(["-iquote".into(), folder.into()]);
    }
    words.extend(units);

    Ok(words)
}

fn includes(code: &str, source: &Path) -> bool {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let ends = [format!("\"{name}\""), format!("/{name}\"")];
    let mut directives = code
        .lines()
        .map(str::trim)
        .filter(|line| line.starts_with('#'));
    directives.any(|line| ends.iter().any(|end| line.ends_with(end)))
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
