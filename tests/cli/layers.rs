//! Checks the rules of the architecture that the compiler cannot: no import cycles within a part of the crate, and no
//! files, clocks or threads in the lower parts.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::repo;

/// Returns a pair for each file under `src/{part}`: its top-level module in that part, and its code without its tests.
fn sources(part: &str) -> Vec<(String, String)> {
    let root = repo("src").join(part);
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "rs"));
    let files = files.filter(|file| file.file_name() != "tests.rs");
    let read = |file: walkdir::DirEntry| {
        let top = file
            .path()
            .strip_prefix(&root)
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_str()
            .unwrap();
        let text = std::fs::read_to_string(file.path()).unwrap();
        (
            top.trim_end_matches(".rs").to_owned(),
            text.split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .to_owned(),
        )
    };
    let sources: Vec<_> = files.map(read).collect();
    assert!(sources.len() > 3, "{part}");
    sources
}

#[test]
fn no_import_within_a_layer_runs_in_a_circle() {
    for part in ["engine", "analysis", "grader"] {
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for (module, code) in sources(part) {
            let paths = code
                .split(&format!("crate::{part}::"))
                .skip(1)
                .map(str::to_owned)
                .collect::<Vec<_>>();
            let tops = paths.iter().filter_map(|path| {
                path.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next()
            });
            let others = tops
                .filter(|top| *top != module)
                .map(str::to_owned)
                .collect::<Vec<_>>();
            imports.entry(module).or_default().extend(others);
        }
        while let Some(leaf) = imports
            .iter()
            .find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
        {
            imports.remove(&leaf.0.clone());
        }
        assert!(imports.is_empty(), "{part}: {imports:#?}");
    }
}

#[test]
fn the_lower_layers_leave_files_clocks_and_threads_to_their_host() {
    let forbidden = [
        "std::fs",
        "std::thread",
        "std::env",
        "std::process",
        "Instant",
        "crate::disk",
        "crate::threads",
        ".exists()",
        ".canonicalize()",
    ];
    for (module, code) in ["engine", "analysis", "check"]
        .into_iter()
        .flat_map(sources)
    {
        for name in forbidden {
            assert!(!code.contains(name), "{module} uses {name}");
        }
    }
}
