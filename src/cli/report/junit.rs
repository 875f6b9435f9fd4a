//! Reports as JUnit XML: one test case for each input.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::{self, without_colour};
use crate::cli::output::one_line;
use crate::cli::report::Report;
use crate::engine::error::{Error, Result};

pub fn render(command: &str, reports: &[Report]) -> Result<String> {
    let mut suite = TestSuite::new(command);
    suite.add_test_cases(reports.iter().map(|report| case(command, report)));
    let mut xml = quick_junit::Report::new("cherryo");
    xml.add_test_suite(suite);
    xml.to_string().map_err(Error::new)
}

fn case(command: &str, report: &Report) -> TestCase {
    let details = without_colour(&text::report(report));
    let problem = |kind, name: &str, message: &str| {
        let mut status = TestCaseStatus::non_success(kind);
        status
            .set_type(name)
            .set_message(one_line(message))
            .set_description(&details);
        status
    };
    // A mistake is any finding that is not just a note.
    let status = match (&report.error, report.mistakes().next()) {
        (Some(error), _) => problem(NonSuccessKind::Error, "error", &error.summary()),
        (None, Some(first)) => problem(NonSuccessKind::Failure, first.kind.name(), &first.message),
        (None, None) => TestCaseStatus::success(),
    };
    let has_passed = matches!(status, TestCaseStatus::Success { .. });
    let has_score_or_notes = report.mark.is_some() || !report.findings.is_empty();
    let mut case = TestCase::new(one_line(&report.input), status);
    case.set_classname(format!("cherryo.{command}"));
    if has_passed && has_score_or_notes {
        case.set_system_out(details);
    }
    case
}
