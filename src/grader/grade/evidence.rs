//! Gathers one finding for each mistake, with the game that shows it and a log that plays that game again.

use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::log;
use crate::engine::rules::RulesChoice;
use crate::engine::verdict::{Code, Finding};
use crate::grader::marks::{Assessment, game_name};
use crate::grader::steer::{Course, Played};

pub struct Evidence<'a> {
    /// How the rules were named.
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
        let may_be_several = finding.is(&Code::Unchecked);
        self.assessment.findings.iter().any(|known| {
            known.code == finding.code && (!may_be_several || known.message == finding.message)
        })
    }

    pub fn note(&mut self, finding: Finding) {
        if !self.has(&finding) {
            self.assessment.findings.push(finding);
        }
    }

    /// Adds a finding whose line is in what `played` printed.
    pub fn cite(&mut self, mut finding: Finding, played: &Played) {
        if finding.line.is_some() && !self.has(&finding) {
            let games = &mut self.assessment.transcripts;
            let text = played.run.transcript();
            let place = games
                .iter()
                .position(|known| *known == text)
                .unwrap_or(games.len());
            games.extend((place == games.len()).then_some(text));
            finding.file = Some(game_name(place));
        }
        self.note(finding);
    }

    pub fn cite_with_log(
        &mut self,
        finding: Finding,
        played: &Played,
        course: &Course,
        game: &mut Game,
    ) -> Result<()> {
        let log = log::whole(self.choice, &course.table.players, game, &course.inputs)?;
        self.cite(
            Finding {
                log: Some(log),
                ..finding
            },
            played,
        );
        Ok(())
    }

    pub fn finish(mut self) -> Assessment {
        self.assessment.findings.sort_by_key(|finding| finding.kind);
        self.assessment.drop_uncited_games();
        self.assessment
    }
}
