//! Times `grade` on a class, against simply piping fixed input through each program. Also times `verify --program` and
//! `marks`.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::{Build, command, compile, medians, peak_mib, seconds, time};

const STUDENTS: usize = 100;
/// A class that has to be built from its sources is smaller, to keep the benchmark short.
const STUDENTS_FROM_SOURCE: usize = 10;

pub fn run(folder: &Path) {
    compile(
        folder,
        "tests/students/student.cpp",
        "student",
        Build::Steered,
    );
    println!("| Work | Time | Baseline | Times as long |\n|---|---|---|---|");
    grade(folder);
    for language in ["cpp", "python", "java"] {
        one_language(folder, language, STUDENTS_FROM_SOURCE);
        one_language(folder, language, 1);
    }
    cover(folder);
    marks(folder, 300);
    marks(folder, 3_000);
    memory(folder);
}

fn memory(folder: &Path) {
    let [few, all] = [STUDENTS / 10, STUDENTS].map(|count| {
        let names = String::from_iter((0..count).map(|number| format!(" student{number}")));
        peak_mib(folder, &format!("cherryo grade --jobs 2{names}"))
    });
    println!("\n`grade` takes {few:.0} MiB for 10 programs, and {all:.0} MiB for 100.");
}

fn row(work: &str, ours: f64, baseline: &str, theirs: f64) {
    println!(
        "| {work} | {} | {baseline} | {:.2} |",
        time(ours),
        ours / theirs
    );
}

fn grade(folder: &Path) {
    let mut line = "cherryo grade --jobs 2 --format json --keep kept".to_owned();
    for number in 0..STUDENTS {
        fs::copy(
            folder.join("student"),
            folder.join(format!("student{number}")),
        )
        .unwrap();
        line.push_str(&format!(" student{number}"));
    }
    let mut grade = command(folder, &line);
    let began = Instant::now();
    let output = grade.output().unwrap();
    let took = began.elapsed().as_secs_f64();
    assert!(output.status.success());
    assert!(
        grade.output().unwrap().stdout == output.stdout,
        "two markings differ"
    );

    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let games = report["results"][0]["games"].as_u64().unwrap();
    let answers = format!("C\nC\nC\nC{}", "\n".repeat(1_000));
    fs::write(folder.join("answers"), answers).unwrap();
    let pipe = |_| {
        let mut student = command(folder, "./student");
        student.stdin(fs::File::open(folder.join("answers")).unwrap());
        seconds(student)
    };
    let piping = (0..games * STUDENTS as u64).map(pipe).sum();
    let baseline = format!("piping {games} games through each");
    row(
        "`grade`, 100 programs, two at once",
        took,
        &baseline,
        piping,
    );
    let [confined, unconfined] = medians(folder, [&line, &format!("{line} --unconfined")], 1);
    row("The same", confined, "`--unconfined`", unconfined);
}

/// Times `grade` on programs in one language. Both `grade` and the baseline build each program from source, one at a
/// time. The baseline types `y`, `2` for the players, and then only ENTER.
fn one_language(folder: &Path, language: &str, students: usize) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = root.join(format!("tests/students/handouts/chutes/right-{language}"));
    let mut grade = command(folder, "cherryo grade --jobs 1 --format json --rules");
    grade.arg(root.join("examples/homework/chutes/rules.yaml"));
    for number in 0..students {
        let copy = format!("{language}-{number}-of-{students}");
        seconds(command(
            folder,
            &format!("cp -R {} {copy}", source.display()),
        ));
        grade.arg(copy);
    }
    let began = Instant::now();
    let report: serde_json::Value =
        serde_json::from_slice(&grade.output().unwrap().stdout).unwrap();
    let took = began.elapsed().as_secs_f64();
    assert_eq!(report["results"][0]["score"], 50);

    fs::write(
        folder.join("answers"),
        format!("y\n2{}", "\n".repeat(5_000)),
    )
    .unwrap();
    seconds(command(folder, &format!("cp -R {}/. .", source.display())));
    let (build, run) = match language {
        "cpp" => ("g++ -g -O3 -std=c++17 main.cpp -o chutes", "./chutes"),
        "python" => ("python3 -m py_compile main.py", "python3 main.py"),
        _ => ("javac Main.java", "java Main"),
    };
    let pipe = |_| {
        let mut program = command(folder, run);
        program.stdin(fs::File::open(folder.join("answers")).unwrap());
        seconds(program)
    };
    let games = report["results"][0]["games"].as_u64().unwrap();
    let one_student = |_| seconds(command(folder, build)) + (0..games).map(pipe).sum::<f64>();
    let piping = (0..students).map(one_student).sum();
    row(
        &format!("`grade`, {students} for `chutes` in `{language}`"),
        took,
        &format!("building each, and piping {games} games"),
        piping,
    );
}

fn cover(folder: &Path) {
    seconds(command(folder, "cherryo rules cover assignment logs"));
    let lines = [
        "cherryo verify logs --program student",
        "cherryo verify logs",
    ];
    let [program, transcripts] = medians(folder, lines, 5);
    row(
        "`verify --program`, the cover logs",
        program,
        "`verify` of their transcripts",
        transcripts,
    );
}

/// Times `marks` on a class in which each student is a copy of the first student that `grade` saved.
fn marks(folder: &Path, students: usize) {
    let class = format!("class{students}");
    let result = fs::read_to_string(folder.join("kept/student0/result.json")).unwrap();
    for number in 0..students {
        let name = format!("student{number}");
        let own = folder.join(&class).join(&name);
        fs::create_dir_all(&own).unwrap();
        fs::write(own.join("result.json"), result.replace("student0", &name)).unwrap();
    }
    seconds(command(
        folder,
        &format!("cp kept/marked-rules.yaml {class}"),
    ));
    let marks = format!("cherryo marks {class}");
    let read = format!("find {class} -type f -exec cat {{}} +");
    let [marks, read] = medians(folder, [&marks, &read], 5);
    row(
        &format!("`marks`, {students} students"),
        marks,
        "`cat` of their results",
        read,
    );
}
