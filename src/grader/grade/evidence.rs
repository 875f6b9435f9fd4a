//! Gathers one finding for each mistake, with the game that shows it and a log that plays that game again.

use crate::analysis::cover::PlannedGame;
use crate::engine::error::{Error, Result};
use crate::engine::game::Game;
use crate::engine::rules::RulesChoice;
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::marks::{Assessed, Assessment, TO_CHECK_PREFIX, game_name};
use crate::grader::program::{Run, tail};
use crate::grader::steer::PlayedRun;

pub struct Evidence<'a> {
    /// How the rules were named, which is written into each log.
    choice: &'a RulesChoice,
    pub assessment: Assessment,
}

impl<'a> Evidence<'a> {
    pub fn new(choice: &'a RulesChoice) -> Self {
        Self {
            choice,
            assessment: Assessment::default(),
        }
    }

    pub fn has(&self, finding: &Finding) -> bool {
        let may_be_several = finding.is(&Code::UNCHECKED);
        self.assessment.findings.iter().any(|known| {
            known.code == finding.code && (!may_be_several || known.message == finding.message)
        })
    }

    pub fn has_kind(&self, kind: FindingKind) -> bool {
        self.assessment
            .findings
            .iter()
            .any(|finding| finding.kind == kind)
    }

    /// Whether a broken rule or a failed run has been recorded.
    pub fn has_fault(&self) -> bool {
        self.has_kind(FindingKind::Rules) || self.has_kind(FindingKind::Run)
    }

    /// Adds a finding, unless the same mistake has been recorded already.
    pub fn note(&mut self, finding: Finding) {
        if !self.has(&finding) {
            self.assessment.findings.push(finding);
        }
    }

    /// Adds a finding whose line number refers to the transcript of `played`, and keeps that transcript.
    pub fn cite(&mut self, finding: Finding, played: &PlayedRun) {
        self.cite_run(finding, &played.run);
    }

    fn cite_run(&mut self, mut finding: Finding, run: &Run) {
        if finding.line.is_some() && !self.has(&finding) {
            let games = &mut self.assessment.transcripts;
            let text = run.transcript();
            finding.show_lines_of(&text);
            let place = games
                .iter()
                .position(|known| *known == text)
                .unwrap_or(games.len());
            if place == games.len() {
                games.push(text);
            }
            finding.file = Some(game_name(place));
        }
        self.note(finding);
    }

    pub fn cite_with_log(
        &mut self,
        finding: Finding,
        played: &PlayedRun,
        planned: &PlannedGame,
        game: &mut Game,
    ) -> Result<()> {
        let log = planned.log(game, self.choice)?;
        self.cite(
            Finding {
                log: Some(log),
                ..finding
            },
            played,
        );
        Ok(())
    }

    /// Keeps a transcript for the person who will have to mark the program.
    pub fn show_last_run(&mut self, run: &Run) {
        const QUOTED_LINES: usize = 8;
        let text = run.transcript();
        let note = Finding::note(Code::LAST_RUN, "this is how its last run ended");
        self.cite_run(
            Finding {
                line: Some(text.lines().count().max(1)),
                output: Some(tail(&text, QUOTED_LINES)),
                ..note
            },
            run,
        );
    }

    /// Finishes the assessment. With a `doubt` nothing is charged: each finding becomes a note for the marker to check.
    pub fn conclude(mut self, doubt: Option<Error>) -> Assessed {
        if doubt.is_some() {
            for finding in self
                .assessment
                .findings
                .iter_mut()
                .filter(|finding| !finding.is_note())
            {
                finding.kind = FindingKind::Note;
                finding.message.insert_str(0, TO_CHECK_PREFIX);
            }
        }
        Assessed {
            assessment: self.finish(),
            doubt,
        }
    }

    pub fn finish(mut self) -> Assessment {
        self.assessment.findings.sort_by_key(|finding| finding.kind);
        self.assessment.drop_uncited_games();
        self.assessment
    }
}
