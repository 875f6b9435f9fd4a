//! Homeworks that were set from the manual alone, with programs that were written and labelled by a model.

use serde_json::Value;

use crate::support::{TestDir, kinds, repo_text};

fn game(name: &str) -> TestDir {
    TestDir::of_folder(&format!("tests/students/other-games/{name}"))
}

/// Grades one of a game's Python programs, with some text changed.
fn grade_changed(dir: &TestDir, program: &str, changes: &[(&str, &str)]) -> Value {
    let mut source = dir.read(&format!("class/{program}"));
    for (from, to) in changes {
        assert!(source.contains(from), "{from}");
        source = source.replace(from, to);
    }
    dir.write("student/main.py", source);
    dir.run("grade student --rules rules.yaml --format json")
        .results()
        .remove(0)
}

#[test]
#[ignore = "needs g++ and a JDK"]
fn each_program_gets_what_its_label_says() {
    let labels: Value =
        serde_json::from_str(&repo_text("tests/students/other-games/labels.json")).unwrap();
    let names = labels.as_object().unwrap().keys();
    let mut games = Vec::from_iter(names.map(|name| name.split_once('/').unwrap().0));
    games.dedup();
    for name in games {
        let ran = game(name).run("grade --class class --rules rules.yaml --format json");
        for result in ran.results() {
            let label = &labels[format!("{name}/{}", result["student"].as_str().unwrap())];
            if label["needs_a_person"] == true {
                assert_eq!(result["verdict"], "error", "{name}: {result:#}");
                continue;
            }
            let kinds = kinds(&result);
            assert_eq!(
                label["broken"],
                Value::from(&kinds[..]),
                "{name}: {result:#}"
            );
            assert_eq!(
                result["score"] == 50,
                kinds.is_empty(),
                "{name}: {result:#}"
            );
        }
    }
}

#[test]
fn moves_that_are_alike_on_the_first_square_are_told_apart_later() {
    let dir = game("tortoise");
    for rules in ["rules.yaml", "one-seat.yaml"] {
        dir.run(&format!("grade class/dee --rules {rules}"))
            .exits(0)
            .says("50/50");
    }
}

#[test]
fn a_reworded_line_that_shows_only_squares_is_read_by_its_numbers() {
    let reworded = ("tortoise {t}, hare {h}", "T is on {t} and H on {h}");
    let result = grade_changed(&game("tortoise"), "dee/race.py", &[reworded]);
    assert_eq!(kinds(&result), ["format"], "{result:#}");
}

#[test]
fn a_move_that_the_rules_lack_goes_to_a_person_with_its_line() {
    game("tortoise")
        .run("grade class/fay --rules rules.yaml")
        .exits(2)
        .says("when it printed `Tick 1: tortoise 4, hare 9`")
        .never_says("rand()");
}

#[test]
fn cover_finds_a_tie_that_random_games_miss() {
    let dir = game("tortoise");
    dir.run("rules cover rules.yaml logs")
        .exits(0)
        .never_says("no game prints");
    dir.shell("grep -q \"It's a tie\" logs/*.txt").exits(0);
}

#[test]
fn a_question_with_a_retry_is_asked_even_if_it_has_one_good_answer() {
    let log = "{rules: rules.yaml, spins: [{bet: 2}, {bet: 1}, {number: 3}]}";
    game("chuck-a-luck")
        .pipe("replay - --set basket=1", log)
        .exits(0)
        .says("You have $1.\nYour bet: 2\nInvalid bet.\nYour bet: 1\nYour number");
}

#[test]
fn check_points_to_a_wrong_number_that_led_to_a_wrong_total() {
    let dir = game("chuck-a-luck");
    let log =
        "{rules: rules.yaml, spins: [{bet: 45}, {number: 1}, roll, {die: 1}, {die: 1}, {die: 1}]}";
    let right = dir.pipe("replay -", log).exits(0).out;
    let wrong = right.replace("$450", "$135").replace("$550", "$235");
    dir.pipe("check - --rules rules.yaml", &wrong)
        .exits(1)
        .says("Player 1 should have 550 here, not 235")
        .says("line 7, `You win $135.`, is already wrong");
}

#[test]
fn a_boundary_is_tested_for_each_of_two_players() {
    let dir = game("two-dice-pig");
    dir.run("rules cover rules.yaml logs").exits(0);
    for score in ["You 50,", "Computer 50$"] {
        dir.shell(&format!("grep -q '{score}' logs/*.txt")).exits(0);
    }
}

#[test]
fn a_complaint_about_a_bad_answer_is_not_blamed_for_a_later_mistake() {
    let dir = game("two-dice-pig");
    let source = dir.read("class/dee/pig.py");
    assert!(source.contains(">= 20"));
    dir.write("student/main.py", source.replace(">= 20", "> 20"));
    let ten = "roll, {die: 5}, {die: 5}";
    let spins = format!(
        "{ten}, {{again: x}}, {{again: h}}, {ten}, {{again: r}}, {ten}, {{again: h}}, {ten}"
    );
    dir.pipe(
        "verify - --program student",
        &format!("{{rules: rules.yaml, spins: [{spins}]}}"),
    )
    .exits(1)
    .says("the next line should be `Computer holds.`");
}

#[test]
fn a_number_that_is_drawn_for_the_last_stick_costs_nothing() {
    let dir = game("sticks");
    let draw = "random.randint(1, min(3, sticks))";
    for other_draw in [
        draw,
        "int(random.random() * min(3, sticks)) + 1",
        "next(n for n in iter(lambda: random.randint(1, 3), 0) if n <= sticks)",
    ] {
        let result = grade_changed(&dir, "dee/sticks.py", &[(draw, other_draw)]);
        assert_eq!(result["score"], 50, "{other_draw}: {result:#}");
    }
}

#[test]
fn a_wasted_number_in_the_middle_of_a_game_is_not_charged() {
    let rules = "format: 2\nmax_seats: 1\nkind: human\ncherries: 9\novershoot: pass\nspinner: {go: {effect: go}}\n\
        dialogue: {opening: [], round_start: [], turn_start: [], before_spin: [], turn_end: [], round_end: [], ending: []}\n\
        messages: {step: 'You step {step} and are on {basket}.'}\nscript: |\n  fn on_go(face) {\n    \
        let step = this.draw(\"step\", if this.basket == 4 { [1] } else { [1, 2, 3] });\n    \
        this.pick(step); this.say(\"step\", #{step: step}); if this.is_full { this.win(); } }\n";
    let program = "import random\nat = 0\nwhile at < 9:\n    step = int(random.random() * (1 if at == 4 else 3)) + 1\n    \
        at += step\n    print(f'You step {step} and are on {at}.')\n";
    TestDir::with(&[("rules.yaml", rules), ("student/main.py", program)])
        .run("grade student --rules rules.yaml")
        .exits(2)
        .says("it takes a random number that changes nothing");
}

#[test]
fn a_move_is_tried_where_it_has_just_become_bad() {
    game("sticks")
        .run("grade class/fay --rules rules.yaml")
        .exits(1)
        .says("[takes-bad-answer]");
}

#[test]
fn rules_that_leave_the_computer_free_accuse_nobody() {
    let dir = game("sticks");
    let draw = "this.draw(\"take\", 1..=most)";
    let rules = dir.read("rules.yaml");
    assert!(rules.contains(draw));
    dir.write(
        "rules.yaml",
        rules.replace(draw, "this.choose(\"how_many\", 1..=most)"),
    );
    dir.run("rules cover rules.yaml logs")
        .says("write that as a `draw`");
    dir.run("grade class/dee --rules rules.yaml")
        .exits(2)
        .says("needs a person");
}

#[test]
fn a_program_that_picks_before_it_asks_is_tested_in_full() {
    let dir = game("rock-paper-scissors");
    let graded = |changes: &[(&str, &str)]| grade_changed(&dir, "dee/rps.py", changes);
    assert_eq!(graded(&[])["score"], 50);
    let checks_once = graded(&[("while move not in", "if move not in")]);
    assert_eq!(kinds(&checks_once).len(), 1, "{checks_once:#}");
    let wrong_winner = graded(&[("\"scissors\": \"paper\"", "\"scissors\": \"rock\"")]);
    let message = wrong_winner["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("the round!`, but the program prints"),
        "{message}"
    );
}

#[test]
fn cover_plays_each_move_against_each_pick() {
    let dir = game("rock-paper-scissors");
    dir.run("rules cover rules.yaml logs").exits(0);
    let transcripts = dir.shell("cat logs/*.txt").exits(0).out;
    let moves = ["rock", "paper", "scissors"];
    for mine in moves {
        for theirs in moves {
            let round = format!("Your move: {mine}\nComputer chose {theirs}.");
            assert!(transcripts.contains(&round), "{round}");
        }
    }
}

#[test]
fn a_program_that_draws_ahead_gets_full_marks() {
    for (name, student) in [("horses", "mia"), ("high-low", "eli"), ("knock-out", "oli")] {
        game(name)
            .run(&format!("grade class/{student} --rules rules.yaml"))
            .exits(0)
            .says("50/50");
    }
}

#[test]
fn a_game_that_is_right_for_other_draws_is_not_charged() {
    let result = grade_changed(
        &game("knock-out"),
        "max/knockout.py",
        &[(
            "sum(random.choices(range(1, 7), k=2))",
            "2 * random.randint(1, 6)",
        )],
    );
    assert_eq!(result["verdict"], "error", "{result:#}");
}

#[test]
fn counting_rounds_from_zero_is_one_mistake() {
    let result = grade_changed(
        &game("horses"),
        "mia/race.py",
        &[("Round {r}", "Round {r - 1}")],
    );
    assert_eq!(kinds(&result), ["rules"], "{result:#}");
}

#[test]
#[ignore = "plans games of many dice a turn"]
fn a_finding_says_when_there_may_be_a_second_mistake() {
    game("blackjack")
        .run("grade class/ned --rules rules.yaml")
        .exits(1)
        .says("there may be a second mistake");
}
