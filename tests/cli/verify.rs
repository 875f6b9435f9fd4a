//! `verify`: matching, reports, and `--update`.

use insta_cmd::assert_cmd_snapshot;

use crate::support::{TestDir, files_in, repo_text};

fn shortest() -> TestDir {
    TestDir::new().copy(&["replays/shortest.yaml", "replays/shortest.txt"])
}

#[test]
fn transcripts_as_people_capture_them() {
    let dir = TestDir::new().copy(&["replays/edges.yaml"]);
    for saved in files_in("tests/fixtures/saved-transcripts") {
        for (level, code) in [("bytes", 1), ("lines", 0), ("words", 0), ("loose", 0)] {
            dir.run(&format!(
                "verify edges.yaml --transcript '{saved}' --match {level}"
            ))
            .exits(code);
        }
    }
}

#[test]
fn changing_any_word_or_number_fails_at_its_line() {
    for saved in [
        "replays/edges.txt",
        "tests/fixtures/saved-transcripts/piped.txt",
    ] {
        let (dir, text, mut lines) = (TestDir::new(), repo_text(saved), Vec::new());
        let mut at = 0;
        for word in text.split_inclusive([' ', '\n']) {
            let changed = word.replacen(
                |c: char| !c.is_whitespace(),
                if word.starts_with('7') { "8" } else { "7" },
                1,
            );
            if changed != word {
                dir.write(
                    &format!("{:04}.yaml", lines.len()),
                    repo_text("replays/edges.yaml"),
                );
                dir.write(
                    &format!("{:04}.txt", lines.len()),
                    [&text[..at], &changed, &text[at + word.len()..]].concat(),
                );
                lines.push(1 + text[..at].matches('\n').count());
            }
            at += word.len();
        }
        let results = dir.run("verify . --format json").exits(1).results();
        let found: Vec<_> = results
            .iter()
            .map(|result| result["findings"][0]["line"].as_u64().unwrap_or(0) as usize)
            .collect();
        assert_eq!(found, lines);
    }
}

#[test]
fn a_mismatch_reads_like_a_compiler_error() {
    let dir = shortest();
    dir.write(
        "shortest.txt",
        dir.read("shortest.txt").replace("now have 8", "now have 9"),
    );
    assert_cmd_snapshot!(dir.bare("verify shortest.yaml"));
    assert_cmd_snapshot!(dir.bare("verify shortest.yaml --format junit"));
}

#[test]
fn the_level_that_would_pass_is_named() {
    let dir = shortest();
    for (from, to, level) in [
        ("Round 2\n", "\nRound\t 2\n", "words"),
        ("Round 2", "ROUND 2:", "loose"),
    ] {
        dir.write("other.txt", dir.read("shortest.txt").replace(from, to));
        dir.run("verify shortest.yaml --transcript other.txt")
            .exits(1)
            .says(&format!("passes with `--match {level}`"));
        dir.run(&format!(
            "verify shortest.yaml --transcript other.txt --match {level}"
        ))
        .exits(0);
    }
}

#[test]
fn a_short_or_long_transcript_fails() {
    let (dir, text) = (shortest(), repo_text("replays/shortest.txt"));
    dir.pipe(
        "verify shortest.yaml --transcript -",
        &text[..text.find("You won").unwrap()],
    )
    .exits(1)
    .says("ends before");
    dir.pipe(
        "verify shortest.yaml --transcript -",
        &format!("{text}Bye\n"),
    )
    .exits(1)
    .says("goes on after");
}

#[test]
fn other_rules_show_where_the_games_part() {
    let dir = TestDir::new().copy(&["replays/edges.yaml", "replays/edges.txt"]);
    dir.run("verify edges.yaml --rules classic")
        .exits(1)
        .says("round 3, player 3 (Bettie)")
        .says("edges.txt:51");
}

#[test]
fn a_folder_yields_its_logs_and_one_bad_file_stops_nothing() {
    let dir = shortest();
    dir.write("deep/er/rules.yaml", "extends: classic");
    dir.write("deep/er/broken.yaml", "spins: [");
    dir.write("deep/lonely.yml", "spins: [1]");
    dir.write("long.yaml", format!("{}  - 1\n", dir.read("shortest.yaml")));
    dir.write("long.txt", dir.read("shortest.txt"));
    let results = dir.run("verify . --format json").exits(2).results();
    assert_eq!(
        results
            .iter()
            .map(|result| result["verdict"].clone())
            .collect::<Vec<_>>(),
        ["error", "fail", "pass", "pass"]
    );
    TestDir::new().run("verify .").exits(2).says("no logs");
}

#[test]
fn only_update_writes() {
    let dir = TestDir::new().copy(&["replays/shortest.yaml"]);
    dir.run("verify .").exits(1).says("--update");
    assert!(!dir.path("shortest.txt").exists());
    dir.run("verify . --update").exits(0);
    assert_eq!(dir.read("shortest.txt"), repo_text("replays/shortest.txt"));
}

#[test]
fn update_never_writes_over_a_log_or_under_other_rules() {
    let dir = shortest().copy(&[
        "tests/fixtures/typed-logs/words.txt",
        "tests/fixtures/typed-logs/spreadsheet.csv",
    ]);
    for refused in [
        "shortest.yaml --transcript shortest.yaml",
        "shortest.yaml --transcript words.txt",
        "shortest.yaml --transcript spreadsheet.csv",
        "shortest.yaml --set cherries=12",
        "words.txt",
    ] {
        dir.run(&format!("verify {refused} --update")).exits(2);
    }
    for name in [
        "replays/shortest.yaml",
        "replays/shortest.txt",
        "tests/fixtures/typed-logs/words.txt",
    ] {
        assert_eq!(dir.read(name.rsplit('/').next().unwrap()), repo_text(name));
    }
    dir.run("verify shortest.yaml --set cherries=12 --transcript twelve.txt --update")
        .exits(0);
    assert!(!dir.read("twelve.txt").contains("You won"));
}

#[test]
fn users_text_stays_text() {
    let dir = shortest();
    dir.write("shortest.txt", "\u{1b}[2J<b>\u{fffe}\n");
    for format in ["text", "json", "junit"] {
        let out = dir
            .run(&format!(
                "verify shortest.yaml --match bytes --format {format}"
            ))
            .exits(1)
            .says("u{fffe}")
            .out;
        assert!(
            !out.contains(['\u{1b}', '\u{fffe}']) && (format != "junit" || !out.contains("<b>")),
            "{out}"
        );
    }
}

#[test]
fn other_words_are_format_and_a_shells_header_is_nothing() {
    let dir = TestDir::new().copy(&["replays/edges.yaml"]);
    let edges = repo_text("replays/edges.txt");
    dir.write(
        "edges.txt",
        edges.replace("A dog took 2 cherries.", "Woof."),
    );
    dir.run("verify edges.yaml").exits(1).says("format:");
    dir.run("verify edges.yaml --free").exits(0);

    let stars = "**********************";
    dir.write(
        "edges.txt",
        format!("{stars}\nWindows PowerShell transcript start\nUsername: a\n{stars}\n{edges}"),
    );
    dir.run("verify edges.yaml").exits(0);
}
