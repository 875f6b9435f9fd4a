//! The compiler keeps a wing from importing one above it. These tests hold what it cannot.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::repo;

/// Each file's module within its wing, and its code without its tests.
fn sources(wing: &str) -> Vec<(String, String)> {
    let root = repo("src").join(wing);
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let files = files.filter(|file| file.path().extension().is_some_and(|it| it == "rs"));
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
    assert!(sources.len() > 3, "{wing}");
    sources
}

#[test]
fn no_import_within_a_wing_runs_in_a_circle() {
    for wing in ["engine", "analysis", "grader"] {
        let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
        for (module, code) in sources(wing) {
            let paths = code
                .split(&format!("crate::{wing}::"))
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
        assert!(imports.is_empty(), "{wing}: {imports:#?}");
    }
}

#[test]
fn the_lower_wings_leave_files_clocks_and_threads_to_their_host() {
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
