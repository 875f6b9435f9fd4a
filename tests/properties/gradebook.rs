//! No mark reaches another student's row, however alike their names are.

use proptest::prelude::*;
use proptest::sample::select;

use super::for_all;
use crate::grader::marks::gradebook::{FillResult, fill};
use crate::grader::marks::{Mark, MarkStatus};
use crate::grader::student::{Layout, Student};

const WORDS: [&str; 11] = [
    "Lab", "Team", "1", "2", "12", "Zoë", "Zoe", "O'Neil", "ONeil", "Lee", "Kim",
];
const CELLS: [&str; 4] = ["", "", "49.5", "EX"];

/// A name, what its cell holds, and whether the student is in the download and in the sheet.
type Person = (Vec<&'static str>, &'static str, bool, bool);

fn people() -> impl Strategy<Value = Vec<Person>> {
    let name = prop::collection::vec(select(&WORDS[..]), 1..4);
    prop::collection::vec(
        (
            name,
            select(&CELLS[..]),
            prop::bool::weighted(0.8),
            prop::bool::weighted(0.8),
        ),
        1..12,
    )
}

/// Student number `n` has the id `100 + n` and scores `n`.
fn mark(number: usize, name: &str, layout: Layout, is_group: bool) -> Mark {
    let id = (layout != Layout::Plain)
        .then(|| (100 + (number + usize::from(is_group)) % 12).to_string());
    Mark {
        student: Student {
            id,
            layout,
            ..Student::named(&name.replace('\'', ""))
        },
        status: MarkStatus::Scored(number as f64),
        max_score: 50.0,
        parts: Vec::new(),
        findings: Vec::new(),
        games: 0,
        options: Default::default(),
        steered: true,
        confined: true,
        decisions: Vec::new(),
    }
}

#[test]
fn every_student_has_one_fate_and_a_cell_gets_only_its_own_mark() {
    let kinds = [
        (Layout::Canvas, false),
        (Layout::Moodle, false),
        (Layout::Moodle, true),
        (Layout::Plain, false),
    ];
    let filled_cells = std::sync::atomic::AtomicUsize::new(0);
    for_all(
        2_000,
        || (people(), select(kinds.to_vec())),
        |(people, (layout, is_group))| {
            let names: Vec<String> = people.iter().map(|person| person.0.join(" ")).collect();
            let as_downloaded = |number: usize| names[number].replace('\'', "");
            let has_namesake = |number: usize| {
                (0..names.len())
                    .any(|other| other != number && as_downloaded(other) == as_downloaded(number))
            };
            let is_by_name = is_group || layout == Layout::Plain;
            // Nothing could tell a student from a namesake who is missing from one side, so namesakes are on both.
            let on_both = |number: usize| is_by_name && has_namesake(number);
            let handed_in = Vec::from_iter(
                (0..people.len()).filter(|&number| people[number].2 || on_both(number)),
            );
            let listed = Vec::from_iter(
                (0..people.len()).filter(|&number| people[number].3 || on_both(number)),
            );

            let mut sheet = match layout {
            Layout::Moodle => "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 9,Nobody,None,,50.00\n".to_owned(),
            _ => "Student,ID,Section,Homework (7)\nNobody,9,None,\n".to_owned(),
        };
            for &number in &listed {
                let (name, id, cell) = (&names[number], 100 + number, people[number].1);
                sheet += &match (layout, is_group) {
                    (Layout::Moodle, true) => {
                        format!("Participant {id},Member {id},{name},{cell},50.00\n")
                    }
                    (Layout::Moodle, false) => {
                        format!("Participant {id},{name},None,{cell},50.00\n")
                    }
                    _ => format!("{name},{id},Lab 1,{cell}\n"),
                };
            }
            let marks = Vec::from_iter(
                handed_in
                    .iter()
                    .map(|&number| mark(number, &names[number], layout, is_group)),
            );
            let filled = fill("sheet", sheet.into_bytes(), None, &Vec::from_iter(&marks)).unwrap();
            let text = String::from_utf8(filled.bytes).unwrap();
            let cells = Vec::from_iter(
                text.lines()
                    .skip(2)
                    .map(|row| row.split(',').nth(3).unwrap()),
            );

            assert_eq!(filled.results.len(), marks.len());
            for (&number, result) in handed_in.iter().zip(&filled.results) {
                let expected = match people[number].1 {
                    _ if !listed.contains(&number) => FillResult::NotInTheSheet,
                    _ if on_both(number) => {
                        FillResult::LeftAlone("more than one student or row fits")
                    }
                    "EX" => FillResult::LeftAlone("excused"),
                    "" => FillResult::Filled,
                    from => FillResult::Changed {
                        from: from.to_owned(),
                        to: number.to_string(),
                    },
                };
                assert_eq!(*result, expected, "{number} in\n{text}");
            }
            for (&number, cell) in listed.iter().zip(cells) {
                let is_filled =
                    handed_in.contains(&number) && !on_both(number) && people[number].1 != "EX";
                filled_cells.fetch_add(is_filled.into(), std::sync::atomic::Ordering::Relaxed);
                assert_eq!(
                    cell,
                    if is_filled {
                        number.to_string()
                    } else {
                        people[number].1.to_owned()
                    },
                    "{text}"
                );
            }
        },
    );
    assert!(filled_cells.into_inner() > 2_000);
}
