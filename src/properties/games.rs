//! What holds for every game under any rules.

use proptest::prelude::*;

use super::{for_all, play, variants};
use crate::check::Checker;
use crate::game::{Chance, Game, Spinner};
use crate::log::Log;
use crate::play::{Overrides, Replay};
use crate::rules::{Kind, Level};
use crate::state::{Input, State};

#[test]
fn the_cache_plays_the_same_games_as_the_plain_interpreter_and_they_keep_the_rules() {
    for_all(
        40,
        || (variants::random(), any::<u64>()),
        |(variant, seed)| {
            let rules = variant.overrides().choice().load().unwrap();
            let mut games = [Game::new(&rules).unwrap(), Game::uncached(&rules).unwrap()];
            let (spinner, mut chance, mut state) = (
                Spinner::new(&rules),
                Chance::new(seed),
                State::start(&rules),
            );
            for _ in 0..1_500 {
                let input = match state.question() {
                    Some(question) => {
                        let [cached, plain] = games
                            .each_mut()
                            .map(|game| game.advise(&state, 0, &mut Vec::new()).unwrap().to_vec());
                        assert_eq!(cached, plain);
                        Input::Answer(chance.below(question.options.len()))
                    }
                    None => Input::Spin(spinner.spin(&mut chance)),
                };
                let [cached, plain] = games.each_mut().map(|game| {
                    let (mut next, mut events) = (state.clone(), Vec::new());
                    game.step(&mut next, input, &mut events).unwrap();
                    (next, events)
                });
                assert_eq!(cached, plain);
                state = cached.0;
                assert!(
                    rules
                        .cells()
                        .zip(&state.cells)
                        .all(|((_, range), cell)| range.contains(cell))
                );

                if state.ending().is_some() {
                    let (over, mut events) = (state.clone(), Vec::new());
                    assert!(
                        [Input::Spin(0), Input::Answer(0)]
                            .iter()
                            .all(|&input| games[0].step(&mut state, input, &mut events).is_err())
                    );
                    assert!(state == over && events.is_empty());
                    state = State::start(&rules);
                }
            }
        },
    );
}

#[test]
fn cherries_are_conserved() {
    for_all(
        40,
        || (variants::random(), any::<u64>()),
        |(variant, seed)| {
            let mut overrides = variant.overrides();
            overrides
                .sets
                .push("messages.row=row {basket} {tree} {picture}".to_owned());
            let mut game = Game::new(&overrides.choice().load().unwrap()).unwrap();
            let shown = play(&mut game, &overrides, seed, None).unwrap_or_default();
            for row in shown.lines().filter_map(|line| line.strip_prefix("row ")) {
                let counts: Vec<usize> = row
                    .split(' ')
                    .take(2)
                    .map(|count| count.parse().unwrap())
                    .collect();
                assert_eq!(counts, [row.matches('*').count(), row.matches('O').count()]);
                assert_eq!(counts[0] + counts[1], game.rules.cherries as usize);
            }
        },
    );
}

#[test]
fn a_recorded_game_replays() {
    for_all(
        80,
        || {
            (
                prop_oneof![variants::built_in(), variants::random()],
                any::<u64>(),
            )
        },
        |(variant, seed)| {
            let (overrides, folder) = (variant.overrides(), tempfile::tempdir().unwrap());
            let path = folder.path().join("game.yaml");
            let played = play(
                &mut Game::new(&overrides.choice().load().unwrap()).unwrap(),
                &overrides,
                seed,
                Some(&path),
            );
            let (log, mut replayed) = (Log::read(&path).unwrap(), String::new());
            let mut game = Game::new(&log.rules.load().unwrap()).unwrap();
            let mut replay = Replay::new(&mut game, &log, &Overrides::default()).unwrap();
            replay.run(&mut replayed).unwrap();
            assert!(replay.leftovers().is_none() && played.is_none_or(|played| played == replayed));
        },
    );
}

#[test]
fn every_game_that_we_print_passes_check_and_a_changed_total_fails_at_its_line() {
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
            let rules = overrides.choice().load().unwrap();
            let mut checker = Checker::new(
                &rules,
                Some(if seed % 2 == 0 {
                    Level::Words
                } else {
                    Level::Bytes
                }),
            )
            .unwrap();
            let Some(shown) = play(&mut checker.game, &overrides, seed, None) else {
                return;
            };
            let findings = checker
                .check(&checker.decode(shown.clone().into_bytes()))
                .unwrap()
                .findings();
            assert!(findings.is_empty(), "{findings:#?}\n{shown}");

            let mut lines: Vec<String> = shown.lines().map(str::to_owned).collect();
            let rows: Vec<usize> = (0..lines.len())
                .filter(|&at| {
                    lines[at].ends_with([' ', '*', 'O']) && lines[at].starts_with("Player")
                })
                .collect();
            let Some(&at) = rows.get(row.index(rows.len().max(1))) else {
                return;
            };
            let end = lines[at].rfind(|c: char| c.is_ascii_digit()).unwrap() + 1;
            let start = lines[at][..end]
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .len();
            let total: i32 = lines[at][start..end].parse().unwrap();
            lines[at].replace_range(
                start..end,
                &((total + change) % 11 + total / 11 * 11).to_string(),
            );
            let findings = checker
                .check(&checker.decode(format!("{}\n", lines.join("\n")).into_bytes()))
                .unwrap()
                .findings();
            let found: Vec<_> = findings
                .iter()
                .map(|finding| (finding.kind, finding.line, finding.count))
                .collect();
            assert_eq!(
                found,
                [(FindingKind::Rules, Some(at + 1), 1)],
                "{findings:#?}"
            );
        },
    );
}
