//! Reports of marks: feedback, a class's table, a gradebook's CSV, and Gradescope's results.

use serde_json::{Value, json};

use super::json::points;
use super::text::{self, one_line, plain};
use crate::base::error::{Error, Result};
use crate::base::text::{counted, list, shorten};
use crate::cli::output::{self, BOLD};
use crate::rules::Kind;
use crate::verdict::{Mark, Part, Report, Verdict};

fn marked(reports: &[Report]) -> impl Iterator<Item = (&Report, &Mark)> {
    reports
        .iter()
        .filter_map(|report| Some((report, report.mark.as_ref()?)))
}

pub fn text(reports: &[Report]) -> String {
    let mut text: String = reports.iter().map(one).collect();
    if reports.len() > 1 {
        let row = |(report, mark): (&Report, &Mark)| {
            let score = mark.score().map_or("-".to_owned(), |score| {
                format!("{score}/{}", mark.max_score)
            });
            let student = format!(
                "{}{}",
                shorten(&one_line(&mark.student), 40),
                if mark.late { " (late)" } else { "" }
            );
            vec![
                student,
                score,
                report.verdict().name().to_owned(),
                shorten(&summary(report), 70),
            ]
        };
        let heading = ["student", "score", "status", "summary"]
            .map(String::from)
            .to_vec();
        let rows: Vec<_> = [heading]
            .into_iter()
            .chain(marked(reports).map(row))
            .collect();
        text += &format!(
            "\n{}{}",
            output::table(&rows, |column| column != 1),
            text::tally(reports)
        );
    }
    text
}

fn one(report: &Report) -> String {
    let score = report.mark.as_ref().and_then(|mark| {
        let parts = mark
            .parts
            .iter()
            .map(|part| format!("{} {}/{}", part.kind.name(), part.score, part.max_score));
        let games = counted(mark.games, "game", "games");
        Some(format!(
            "  {BOLD}score: {}/{}{BOLD:#} ({}), from {games}\n",
            mark.score()?,
            mark.max_score,
            list(parts, "and")
        ))
    });
    [text::one(report), score.unwrap_or_default()].concat()
}

/// One student's report, as plain text.
pub fn feedback(report: &Report) -> String {
    let advice = report
        .error
        .as_ref()
        .and_then(Error::advice)
        .map(|advice| format!("  help: {}\n", one_line(&advice)));
    [plain(&one(report)), advice.unwrap_or_default()].concat()
}

fn summary(report: &Report) -> String {
    let mistakes = report
        .findings
        .iter()
        .filter(|finding| finding.kind != Kind::Note);
    let parts = mistakes.map(|finding| format!("{}: {}", finding.kind.name(), finding.message));
    one_line(
        &report
            .error
            .iter()
            .map(|error| error.cause().to_owned())
            .chain(parts)
            .collect::<Vec<_>>()
            .join("; "),
    )
}

pub fn csv(reports: &[Report]) -> Result<String> {
    // A leading apostrophe stops a spreadsheet from running a cell as a formula.
    let cell = |text: &str| match one_line(text) {
        text if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
        text => text,
    };
    let mut sheet = csv::Writer::from_writer(Vec::new());
    sheet
        .write_record(["student", "id", "late", "score", "status", "summary"])
        .map_err(Error::new)?;
    for (report, mark) in marked(reports) {
        let (id, score) = (
            mark.id.as_deref().unwrap_or_default(),
            mark.score()
                .map(|score| score.to_string())
                .unwrap_or_default(),
        );
        // Some locales split cells at semicolons, which would let a formula start a cell of its own.
        let [student, summary] = [&mark.student, &summary(report)]
            .map(|text| text.split(';').map(cell).collect::<Vec<_>>().join(";"));
        sheet
            .write_record([
                &student,
                id,
                &mark.late.to_string(),
                &score,
                report.verdict().name(),
                &summary,
            ])
            .map_err(Error::new)?;
    }
    Ok(String::from_utf8_lossy(&sheet.into_inner().map_err(Error::new)?).into_owned())
}

/// Gradescope would render HTML by default, so every format is set to `text`.
pub fn gradescope(reports: &[Report]) -> Value {
    let Some((report, mark)) = marked(reports).next() else {
        return Value::Null;
    };
    let test = |part: &Part| {
        json!({
            "name": part.kind.name(),
            "name_format": "text",
            "score": points(part.score),
            "max_score": points(part.max_score),
            "status": if part.score == part.max_score { "passed" } else { "failed" },
            "output": plain(&text::findings(report, |kind| kind == part.kind)),
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let review = if report.verdict() == Verdict::Error {
        "This score is not a mark: a person needs to review the submission.\n"
    } else {
        ""
    };
    json!({
        "score": points(mark.score().unwrap_or(0.0)),
        "output": format!("{review}{}", feedback(report)),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": mark.parts.iter().map(test).collect::<Vec<_>>(),
    })
}
