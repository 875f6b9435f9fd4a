//! A cell is filled only where that is certainly right, and every student is accounted for.

use crate::marks::{GREEDY_DOG, RIGHT, feedback, graded};
use crate::support::{Ran, TestDir, repo_text};

fn filled(dir: &TestDir, sheet: &str) -> Ran {
    dir.write("sheet.csv", sheet);
    dir.run("marks kept --gradebook sheet.csv")
}

fn fixture(name: &str) -> String {
    repo_text(&format!("tests/fixtures/gradebooks/{name}.csv"))
}

#[test]
fn moodles_sheets() {
    let dir = graded(&[("Student A_71_assignsubmission_file/main.py", GREEDY_DOG)]);
    filled(&dir, &fixture("german")).says("abgegeben,42,");
    for name in ["locked", "scale"] {
        assert_eq!(
            filled(&dir, &fixture(name))
                .says("filled in 0 marks")
                .says("1 left alone")
                .out,
            fixture(name)
        );
    }
    filled(
        &dir,
        "Identifier,Grade,Maximum Grade\nParticipant71,,20.00\n",
    )
    .says("Participant71,16.8,20.00")
    .says("out of 20");
    filled(
        &dir,
        "IDENTIFIER,FULL NAME,GRADE,MAXIMUM GRADE\nParticipant 71,Student A,30,100\n",
    )
    .says("changed from 30 to 84");
}

#[test]
fn a_mark_is_not_put_in_a_column_whose_maximum_cannot_be_read() {
    let dir = graded(&[("ada_1001_501_main.py", GREEDY_DOG)]);
    let sheet =
        |most| format!("Student,ID,Section,HW (7)\nPoints Possible,,,{most}\nAda,1001,1,\n");
    filled(&dir, &sheet("20")).says("Ada,1001,1,16.8");
    let ran = filled(&dir, &sheet("about 20")).says("points possible are not a number");
    assert_eq!(ran.out, sheet("about 20"));
}

#[test]
fn groups_and_names_are_not_crossed() {
    let dir = graded(&[
        ("Lab 1 Team 2_5_assignsubmission_file/main.py", RIGHT),
        ("Lab 2 Team 1_6_assignsubmission_file/main.py", GREEDY_DOG),
    ]);
    let sheet = |a, b| {
        format!(
            "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 5,Ann,Lab 2 Team 1,{a},50\nParticipant 6,Bob,Lab 1 Team 2,{b},50\n"
        )
    };
    assert_eq!(filled(&dir, &sheet("", "")).out, sheet("42", "50"));

    let dir = graded(&[("Pat OBrien_71_assignsubmission_file/main.py", RIGHT)]);
    filled(
        &dir,
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 71,Pat O'Brien,,50\n",
    )
    .says("O'Brien,50,50");
}

#[test]
fn canvass_sheets() {
    let dir = graded(&[
        ("studenta_1001_501_main.py", GREEDY_DOG),
        ("12_1002_502_main.py", RIGHT),
    ]);
    assert_eq!(
        filled(&dir, &fixture("complete")).says("2 left alone").out,
        fixture("complete")
    );
    let sheet = |a| {
        format!(
            "STUDENT,ID,SECTION,HW (1)\n    Points Possible,,,100\nA,1001.0,1,{a}\nB,1002.0,1,N/A\n"
        )
    };
    assert_eq!(
        filled(&dir, &sheet("")).says("1 left alone").out,
        sheet("84")
    );
    filled(&dir, "Student,ID,Section,HW (1)\nA,1001,1,\n").says("12 (1002): not in the sheet");

    dir.run("marks kept --feedback back.zip");
    assert!(feedback(&dir, "group12_1002_502_feedback.txt").contains("50/50"));
}

#[test]
fn a_total_is_no_assignment_and_moodles_zeros_are_listed() {
    let dir = graded(&[("ada_1001_501_main.py", RIGHT)]);
    filled(
        &dir,
        "Student,ID,Section,HW (7),Current Score (2026)\nAda,1001,1,,80\n",
    )
    .says("Ada,1001,1,50,80");

    let dir = graded(&[(
        "Student A_71_assignsubmission_file/main.py",
        b"kill -SEGV $$",
    )]);
    filled(
        &dir,
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 71,Student A,,50\n",
    )
    .says("may skip a mark of 0")
    .says("entered for Student A");
}

/// Canvas shows feedback under the name of the attachment that it answers.
#[test]
fn feedback_for_a_zip_is_a_zip() {
    let dir = graded(&[(
        "ada_1001_501_hw3.zip",
        &crate::class::zip(&[("main.py", RIGHT)]),
    )]);
    dir.run("marks kept --feedback back.zip").exits(0);
    let mut outer =
        zip::ZipArchive::new(std::fs::File::open(dir.path("back.zip")).unwrap()).unwrap();
    let mut bytes = Vec::new();
    std::io::copy(
        &mut outer.by_name("ada_1001_501_feedback.txt").unwrap(),
        &mut bytes,
    )
    .unwrap();
    dir.write("back.zip", bytes);
    assert!(feedback(&dir, "feedback.txt").starts_with("Score: 50/50"));
}
