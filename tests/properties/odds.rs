//! What holds for the odds of any small rule set.

use proptest::prelude::*;

use super::{for_all, variants};
use crate::analysis::Simulator;
use crate::analysis::explore::{Answering, Explorer, NodeKind};
use crate::analysis::odds::{Figures, Method, OddsJob, Start};
use crate::disk::Disk;
use crate::engine::game::Strategy;

const EXACT: OddsJob = OddsJob {
    games: None,
    seed: 1,
    executor: &(),
};
const TOLERANCE: f64 = 1e-8;

fn game_of(variant: &variants::Variant) -> Simulator {
    Simulator::new(&variant.overrides().choice().load(&Disk).unwrap()).unwrap()
}

/// With `first` in seat 1, and the default strategy in the others.
fn figures(odds: &OddsJob, game: &mut Simulator, first: Strategy) -> Figures {
    let mut strategies = vec![game.default_strategy; game.rules.seat_count()];
    strategies[0] = first;
    let start = Start::new_game(game).unwrap();
    odds.of(game, &strategies, &start).unwrap()
}

#[test]
fn no_written_strategy_beats_best_and_its_sampled_games_agree_with_its_odds() {
    const GAMES: u64 = 20_000;
    // Five standard errors of a share of that many games.
    const NOISE: f64 = 0.018;
    for_all(30, variants::small, |variant| {
        let game = &mut game_of(&variant);
        let best = figures(&EXACT, game, Strategy::Best);
        assert!(matches!(best.method, Method::Exact { .. }));
        for written in game.written_strategies() {
            let other = figures(&EXACT, game, Strategy::Written(written));
            assert!(other.win[0].value <= best.win[0].value + TOLERANCE);
        }
        if best.never.value == 0.0 {
            let sampled = figures(
                &OddsJob {
                    games: Some(GAMES),
                    ..EXACT
                },
                game,
                Strategy::Best,
            );
            assert!((sampled.win[0].value - best.win[0].value).abs() < NOISE);
        }
    });
}

#[test]
fn one_seat_at_a_time_gives_the_whole_games_odds() {
    // Three seats, of which the third is touched by the first in one position only, or never.
    let cases = || (variants::solitary(), 0..8_i32, any::<bool>());
    let went_apart = std::sync::atomic::AtomicBool::new(false);
    for_all(40, cases, |(variant, basket, only_reads)| {
        let touch = if only_reads {
            "if this.players[2].basket == 1 { this.pick(1); }"
        } else {
            "this.players[2].put_back(1);"
        };
        let script = format!(
            "script=fn on_take(face) {{\n if this.seat == 1 && this.basket == {basket} {{ {touch} }} this.put_back(face.amount); }}"
        );
        let game = &mut game_of(&variant.with(script));
        let strategies = vec![game.default_strategy; game.rules.seat_count()];
        let start = Start::new_game(game).unwrap();
        let chosen = EXACT.of(game, &strategies, &start).unwrap();
        let whole = EXACT.of_whole_game(game, &strategies, &start).unwrap();

        went_apart.fetch_or(
            chosen.method != whole.method,
            std::sync::atomic::Ordering::Relaxed,
        );
        for (chosen, whole) in chosen.win.iter().zip(&whole.win) {
            assert!((chosen.value - whole.value).abs() < TOLERANCE);
        }
        let mean = |figures: &Figures| {
            figures
                .rounds
                .as_ref()
                .map_or(0.0, |rounds| rounds.mean.value)
        };
        assert!((mean(&chosen) - mean(&whole)).abs() < TOLERANCE * mean(&whole).max(1.0));
    });
    assert!(went_apart.into_inner());
}

#[test]
fn every_edge_of_an_explored_graph_is_where_a_plain_step_leads() {
    for_all(30, variants::small, |variant| {
        let game = &mut game_of(&variant);
        let start = game.start().unwrap();
        let answering = Answering::Everything;
        let found = Explorer::new(answering, &()).explore(game, &[start]);
        for state in found.states() {
            let mut node = found.find(game, answering, &state).unwrap();
            // A round in which nobody spins is a node of its own.
            while found.graph.kind(node) != NodeKind::Spin {
                node = found.graph.edges(node)[0];
            }
            let inputs = game.inputs(&state);
            assert_eq!(inputs.len(), found.graph.edges(node).len());
            for (input, &edge) in inputs.into_iter().zip(found.graph.edges(node)) {
                let mut next = state.clone();
                game.step(&mut next, input).unwrap();
                assert_eq!(found.find(game, answering, &next), Some(edge));
            }
        }
    });
}
