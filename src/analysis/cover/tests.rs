//! Unit tests of planning, shortening and covering games.

use std::sync::Arc;

use super::{Goal, PlannedGame, Planner, Table, minimise, suite};
use crate::analysis::explore::Survey;
use crate::disk::Disk;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, PlayerKind, Rules, RulesChoice};
use crate::engine::state::Input;

fn load(name: &str, sets: &[&str]) -> (Game, Vec<Arc<Table>>) {
    let sets = Vec::from_iter(sets.iter().map(|&set| set.to_owned()));
    let rules = RulesChoice::new(Some(name), &sets).load(&Disk).unwrap();
    (Game::new(&rules).unwrap(), Table::all(&rules).unwrap())
}

fn face(rules: &Rules, name: &str) -> FaceId {
    rules.face(name).unwrap()
}

fn has_spill_at_seven(planned: &PlannedGame) -> bool {
    let spill = face(&planned.table.rules, "spill");
    planned
        .spins
        .iter()
        .any(|spin| spin.before == 7 && spin.face == spill)
}

#[test]
fn a_plan_meets_its_goals_with_only_the_spins_that_are_allowed() {
    let (mut game, tables) = load("classic", &[]);
    let four = face(&game.rules, "4");
    let planner = Planner {
        is_wanted: &|goal| matches!(goal, Goal::Spin(..)),
        allows: &|part| part.faces().all(|face| face != four),
        length: 40,
        focus: None,
    };
    for seed in 0..10 {
        let plan = planner.plan(&mut game, &tables[0], seed).unwrap();
        assert!(plan.met.len() >= 10, "only {} goals", plan.met.len());
        assert!(plan.game.faces().all(|face| face != four));
        for goal in &plan.met {
            let is_shown = plan
                .game
                .spins
                .iter()
                .any(|spin| Goal::Spin(spin.before, spin.face) == *goal);
            assert!(is_shown, "{goal:?}");
        }
    }
}

#[test]
fn minimising_leaves_only_the_spins_that_the_fault_needs() {
    let (mut game, tables) = load("classic", &["seats=1"]);
    let spins = ["2", "dog", "1", "spill", "4", "3", "spill", "1", "2"]
        .map(|name| Input::Spin(face(&game.rules, name)));
    let long = PlannedGame::of_inputs(&mut game, &tables[0], &spins).unwrap();
    let shows = |shorter: &PlannedGame| Ok(has_spill_at_seven(shorter).then_some(()));
    let (short, ()) = minimise(&mut game, long, (), shows).unwrap();
    assert_eq!(short.inputs, spins[4..7]);
}

#[test]
fn a_suite_spins_every_face_at_every_basket_size() {
    let (mut game, tables) = load("classic", &["cherries=5"]);
    let survey = Survey::new(&mut game).unwrap();
    let suite = suite(&tables, &survey, &|_| true).unwrap();
    let spins = Vec::from_iter(suite.games.iter().flat_map(|planned| &planned.spins));
    for face in game.rules.live_faces() {
        for basket in 0..5 {
            let is_spun = spins
                .iter()
                .any(|spin| spin.before == basket && spin.face == face);
            assert!(is_spun, "{face:?} at {basket}");
        }
    }
    assert!(suite.games.iter().all(PlannedGame::is_over));
}

#[test]
fn a_suite_shows_the_boundary_in_a_computers_strategy() {
    let (mut game, tables) = load("classic", &[
"seats=2",
"cherries=20",
"messages.more='{options}? '",
"strategy=careful",
"script=fn on_pick(face) { this.pick(face.amount); if this.choose(\"more\", [0, 1]) == 1 { this.pick(1); } }
fn strategy_careful(question, options) { if this.basket >= 17 { 0 } else { 1 } }",
]);
    let survey = Survey::new(&mut game).unwrap();
    let suite = suite(&tables, &survey, &|_| true).unwrap();
    let mut baskets_when_asked = Vec::new();
    for planned in &suite.games {
        for spin in &planned.spins {
            if planned.table.lineup[spin.seat].kind == PlayerKind::Computer
                && let Ok(amount) = game.rules.faces[spin.face].name.parse::<i32>()
            {
                baskets_when_asked.push(spin.before + amount);
            }
        }
    }
    assert!(baskets_when_asked.contains(&16) && baskets_when_asked.contains(&17));
}
