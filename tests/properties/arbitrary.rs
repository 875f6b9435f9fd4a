//! Fuzz tests: no log, rules file, script or transcript causes a panic or a hang, whatever its bytes.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::for_all;
use crate::check::{Checker, Extent, KnownGame};
use crate::disk::{self, Disk};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::RulesChoice;
use crate::engine::transcript::Level;

/// Generates damaged files. Pure noise seldom gets past the first line, so most cases are one of `samples` with pieces
/// cut, copied and spliced in.
fn mangled(samples: &'static [&'static str]) -> impl Strategy<Value = Vec<u8>> {
    let splices = [
        "\n",
        " ",
        "-",
        ": ",
        "[",
        "{",
        "}",
        "\"",
        "*a",
        "&a ",
        "#",
        "é",
        "İ",
        "\u{1b}[",
        "\t",
        "0",
        "99999999999999999999",
        "-2147483648",
        "\u{feff}",
    ];
    let splice = prop_oneof![3 => select(splices.to_vec()).prop_map(|text| text.as_bytes().to_vec()), 1 => any::<Vec<u8>>()];
    let edits = prop::collection::vec(
        (
            any::<[Index; 2]>(),
            0..3_u8,
            prop_oneof![0..4_usize, 0..300_usize],
            splice,
        ),
        1..6,
    );
    let edited = (select(samples), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.as_bytes().to_vec();
        for (places, how, length, splice) in edits {
            let [at, from] = places.map(|place| place.index(bytes.len() + 1));
            let (cut, added) = match how {
                0 => (length, Vec::new()),
                1 => (0, bytes[from..bytes.len().min(from + length)].to_vec()),
                _ => (length % 2, splice),
            };
            bytes.splice(at..bytes.len().min(at + cut), added);
        }
        bytes
    });
    prop_oneof![9 => edited, 1 => any::<Vec<u8>>()]
}

/// Asserts that `result` is a success, or an error that can be shown and gives a cause.
fn assert_ok_or_clear_error<T>(result: Result<T>) {
    assert!(result.err().is_none_or(
        |error| error.to_string().starts_with("error: ") && !error.summary().is_empty()
    ));
}

fn replay(path: &std::path::Path, overrides: &Overrides) -> Result<()> {
    let log = disk::read_log(path)?;
    Replay::new(
        &mut Game::new(&overrides.choice_for(&log).load(&Disk)?)?,
        &log,
        overrides,
    )?
    .run(&mut String::new())
}

#[test]
fn as_a_log() {
    const LOGS: &[&str] = &[
        include_str!("../../replays/steal.yaml"),
        include_str!("../../replays/solution-human.yaml"),
        include_str!("../../tests/fixtures/typed-logs/spreadsheet.csv"),
        include_str!("../../tests/fixtures/typed-logs/words.txt"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for_all(
        2_000,
        || mangled(LOGS),
        |bytes| {
            std::fs::write(folder.path().join("log"), bytes).unwrap();
            assert_ok_or_clear_error(replay(&folder.path().join("log"), &Overrides::default()));
        },
    );
}

#[test]
fn as_rules_or_a_script() {
    const RULES: &[&str] = &[
        include_str!("../../rules/steal.yaml"),
        include_str!("../../rules/assignment.yaml"),
    ];
    const SCRIPT: &[&str] = &[include_str!("../../rules/steal.rhai")];
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    write(
        "assignment.rhai",
        include_bytes!("../../rules/assignment.rhai"),
    );
    write(
        "log",
        b"rules: rules.yaml\nplayers: [Ann, C, C]\nspins: [4, 3, fox, fox, dog, fox, 1]",
    );
    for_all(
        1_000,
        || (mangled(RULES), mangled(SCRIPT), any::<bool>()),
        |(rules, script, spoil_rules)| {
            write(
                "rules.yaml",
                if spoil_rules {
                    &rules
                } else {
                    RULES[0].as_bytes()
                },
            );
            write(
                "steal.rhai",
                if spoil_rules {
                    SCRIPT[0].as_bytes()
                } else {
                    &script
                },
            );
            assert_ok_or_clear_error(replay(&folder.path().join("log"), &Overrides::default()));
        },
    );
}

#[test]
fn as_a_transcript() {
    const TRANSCRIPTS: &[&str] = &[
        include_str!("../../replays/edges.txt"),
        include_str!("../../tests/fixtures/saved-transcripts/piped.txt"),
        include_str!("../../replays/solution-computer.txt"),
        include_str!("../../replays/press-your-luck.txt"),
        include_str!("../../replays/steal.txt"),
    ];
    let assignment = crate::Rules::load("assignment", &[]).unwrap();
    let cases = || {
        (
            mangled(TRANSCRIPTS),
            select(crate::engine::rules::builtin_names()),
            select(Level::NAMED.to_vec()),
        )
    };
    for_all(150, cases, |(bytes, rules, (_, level))| {
        let rules = RulesChoice::new(Some(rules), &[]).load(&Disk).unwrap();
        let mut checker = Checker::new(&rules, Some(level)).unwrap();
        if let Ok(reading) = checker.check(&bytes, KnownGame::default()) {
            assert!(reading.extent == Extent::GameEnd || !reading.findings.is_empty());
        }

        let log = include_str!("../../replays/edges.yaml");
        assert!(
            assignment
                .verify(log, &String::from_utf8_lossy(&bytes))
                .is_ok()
        );
    });
}
