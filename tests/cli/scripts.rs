//! The script API, and each of Rhai's traps: it ends in the right result or a clear message.

use crate::support::{Ran, TestDir};

const RULES: &str = r#"
extends: assignment
spinner:
  x: {effect: x, amount: 3}
counters:
  pot: {max: 5}
  hand: {scope: player, min: -1, max: 9, start: 1}
settings: {bonus: 2, mode: wild, on: true}
script: x.rhai
messages: {q: "{options}? ", show: "{name}: {value}, {basket}, {count.pot}, {count.hand}"}
"#;

fn replay(script: &str, log: &str) -> Ran {
    TestDir::with(&[("x.yaml", RULES), ("x.rhai", script)])
        .pipe("replay - --rules x.yaml --players Ann,C,C", log)
}

/// Runs an effect for Ann, who has 4 cherries, while the others have 1 and 2.
fn effect(body: &str) -> Ran {
    replay(&format!("fn on_x(face) {{\n{body}\n}}"), "4 1 2 x")
}

#[test]
fn reading_the_game() {
    let values = "[this.seat, this.basket, this.tree, this.is_full, this.cherries, this.overshoot, face.name, face.amount]";
    effect(&format!("this.trace({values})")).says("trace: [1, 4, 6, false, 10, refuse, x, 3]");
    effect("this.trace([this.players, this.opponents[0].opponents])")
        .says("[[player 1, player 2, player 3], [player 1, player 3]]");
    effect(r#"this.trace(["bonus", "mode", "on"].map(|name| face.name + name).len() + this.setting("bonus"))"#)
        .says("trace: 5");
    effect(r#"this.trace([this.setting("mode"), this.setting("on"), this.players[0] == this])"#)
        .says("[wild, true, true]");
}

#[test]
fn baskets_stay_in_range_and_counters_keep_their_scope() {
    effect("this.trace([this.pick(99), this.players[2].put_back(99)])")
        .says("trace: [6, 2]")
        .says("You won");
    let counts = r#"this.add_count("pot", 2); this.set_count("hand", -1); for p in this.players { p.say("show", #{value: this}) }"#;
    effect(counts).says("Ann: Ann, 4, 2, -1\nAlphie: Ann, 1, 2, 1\n");
}

#[test]
fn ending_the_game_and_spinning_again() {
    effect("this.players[2].win()").says("You won the game in 2 rounds.");
    effect("this.all_win()").says("You all won");
    effect("this.all_lose(); this.win()").says("You all lost");
    effect("this.opponents[0].pick(10)").says("You won");
    replay("fn on_x(face) { this.spin_again() }", "x 2")
        .says("spin: \nPress ENTER to spin: \nYou picked 2");
    replay(
        "fn on_x(face) {} fn end_test() { if this.basket >= 4 { this.win() } }",
        "1 4",
    )
    .says("You won the game in 1 rounds.");
}

#[test]
fn questions_in_straight_line_code() {
    let script = r#"fn on_x(face) {
        this.say("show", #{value: this.pick(1)});
        let me = this;
        let picks = [1, 2].map(|n| me.choose("q", [n, 5]));
        this.say("show", #{value: picks[0] + picks[1] + this.choose("q", [100])});
    }"#;
    let ran = replay(script, "spins: [x, {q: 5}, {q: 2}]").exits(0);
    ran.says("spin: \nAnn: 1, 1, 0, 1\n1 or 5? 5\n2 or 5? 2\nAnn: 107, 1, 0, 1\n");
}

#[test]
fn a_player_handed_to_a_helper_is_the_same_player() {
    replay(
        "fn feed(p) { p.pick(2) } fn on_x(face) { feed(this); this.trace(this.basket) }",
        "x",
    )
    .says("trace: 2");
}

#[test]
fn sorting_works_and_reports_its_comparers_errors() {
    effect("let all = this.players; all.sort(|a, b| a.basket - b.basket); this.trace(all)")
        .says("[player 2, player 3, player 1]");
    effect("let all = this.players; all.sort(|a, b| a.bskt - b.basket)")
        .exits(2)
        .says("no property `bskt`");
    effect("[1, 1].dedup(|a, b| a / 0 == b)")
        .exits(2)
        .says("Division by zero");
}

#[test]
fn mistakes_are_explained_at_their_line() {
    for (body, advice) in [
        (
            "this.opponents.filter(|p| p.basket > this.basket)",
            "let me = this",
        ),
        (
            "this.say(\"show\", #{value: this.players})",
            "cannot hold players",
        ),
        ("if face.name == 2 {}", "compares text with a number"),
        (
            "if this.players[0] == 1 {}",
            "compares a player with a number",
        ),
        ("this.players[0] = 1", "thrown away"),
        ("this.opponents.push(this)", "thrown away"),
        ("this.basket = 11", "`basket` is read-only"),
        ("this.pik(1)", "did you mean `pick`?"),
        ("this.baskt", "did you mean `basket`?"),
        ("face.amont", "a face has"),
        ("this.pick(-1)", "0 or more"),
        ("this.count(\"pott\")", "did you mean `pot`?"),
        ("this.set_count(\"pot\", 6)", "outside 0 to 5"),
        ("this.setting(\"bonos\")", "did you mean `bonus`?"),
        ("this.choose(\"q\", [])", "no options"),
        (
            "this.say(\"show\", #{value: \"\\x1b[2J\"})",
            "control character",
        ),
        ("print(1)", "this.trace"),
        ("this.trace(7); 1 / 0", "trace: 7"),
        ("sleep(9)", "cannot use the clock"),
        ("timestamp()", "no function"),
        ("let s = \"a\"; s.pad(9, \"\")", "`pad`"),
    ] {
        effect(body).exits(2).says("x.rhai:2:").says(advice);
    }
    for word in [
        "match", "go", "default", "new", "case", "shared", "with", "use",
    ] {
        effect(&format!("face.{word}"))
            .exits(2)
            .says("x.rhai:2:")
            .says(&format!("`{word}` is a reserved word"));
    }
    for body in [
        "eval(\"1\")",
        "import \"a\"",
        "try {} catch {}",
        "Fn(\"on_x\")",
    ] {
        effect(body).exits(2).says("is not available");
    }
}

#[test]
fn mistakes_in_a_scripts_shape() {
    for (script, advice) in [
        ("fn on_y() {}", "write `fn on_y(face)`"),
        (
            "const BONUS = 2; fn help() { BONUS }",
            "cannot see top-level constants",
        ),
        (
            "fn help() { this.pick(1) } fn on_pick(face) { help() }",
            "call a helper as `this.helper()`",
        ),
        ("fn end_test() { this.tree == 0 }", "returned a value"),
        ("fn end_test() { this.pick(1); }", "only reads the game"),
        (
            "fn strategy_random(question, options) { this.put_back(1) }",
            "only reads the game",
        ),
    ] {
        replay(
            &format!("{script}\nfn on_x(face) {{ this.choose(\"q\", [1, 2]) }}"),
            "1 x",
        )
        .exits(2)
        .says("x.rhai:1:")
        .says(advice);
    }
}

#[test]
fn a_script_that_never_stops_is_stopped_and_named() {
    for (body, limit) in [
        ("loop {}", "operations"),
        ("[1].map(|n| { loop {} })", "operations"),
        ("let a = [2, 1]; a.sort(|a, b| { loop {} })", "operations"),
        (
            "let f = || 1; loop { let g = f; f = || g.call(); }",
            "operations",
        ),
        (
            "let m = #{}; let i = 0; loop { m[`${i}`] = i; i += 1 }",
            "operations",
        ),
        ("this.on_x(face)", "nested calls"),
        ("let s = \"x\"; loop { s += s }", "size limit"),
        ("let a = [1]; loop { a += a }", "size limit"),
        (
            "let m = #{}; let i = 0; loop { m[`${i}`] = m; i += 1 }",
            "size limit",
        ),
        ("loop { this.choose(\"q\", [1, 2]) }", "256 questions"),
    ] {
        effect(body)
            .exits(2)
            .says("x.rhai:")
            .says("`on_x`")
            .says(limit);
    }
}
