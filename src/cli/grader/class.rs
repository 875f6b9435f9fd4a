//! Reports on a whole class: its table, as text or CSV, and the marker's summary.

use crate::cli::output::{self, BOLD, one_line};
use crate::cli::report::Report;
use crate::engine::error::Result;
use crate::engine::text::{counted, shorten};
use crate::grader::marks::CommonMistake;
use crate::grader::marks::Mark;

const LONGEST_NAME: usize = 40;
const LONGEST_SUMMARY: usize = 70;
const COMMONEST_SHOWN: usize = 10;

fn marked(reports: &[Report]) -> impl Iterator<Item = (&Report, &Mark)> {
    reports
        .iter()
        .filter_map(|report| Some((report, report.mark.as_ref()?)))
}

fn summary(report: &Report) -> String {
    let mut parts = Vec::from_iter(report.error.as_ref().map(|error| error.cause().to_owned()));
    parts.extend(
        report
            .mistakes()
            .map(|finding| format!("{}: {}", finding.kind.name(), finding.message)),
    );
    parts.join("; ")
}

pub fn table(reports: &[Report]) -> String {
    let mut rows = vec![
        ["student", "id", "score", "status", "mistakes"]
            .map(String::from)
            .to_vec(),
    ];
    for (report, mark) in marked(reports) {
        let late = if mark.student.late { " (late)" } else { "" };
        let codes: Vec<&str> = report
            .mistakes()
            .map(|finding| finding.code.as_str())
            .collect();
        let what = if report.error.is_some() {
            summary(report)
        } else {
            codes.join(", ")
        };
        rows.push(vec![
            shorten(&one_line(&mark.student.name), LONGEST_NAME) + late,
            one_line(mark.student.id.as_deref().unwrap_or("-")),
            mark.score().map_or("-".to_owned(), |score| {
                format!("{score}/{}", mark.max_score)
            }),
            report.verdict().name().to_owned(),
            shorten(&one_line(&what), LONGEST_SUMMARY),
        ]);
    }
    output::table(&rows, |column| column != 2)
}

/// Returns the class's table, the students who have no score yet, and the commonest mistakes.
pub fn overview(reports: &[Report], commonest: &[CommonMistake]) -> String {
    let mut text = [table(reports), crate::cli::report::text::tally(reports)].concat();
    let mut waiting = Vec::from_iter(
        marked(reports).filter_map(|(_, mark)| Some((mark, mark.unscored_reason()?))),
    );
    waiting.sort_by_key(|&(_, (wait, _))| wait);
    for group in waiting.chunk_by(|(_, (a, _)), (_, (b, _))| a == b) {
        let (_, (heading, _)) = group[0];
        let (first, rest) = heading.split_at(1);
        text += &format!("\n{BOLD}{}{rest}{BOLD:#}\n", first.to_uppercase());
        for (mark, (_, reason)) in group {
            text += &format!(
                "  {}: {}\n",
                one_line(&mark.student.name),
                one_line(&reason.summary())
            );
        }
    }
    if !commonest.is_empty() {
        text.push_str(&format!("\n{BOLD}Commonest mistakes{BOLD:#}\n"));
    }
    for common in commonest.iter().take(COMMONEST_SHOWN) {
        text.push_str(&format!(
            "  {} ({}): {}\n",
            common.code,
            common.kind.name(),
            counted(common.students, "student", "students")
        ));
        let found = common
            .found
            .map(|found| format!(": {}", shorten(found, LONGEST_SUMMARY)))
            .unwrap_or_default();
        text.push_str(&format!(
            "    {}\n",
            one_line(&format!("{}, {}{found}", common.student, common.example))
        ));
    }
    text
}

pub fn csv(reports: &[Report]) -> Result<String> {
    let mut rows = vec![
        ["student", "id", "late", "score", "status", "summary"]
            .map(String::from)
            .to_vec(),
    ];
    for (report, mark) in marked(reports) {
        rows.push(vec![
            mark.student.name.clone(),
            mark.student.id.clone().unwrap_or_default(),
            mark.student.late.to_string(),
            mark.score()
                .map(|score| score.to_string())
                .unwrap_or_default(),
            report.verdict().name().to_owned(),
            summary(report),
        ]);
    }
    output::csv(rows)
}
