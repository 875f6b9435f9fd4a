//! `replay`, and every form of log.

use crate::support::{TestDir, files_in, repo_text, utf16};

#[test]
fn every_recorded_game_replays_byte_for_byte() {
    for log in files_in("replays")
        .iter()
        .filter(|path| path.ends_with(".yaml"))
    {
        assert_eq!(
            TestDir::new().run(&format!("replay '{log}'")).exits(0).out,
            repo_text(&log.replace(".yaml", ".txt")),
            "{log}"
        );
    }
}

#[test]
fn every_built_in_rule_set_has_a_recorded_game() {
    let logs: String = files_in("replays")
        .iter()
        .map(|path| repo_text(path))
        .collect();
    for listed in TestDir::new().run("rules list --format json").results() {
        assert!(
            logs.contains(&format!("\nrules: {}\n", listed["rules"].as_str().unwrap())),
            "{listed}"
        );
    }
}

#[test]
fn logs_as_people_type_and_save_them() {
    let typed = [
        "4;1;bird;3\t4\ndog 2 spill 2 # the win",
        "[4, 1, bird, 3, 4, dog, 2, spill, 2]",
        "{\"spins\": [4, 1, \"bird\", 3, 4, \"dog\", 2, \"spill\", 2]}",
        "Spins: 4 1 bird 3 4 dog 2 spill 2\rFormat: 1\r",
        "---\nspins:\n\t- [4,\u{a0}1, bird, 3]\n\t- 4, dog, 2, spill\n\t- \"2\"\n",
        "sep=,\nSpin ,Note\n4.0,\"a, b\"\n1,\nbird,\n3,\n,\n4,\ndog,\n2,\nspill,\n2,\n,not played\nTotal,9\n",
        "spin\n4\n1\nbird\n3\n4\ndog\n2\nspill\n2\n",
    ];
    let saved = files_in("tests/fixtures/typed-logs")
        .into_iter()
        .map(|path| std::fs::read(path).unwrap());
    let dir = TestDir::new();
    for log in typed
        .iter()
        .flat_map(|text| [text.as_bytes().to_vec(), utf16(text)])
        .chain(saved)
    {
        dir.write("log", &log);
        assert_eq!(
            dir.run("replay log").exits(0).out,
            repo_text("replays/shortest.txt"),
            "{}",
            String::from_utf8_lossy(&log)
        );
    }
}

#[test]
fn names_survive_yaml_and_encodings() {
    let dir = TestDir::new();
    dir.write("log", b"players: [No, 007, null, 1e3, Round 2, \"{name}\", Zo\xeb, {name: C, kind: human}]\nspins: []");
    let out = dir.run("replay log").exits(0).out;
    for name in ["No", "007", "null", "1e3", "Round 2", "{name}", "Zoë", "C"] {
        assert!(
            out.contains(&format!("name: {name}\nWelcome {name}.\n")),
            "{name} in {out}"
        );
    }
}

#[test]
fn seats_ages_and_computer_names() {
    let log = "rules: solution\nplayers: [Ann: 7, Bo, C, c, computer:random, {kind: computer}, C]\nspins: []";
    let ran = TestDir::new()
        .pipe("replay -", log)
        .says("age: 7\nWelcome Ann.")
        .says("age: 5\nWelcome Bo.");
    ran.says("Player 6 will be Gammie.")
        .says("Player 7 will be UNKNOWN.");
    TestDir::new()
        .pipe("replay - --rules assignment", log)
        .says("Player 7 will be Computer 5.");
}

#[test]
fn the_players_set_the_number_of_seats() {
    let log = "set: [seats=2]\nplayers: [Ann, Bo]\nspins: [1]";
    TestDir::new()
        .pipe("replay - --players C,C,C", log)
        .exits(0)
        .says("Player 3 will be Deltie.");
    TestDir::new()
        .pipe("replay - --set seats=3", log)
        .exits(2)
        .says("not the number of players, which is 2");
}

#[test]
fn a_short_log_and_a_long_one_each_get_a_note() {
    let short = TestDir::new()
        .pipe("replay -", "4 1")
        .exits(0)
        .says("ends before the game does");
    assert!(
        short
            .out
            .ends_with("You picked 1 cherries. You now have 1 cherries.\n")
    );
    TestDir::new()
        .pipe("replay - --set seats=1", "4 4 2\n1 1")
        .exits(0)
        .says("-:2: 2 entries are left over");
}

#[test]
fn rules_override_a_logs_own_rules_and_set() {
    let log = "set: [cherries=4]\nspins: [4]";
    TestDir::new().pipe("replay -", log).says("You won");
    TestDir::new()
        .pipe("replay - --set overshoot=win", log)
        .says("You won");
    TestDir::new()
        .pipe("replay - --rules assignment", log)
        .says("ends before the game does");
}

#[test]
fn under_other_rules_answers_are_skipped_or_supplied() {
    let dir = TestDir::new().copy(&["replays/press-your-luck.yaml", "replays/shortest.yaml"]);
    dir.run("replay press-your-luck.yaml --rules classic")
        .exits(0)
        .says("skipped an answer to `next`");
    let supplied = dir
        .run("replay shortest.yaml --rules press-your-luck")
        .exits(0);
    supplied
        .says("no answer to `next`; took the strategy's, stop")
        .says("You bank 4 cherries.");
}

#[test]
fn a_recorded_answer_beats_the_strategy() {
    let log = "rules: steal\nspins: [4, 1, fox, {victim: 2}]";
    TestDir::new()
        .pipe("replay -", log)
        .exits(0)
        .says("The fox took 1 cherries from Bettie.");
    TestDir::new()
        .pipe("replay -", &log.replace("2}", "4}"))
        .exits(2)
        .says("answer 1 or 2");
}

#[test]
fn an_ambiguous_table_is_refused() {
    TestDir::new()
        .pipe("replay -", "round,spin\n1,4\n1,\n1,2\n")
        .exits(2)
        .says("-:3:")
        .says("has no spin");
    TestDir::new()
        .pipe("replay -", "round,spin\n2,4\n1,2\n")
        .exits(2)
        .says("out of order");
    TestDir::new()
        .pipe("replay -", "round,face\n1,4\n")
        .exits(2)
        .says("head the column of faces `spin`");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_quietly() {
    let ran =
        TestDir::with(&[("log", &"bird ".repeat(20_000))]).shell("cherryo replay log | head -1");
    assert_eq!(
        (ran.out.as_str(), ran.err.as_str()),
        ("Welcome to Hi Ho! Cherry-O\n", "")
    );
}

#[test]
fn completions_and_help_cover_every_command() {
    let script = TestDir::new().run("completions bash").exits(0).out;
    for command in [
        "play",
        "replay",
        "verify",
        "check",
        "grade",
        "odds",
        "rules",
        "rules lint",
        "rules list",
        "rules new",
        "rules show",
        "completions",
    ] {
        assert!(script.contains(command.rsplit(' ').next().unwrap()));
        TestDir::new()
            .run(&format!("{command} --help"))
            .exits(0)
            .says("Example")
            .says(&format!("cherryo {command}"));
    }
}

#[test]
fn names_saved_in_windows_1252_are_read() {
    for name in [
        "Zoë",
        "José",
        "Muñoz",
        "Søren",
        "François",
        "Åsa",
        "Jürgen",
        "Inês",
        "Niccolò",
        "O’Neil",
        "Þór",
        "Élodie",
    ] {
        let dir = TestDir::new();
        let log = format!("players: [{name}]\nspins: [1]\n");
        dir.write("a.yaml", encoding_rs::WINDOWS_1252.encode(&log).0);
        dir.run("replay a.yaml").says(&format!("Welcome {name}."));
    }
}
