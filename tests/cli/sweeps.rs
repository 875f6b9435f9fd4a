//! Grids of sweeps.

use crate::support::TestDir;

const GRID: &str =
    "odds --set seats=3 --sweep by_seat.2.cherries=8..10 --sweep by_seat.3.cherries=7..10";

#[test]
fn the_fairest_cell_comes_first_and_long_games_are_left_out() {
    let dir = TestDir::new();
    let all = dir
        .run(&format!("{GRID} --sort gap --format json"))
        .exits(0)
        .results();
    let gaps = Vec::from_iter(all.iter().map(|cell| cell["gap"].as_f64().unwrap()));
    assert!(gaps.len() == 12 && gaps.is_sorted(), "{gaps:?}");
    let sets = String::from_iter(
        all[0]["grid"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!(" --set {}={}", it["key"], it["value"])),
    );
    assert_eq!(
        dir.run(&format!("odds --set seats=3{sets} --format json"))
            .results()[0]["win"],
        all[0]["win"]
    );

    let short = all
        .iter()
        .filter(|cell| cell["rounds"]["mean"].as_f64().unwrap() <= 10.0)
        .count();
    let csv = dir
        .run(&format!("{GRID} --max-rounds 10 --format csv"))
        .says(&format!("left out {} of 12", 12 - short))
        .out;
    assert!(
        csv.starts_with("by_seat.2.cherries,by_seat.3.cherries,method,")
            && csv.lines().count() == 1 + short,
        "{csv}"
    );
}

#[test]
fn two_keys_are_drawn_as_a_heat_map_and_more_are_refused() {
    let dir = TestDir::new();
    dir.run(&format!("{GRID} --plot map.svg")).exits(0);
    assert_eq!(dir.read("map.svg").matches("%\n</text>").count(), 12);
    dir.run(&format!("{GRID} --sweep cherries=9,10 --plot map.svg"))
        .exits(2)
        .says("one swept key or two");
    dir.run(&format!("{GRID} --sweep by_seat.2.cherries=5,6"))
        .exits(2)
        .says("swept twice");
    dir.run(&format!("{GRID} --sweep cherries=1..1000"))
        .exits(2)
        .says("more than 10,000 cells");
}
