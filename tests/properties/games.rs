//! Properties that hold for every game under any rules.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use proptest::prelude::*;

use super::{for_all, play, variants};
use crate::check::{Checker, KnownGame};
use crate::disk::Disk;
use crate::engine::error::Source;
use crate::engine::game::{Game, SeededRng, Spinner};
use crate::engine::log::{Log, PlayerSpec};
use crate::engine::play::{Overrides, Replay};
use crate::engine::rules::{FaceId, RulesChoice};
use crate::engine::state::{Cells, Input};
use crate::engine::transcript::Level;
use crate::engine::verdict::Finding;
use crate::engine::verdict::FindingKind;

fn findings(checker: &mut Checker, shown: String) -> Vec<Finding> {
    checker
        .check(shown.as_bytes(), KnownGame::default())
        .unwrap()
        .findings
}

#[test]
fn the_cache_plays_the_same_games_as_the_plain_interpreter_and_they_keep_the_rules() {
    for_all(
        40,
        || (variants::random(), any::<u64>()),
        |(variant, seed)| {
            let rules = variant.overrides().choice().load(&Disk).unwrap();
            let mut games = [Game::new(&rules).unwrap(), Game::new(&rules).unwrap()];
            let spinner = Spinner::new(&rules);
            let mut rng = SeededRng::new(seed);
            let strategy = games[0].written_strategies().next().unwrap();
            let mut state = games[0].start(&mut Vec::new()).unwrap();
            for _ in 0..1_500 {
                games[1].clear_cache();
                let input = match state.question() {
                    Some(question) => {
                        let [cached, plain] = games.each_mut().map(|game| {
                            game.advise(&state, strategy, &mut Vec::new())
                                .unwrap()
                                .to_vec()
                        });
                        assert_eq!(cached, plain);
                        Input::Answer(rng.below(question.options.len()))
                    }
                    None => Input::Spin(spinner.spin(&mut rng)),
                };
                let [cached, plain] = games.each_mut().map(|game| {
                    let mut next = state.clone();
                    let mut events = Vec::new();
                    game.step(&mut next, input, &mut events).unwrap();
                    (next, events)
                });
                assert_eq!(cached, plain);
                state = cached.0;
                assert!(
                    Cells::ranges(&rules)
                        .zip(state.cells.values())
                        .all(|(range, cell)| range.contains(cell))
                );

                if state.ending().is_some() {
                    let over = state.clone();
                    let mut events = Vec::new();
                    assert!(
                        [Input::Spin(FaceId::at(0)), Input::Answer(0)]
                            .iter()
                            .all(|&input| games[0].step(&mut state, input, &mut events).is_err())
                    );
                    assert!(state == over && events.is_empty());
                    state = games[0].start(&mut Vec::new()).unwrap();
                }
            }
        },
    );
}

#[test]
fn seats_share_a_cached_result_only_if_the_script_cannot_tell_them_apart() {
    let bodies = [
        "this.pick(face.amount);",
        "this.pick(this.seat);",
        "this.pick(`${this}`.len() % 3 + 1); this.trace(this);",
        "this.pick(1); this.trace(this.players);",
        "this.pick(this.next.put_back(1) + 1);",
        "this.players[0].pick(1);",
        "this.opponents[0].pick(1); this.previous.skip_turn();",
        "this.pick(if this == this.players[1] { 2 } else { 1 });",
        "this.pick(this.setting(\"step\"));",
        "this.pick(this.tree / 2 + 1);",
        "this.pick(2); this.say(\"seen\", #{who: this, next: this.next});",
    ];
    for body in bodies {
        let sets = [
            "settings.step=1".to_owned(),
            "by_seat={3: {settings: {step: 3}}, 4: {cherries: 7}}".to_owned(),
            "messages={seen: '{who} {next} {seat} {others:one}', one: '{basket}'}".to_owned(),
            format!("script=fn on_pick(face) {{ {body} }}"),
        ];
        let rules = RulesChoice::new(Some("classic"), &sets)
            .load(&Disk)
            .unwrap();
        let mut games = [Game::new(&rules).unwrap(), Game::new(&rules).unwrap()];
        let (spinner, mut rng) = (Spinner::new(&rules), SeededRng::new(1));
        let mut state = games[0].start(&mut Vec::new()).unwrap();
        for _ in 0..400 {
            games[1].clear_cache();
            let spin = Input::Spin(spinner.spin(&mut rng));
            let [cached, plain] = games.each_mut().map(|game| {
                let (mut next, mut events) = (state.clone(), Vec::new());
                game.step(&mut next, spin, &mut events).unwrap();
                (next, events)
            });
            assert_eq!(cached, plain, "{body}");
            state = cached.0;
            if state.ending().is_some() {
                state = games[0].start(&mut Vec::new()).unwrap();
            }
        }
    }
}

#[test]
fn cherries_are_conserved() {
    let finished = AtomicU32::new(0);
    for_all(
        40,
        || (variants::random(), any::<u64>()),
        |(variant, seed)| {
            let mut overrides = variant.overrides();
            overrides
                .sets
                .push("messages.row=row {basket} {tree} {seat} {picture}".to_owned());
            let mut game = Game::new(&overrides.choice().load(&Disk).unwrap()).unwrap();
            let Some(shown) = play(&mut game, &overrides, seed).0 else {
                return;
            };
            finished.fetch_add(1, Relaxed);
            for row in shown.lines().filter_map(|line| line.strip_prefix("row ")) {
                let counts: Vec<usize> = row
                    .split(' ')
                    .take(3)
                    .map(|count| count.parse().unwrap())
                    .collect();
                assert_eq!(
                    counts[..2],
                    [row.matches('*').count(), row.matches('O').count()]
                );
                let seat = game.rules.seats().nth(counts[2] - 1).unwrap();
                assert_eq!(counts[0] + counts[1], game.rules.cherries(seat) as usize);
            }
        },
    );
    assert!(finished.into_inner() > 20, "most cases were skipped");
}

#[test]
fn a_recorded_game_replays() {
    let finished = AtomicU32::new(0);
    for_all(
        80,
        || {
            (
                prop_oneof![variants::built_in(), variants::random()],
                any::<u64>(),
            )
        },
        |(variant, seed)| {
            let overrides = variant.overrides();
            let mut game = Game::new(&overrides.choice().load(&Disk).unwrap()).unwrap();
            let (played, log) = play(&mut game, &overrides, seed);
            let log = Log::parse(&Source::new("log", log), std::path::Path::new("")).unwrap();
            let mut replayed = String::new();
            let mut game = Game::new(&log.rules.load(&Disk).unwrap()).unwrap();
            let mut replay = Replay::new(&mut game, &log, &Overrides::default()).unwrap();
            replay.run(&mut replayed).unwrap();
            assert!(replay.leftovers().is_none());
            if let Some(played) = played {
                assert_eq!(played, replayed);
                finished.fetch_add(1, Relaxed);
            }
        },
    );
    assert!(finished.into_inner() > 40, "most cases were skipped");
}

#[test]
fn every_game_that_we_print_passes_check_and_a_changed_total_fails_at_its_line() {
    let changed = AtomicU32::new(0);
    let cases = || {
        (
            prop_oneof![3 => variants::built_in(), 1 => variants::random()],
            any::<u64>(),
            any::<prop::sample::Index>(),
            1..=10,
        )
    };
    for_all(
        200,
        cases,
        |(variant, seed, row, change): (variants::Variant, u64, prop::sample::Index, i32)| {
            let overrides = variant.overrides();
            let rules = overrides.choice().load(&Disk).unwrap();
            let mut checker = Checker::new(
                &rules,
                Some(if seed % 2 == 0 {
                    Level::Words
                } else {
                    Level::Bytes
                }),
            )
            .unwrap();
            let Some(shown) = play(&mut checker.game, &overrides, seed).0 else {
                return;
            };
            let wrongly = findings(&mut checker, shown.clone());
            assert!(wrongly.is_empty(), "{wrongly:#?}\n{shown}");

            let mut lines: Vec<String> = shown.lines().map(str::to_owned).collect();
            let rows: Vec<usize> = (0..lines.len())
                .filter(|&at| {
                    lines[at].ends_with([' ', '*', 'O']) && lines[at].starts_with("Player")
                })
                .collect();
            let Some(&at) = rows.get(row.index(rows.len().max(1))) else {
                return;
            };
            changed.fetch_add(1, Relaxed);
            let end = lines[at].rfind(|c: char| c.is_ascii_digit()).unwrap() + 1;
            let start = lines[at][..end]
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .len();
            let total: i32 = lines[at][start..end].parse().unwrap();
            lines[at].replace_range(
                start..end,
                &((total + change) % 11 + total / 11 * 11).to_string(),
            );
            let findings = findings(&mut checker, format!("{}\n", lines.join("\n")));
            let found: Vec<_> = findings
                .iter()
                .filter(|finding| !finding.is_note())
                .map(|finding| (finding.kind, finding.line, finding.count))
                .collect();
            assert_eq!(
                found,
                [(FindingKind::Rules, Some(at + 1), 1)],
                "{findings:#?}"
            );
        },
    );
    assert!(changed.into_inner() > 100, "most cases were skipped");
}

#[test]
fn a_right_game_breaks_no_rule_where_only_the_standings_give_totals() {
    // The line before each spin has numbers that often fit another face better than the true one.
    let wordings = [
        "messages.turn.computer=Player {seat} {name}, A computer Player\nBasket: {basket} Tree: {tree}",
        "messages.pick=You picked {count} cherries.",
        "messages.row={name}: {basket}/10 {picture}",
    ];
    let overrides = Overrides {
        sets: wordings.map(str::to_owned).to_vec(),
        players: vec![PlayerSpec::default(); 4],
        ..Overrides::default()
    };
    let printed_rules = overrides.choice().load(&Disk).unwrap();
    let rules = Overrides::default().choice().load(&Disk).unwrap();
    for_all(40, any::<u64>, |seed| {
        let mut printer = Game::new(&printed_rules).unwrap();
        let shown = play(&mut printer, &overrides, seed).0.unwrap();
        let found = Checker::new(&rules, None)
            .unwrap()
            .read(&shown, KnownGame::default())
            .unwrap()
            .findings;
        let is_broken = |finding: &Finding| finding.kind == FindingKind::Rules;
        assert!(!found.iter().any(is_broken), "{found:#?}\n{shown}");
    });
}
