//! Times replaying, verifying and checking at two sizes, against the time that `cat` takes to read the same files.

use std::fs;
use std::path::Path;

use crate::{command, medians, peak_mib, seconds, time};

/// The number of distinct games. Larger batches repeat them.
const GAMES: usize = 500;

pub fn run(folder: &Path) {
    fs::create_dir(folder.join("games")).unwrap();
    fs::write(folder.join("enters"), "\n".repeat(5_000)).unwrap();
    for seed in 0..GAMES {
        let mut play = command(
            folder,
            &format!("cherryo play --players Timmy,C,C,C --seed {seed} --record games/{seed}.yaml"),
        );
        play.stdin(fs::File::open(folder.join("enters")).unwrap());
        seconds(play);
    }
    seconds(command(folder, "cherryo verify games --update"));

    let logs = |count: usize| {
        fs::create_dir(folder.join(format!("logs{count}"))).unwrap();
        for (copy, extension) in (0..count).flat_map(|copy| [(copy, "yaml"), (copy, "txt")]) {
            let [from, to] = [
                format!("games/{}.{extension}", copy % GAMES),
                format!("logs{count}/{copy}.{extension}"),
            ];
            fs::copy(folder.join(from), folder.join(to)).unwrap();
        }
        [
            format!("cherryo verify logs{count}"),
            format!("find logs{count} -type f -exec cat {{}} +"),
        ]
    };
    let transcripts = |count: usize| {
        let names: String = (0..count)
            .map(|copy| format!(" logs10000/{copy}.txt"))
            .collect();
        [format!("cherryo check{names}"), format!("cat{names}")]
    };
    let spins = |count: usize| {
        // With five faces cycling among four seats no basket ever fills, so the game lasts for any number of spins.
        let spins = ["3", "1", "spill", "2", "bird"]
            .iter()
            .cycle()
            .take(count)
            .map(|face| format!("  - {face}\n"));
        fs::write(
            folder.join(format!("spins{count}.yaml")),
            format!("spins:\n{}", spins.collect::<String>()),
        )
        .unwrap();
        ["cherryo replay", "cat"].map(|program| format!("{program} spins{count}.yaml"))
    };

    let [_, read] = logs(100);
    let diff = "cherryo diff assignment classic logs100";
    let [diff, read] = medians(folder, [diff, &read], 11);
    println!(
        "`diff` of two variants over 100 logs: {}, {:.1} times `cat`\n",
        time(diff),
        diff / read
    );

    println!(
        "| Work | Time | Times `cat` | Memory | At ten times the size | Growth | `cat`'s | Memory |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (work, [small, read], [large, read_large], rounds) in [
        (
            "Start-up and a replay of 40 spins",
            spins(40),
            spins(400),
            101,
        ),
        ("`verify`, 10,000 logs", logs(10_000), logs(100_000), 5),
        (
            "`check`, 1,000 transcripts",
            transcripts(1_000),
            transcripts(10_000),
            5,
        ),
        (
            "`replay`, 100,000 spins",
            spins(100_000),
            spins(1_000_000),
            5,
        ),
    ] {
        // The files were only just written, and flushing them would take a core.
        seconds(command(folder, "sync"));
        let [once, reading, tenfold, reading_tenfold] =
            medians(folder, [&small, &read, &large, &read_large], rounds);
        let [lean, full] = [&small, &large].map(|line| peak_mib(folder, line));
        let (ratio, growth, cats) = (once / reading, tenfold / once, reading_tenfold / reading);
        println!(
            "| {work} | {} | {ratio:.1} | {lean:.0} MiB | {} | {growth:.1} | {cats:.1} | {full:.0} MiB |",
            time(once),
            time(tenfold)
        );
    }
}
