//! Logs and rules that could be taken for something else. Each gets its right result, or an error that says what to write.

use crate::support::TestDir;

fn with_script(code: &str) -> TestDir {
    TestDir::with(&[(
        "a.yaml",
        &format!("extends: classic\nscript: |\n  fn on_spill(face) {{ {code} }}\n"),
    )])
}

#[test]
fn a_tables_player_column_seats_the_players() {
    let ran = TestDir::fixtures("logs")
        .run("replay two-players.csv")
        .exits(0);
    ran.says("Welcome Bob.")
        .never_says("player 3")
        .says("You won the game in 3 rounds.");
    for (names, seating) in [
        ("C Ann C C Ann", "CHC"),
        ("1 2 3 1", "CCC"),
        ("Alphie Bo Bettie Alphie", "CHC"),
        ("Ann Ann", "H"),
        ("Ann Bo", "HHCC"),
    ] {
        let rows: String = names
            .split(' ')
            .map(|name| format!("{name},bird\n"))
            .collect();
        let out = TestDir::new()
            .pipe("replay -", &format!("player,spin\n{rows}"))
            .exits(0)
            .out;
        let kinds: String = out
            .lines()
            .filter_map(|line| line.split("(H/C): ").nth(1))
            .collect();
        assert_eq!(kinds, seating, "{names}");
    }
}

#[test]
fn labels_that_do_not_fit_the_game_are_refused() {
    let dir = TestDir::new();
    let missing_row = "player,spin\nAnn,1\nBo,1\nCy,1\nAnn,1\nCy,1\n";
    dir.pipe("replay -", missing_row)
        .exits(2)
        .says("-:6:")
        .says("labelled `Cy`, but with 3 seats it falls to `Bo`");
    let two_seats = "Round 1: 2 spill\nRound 2: 1 4\n";
    dir.pipe("replay -", two_seats)
        .exits(2)
        .says("-:2:")
        .says("--players");
    dir.pipe("replay - --players C,C", two_seats).exits(0);
}

#[test]
fn answers_and_rounds_as_people_type_them() {
    let dir = TestDir::new();
    let replay = |log: &str| dir.pipe("replay - --rules steal", log);
    let right = replay("spins: [2, 4, 1, fox, {victim: 3}, 2, 2]")
        .exits(0)
        .out;
    for log in [
        "2 4 1 fox victim:3 2 2",
        "2, 4, 1, fox, victim: 3, 2, 2",
        "2 4 1 fox Deltie 2 2",
        "Round 1: 2 4 1 fox victim:3\nRound 2: 2 2",
        "1. 2 4 1 fox {victim: 3}\n2. 2 2",
        "spins: [2, 4, 1, fox, victim:3, 2, 2]",
        "spins:\n  - Round 1: [2, 4, 1, fox, {victim: 3}]\n  - Round 2: 2 2",
        "format: 1\nRound 1: 2 4 1 fox victim:3\nRound 2: 2 2",
        "spin\n2\n4\n1\nfox victim:3\n2\n2",
    ] {
        assert_eq!(replay(log).exits(0).out, right, "{log}");
    }
    replay("2 4 1 fox 3 2 2")
        .exits(2)
        .says("-:1:")
        .says("write `victim:3`");
    replay("2 4 1 fox victm:3")
        .exits(2)
        .says("is `victim`, not `victm`");
}

#[test]
fn each_mistake_in_rules_is_named() {
    let dir = TestDir::fixtures("rules");
    dir.write(
        "empty.yaml",
        "extends: assignment\nspinner:\n  bird:\n  amount: 3\n",
    );
    dir.write(
        "flow.yaml",
        "extends: assignment\nspinner: {dog: {amount:3}}\n",
    );
    for (name, line, advice) in [
        ("folded", ".yaml:3", "write `script: |`"),
        ("empty", ".yaml:3", "write `bird: null`"),
        ("no-space", ".yaml:2", "`cherries: 14`"),
        ("flow", ".yaml:2", "`amount: 3`"),
        ("replace", "(script):4", "compares nothing with text"),
        ("too-few", "(script):2", "`smaller` takes 2 arguments"),
        ("own-map", "(script):3", "did you mean `bird`?"),
        ("single-quotes", "(script):1", "double quotes"),
        (
            "unused-message",
            ".yaml:3",
            "nothing uses the message `goodbye`",
        ),
    ] {
        let ran = dir.run(&format!("rules lint {name}.yaml"));
        assert_ne!(ran.says(line).says(advice).code, 0);
    }
}

#[test]
fn a_folded_script_that_loses_nothing_still_runs() {
    let rules = "extends: classic\nscript: >\n  fn on_take(face) {\n  this.say(\"take\", #{count: this.put_back(this.basket)}); } // all\n";
    TestDir::with(&[("a.yaml", rules)])
        .run("odds a.yaml")
        .exits(0)
        .says("7.52");
}

#[test]
fn values_of_different_types_cannot_be_compared() {
    let values = [
        "[].pop()",
        "this.is_full",
        "this.basket",
        "face.name",
        "[1]",
        "#{a: 1}",
        "this",
    ];
    for (index, left) in values.iter().enumerate() {
        for (right, operator) in values[..index]
            .iter()
            .zip(["==", "!=", "<", ">="].iter().cycle())
        {
            let dir = with_script(&format!(
                "let a = {left}; if a {operator} {right} {{ this.win(); }}"
            ));
            dir.pipe("replay - --rules a.yaml", "spill")
                .exits(2)
                .says("this compares");
        }
    }
    for never_nothing in ["() == 3", "this.basket == ()"] {
        with_script(never_nothing)
            .pipe("replay - --rules a.yaml", "spill")
            .exits(2)
            .says("is nothing");
    }
}

#[test]
fn a_search_may_be_tested_for_nothing_and_a_grid_fits() {
    for code in [
        "let found = this.players.find(|p| p.seat == 2); if found != () { this.win(); }",
        "if face.name[0] == \"s\" && 1.0 == 1 { this.win(); }",
        "let row = []; row.pad(40, 0); let grid = []; for i in 0..40 { grid.push(row); } this.win();",
    ] {
        with_script(code)
            .pipe("replay - --rules a.yaml", "spill")
            .exits(0)
            .says("You won");
    }
}

#[test]
fn text_is_kept_as_written() {
    let rules = "extends:\u{a0}assignment\nmessages:\n\u{a0}\u{a0}round: Tour\u{a0}{round}\n  welcome: '\\ud83c\\udf52'\n  turn: \"\\ud83c\\udf52\"\n";
    let ran = TestDir::with(&[("a.yaml", rules)]).pipe("replay - --rules a.yaml", "1");
    ran.says("\\ud83c\\udf52\n").says("Tour\u{a0}1\n🍒\n");
}

#[test]
fn rules_for_a_seat_that_is_empty_are_left_out() {
    let dir = TestDir::fixtures("games");
    let ran = dir.pipe(
        "play --rules lcr.yaml --players Ann,C,C --seed 1",
        &"\n".repeat(999),
    );
    ran.exits(0).says("You won").never_says("Player 4");
    for rules in ["lcr.yaml", "partners"] {
        dir.write(
            "shown.yaml",
            dir.run(&format!("rules show {rules} --set seats=3")).out,
        );
        dir.run("rules show shown.yaml").exits(0);
    }
}
