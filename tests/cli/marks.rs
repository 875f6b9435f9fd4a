//! From a download to a gradebook.

use std::io::Read;

use crate::class::zip;
use crate::support::{TestDir, repo};

pub const RIGHT: &[u8] = include_bytes!("../students/stand_in.py");
pub const GREEDY_DOG: &[u8] = concat!(
    "# <script>alert(1)</script>\nDOG = 3\n",
    include_str!("../students/stand_in.py")
)
.as_bytes();
pub const GRADE: &str = "grade --class class.zip --keep kept";

pub fn graded(files: &[(&str, &[u8])]) -> TestDir {
    let dir = TestDir::new();
    dir.write("class.zip", zip(files));
    dir.run(GRADE);
    dir
}

pub fn feedback(dir: &TestDir, name: &str) -> String {
    let file = std::fs::File::open(dir.path("back.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let names = format!("{archive:?}");
    let mut text = String::new();
    archive
        .by_name(name)
        .expect(&names)
        .read_to_string(&mut text)
        .unwrap();
    text
}

#[test]
fn a_canvas_class_with_a_waiver_an_override_and_a_resubmission() {
    let dir = graded(&[
        ("ada_1001_501_main.py", RIGHT),
        ("bo_LATE_1002_502_main.py", GREEDY_DOG),
        ("cy_1003_503_main.py", GREEDY_DOG),
        ("di_1004_504_main.py", GREEDY_DOG),
    ]);
    let decisions = "late: 5\nstudents:\n  1002: {waive: [wrong-total-take]}\n  1003: {score: 47, comment: Regraded.}\n";
    dir.write("kept/decisions.yaml", decisions);
    dir.write("class.zip", zip(&[("di_1004_505_main.py", RIGHT)]));
    dir.run(&format!("{GRADE} --only 1004")).exits(0);
    assert_eq!(dir.read("kept/decisions.yaml"), decisions);

    let sheet = |[a, b, c, d]: [&str; 4]| {
        format!(
            "Student,ID,Section,Homework 2 (4566),Homework 3 (4567)\r\n    Points Possible,,,20,50\r\n\"A, Ada\",1001,S,18,{a}\r\nBo,1002,S,,{b}\r\nCy,1003,S,EX,{c}\r\nDi,1004,S,1,{d}\r\nEd,1005,S,2,9\r\n"
        )
    };
    dir.write("export.csv", sheet([""; 4]));
    let filled =
        dir.run("marks kept --gradebook export.csv --column 'Homework 3' --feedback back.zip");
    assert_eq!(
        filled.out,
        sheet(["50", "45", "47", "50"]),
        "{}",
        filled.err
    );
    assert!(feedback(&dir, "cy_1003_503_feedback.txt").contains("Regraded."));
    assert!(feedback(&dir, "di_1004_505_feedback.txt").contains("50/50"));
}

#[test]
fn a_moodle_class_fills_its_worksheet() {
    let dir = graded(&[
        ("Student A_71_assignsubmission_file/main.py", RIGHT),
        ("Student B_72_assignsubmission_file/main.py", GREEDY_DOG),
    ]);
    let head = "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n";
    let sheet = |a, b| {
        format!(
            "{head}Participant 71,Student A,{a},50.00,-\nParticipant 72,Student B,{b},50.00,-\n"
        )
    };
    dir.write("sheet.csv", sheet("", ""));
    let filled = dir.run("marks kept --gradebook sheet.csv --feedback back.zip");
    assert_eq!(filled.out, sheet("50", "42"), "{}", filled.err);
    assert!(feedback(&dir, "Student B_72_assignsubmission_file/feedback.txt").contains("dog"));

    dir.run("marks kept --set grading.rubric.rules.each=3")
        .says("47/50");
    dir.write("kept/decisions.yaml", "waive: [wrong-total-tak]");
    dir.run("marks kept")
        .exits(2)
        .says("decisions.yaml:1")
        .says("`wrong-total-take`");
}

#[test]
fn every_layout_gives_one_row_for_each_student() {
    let layouts: [(&[&str], &str); 7] = [
        (
            &[
                "team_1_1003_505_main.cpp",
                "team_1_1003_506_a.h",
                "bo_1004_507_game.exe",
            ],
            "bo/1004 team_1/1003",
        ),
        (&["anon_aB3xZ_501_main.cpp", "anon_aB3xZ_502_a.h"], "/aB3xZ"),
        (
            &["Student A_71_assignsubmission_file_cherry_2026_10_01.cpp"],
            "Student A/71",
        ),
        (
            &[
                "Participant_71_assignsubmission_file/a.cpp",
                "Participant_72_assignsubmission_file/a.cpp",
            ],
            "/71 /72",
        ),
        (
            &[
                "HW_3_ada_attempt_2026-10-01-10-00-00_a.cpp",
                "HW_3_ada_attempt_2026-10-02-10-00-00_a.cpp",
                "HW_3_bo_attempt_2026-10-01-10-00-00_a.cpp",
            ],
            "ada/ bo/",
        ),
        (
            &[
                "4101-9001 - Student A - Oct 1, 2026 914 PM/a.cpp",
                "4101-9001 - Student A - Oct 2, 2026 914 AM/a.cpp",
            ],
            "Student A/",
        ),
        (
            &["hw-submissions/hw-ada/a.cpp", "hw-submissions/hw-bo/a.cpp"],
            "ada/ bo/",
        ),
    ];
    for (names, expected) in layouts {
        let dir = TestDir::new();
        let files: Vec<(&str, &[u8])> = names
            .iter()
            .map(|&name| (name, &b"int main() {}"[..]))
            .collect();
        dir.write("class.zip", zip(&files));
        let results = dir
            .run("grade --class class.zip --build false --format json")
            .results();
        let rows: Vec<String> = results
            .iter()
            .map(|row| format!("{}/{}", row["student"], row["id"]).replace('"', ""))
            .collect();
        assert_eq!(rows.len(), expected.matches('/').count(), "{rows:?}");
        for (row, expected) in rows
            .iter()
            .zip(expected.replace("Student A", "A").split(' '))
        {
            assert!(row.contains(expected), "{row} is not {expected}");
        }
    }
}

#[test]
fn saved_marks_of_format_1_open() {
    let kept = repo("tests/releases/marks-1");
    let ran = TestDir::new().run(&format!("marks '{}' --format csv", kept.display()));
    ran.says("ada,1001,false,50,pass")
        .says("bo,1002,true,37,fail");
}

#[test]
#[ignore = "needs chromium"]
fn a_students_markup_stays_text_in_a_browser() {
    let dir = graded(&[("<img src=x>_1001_501_main.py", GREEDY_DOG)]);
    dir.write("class.html", dir.run("marks kept --format html").out);
    let sandbox = if rustix::process::geteuid().is_root() {
        "--no-sandbox"
    } else {
        ""
    };
    let flags = "--headless --disable-gpu --no-first-run --disable-background-networking --user-data-dir=profile";
    let page = dir
        .shell(&format!(
            "chromium {flags} {sandbox} --dump-dom \"file://$PWD/class.html\""
        ))
        .out;
    assert!(
        page.contains("&lt;script&gt;alert(1)") && page.contains("&lt;img src=x&gt;"),
        "{page}"
    );
    assert!(!page.contains("<script>alert") && !page.contains("<img"));
}
