//! Runs the examples in the README and the docs.
//!
//! A `yaml` or `rhai` block whose first line is a comment naming a file is saved as that file. In a `console`
//! block each `$` line is run, and must print the lines under it, where `...` stands for any lines or text.

use crate::support::{TestDir, files_in, repo, repo_text};

const NEED_A_COMPILER: [&str; 2] = ["docs/grading-a-class.md", "docs/marking.md"];

fn fits(expected: &str, found: &str) -> bool {
    let Some((head, rest)) = expected.split_once("...") else {
        return expected == found;
    };
    let rest = rest
        .strip_prefix('\n')
        .filter(|_| head.is_empty() || head.ends_with('\n'))
        .unwrap_or(rest);
    found.strip_prefix(head).is_some_and(|found| {
        (0..=found.len()).any(|at| found.get(at..).is_some_and(|tail| fits(rest, tail)))
    })
}

/// How many commands were run.
fn run_examples(page: &str) -> usize {
    let (dir, text, mut commands) = (TestDir::new(), repo_text(page), 0);
    dir.shell(&format!(
        "cp -R '{}' '{}' '{}' .",
        repo("replays").display(),
        repo("examples").display(),
        repo("tests").display()
    ))
    .exits(0);
    for (language, block) in text
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'))
    {
        let name = block
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# ").or(line.strip_prefix("// ")));
        if let Some(name) =
            name.filter(|name| name.ends_with(&format!(".{language}")) && !name.contains(' '))
        {
            dir.write(name, block);
        }
        if language != "console" {
            continue;
        }
        for example in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let found = dir.shell(&format!("({command}) 2>&1")).out;
            let trimmed = |text: &str| {
                text.lines()
                    .map(|line| format!("{}\n", line.trim_end()))
                    .collect::<String>()
            };
            assert!(
                fits(&trimmed(expected), &trimmed(&found)),
                "{page}: `{command}` printed:\n{found}"
            );
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_examples_print_what_the_pages_say() {
    let pages = files_in("docs")
        .into_iter()
        .filter(|page| !NEED_A_COMPILER.iter().any(|name| page.ends_with(name)))
        .chain(["README.md".to_owned()]);
    assert!(pages.map(|page| run_examples(&page)).sum::<usize>() >= 15);
}

#[test]
#[ignore = "needs g++"]
fn the_cpp_examples_print_what_the_page_says() {
    assert!(
        NEED_A_COMPILER
            .into_iter()
            .all(|page| run_examples(page) >= 2)
    );
}

#[test]
fn the_reference_names_every_key_and_message() {
    let (shown, reference) = (
        TestDir::new().run("rules show assignment").out,
        ["docs/rules.md", "docs/marking.md"].map(repo_text).concat(),
    );
    let keys = shown[..shown.find("\nscript:").unwrap()]
        .lines()
        .filter_map(|line| line.trim().split_once(':'))
        .map(|(key, _)| key);
    for key in
        keys.filter(|key| !["1", "2", "3", "4", "bird", "dog"].contains(key) && !key.contains(' '))
    {
        assert!(reference.contains(&format!("`{key}`")), "{key}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim()
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric() && c != ' ' && c != '-', "");
        kept.replace(' ', "-")
    };
    for page in files_in("docs")
        .into_iter()
        .chain(["README.md", "CHANGELOG.md"].map(String::from))
    {
        let text = repo_text(&page);
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                repo(&page)
            } else {
                repo(&page).with_file_name(file)
            };
            assert!(target.exists(), "{page}: {link}");
            let has_section = || {
                let headings = std::fs::read_to_string(&target).unwrap();
                headings
                    .lines()
                    .filter_map(|line| line.strip_prefix('#'))
                    .any(|heading| anchor(heading.trim_start_matches('#')) == section)
            };
            assert!(section.is_empty() || has_section(), "{page}: {link}");
        }
    }
}
