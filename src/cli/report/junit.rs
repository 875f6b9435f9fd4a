//! Reports as JUnit XML: one test case for each input.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::{self, plain};
use crate::cli::output::one_line;
use crate::cli::report::Report;
use crate::engine::error::{Error, Result};

pub fn all(command: &str, reports: &[Report]) -> Result<String> {
    let mut suite = TestSuite::new(command);
    suite.add_test_cases(reports.iter().map(|report| case(command, report)));
    let mut xml = quick_junit::Report::new("cherryo");
    xml.add_test_suite(suite);
    xml.to_string().map_err(Error::new)
}

fn case(command: &str, report: &Report) -> TestCase {
    let details = plain(&text::one(report));
    let problem = match (&report.error, report.mistakes().next()) {
        (Some(error), _) => Some((NonSuccessKind::Error, "error", error.summary())),
        (None, first) => first.map(|first| {
            (
                NonSuccessKind::Failure,
                first.kind.name(),
                first.message.clone(),
            )
        }),
    };
    let status = problem
        .as_ref()
        .map_or_else(TestCaseStatus::success, |(kind, name, message)| {
            let mut status = TestCaseStatus::non_success(*kind);
            status
                .set_type(*name)
                .set_message(one_line(message))
                .set_description(&details);
            status
        });
    let mut case = TestCase::new(one_line(&report.input), status);
    case.set_classname(format!("cherryo.{command}"));
    if problem.is_none() && (report.mark.is_some() || !report.findings.is_empty()) {
        case.set_system_out(details);
    }
    case
}
