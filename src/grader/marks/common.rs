//! Counts the mistakes that a class makes most, which may show that the handout is to blame.

use crate::engine::verdict::FindingKind;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Record;

#[derive(Serialize)]
pub struct CommonMistake<'a> {
    pub code: &'a str,
    pub kind: FindingKind,
    pub students: usize,
    /// The first student who made the mistake. `example` and `found` come from that student's finding.
    pub student: &'a str,
    pub example: &'a str,
    pub found: Option<&'a str>,
}

pub fn commonest(records: &[Record]) -> Vec<CommonMistake<'_>> {
    let mut by_code = BTreeMap::new();
    for record in records {
        for finding in record
            .findings()
            .iter()
            .filter(|finding| !finding.is_note())
        {
            let common = by_code.entry(&finding.code).or_insert(CommonMistake {
                code: &finding.code,
                kind: finding.kind,
                students: 0,
                student: &record.student.name,
                example: &finding.message,
                found: finding.found.as_deref().or_else(|| finding.cited_line()),
            });
            common.students += 1;
        }
    }
    let mut all: Vec<CommonMistake> = by_code.into_values().collect();
    all.sort_by_key(|common| std::cmp::Reverse(common.students));
    all
}
