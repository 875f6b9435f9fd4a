//! Marking a class of built programs, against playing them blind through a pipe; and scoring it again.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::{Build, command, compile, medians, seconds, time};

const STUDENTS: usize = 100;

pub fn run(folder: &Path) {
    compile(
        folder,
        "tests/students/student.cpp",
        "student",
        Build::Steered,
    );
    println!("| Work | Time | Baseline | Times as long | Target |\n|---|---|---|---|---|");
    grade(folder);
    for language in ["cpp", "python", "java"] {
        one_language(folder, language);
    }
    cover(folder);
    marks(folder, 300, "1 s");
    marks(folder, 3_000, "");
}

fn row(work: &str, ours: f64, baseline: &str, theirs: f64, target: &str) {
    println!(
        "| {work} | {} | {baseline} | {:.2} | {target} |",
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
        "30 s",
    );
    let [confined, unconfined] = medians(folder, [&line, &format!("{line} --unconfined")], 3);
    row("The same", confined, "`--unconfined`", unconfined, "1.1");
}

/// Both sides build the program from its source. Piping types `y`, two players, and then only ENTER.
fn one_language(folder: &Path, language: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let source = root.join(format!("tests/students/handouts/chutes/right-{language}"));
    let mut grade = command(folder, "cherryo grade --format json --rules");
    grade
        .arg(root.join("examples/homework/chutes/rules.yaml"))
        .arg(&source);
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
    let piping = seconds(command(folder, build)) + (0..games).map(pipe).sum::<f64>();
    row(
        &format!("`grade`, one program for `chutes`, in `{language}`"),
        took,
        &format!("building it, and piping {games} games"),
        piping,
        "2",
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
        "1 s",
    );
}

/// Each student is a copy of the first that `grade` kept.
fn marks(folder: &Path, students: usize, target: &str) {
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
        target,
    );
}
