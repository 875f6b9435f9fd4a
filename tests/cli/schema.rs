//! `rules schema` agrees with the loader.

use serde_json::Value;

use crate::support::{TestDir, files_in, repo, repo_text};

fn validator() -> jsonschema::Validator {
    let schema = serde_json::from_str(&TestDir::new().run("rules schema").exits(0).out).unwrap();
    jsonschema::validator_for(&schema).unwrap()
}

/// As an editor reads it, with every key as text.
fn as_json(yaml: &str) -> Value {
    serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(yaml).unwrap()).unwrap()
}

#[test]
fn every_shipped_and_documented_rules_file_is_valid() {
    let folders = [
        "rules",
        "examples",
        "tests/fixtures/games",
        "tests/releases/0.1.0/rules",
        "tests/releases/bb491a6/rules",
    ];
    let files = folders
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(repo(folder)));
    let files = files
        .map(|file| file.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|it| it == "yaml"))
        .filter(|path| {
            !path.starts_with(repo("rules/migrations")) && !path.ends_with("sample.yaml")
        });
    let mut texts = Vec::from_iter(files.map(|path| std::fs::read_to_string(path).unwrap()));
    for page in files_in("docs").into_iter().chain(["README.md".to_owned()]) {
        let page = repo_text(&page);
        let blocks = page
            .split("```yaml\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next());
        texts.extend(
            blocks
                .filter(|block| block.contains("extends:"))
                .map(str::to_owned),
        );
    }
    // The schema is of format 2, and some fixtures are kept in format 1.
    texts.retain(|text| {
        !["final_standings:", "standings_at:", "\nask_age:"]
            .iter()
            .any(|key| text.contains(key))
    });
    assert!(texts.len() > 30);
    let validator = validator();
    for text in texts {
        assert!(
            validator.is_valid(&as_json(&text)),
            "{:?} in\n{text}",
            validator.validate(&as_json(&text))
        );
    }
}

/// The path of every key that has a shape of its own, with the name `x` wherever names are free.
fn paths(schema: &Value, path: &[String], all: &mut Vec<Vec<String>>) {
    let named = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, below)| (key.as_str(), below));
    let free = Some(("x", &schema["additionalProperties"])).filter(|(_, below)| below.is_object());
    for (key, below) in named
        .take(if free.is_some() { 1 } else { usize::MAX })
        .chain(free)
    {
        all.push([path, &[key.to_owned()]].concat());
        paths(below, &all.last().unwrap().clone(), all);
    }
    for choice in schema["anyOf"].as_array().into_iter().flatten() {
        paths(choice, path, all);
    }
}

#[test]
fn it_rejects_each_wrong_key_and_type_that_the_loader_does() {
    let mut all = Vec::new();
    paths(
        &serde_json::from_str(&cherryo::Rules::schema()).unwrap(),
        &[],
        &mut all,
    );
    assert!(all.len() > 70);
    let validator = validator();
    for path in all.iter().filter(|path| path[0] != "extends") {
        for wrong in ["{wrong: {a: {b: 1}}}", "[[[{a: 1}]]]"] {
            let nested = path
                .iter()
                .rev()
                .fold(wrong.to_owned(), |value, key| format!("{{{key}: {value}}}"));
            let rules = format!("{{extends: assignment, {}", &nested[1..]);
            assert!(cherryo::Rules::parse(&rules).is_err(), "{rules}");
            assert!(!validator.is_valid(&as_json(&rules)), "{rules}");
        }
    }
    for wrong in [
        "cheries: 3",
        "cherries: ten",
        "seats: 9",
        "overshoot: burst",
        "ask_age: 2",
        "grading: {mach: words}",
    ] {
        let rules = format!("extends: assignment\n{wrong}");
        assert!(
            cherryo::Rules::parse(&rules).is_err() && !validator.is_valid(&as_json(&rules)),
            "{rules}"
        );
    }
}

#[test]
fn a_new_file_points_editors_to_the_schema() {
    let dir = TestDir::new();
    for name in ["a", "b"] {
        dir.run(&format!("rules new {name}.yaml")).exits(0);
    }
    let rules = dir.read("b.yaml");
    let schema = rules
        .lines()
        .next()
        .unwrap()
        .strip_prefix("# yaml-language-server: $schema=")
        .unwrap();
    assert_eq!(dir.read(schema), cherryo::Rules::schema());
}
