//! Builds students' programs, plays them until the evidence is in, and marks them.

mod build;
mod compile;
mod dossier;
mod evidence;
mod games;
mod intake;
mod mishap;
mod process;
mod repeats;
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
use crate::game::Game;
use crate::rules::{Level, Rules};
use crate::verdict::{Finding, Mark, Report};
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
        let bench = Bench {
            grade: self,
            survey,
            clock: Clock::find(),
            slots: Slots::new(self.jobs),
        };
        let _reaper = Reaper::new();
        // Each thread makes starting a program dearer, so a student is taken up only when there is work for one more.
        let (in_hand, busy) = (
            Slots::new(IN_HAND.max(2 * self.jobs)),
            Slots::new(2 * self.jobs),
        );
        self.progress.stage("marking", 0, submissions.len() as u64);
        std::thread::scope(|scope| {
            let start = |(number, submission)| {
                let (held, busy, bench, keep) = (in_hand.take(), busy.take(), &bench, &keep);
                workers::spawn(scope, move || {
                    let (report, transcripts) = bench.mark(submission, busy);
                    drop(held);
                    self.progress.advance(1);
                    if is_interrupted() {
                        Ok(report)
                    } else {
                        keep(number, &report, &transcripts).map(|()| report)
                    }
                })
            };
            let students = submissions
                .iter()
                .enumerate()
                .take_while(|_| !is_interrupted())
                .map(start);
            students
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .map(workers::join)
                .collect()
        })
    }
}

impl Bench<'_> {
    /// The report, and the transcripts behind it.
    fn mark(&self, submission: &Submission, busy: Slot) -> (Report, Vec<String>) {
        let max_score = self
            .grade
            .rules
            .grading
            .rubric
            .iter()
            .map(|part| f64::from(part.points))
            .sum();
        let (mut mark, mut transcripts) = (
            Mark {
                max_score,
                ..submission.mark.clone()
            },
            Vec::new(),
        );
        let report = Report::new(
            &submission.input,
            self.examine(submission, busy, &mut mark, &mut transcripts),
        );
        (
            Report {
                mark: Some(mark),
                ..report
            },
            transcripts,
        )
    }

    fn examine(
        &self,
        submission: &Submission,
        busy: Slot,
        mark: &mut Mark,
        transcripts: &mut Vec<String>,
    ) -> Result<Vec<Finding>> {
        let scratch = tempfile::Builder::new()
            .prefix("cherryo-")
            .tempdir()
            .map_err(|cause| {
                Error::new(format!("cannot make a scratch folder: {cause}"))
                    .help("set TMPDIR to a folder that you may write to")
            })?;
        let grading = &self.grade.rules.grading;
        let (findings, seen) = match self
            .slots
            .hold(|| self.grade.recipe.build(submission, scratch.path(), grading))?
        {
            Built::Failed(finding) => (vec![finding], 0.0),
            Built::Ready(program, warnings) => {
                let mut games = Games::new(self, &program)?;
                let (played, mut dossier) = (games.play(busy), games.dossier);
                (mark.games, *transcripts) =
                    (dossier.finished, std::mem::take(&mut dossier.transcripts));
                played?;
                if dossier.is_undecided() {
                    let cause = format!(
                        "needs a person: no game finished in {} s",
                        self.grade.time.as_secs()
                    );
                    return Err(Error::new(cause).help(
                        "allow more with --seconds; libfaketime shortens a program's sleeps",
                    ));
                }
                let advice = if self.clock.is_some() {
                    "raise --seconds"
                } else {
                    "install libfaketime, or raise --seconds"
                };
                (
                    dossier
                        .findings(advice)
                        .into_iter()
                        .chain(warnings)
                        .collect(),
                    dossier.share_seen(),
                )
            }
        };
        mark.parts = score::parts(&grading.rubric, &findings, seen);
        Ok(findings)
    }
}
