//! Builds students' programs, plays them until the evidence is in, and marks them.

mod build;
mod compile;
mod evidence;
mod games;
mod intake;
mod mishap;
mod process;
mod score;
mod slots;
mod survey;
mod typist;

use std::sync::Arc;
use std::time::Duration;

pub use build::Recipe;
pub use intake::{Submission, class};
pub use process::{interrupt, is_interrupted};

use crate::base::error::{Error, Result};
use crate::base::workers::{self, Progress};
use crate::check::Checker;
use crate::game::Game;
use crate::rules::{Level, Rules};
use crate::verdict::{Mark, Report};
use build::Built;
use games::Games;
use process::{Clock, Reaper};
use slots::{Slot, Slots};
use survey::Survey;

/// How many students may be in hand at once. Most of them are only waiting for the clock to move on.
const IN_HAND: usize = 128;

pub struct Grade<'a> {
    pub rules: &'a Arc<Rules>,
    pub level: Option<Level>,
    pub recipe: Recipe,
    /// Which seats are human, if only one mix is to be played.
    pub humans: Option<Vec<bool>>,
    pub time: Duration,
    pub jobs: usize,
    pub progress: &'a dyn Progress,
}

/// What every student's games share.
struct Bench<'a> {
    grade: &'a Grade<'a>,
    survey: Survey,
    clock: Option<Clock>,
    slots: Slots,
}

impl Grade<'_> {
    /// Marks each submission. `keep` is given its number, its report and the transcripts behind that.
    pub fn all(
        &self,
        submissions: &[Submission],
        keep: impl Fn(usize, &Report, &[String]) -> Result<()> + Sync,
    ) -> Result<Vec<Report>> {
        let survey = Survey::new(&mut Game::new(self.rules)?)?;
        let bench = Bench { grade: self, survey, clock: Clock::find(), slots: Slots::new(self.jobs) };
        let _reaper = Reaper::new();
        // Each thread makes starting a program dearer, so a student is taken up only when there is work for one more.
        let (in_hand, busy) = (Slots::new(IN_HAND.max(2 * self.jobs)), Slots::new(2 * self.jobs));
        self.progress.stage("marking", 0, submissions.len() as u64);
        std::thread::scope(|scope| {
            let start = |(number, submission)| {
                let (held, busy, bench, keep) = (in_hand.take(), busy.take(), &bench, &keep);
                workers::spawn(scope, move || {
                    let (report, transcripts) = bench.mark(submission, busy);
                    drop(held);
                    self.progress.advance(1);
                    if is_interrupted() { Ok(report) } else { keep(number, &report, &transcripts).map(|()| report) }
                })
            };
            let students = submissions.iter().enumerate().take_while(|_| !is_interrupted()).map(start);
            students.collect::<Result<Vec<_>>>()?.into_iter().map(workers::join).collect()
        })
    }
}

impl Bench<'_> {
    fn mark(&self, submission: &Submission, busy: Slot) -> (Report, Vec<String>) {
        let rubric = &self.grade.rules.grading.rubric;
        let mut mark =
            Mark { max_score: rubric.iter().map(|part| f64::from(part.points)).sum(), ..submission.mark.clone() };
        let mut transcripts = Vec::new();
        let play = || {
            let scratch = tempfile::Builder::new().prefix("cherryo-").tempdir().map_err(|cause| {
                Error::new(format!("cannot make a scratch folder: {cause}"))
                    .help("set TMPDIR to a folder that you may write to")
            })?;
            let (findings, seen) = match self
                .slots
                .hold(|| self.grade.recipe.build(submission, scratch.path(), &self.grade.rules.grading))?
            {
                Built::Failed(finding) => (vec![finding], 0.0),
                Built::Ready(program, warnings) => {
                    let mut games = Games::new(self, &program, Checker::new(self.grade.rules, self.grade.level)?);
                    let played = games.play(busy);
                    (mark.games, transcripts) = (games.finished, std::mem::take(&mut games.transcripts));
                    played?;
                    (games.findings().into_iter().chain(warnings).collect(), games.share_seen())
                }
            };
            mark.parts = score::parts(rubric, &findings, seen);
            Ok(findings)
        };
        let report = Report::new(&submission.input, play());
        (Report { mark: Some(mark), ..report }, transcripts)
    }
}
