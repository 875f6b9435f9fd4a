//! Bad input gets the file, the line, the cause and a suggestion. The errors are pinned as exact text.

use crate::support::TestDir;

/// What each file gives when `command` is run on it.
fn errors(name: &str, command: &str, files: &[&str]) -> String {
    let error = |text: &&str| {
        let ran = TestDir::with(&[(name, text), ("parent.yaml", "extends: rules.yaml\n")])
            .run(command)
            .exits(2);
        assert!(ran.out.is_empty() && ran.err.contains("help: "), "{ran:?}");
        ran.err + "\n"
    };
    files.iter().map(error).collect()
}

#[test]
fn in_logs() {
    insta::assert_snapshot!(errors(
        "game.yaml",
        "replay game.yaml",
        &[
            "spins:\n  - [4, 1]\n  - [2, brid]\n",
            "4 1\n2 5\n",
            "players: [a, b, c, d, e, f, g, h, i]\nspins: []\n",
            "players: [Timmy:old]\nspins: []\n",
            "players: [computer:bold]\nspins: []\n",
            "spins: [4, 1\nplayers: [Ann]\n",
            "format: 2\nturns: []\n",
            "rules: clasic\nspins: []\n",
            "rules: gone.yaml\nspins: []\n",
            "spin: [4]\n",
            "set: [cheries=3]\nspins: []\n",
            "extends: classic\n",
            "# nothing yet\n",
        ]
    ));
}

#[test]
fn in_rules() {
    let files = [
        "cheries: 14",
        "cherries: 14\ncherries: 12",
        "cherries: 1001",
        "overshoot: burst",
        "spinner:\n  dog: {weight: -1}",
        "spinner:\n  dgo: {amount: 3}",
        "spinner:\n  fox: {effect: stael}",
        "spinner: {1: null, 2: null, 3: null, 4: null, bird: null, dog: null, spill: {weight: 0}}",
        "spinner:\n  dog:\n\tamount: 3",
        "counters:\n  hand: {min: 0}",
        "strategy: leader",
        "script: gone.rhai",
        "messages:\n  cry: Player #1 wins",
        "messages:\n  cry: !wow you win",
        "messages:\n  cry: &wow you win",
        "messages:\n  cry: #1 fan",
        "messages:\n  cry: “Cherry-O!”",
        "messages:\n  cry: {name} wins",
        "messages:\n  crie: Yay",
        "messages:\n  won: \"In {rounds} rounds\"",
    ];
    let files = files.map(|text| format!("extends: assignment\n{text}\n"));
    let files: Vec<&str> = files
        .iter()
        .map(String::as_str)
        .chain(["extends: parent.yaml\n", "cherries: 14\n"])
        .collect();
    insta::assert_snapshot!(errors("rules.yaml", "rules show rules.yaml", &files));
}

#[test]
fn on_the_command_line() {
    let commands = [
        "replay gane.yaml",
        "odds --set cherries",
        "odds --set spinner.dog.amout=3",
        "odds --set seats=9",
        "odds steal --players C,C:leeder",
        "play --players a,b,c,d,e,f,g,h,i",
    ];
    insta::assert_snapshot!(
        commands
            .map(|command| errors("game.yaml", command, &["spins: []"]))
            .concat()
    );
}

#[test]
fn an_error_names_the_parent_that_supplied_the_value() {
    let dir = TestDir::with(&[
        ("a.yaml", "extends: sub/b.yaml\nstrategy: random #default"),
        ("sub/b.yaml", "extends: classic\n\ncherries: 0"),
    ]);
    dir.run("rules show a.yaml").exits(2).says("b.yaml:3:11");
}
