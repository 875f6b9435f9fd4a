//! Runs one program again and again, within its share of time, and reads what it prints.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use super::answerer::{Answerer, Typed};
use super::failure::QUOTED_LINES;
use super::numbers::Number;
use super::sites::{Dealer, NumberCall, Purpose, Site};
use crate::analysis::explore::Survey;
use crate::check::{Checker, Cut, Known, Reading};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::limits;
use crate::engine::log::PlayerSpec;
use crate::engine::rules::{FaceId, PlayerKind, Rules};
use crate::engine::state::Input;
use crate::engine::transcript::Level;
use crate::engine::transcript::{Cast, clean};
use crate::grader::program::{Conditions, Exit, Partner, Program, Request, tail};

/// Once a program has hung, it is not waited for so long again.
const PATIENCE_AFTER_A_HANG: Duration = Duration::from_millis(400);

/// A flood repeats this many different lines at most, and this many bytes of it are read.
const FLOOD_LINES: usize = 4;
const FLOOD_KEPT: usize = 300;

pub struct Driver<'a> {
    pub program: &'a dyn Program,
    pub checker: Checker,
    survey: &'a Survey,
    pub time_left: Duration,
    pub learnt: Learnt,
    /// The false clock's date for the next run.
    pub date: u64,
}

/// What a program's runs have shown about how to run it.
#[derive(Clone, Default)]
pub struct Learnt {
    pub hangs: usize,
    /// Whether it runs with a false clock and the helper library.
    pub is_preloading: bool,
    /// Which of the set-up question's offered answers are typed.
    pub(super) offer: usize,
    pub(super) sites: HashMap<Site, Purpose>,
}

/// Who plays, and what the humans will answer.
#[derive(Clone)]
pub struct Table {
    pub kinds: Vec<PlayerKind>,
    pub cast: Cast,
    pub answers: Vec<String>,
}

/// Where a run's spins come from.
#[derive(Clone, Copy)]
pub enum Spins<'a> {
    /// The program's own generator.
    Own,
    /// The same, but it is stopped after this many numbers.
    OwnUpTo(usize),
    /// These faces if it reads `CHERRYO_SPINS`, and otherwise its own generator.
    Listed(&'a [FaceId]),
    /// These numbers. One call, given by its place among them all, may be `changed`.
    Numbers {
        numbers: &'a [Number],
        listed: Option<&'a [FaceId]>,
        changed: Option<(usize, Number)>,
    },
}

/// One run.
pub struct Played {
    /// What the screen showed.
    pub text: String,
    pub(super) output: Vec<u8>,
    pub exit: Exit,
    pub left_strays: bool,
    pub typed: Typed,
    pub(super) calls: Vec<NumberCall>,
}

/// The two who attend a run.
struct Attendants<'a> {
    answerer: Answerer<'a>,
    dealer: Dealer<'a>,
}

impl Partner for Attendants<'_> {
    fn answer(&mut self, printed: &[u8]) -> Option<String> {
        self.answerer.answer(printed)
    }

    fn number(&mut self, request: Request) -> Option<u64> {
        self.dealer.number(request)
    }
}

impl Table {
    pub fn new(rules: &Rules, players: &[PlayerSpec]) -> Self {
        let cast = Cast::new(rules, players);
        Self {
            kinds: cast.0.iter().map(|player| player.kind).collect(),
            cast,
            answers: Vec::new(),
        }
    }

    /// Seats that are not given go to computers.
    pub fn of_kinds(rules: &Rules, kinds: impl IntoIterator<Item = PlayerKind>) -> Self {
        Self::new(rules, &crate::analysis::cover::players(rules, kinds))
    }

    /// The same table, whose humans will give their answers among `inputs`.
    pub(super) fn answering(&self, game: &mut Game, inputs: &[Input]) -> Result<Self> {
        let mut table = self.clone();
        let mut state = game.start(&mut Vec::new())?;
        for &input in inputs {
            if let (Some(question), Input::Answer(option)) = (state.question(), input)
                && question
                    .chooser()
                    .is_some_and(|seat| self.kinds[seat].is_human())
            {
                table.answers.push(question.options[option].to_string());
            }
            game.step(&mut state, input, &mut Vec::new())?;
        }
        Ok(table)
    }
}

impl Played {
    /// A note that quotes the end of its output.
    pub fn last_words(&self) -> String {
        format!("it printed:\n{}", tail(&self.text, QUOTED_LINES))
    }

    pub fn is_out_of_time(&self) -> bool {
        matches!(self.exit, Exit::OutOfTime | Exit::Interrupted)
    }

    /// The calls that were spins, without any that the program threw away to draw again.
    pub(super) fn spins(&self) -> impl Iterator<Item = &NumberCall> {
        self.calls
            .iter()
            .filter(|call| call.purpose == Some(Purpose::Spin) && !call.was_rejected)
    }

    pub fn spin_count(&self) -> usize {
        self.spins().count()
    }

    /// Where each spin was drawn.
    pub(super) fn cuts(&self) -> Vec<Cut> {
        let mut cuts = Vec::new();
        let mut counted = 0;
        let mut line = 1;
        for call in self.spins() {
            let before = &self.output[..call.request.printed];
            line += before[counted..]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count() as u32;
            counted = before.len();
            cuts.push(Cut {
                line_before: line - u32::from(before.ends_with(b"\n")),
                line_after: line,
            });
        }
        cuts
    }
}

impl<'a> Driver<'a> {
    pub fn new(
        program: &'a dyn Program,
        checker: Checker,
        survey: &'a Survey,
        time: Duration,
    ) -> Self {
        let learnt = Learnt {
            is_preloading: program.has_false_clock(),
            ..Learnt::default()
        };
        Self {
            program,
            checker,
            survey,
            time_left: time,
            learnt,
            date: 0,
        }
    }

    pub fn rules(&self) -> Arc<Rules> {
        self.checker.game.rules.clone()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left.is_zero() || crate::grader::program::is_interrupted()
    }

    pub fn play(&mut self, table: &Table, spins: Spins) -> Result<Played> {
        let rules = self.rules();
        let listed = match spins {
            Spins::Listed(faces) => Some(faces),
            Spins::Numbers { listed, .. } => listed,
            Spins::Own | Spins::OwnUpTo(_) => None,
        };
        let names = listed
            .map(|faces| Vec::from_iter(faces.iter().map(|&face| rules.faces[face].name.as_str())));
        let conditions = Conditions {
            date: self.learnt.is_preloading.then_some(self.date),
            asks_for_numbers: self.learnt.is_preloading && !matches!(spins, Spins::Own),
            spins: names.map(|names| names.join(",")),
            patience: if self.learnt.hangs == 0 {
                limits::RUN_PATIENCE
            } else {
                PATIENCE_AFTER_A_HANG
            },
            time: self.time_left,
        };
        let answerer = Answerer::new(
            &rules,
            &self.checker.patterns,
            self.survey,
            table,
            self.learnt.offer,
        );
        let dealer = Dealer::new(&self.learnt.sites, spins);
        let mut attendants = Attendants { answerer, dealer };
        let run = self.program.run(&conditions, &mut attendants)?;
        let Attendants { answerer, dealer } = attendants;

        self.time_left = self.time_left.saturating_sub(run.took);
        self.learnt.hangs += usize::from(run.exit == Exit::Hung);
        let shown = String::from_utf8_lossy(&run.output);
        // The terminal puts a carriage return before each of the program's line breaks.
        let text = if self.checker.level == Level::Bytes {
            shown.replace("\r\n", "\n")
        } else {
            clean(&shown)
        };
        Ok(Played {
            text,
            output: run.output,
            exit: run.exit,
            left_strays: run.left_strays,
            typed: answerer.typed,
            calls: dealer.calls,
        })
    }

    pub fn read(
        &mut self,
        played: &Played,
        table: &Table,
        inputs: Option<&[Input]>,
    ) -> Result<Reading> {
        let cuts = played.cuts();
        let known = Known {
            kinds: &table.kinds,
            names: &played.typed.names,
            cast: None,
            inputs,
            cuts: &cuts,
            was_stopped: played.exit == Exit::Stopped && !cuts.is_empty(),
        };
        let text = match played.exit {
            Exit::Flooded => before_flood(&played.text),
            _ => &played.text,
        };
        // Words that say very little are slow to read, and must not hold up a class.
        let began = processor_time();
        let reading = self.checker.check(text, &known);
        self.time_left = self.time_left.saturating_sub(processor_time() - began);
        reading
    }
}

/// The text without the few lines that it repeats to the end, which say nothing of the game.
fn before_flood(text: &str) -> &str {
    let whole_lines = &text[..text.rfind('\n').unwrap_or(0)];
    let mut repeated = HashSet::new();
    let mut end = whole_lines.len();
    for line in whole_lines.rsplit('\n') {
        repeated.insert(line);
        if repeated.len() > FLOOD_LINES {
            break;
        }
        end = end.saturating_sub(line.len() + 1);
    }
    &text[..text.floor_char_boundary(end + FLOOD_KEPT)]
}

/// This thread's, which neither a busy machine nor a suspension adds to.
fn processor_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}
