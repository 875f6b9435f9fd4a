//! Makes a course as short as it can be while it still shows a mistake.

use std::ops::Range;

use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::FaceId;
use crate::grader::steer::{Course, Driver};

/// `shows` gives what a course must still show, as `course` gave `shown`. Only `faces` are spun that it does not have.
pub fn shrink<T>(
    driver: &mut Driver,
    mut course: Course,
    mut shown: T,
    faces: &[FaceId],
    mut shows: impl FnMut(&mut Driver, &Course) -> Result<Option<T>>,
) -> Result<(Course, T)> {
    for shorter in short_cuts(&mut driver.checker.game, &course, faces)? {
        if let Some(again) = shows(driver, &shorter)? {
            (course, shown) = (shorter, again);
            break;
        }
    }
    // Whole rounds go first, since without one spin every later one falls to another seat.
    loop {
        let length = course.spins.len();
        for size in [course.table.players.len(), 1] {
            for end in (size..=course.spins.len()).rev() {
                if let Some(shorter) = without(&mut driver.checker.game, &course, end - size..end)?
                    && let Some(again) = shows(driver, &shorter)?
                {
                    (course, shown) = (shorter, again);
                }
            }
        }
        if course.spins.len() == length {
            return Ok((course, shown));
        }
    }
}

fn without(game: &mut Game, course: &Course, cut: Range<usize>) -> Result<Option<Course>> {
    let faces = (0..)
        .zip(course.faces())
        .filter(|(place, _)| !cut.contains(place))
        .map(|(_, face)| face);
    Ok(Course::of_faces(game, &course.table, faces)?.filter(|_| cut.end <= course.spins.len()))
}

/// Its first few spins, and a direct way to its last, with the shortest first.
fn short_cuts(game: &mut Game, course: &Course, faces: &[FaceId]) -> Result<Vec<Course>> {
    let mut all = Vec::from_iter(direct(game, course, faces)?);
    let lengths = std::iter::successors(Some(0), |length| Some(2 * length + 1));
    for length in lengths.take_while(|&length| length < course.spins.len()) {
        all.push(course.prefix(game, length)?);
    }
    all.sort_by_key(|course| course.spins.len());
    Ok(all)
}

/// The last spinner gets to the same basket as fast as it can, while the others gain nothing.
fn direct(game: &mut Game, course: &Course, faces: &[FaceId]) -> Result<Option<Course>> {
    let (Some(last), Some(mut direct)) = (
        course.spins.last(),
        Course::of_faces(game, &course.table, [])?,
    ) else {
        return Ok(None);
    };
    while direct.spins.len() + 1 < course.spins.len() {
        let seat = direct.state.seat();
        let wanted = if seat == last.seat { last.before } else { 0 };
        if seat == last.seat && direct.state.basket(seat) == wanted {
            return Ok(direct.spin(game, last.face)?.then_some(direct));
        }
        let mut nearest = Vec::new();
        for &face in faces {
            nearest.extend(
                direct
                    .ahead(game, face)?
                    .map(|next| (next.state.basket(seat), face))
                    .filter(|&(basket, _)| basket <= wanted),
            );
        }
        let Some(&(_, face)) = nearest.iter().max() else {
            break;
        };
        direct.spin(game, face)?;
    }
    Ok(None)
}
