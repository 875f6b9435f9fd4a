//! `check`, on the game `edges` as other programs might have printed it.

use serde_json::Value;

use crate::support::{Ran, TestDir, files_in, kinds, repo_text};

type Edits<'a> = &'a [(&'a str, &'a str)];

/// Checks the game with each text replaced everywhere, both with echoes and without.
fn checked(edits: Edits) -> [Value; 2] {
    [
        "replays/edges.txt",
        "tests/fixtures/saved-transcripts/piped.txt",
    ]
    .map(|path| {
        let edited = edits
            .iter()
            .fold(repo_text(path), |text, (from, to)| text.replace(from, to));
        assert_ne!(edited, repo_text(path), "{edits:?}");
        TestDir::new()
            .pipe("check - --format json", &edited)
            .results()
            .remove(0)
    })
}

#[track_caller]
fn assert_kinds(expected: &[&str], cases: &[Edits]) {
    for edits in cases {
        checked(edits)
            .iter()
            .for_each(|result| assert_eq!(kinds(result), expected, "{edits:?}: {result:#}"));
    }
}

fn codes(result: &Value) -> Vec<&Value> {
    let findings = result["findings"].as_array().unwrap();
    findings.iter().map(|finding| &finding["code"]).collect()
}

const START: &str = "Welcome to Hi Ho! Cherry-O\n";
const END: &str = "in 6 rounds.\n";

#[test]
fn transcripts_as_people_capture_them() {
    let saved = files_in("tests/fixtures/saved-transcripts");
    TestDir::new()
        .run(&format!("check '{}'", saved.join("' '")))
        .exits(0)
        .says("7 passed");
}

#[test]
fn correct_programs_pass() {
    assert_kinds(
        &[],
        &[
            &[
                (
                    "A bird took 0 cherries. You now have 0 cherries.",
                    "Bad luck.",
                ),
                (
                    "You spun 3 but need exactly 2. You now have 8 cherries.",
                    "Bad luck.",
                ),
            ],
            &[
                ("A bird took 1", "A bird took 2"),
                ("A dog took 1", "A dog took 2"),
            ],
            &[(
                "A dog took 2 cherries. You now have 7 cherries.",
                "Woof!\nBettie loses 2.\nBettie has 7, and 3 on the tree.",
            )],
            &[(
                "You spun 4 but need exactly 2. You now have 8 cherries.\n",
                "",
            )],
            &[
                (
                    "You spun 2 but need exactly 1.",
                    "You still have 1 on your tree.",
                ),
                ("A dog took 2", "You picked -2"),
            ],
            &[
                ("cherries. You now", "cherries.\n   You now"),
                (" a human ", "\ta  human\n"),
                ("Round", "\n\nRound"),
            ],
            &[("Press ENTER to spin: ", "Press Enter to spin\n")],
            &[("A dog took 2 cherries.", "Poor Bettie ~~~~~~~~~~\n")],
            &[
                (
                    START,
                    &format!("ann@lab:~$ make\ng++ a.cpp\nann@lab:~$ ./a.out\n{START}"),
                ),
                (END, "in 6 rounds.ann@lab:~$ exit\nexit\n"),
            ],
            &[(
                "Is player 3",
                "Is player 3 a human or computer (H/C): x\nTry again.\nIs player 3",
            )],
            &[("Mary Ann", "You picked 4"), ("Zoë", "Round 2")],
            &[("Mary Ann", "{name}"), ("Zoë", "007")],
            &[("Mary Ann", "No"), ("Zoë", "Alphie")],
            &[(
                "You spun 2 but need exactly 1. You now have 9 cherries.",
                "Player 3 went over 10 and stays at 9.",
            )],
        ],
    );
}

#[test]
fn the_wrong_words_are_one_format_finding() {
    assert_kinds(
        &["format"],
        &[
            &[(" O", " 0")],
            &[("You picked", "you grabbed")],
            &[("You spilled your basket.", "Oops, it all fell out.")],
            &[("Round 2\n", ""), ("Round 4\n", "")],
            &[("Round", "=== Starting round")],
            &[(", A computer Player", " takes a turn")],
            &[("Player 1 Alphie, A computer Player\n", "")],
            &[
                (" a computer ", " cherries "),
                (" a human *", " cherries *"),
            ],
            &[("Press ENTER to spin: ", "Hit enter to spin... ")],
            &[("Round 3\n", "Round 3\nDEBUG seed 12345\n")],
            &[("You won the game in", "It took you")],
            &[(
                "A computer Player\n",
                "A computer Player\nPress ENTER to spin: \n",
            )],
            &[(
                START,
                &format!(
                    "{START}Rules: each player, human or computer, spins.\nThe first to 10 wins.\n"
                ),
            )],
            &[
                (" a computer ", " is a computer.\n"),
                (" a human *", " is a human.\n*"),
            ],
            &[
                (", A computer Player", " spins"),
                ("A bird took 0 cherries.", "The bird wins this one!"),
            ],
        ],
    );
}

#[test]
fn a_reworded_question_is_quoted_and_its_answer_is_not_charged() {
    let findings = |from: &str, to: &str| {
        let text = repo_text("replays/edges.txt").replace(from, to);
        let result = &TestDir::new()
            .pipe("check - --format json", &text)
            .results()[0];
        let all = result["findings"].as_array().unwrap().iter();
        Vec::from_iter(all.map(|finding| format!("{} {}", finding["code"], finding["found"])))
    };
    let question = "a human or computer (H/C): ";
    assert_eq!(
        findings(question, "a (H)uman or a (C)omputer?\n"),
        [r#""wording-ask-kind" "Is player 1 a (H)uman or a (C)omputer?""#]
    );
    assert_eq!(
        findings("Please enter your name: ", "What are you called?\n"),
        [r#""wording-ask-name" "What are you called?""#]
    );
    assert_eq!(
        findings(question, "ready?\nH) Human\nC) Computer\nChoice: "),
        [r#""wording-ask-kind" "C) Computer""#]
    );
}

#[test]
fn a_name_that_is_missed_is_not_taken_for_another_seats() {
    let asked = ("Please enter your name: ", "What are you called?\n");
    for result in checked(&[asked, ("Mary Ann", "M. Ann")]) {
        assert!(!kinds(&result).contains(&"rules"), "{result:#}");
    }
}

#[test]
fn carets_pass_over_spacing_that_is_ignored() {
    let output = repo_text("replays/shortest.txt").replacen(
        "You picked 4 cherries. You now have 4",
        "\tYou picked 4 cherries.  You now have 5",
        1,
    );
    TestDir::new()
        .pipe("check -", &output)
        .says(&format!("have 5 cherries.\n{}^\n", " ".repeat(50)));
    TestDir::new()
        .pipe("check - --match lines", &output)
        .says("found: \\tYou picked");
}

#[test]
fn baskets_that_start_wrong_are_one_finding() {
    let dir = TestDir::new();
    let game = dir
        .pipe("replay - --set seats=2", "3 3 dog 1 4 1 4 1 1")
        .exits(0)
        .out;
    let late_start = format!(
        "{}Round 1{}",
        game.split_once("Round 1").unwrap().0,
        game.split_once("Round 2").unwrap().1
    );
    let renumbered = (3..=5).fold(late_start, |text, round| {
        text.replace(&format!("Round {round}"), &format!("Round {}", round - 1))
    });
    let ran = dir
        .pipe(
            "check - --set seats=2 --format json",
            &renumbered.replace("5 rounds", "4 rounds"),
        )
        .exits(1);
    assert_eq!(
        kinds(&ran.says("does every basket start at 0?").results()[0]),
        ["rules"]
    );
}

#[test]
fn a_broken_rule_is_one_rules_finding() {
    assert_kinds(
        &["rules"],
        &[
            &[("Bettie", "Deltie")],
            &[("Round 4", "Round 5")],
            &[(END, "in 5 rounds.\n")],
            &[("Player 3: Bettie 4", "Player 3: Bettie 5")],
            &[(
                "A dog took 2 cherries. You now have 7",
                "Woof. You now have 6",
            )],
            &[(
                "A dog took 2 cherries. You now have 7",
                "You picked 2 cherries. You now have 7",
            )],
            &[(
                "Player 3 Bettie, A computer Player\nA dog took 2 cherries. You now have 7 cherries.\n",
                "",
            )],
            &[(
                "You picked 1 cherries. You now have 10",
                "You picked 3 cherries. You now have 10",
            )],
            &[(
                "You picked 1 cherries. You now have 10 cherries.",
                "You spun 2 but need exactly 1. You now have 9 cherries.",
            )],
            &[(
                "A dog took 2 cherries. You now have 7",
                "You picked 1 cherries. You now have 10",
            )],
            &[
                (
                    "A bird took 0 cherries. You now have 0",
                    "A bird took 2 cherries. You now have -2",
                ),
                (
                    "Alphie 0 a computer O O O O O O O O O O\nPlayer 2: Mary Ann 1",
                    "Alphie -2 a computer O O O O O O O O O O\nPlayer 2: Mary Ann 1",
                ),
            ],
        ],
    );
}

#[test]
fn a_finding_is_in_the_games_terms_and_counts_its_repeats() {
    let text = repo_text("examples/student-output.txt");
    insta_cmd::assert_cmd_snapshot!(TestDir::with(&[("hw3.txt", &text)]).bare("check hw3.txt"));
    assert_eq!(checked(&[("Round", "Turn")])[0]["findings"][0]["count"], 6);
}

#[test]
fn a_computers_win_is_free_but_its_facts_are_not() {
    let text = repo_text("replays/shortest.txt");
    let ending = |words: &str| {
        TestDir::new().pipe(
            "check -",
            &format!("{}{words}\n", &text[..text.rfind("Hi Ho!").unwrap()]),
        )
    };
    ending("Alphie wins!").exits(0);
    ending("*** Player 1 wins after 3 rounds ***\nBad luck, Bettie.").exits(0);
    ending("Alphie wins after 4 rounds")
        .exits(1)
        .says("lasted 3 rounds, not 4");
}

#[test]
fn a_game_that_ends_too_soon_fails_in_any_words() {
    let text = repo_text("replays/shortest.txt");
    let nine = text[..text.rfind("You picked").unwrap()].to_owned()
        + "You picked 1 cherries. You now have 9 cherries.\n";
    for (words, code) in [
        ("Hi Ho! Cherry-O, you win.", "early-end"),
        ("Game over.", "unfinished"),
    ] {
        let result = &TestDir::new()
            .pipe("check - --format json", &format!("{nine}{words}\n"))
            .results()[0];
        assert_eq!(codes(result), [code], "{result:#}");
    }
}

#[test]
fn a_game_in_wholly_other_words_goes_to_a_person() {
    let own = "--set 'messages={turn: {text: \"{name} is up\"}, pick: \"+{count}\", take: \"Ouch\", spill: \"Oops\", refuse: \"No\", row: \"{name}: {basket}\"}'";
    let dir = TestDir::new();
    let game = dir
        .pipe(
            &format!("play --players C,C,C,C --seed 3 {own}"),
            &"\n".repeat(99),
        )
        .exits(0)
        .out;
    dir.pipe("check -", &game)
        .exits(2)
        .says("too few of its lines")
        .says("the rules that it was written for");
}

#[test]
fn another_assignments_transcripts_pass_with_any_number_of_seats() {
    TestDir::fixtures("games/acorn")
        .run("check acorn-redirected.txt acorn-three-seats.txt --rules acorn.yaml")
        .exits(0)
        .says("2 passed");
}

/// Checks, under the handout's rules, the game that `spins` give with other `flags`.
fn replayed_and_checked(flags: &str, spins: &str) -> Ran {
    let dir = TestDir::new();
    dir.pipe(
        "check - --format json",
        &dir.pipe(&format!("replay - {flags}"), spins).out,
    )
}

#[test]
fn rows_in_other_words_keep_a_total_that_equals_the_seat() {
    let row = "--set 'messages.row={name} - basket {basket}, tree {tree}'";
    assert_eq!(
        kinds(&replayed_and_checked(row, "1 2 3 4 4 1 1 1 4 1 1 1 1").results()[0]),
        ["format"]
    );
}

#[test]
fn too_few_players_is_one_mistake() {
    let ran = replayed_and_checked("--players C,Ann,C", "4 1 1 4 1 1 2").says("`seats: 3`");
    assert_eq!(
        (
            kinds(&ran.results()[0]),
            &ran.results()[0]["findings"][0]["count"]
        ),
        (vec!["rules"], &1.into())
    );
}

#[test]
fn wrong_rows_are_one_mistake_even_after_turns_with_no_total() {
    let sets = "--set 'messages.take=Bad luck.' --set 'messages.row=Player {seat}: {name} {tree} a {kind} {picture}'";
    assert_eq!(
        kinds(&replayed_and_checked(sets, "4 1 dog 1 4 bird 1 1 2").results()[0]),
        ["rules"]
    );
}

#[test]
fn a_longer_prompt_is_wording_and_no_skipped_pause() {
    for longer in ["to spin the spinner! ", "to spin again... "] {
        for result in checked(&[("to spin: ", longer)]) {
            assert_eq!(codes(&result), ["wording-before-spin"], "{result:#}");
        }
    }
}

#[test]
fn the_next_seats_name_is_no_second_try() {
    let dir = TestDir::with(&[(
        "log.yaml",
        "players: [Ann, Bob, Cy, Di]\nspins: [4, 1, 1, 1, 4, 1, 1, 1, 2]\n",
    )]);
    let game = (dir.run("replay log.yaml").exits(0).out)
        .replace("a human or computer (H/C): H", "a human? (Y/N) Y")
        .replace("Welcome Ann.", "Good luck, Ann!")
        .replace("Welcome Bob.", "Good luck, Bob!");
    let result = dir.pipe("check - --format json", &game).results().remove(0);
    assert_eq!(
        codes(&result),
        ["wording-ask-kind", "wording-seated"],
        "{result:#}"
    );
}

#[test]
fn a_skipped_pause_is_format() {
    let result = &checked(&[("spin: \n", "spin: "), ("You won", "You  won")])[0];
    assert_eq!(kinds(result), ["format"]);
}

#[test]
fn an_empty_cut_short_or_unrelated_file_never_passes() {
    let (dir, text) = (TestDir::new(), repo_text("replays/shortest.txt"));
    let cuts = (0..text.len() - 2)
        .filter(|cut| cut % 7 == 0 || cut + 120 > text.len() || text[..*cut].ends_with('\n'));
    let names: Vec<String> = cuts
        .inspect(|&cut| dir.write(&cut.to_string(), &text[..cut]))
        .map(|cut| cut.to_string())
        .collect();
    for result in dir
        .run(&format!("check {} --format json", names.join(" ")))
        .exits(1)
        .results()
    {
        assert!(
            result["verdict"] == "fail" && !kinds(&result).contains(&"rules"),
            "{result:#}"
        );
    }
    dir.pipe("check -", &repo_text("LICENSE"))
        .exits(1)
        .says("not a transcript");
}

#[test]
fn it_follows_next_years_handout() {
    let dir = TestDir::new().copy(&["tests/fixtures/next-year.yaml"]);
    let right = dir
        .pipe(
            "play --rules next-year.yaml --players C,C,C,C --seed 3",
            &"\n".repeat(99),
        )
        .out;
    let check = |text: String| {
        dir.pipe("check - --rules next-year.yaml --format json", &text)
            .results()
            .remove(0)
    };
    assert_eq!(check(right.clone())["verdict"], "pass");
    assert_eq!(kinds(&check(right.replace("\n\n", "\n"))), ["format"]);
    assert_eq!(
        kinds(&check(right.replace("\nCherry-O!", "\nI win!"))),
        ["format"]
    );
    assert!(kinds(&check(repo_text("replays/edges.txt"))).contains(&"rules"));
}

#[test]
fn new_words_for_a_message_are_not_free_and_accept_no_others() {
    let text = repo_text("replays/edges.txt")
        .replace("Press ENTER to spin: ", "Press Enter to spin")
        .replace("A dog took", "Rex ate");
    TestDir::new().pipe("check -", &text).exits(0);
    TestDir::new()
        .pipe(
            "check - --set 'messages.before_spin=Press ENTER to spin: '",
            &text,
        )
        .exits(1)
        .says("format:");
    let take = "messages.take.text=A {face} took {count} cherries. You now have {basket} cherries.";
    TestDir::new()
        .pipe(&format!("check - --set '{take}'"), &text)
        .exits(1)
        .says("format:");
}

#[test]
fn a_saved_log_replays_and_marks_its_guesses() {
    let dir = TestDir::new().copy(&["replays/edges.txt", "replays/steal.txt"]);
    for (name, rules) in [("edges", "assignment"), ("steal", "steal")] {
        dir.run(&format!(
            "check {name}.txt --rules {rules} --save-log {name}.yaml"
        ))
        .exits(0)
        .says("every face was certain");
        dir.run(&format!("verify {name}.yaml --match bytes"))
            .exits(0);
    }
    dir.run("check edges.txt --save-log edges.yaml")
        .exits(2)
        .says("already exists");
    let vague = dir
        .read("edges.txt")
        .replace("A dog took 2 cherries.", "Bad luck.");
    dir.pipe("check - --save-log vague.yaml", &vague)
        .exits(0)
        .says("had to guess 1 face");
    assert!(
        dir.read("vague.yaml")
            .contains("# a guess: line 99 fits bird or dog")
    );
    dir.run("replay vague.yaml")
        .says("You won the game in 6 rounds.");
}

#[test]
fn a_look_alike_letter_is_named() {
    let edges = repo_text("replays/edges.txt");
    let changed = |old, new| TestDir::new().pipe("check -", &edges.replacen(old, new, 1));
    changed("O O\n", "O \u{41e}\n").exits(1).says("U+041E");
}
