//! Draws a sweep of two keys as a heat map, shaded by the gap between the best and the worst seat's chance of winning.

use super::Column;
use super::sweep::Sweep;
use crate::cli::analysis::plot::{Area, Drawn, Panel};

pub fn draw(page: &Area, across: &Sweep, up: &Sweep, columns: &[&Column]) -> Drawn {
    let cell = |column: &&Column| {
        let place = |sweep: &Sweep, key: usize| {
            sweep
                .values
                .iter()
                .position(|value| *value == column.scenario.swept[key].1)
        };
        Some((
            place(across, 0)?,
            place(up, 1)?,
            100.0 * column.figures.gap.value,
        ))
    };
    let panel = Panel {
        title: "Gap between the best seat and the worst: paler is fairer",
        x_title: &across.key,
        y_title: &up.key,
        unit: "%",
        names: &across.values,
    };
    panel.heat_map(
        page,
        &up.values,
        &Vec::from_iter(columns.iter().filter_map(cell)),
    )
}
