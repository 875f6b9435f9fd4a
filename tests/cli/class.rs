//! `grade --class`: whose files are whose, and the limits on archives.

use std::io::{Cursor, Write};

use crate::support::TestDir;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn tar_gz(name: &str) -> Vec<u8> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    archive.append_data(&mut header, name, &[][..]).unwrap();
    archive.into_inner().unwrap().finish().unwrap()
}

/// Each student as `name id late: files`. A build that lists its folder and fails shows what was staged.
fn staged(dir: &TestDir, class: &str) -> Vec<String> {
    let results = dir
        .run(&format!("grade --class {class} --format json --build 'echo $(find . -type f | LC_ALL=C sort); false'"))
        .results();
    let describe = |result: &serde_json::Value| {
        let finding = &result["findings"][0];
        let files = finding["output"]
            .as_str()
            .or(finding["message"].as_str())
            .unwrap()
            .split(';')
            .next()
            .unwrap();
        format!(
            "{} {} {}: {}",
            result["student"].as_str().unwrap(),
            result["id"].as_str().unwrap_or("-"),
            result["late"],
            files.replace("./", "")
        )
    };
    results.iter().map(describe).collect()
}

#[test]
fn a_canvas_download() {
    let dir = TestDir::new();
    let inner = zip(&[
        ("hw3/src/a.cpp", b""),
        ("hw3/src/a.out", b"\x7fELF"),
        ("__MACOSX/hw3/._a.cpp", b""),
    ]);
    dir.write(
        "class.zip",
        zip(&[
            (
                "ada_LATE_1001_501_main-2.cpp",
                b"#include \"spinner.h\"\n#include \"part-1.h\"",
            ),
            ("ada_LATE_1001_502_spinner-1.h", b""),
            ("ada_LATE_1001_503_part-1.h", b""),
            ("bo_1002_504_my_hw.zip", &inner),
            ("bo_1003_505_a.cpp", b""),
            ("__MACOSX/._bo_1002_504_my_hw.zip", b""),
        ]),
    );
    assert_eq!(
        staged(&dir, "class.zip"),
        [
            "ada 1001 true: main.cpp part-1.h spinner.h",
            "bo 1002 false: a.cpp",
            "bo 1003 false: a.cpp"
        ]
    );
}

#[test]
fn a_moodle_download_in_a_wrapping_folder() {
    let dir = TestDir::new();
    dir.write(
        "class.zip",
        zip(&[
            ("HW3/Zoë Q_77_assignsubmission_file_/a-1.cpp", b""),
            ("HW3/Zoë Q_77_assignsubmission_file_/a.h", b""),
            (
                "HW3/Bo_78_assignsubmission_file_hw.tar.gz",
                &tar_gz("hw/b.cpp"),
            ),
        ]),
    );
    assert_eq!(
        staged(&dir, "class.zip"),
        ["Bo 78 false: b.cpp", "Zoë Q 77 false: a-1.cpp a.h"]
    );
}

#[test]
fn a_folder_or_an_archive_for_each_student() {
    let dir = TestDir::with(&[
        ("c/ada/a.cpp", ""),
        ("c/ada/.git/x.cpp", ""),
        ("c/cy.cpp", ""),
        ("c/index.html", ""),
        ("c/di/.DS_Store", ""),
    ]);
    dir.write("c/bo.tar.gz", tar_gz("b.cpp"));
    let expected = [
        "ada - false: a.cpp",
        "bo - false: b.cpp",
        "cy - false: cy.cpp",
        "di - false: needs a person: there is no source",
    ];
    assert_eq!(staged(&dir, "c"), expected);
}

#[test]
fn an_archive_past_a_limit_needs_a_person_and_the_rest_are_marked() {
    let (dir, names) = (
        TestDir::new(),
        Vec::from_iter((0..2_001).map(|n| n.to_string())),
    );
    dir.write("c/big.zip", zip(&[("a.cpp", &vec![0; 65 << 20])]));
    dir.write("c/broken.zip", b"PK\x03\x04");
    dir.write(
        "c/deep.zip",
        (0..5).fold(Vec::new(), |inner, _| zip(&[("a.zip", &inner)])),
    );
    dir.write("c/escape.zip", zip(&[("../../../a.cpp", b"")]));
    dir.write("c/fine.zip", zip(&[("a.cpp", b"")]));
    dir.write(
        "c/many.zip",
        zip(&names
            .iter()
            .map(|name| (name.as_str(), &b""[..]))
            .collect::<Vec<_>>()),
    );
    let expected = [
        "64 MiB",
        "cannot unpack",
        "nested more than 4",
        "outside its folder",
        ": a.cpp",
        "2,000 files",
    ];
    let staged = staged(&dir, "c");
    assert!(
        staged.len() == 6
            && staged
                .iter()
                .zip(expected)
                .all(|(found, part)| found.contains(part)),
        "{staged:#?}"
    );
}

#[test]
fn two_mains_or_no_source_is_not_zero_and_no_cell_is_a_formula() {
    let main = "int main() {}";
    let dir = TestDir::with(&[
        ("c/=1+1/a.cpp", main),
        ("c/=1+1/b.cpp", main),
        ("c/@bo;=2/notes.pdf", ""),
    ]);
    let expected = "student,id,late,score,status,summary\n\
        '=1+1,,false,,error,needs a person: a.cpp and b.cpp each have a `main`\n\
        '@bo;'=2,,false,,error,\"needs a person: there is no source in C++, Python or Java\"\n";
    assert_eq!(
        dir.run("grade --class c --format csv").exits(2).out,
        expected
    );
}

#[test]
fn a_zip_of_exactly_the_most_files_is_taken() {
    for (count, is_taken) in [(2_000, true), (2_001, false)] {
        let names = Vec::from_iter((0..count).map(|number| format!("{number}.h")));
        let dir = TestDir::new();
        dir.write(
            "hw.zip",
            zip(&Vec::from_iter(
                names.iter().map(|name| (name.as_str(), &b""[..])),
            )),
        );
        let ran = dir.run("grade hw.zip --build false");
        assert_eq!(
            !ran.err.contains("more than 2,000 files"),
            is_taken,
            "{ran:?}"
        );
    }
}
