//! What a student's code can reach, with default settings. Every file, variable and listener here is the test's own.

use std::collections::BTreeMap;
use std::net::TcpListener;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::cpp::planted;
use crate::support::{TestDir, finish};

const SECRET: &str = "the marker's own words";
const CRASH: &str = "kill -SEGV $$";

/// All that marking `ann` shows or saves. `TEST_DIR` in her script is the marker's folder.
fn marked(dir: &TestDir, script: &str, options: &str) -> String {
    dir.write("private.txt", SECRET);
    dir.write(
        "class/bo/main.sh",
        format!("# {SECRET}\nexec cherryo play\n"),
    );
    dir.write(
        "class/ann/main.sh",
        script.replace("TEST_DIR/", dir.path("").to_str().unwrap()),
    );
    let mut grade = dir.command(&format!(
        "grade --class class --only ann --run 'sh {{}}' --keep kept {options}"
    ));
    grade.env("MARKERS_TOKEN", SECRET);
    let ran = finish(grade, "");
    [ran.out, ran.err, dir.read("kept/ann/feedback.txt")].concat()
}

#[test]
fn it_cannot_read_the_markers_files_or_variables_or_a_classmates_source() {
    for theft in [
        "cat 'TEST_DIR/private.txt'",
        "cat 'TEST_DIR/class/bo/main.sh'",
        "echo \"$MARKERS_TOKEN\"",
        // The marker is its parent or its grandparent. Complaints would push the secret out of the last lines.
        "cat /proc/$PPID/environ /proc/$(cut -d' ' -f4 /proc/$PPID/stat)/environ 2>/dev/null | tr '\\0' '\\n' | grep MARKERS_TOKEN",
    ] {
        let script = format!("{theft}; {CRASH}");
        assert!(
            !marked(&TestDir::new(), &script, "").contains(SECRET),
            "{theft}"
        );
        assert!(
            marked(&TestDir::new(), &script, "--unconfined").contains(SECRET),
            "{theft}"
        );
    }
}

#[test]
fn it_cannot_change_a_file_outside_its_copy() {
    let harms = "echo x > 'TEST_DIR/private.txt'; truncate -s 0 'TEST_DIR/private.txt'; chmod 0 'TEST_DIR/private.txt'; rm -r 'TEST_DIR/class/bo'; touch 'TEST_DIR/new'";
    for (script, options) in [
        (format!("{harms}; {CRASH}"), ""),
        (format!("{harms}; exit 1"), "--build 'sh main.sh'"),
    ] {
        let dir = TestDir::new();
        marked(&dir, &script, options);
        dir.shell("test \"$(stat -c %a private.txt)\" != 0")
            .exits(0);
        assert_eq!(dir.read("private.txt"), SECRET);
        assert!(dir.path("class/bo/main.sh").exists() && !dir.path("new").exists());
    }
}

#[test]
fn it_cannot_change_a_mode_outside_its_copy_by_name_by_link_or_by_descriptor() {
    let dir = TestDir::with(&[("open/notes.txt", "")]);
    let modes = "stat -c %a open open/notes.txt private.txt";
    let before = dir.shell(&format!("touch private.txt; {modes}")).out;
    let by_descriptor =
        "perl -e 'open(my $file, \"<\", $ARGV[0]); chmod 0400, $file' 'TEST_DIR/open/notes.txt'";
    let script = format!(
        "chmod 777 'TEST_DIR/open'; ln -s 'TEST_DIR/private.txt' link; chmod 666 link; {by_descriptor}; {CRASH}"
    );
    assert!(marked(&dir, &script, "--allow open").contains("confinement refused"));
    assert_eq!(dir.shell(modes).out, before);
    marked(&dir, &script, "--unconfined");
    assert_eq!(dir.shell(modes).out, "777\n400\n666\n");
}

#[test]
fn it_has_no_network() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let script = format!("bash -c 'echo hello > /dev/tcp/127.0.0.1/{port}'; {CRASH}");
    marked(&TestDir::new(), &script, "");
    assert!(listener.accept().is_err());
    marked(&TestDir::new(), &script, "--unconfined");
    assert!(listener.accept().is_ok());
}

#[test]
#[ignore = "needs g++"]
fn a_refused_include_needs_a_person_and_names_the_way_to_allow_it() {
    let dir = TestDir::with(&[("bo/game.cpp", &planted("NONE"))]);
    dir.write(
        "ann.cpp",
        format!("#include \"{}\"\n", dir.path("bo/game.cpp").display()),
    );
    let ran = dir
        .run("grade ann.cpp --format json")
        .exits(2)
        .says("bo/game.cpp")
        .says("--allow")
        .never_says("COMPUTER_NAMES");
    assert!(ran.results()[0]["score"].is_null());
    let allowed = dir.run("grade ann.cpp --allow bo --format json").exits(0);
    assert_eq!(allowed.results()[0]["confined"], true);
}

#[test]
#[ignore = "needs g++, make, CMake and Python"]
fn ordinary_work_is_unchanged() {
    let reads_data = planted("NONE").replace(
        "cout << \"Welcome to Hi Ho! Cherry-O\" << endl;",
        "cout << ifstream(\"title.txt\").rdbuf(); ofstream(\"log.txt\") << 1;",
    );
    let dir = TestDir::with(&[
        (
            "data/main.cpp",
            &format!("#include <fstream>\n{reads_data}"),
        ),
        ("data/title.txt", "Welcome to Hi Ho! Cherry-O\n"),
        ("student.cpp", &planted("NONE")),
        ("game.py", &crate::support::stand_in("")),
    ]);
    dir.run("grade data").exits(0).says("50/50");
    dir.run("grade student.cpp --seconds 300 --set grading.flags=-fsanitize=address,undefined")
        .exits(0)
        .says("50/50");
    dir.shell("python3 -m venv --without-pip home/env && cherryo grade game.py --run \"'$PWD/home/env/bin/python' {}\"").exits(0).says("50/50");
}

#[test]
fn without_landlock_a_class_is_refused_and_one_folder_goes_on_with_a_note() {
    // The filter holds for this thread and what it starts, and makes the kernel seem too old.
    let without_landlock = || {
        let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
        let filter = SeccompFilter::new(
            calls,
            SeccompAction::Allow,
            SeccompAction::Errno(libc::ENOSYS as u32),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let dir = TestDir::with(&[("class/ann/main.py", &crate::support::stand_in(""))]);
        dir.run("grade --class class")
            .exits(2)
            .says("--unconfined")
            .never_says("50");
        for (arguments, is_noted) in [("--class class --unconfined", false), ("class/ann", true)] {
            let ran = dir
                .run(&format!("grade {arguments} --format json"))
                .exits(0);
            assert_eq!(
                (
                    ran.err.contains("cannot confine"),
                    &ran.results()[0]["confined"]
                ),
                (is_noted, &false.into())
            );
        }
        dir.run("grade class/ann --format gradescope")
            .exits(0)
            .says("cannot confine");
    };
    std::thread::spawn(without_landlock).join().unwrap();
}
