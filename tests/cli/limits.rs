//! Each limit refuses under a 1 GiB memory cap, and a failed write leaves the old file whole.

use crate::support::{Ran, TestDir, repo_text};

fn capped(dir: &TestDir, command: &str) -> Ran {
    dir.shell(&format!("ulimit -v 1048576; cherryo {command}"))
        .exits(2)
}

fn rules(text: &str) -> Ran {
    capped(
        &TestDir::with(&[
            ("a.yaml", &format!("extends: assignment\n{text}")),
            ("big.rhai", &" ".repeat(262_145)),
        ]),
        "rules show a.yaml",
    )
}

#[test]
fn on_rules() {
    rules(&"#\n".repeat(131_072)).says("256 KiB");
    rules("script: big.rhai").says("256 KiB");
    rules("seats: 9").says("from 1 to 8");
    rules("cherries: 1001").says("from 1 to 1,000");
    rules(&format!(
        "spinner:\n{}",
        (0..58)
            .map(|n| format!("  f{n}: {{effect: pick}}\n"))
            .collect::<String>()
    ))
    .says("64 faces");
    rules(&format!("settings: {}", "[".repeat(200_000))).says("past the limit of");
    let wide = |level: usize| {
        format!(
            "  a{level}: &a{level} [{}]\n",
            format!("*a{},", level - 1).repeat(1_000)
        )
    };
    rules(&format!(
        "settings:\n  a0: &a0 x\n{}",
        (1..9).map(wide).collect::<String>()
    ))
    .says("past the limit of");
    rules(&format!(
        "settings:\n  a: &a {}\n  b: [{}]",
        "x".repeat(100_000),
        "*a,".repeat(40_000)
    ))
    .says("past the limit of");
}

#[test]
fn on_extends() {
    let dir = TestDir::with(&[("1.yaml", "extends: assignment")]);
    (2..=17).for_each(|depth| {
        dir.write(
            &format!("{depth}.yaml"),
            format!("extends: {}.yaml", depth - 1),
        )
    });
    dir.run("rules show 16.yaml").exits(0);
    capped(&dir, "rules show 17.yaml").says("16 deep");
}

#[test]
fn on_logs() {
    let log = |text: String| capped(&TestDir::with(&[("log", &text)]), "replay log");
    log(" ".repeat((16 << 20) + 1)).says("16 MiB");
    log("1 ".repeat(1_000_001)).says("1,000,000 entries");
    log(format!("spins: [{}]", "1,".repeat(1_000_001))).says("1,000,000 entries");
    log(format!("spins: [{}]", "1,".repeat(8_000_000))).says("1,000,000 entries");
    log(format!("spins: [{}]", "{a: 1,b: 1,c: 1},".repeat(900_000))).says("1,000,000 entries");
    log(format!("spins: [{}]", "{},".repeat(5_000_000))).says("1,000,000 entries");
    log(format!("spins: {}", "[".repeat(1_000_000))).says("past the limit of");
}

#[test]
fn on_transcripts_and_endless_input() {
    let dir = TestDir::new().copy(&["replays/shortest.yaml"]);
    std::fs::File::create(dir.path("big.txt"))
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    capped(&dir, "check big.txt").says("256 MiB");
    capped(&dir, "verify shortest.yaml --transcript big.txt").says("256 MiB");
    capped(&dir, "check /dev/zero").says("256 MiB");
    capped(&dir, "play </dev/zero").says("64 KiB");
}

#[test]
fn on_a_transcript_of_one_line_over_and_over() {
    for line in ["Round 1\n", "Welcome to Hi Ho! Cherry-O\n", "Oops.\n"] {
        let flood = format!("Round 1\n{}Round 2\n", line.repeat(100_000));
        let ran = TestDir::new().pipe("check - --format json", &flood);
        assert_ne!(ran.results()[0]["verdict"], "pass");
    }
}

#[test]
fn on_an_unattended_game() {
    let endless = "--set spinner.1.amount=0 --set spinner.3.amount=0 --set cherries=1";
    capped(
        &TestDir::new(),
        &format!("odds {endless} --set seats=8 --set cherries=999 --games 10"),
    )
    .says("these rules may never end");
    let played = TestDir::new().shell(&format!(
        "yes '' | cherryo play {endless} --players C,C,C,C,C,C,C,C >/dev/null"
    ));
    played.exits(2).says("these rules may never end");
}

/// A limit on file size stands in for a full disk.
#[test]
fn a_full_disk_leaves_files_whole() {
    let dir = TestDir::with(&[("handout.txt", "old\n")]).copy(&["replays/handout.yaml"]);
    let full = "trap '' XFSZ; ulimit -f 1;";
    dir.shell(&format!("{full} cherryo verify handout.yaml --update"))
        .exits(2)
        .says("cannot write");
    assert_eq!(
        (
            dir.read("handout.txt"),
            dir.path("").read_dir().unwrap().count()
        ),
        ("old\n".to_owned(), 2)
    );

    dir.shell(&format!(
        "{full} yes '' | cherryo play --players C --set cherries=999 --record a.yaml"
    ))
    .exits(2)
    .says("cannot write");
    assert!(dir.read("a.yaml").ends_with('\n'));
    dir.run("replay a.yaml").exits(0).says("Round 30");
}

#[test]
fn a_read_only_folder_is_a_clear_error() {
    let dir = TestDir::with(&[
        ("ro/a.yaml", &repo_text("replays/shortest.yaml")),
        ("ro/a.txt", "old\n"),
    ]);
    // Root may write anywhere until it gives that up.
    let user = if rustix::process::geteuid().is_root() {
        "setpriv --bounding-set -dac_override"
    } else {
        ""
    };
    for command in ["verify ro --update", "play --players C --record ro/b.yaml"] {
        dir.shell(&format!(
            "chmod 555 ro; {user} cherryo {command}; s=$?; chmod 755 ro; exit $s"
        ))
        .exits(2)
        .says("permission denied");
    }
    assert_eq!(dir.read("ro/a.txt"), "old\n");
}
