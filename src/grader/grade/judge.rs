//! Compares one run of a program with the game that was planned for it.
//!
//! The draws, the questions and the exit are compared first, since they do not depend on wording. Then come the numbers
//! and names in the lines that are recognised. Wording comes last, and only ever gives findings of format.

use super::divergence::{Divergence, StepDifference, SurplusLine, first_difference};
use super::{failure, spare_numbers};
use crate::analysis::cover::{PlannedAnswer, PlannedGame};
use crate::check;
use crate::engine::error::Result;
use crate::engine::rules::{Role, Rules};
use crate::engine::text::quote;
use crate::engine::transcript::{Glyphs, Line, same_at};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::Exit;
use crate::grader::steer::{Driver, PlannedRun, PlayedRun, Steering};

pub struct Judgement {
    pub played: PlayedRun,
    /// The first broken rule, or how the run failed.
    pub fault: Option<Finding>,
    /// The findings of format. After a fault, only those that the fault cannot have caused are kept.
    pub format: Vec<Finding>,
    /// Whether a line of the game was left out or came out of order, even if all the totals were right.
    pub has_other_steps: bool,
    /// Whether the program was stopped for wanting a random number where the rules have something else.
    pub wants_a_number: bool,
    /// Whether the program was given more numbers than the planned game has.
    pub has_spare_numbers: bool,
}

/// What a program did where the rules have something else.
enum StepMismatch {
    TakesBadAnswer(PlannedAnswer),
    Ends,
    Draws,
    Asks,
}

/// Plays a game, and judges it.
///
/// A program may draw a number just to pick a greeting, which would put its dice out of step. So before a broken rule
/// is believed, such draws are looked for, and the game is played again with them ignored. A program that
/// still wants a number too many is tried with spare ones.
pub fn play(
    driver: &mut Driver,
    steering: &mut Steering,
    planned: &PlannedGame,
) -> Result<Judgement> {
    let run = PlannedRun::of(planned);
    let once = |driver: &mut Driver, steering: &Steering| {
        let played = steering.play(driver, &run)?;
        judge(driver, steering, planned, played)
    };
    let mut judgement = once(driver, steering)?;
    let is_wrong = |judgement: &Judgement| {
        judgement
            .fault
            .as_ref()
            .is_some_and(|fault| fault.kind == FindingKind::Rules)
    };
    if is_wrong(&judgement)
        && let Steering::Draws(map) = steering
        && map.ignore_new_sites(driver, &run)?
    {
        judgement = once(driver, steering)?;
    }
    if judgement.wants_a_number
        && let Some(again) =
            spare_numbers::judge_again(driver, steering, planned, &judgement.played.run)?
    {
        judgement = again;
    }
    Ok(judgement)
}

pub fn judge(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    played: PlayedRun,
) -> Result<Judgement> {
    let mismatch = mismatch(planned, &played, steering);
    let failure = run_failure(&played, mismatch.as_ref())?;
    // The output is not read after a failure, since a stack trace or an endless loop would be taken for the game's lines.
    if failure.is_some() {
        return Ok(Judgement {
            played,
            fault: failure,
            format: Vec::new(),
            has_other_steps: false,
            wants_a_number: false,
            has_spare_numbers: false,
        });
    }
    let output = played.run.output().text;
    let lines = planned.lines(&mut driver.game)?;
    let mut findings = findings_in_lines(driver, planned, &played, &lines, mismatch.as_ref())?;
    let wants_a_number = matches!(mismatch, Some(StepMismatch::Draws));
    let retried = Vec::from_iter(planned.bad_answers.iter().map(|bad| bad.question));
    let (divergence, surplus) = match first_difference(
        &driver.checker,
        &played.typed.lineup,
        &lines,
        &retried,
        &output,
    ) {
        Some(StepDifference::OtherStep(step)) => (Some(step), None),
        Some(StepDifference::Surplus(line)) => (None, Some(line)),
        None => (None, None),
    };
    let rules = &planned.table.rules;
    let has_stayed_in_step = mismatch.is_none()
        && divergence.is_none()
        && planned.is_over()
        && !findings.iter().any(|it| may_change_later_lines(rules, it));

    let fault = match (mismatch, first_broken_rule(&findings), &divergence) {
        (None, None, _) => None,
        (Some(StepMismatch::TakesBadAnswer(bad)), ..) => {
            takes_bad_answer(planned, &lines, &played, &bad)
        }
        (_, Some(wrong), Some(step)) if wrong.line < Some(step.line) => Some(wrong),
        (mismatch, _, Some(step)) => Some(wrong_step(planned, step, mismatch.as_ref())),
        (_, Some(wrong), None) => Some(wrong),
        (Some(mismatch), None, None) => {
            Some(out_of_step(planned, &lines, &output, &mismatch, surplus))
        }
    };
    findings.retain(|finding| finding.kind == FindingKind::Format);
    if !has_stayed_in_step && let Some(fault) = &fault {
        let first_doubtful_line = match &divergence {
            Some(step) => fault.line.min(Some(step.line)),
            None => fault.line,
        };
        findings.retain(|it| it.line < first_doubtful_line && is_reworded_dialogue(rules, it));
    }
    Ok(Judgement {
        played,
        fault,
        format: findings,
        has_other_steps: divergence.is_some(),
        wants_a_number,
        has_spare_numbers: false,
    })
}

/// Returns what is wrong in the lines that the program printed.
fn findings_in_lines(
    driver: &mut Driver,
    planned: &PlannedGame,
    played: &PlayedRun,
    lines: &[Line],
    mismatch: Option<&StepMismatch>,
) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if !planned.is_declined {
        findings = driver.read(played, Some(&planned.inputs))?.findings;
    }
    if mismatch.is_none() {
        findings.extend(missing_replies(
            driver,
            planned,
            lines,
            &played.run.output().text,
        )?);
    }
    Ok(findings)
}

/// Returns the finding for a crash, an exceeded limit, or an exit with an error status where the game was out of step.
fn run_failure(played: &PlayedRun, mismatch: Option<&StepMismatch>) -> Result<Option<Finding>> {
    if let Some(fatal) = failure::fatal(played)? {
        return Ok(Some(fatal));
    }
    match (mismatch, played.run.exit) {
        (Some(_), Exit::Status(status @ 1..)) => failure::stops_early(played, status).map(Some),
        _ => Ok(None),
    }
}

fn first_broken_rule(findings: &[Finding]) -> Option<Finding> {
    let broken = findings.iter().filter(|it| it.kind == FindingKind::Rules);
    broken.min_by_key(|finding| finding.line).cloned()
}

/// Whether a finding is about the wording of a line of the dialogue. Only such a format finding is safe to charge in a
/// run that went wrong: an extra line, a missing line or a reworded line of the script may be the wrong step itself.
fn is_reworded_dialogue(rules: &Rules, finding: &Finding) -> bool {
    finding.found.is_some() && dialogue_names(rules).any(|name| finding.is(&Code::wording(name)))
}

/// Returns the names of the messages that the dialogue prints, leaving out those that a script prints.
fn dialogue_names(rules: &Rules) -> impl Iterator<Item = &str> {
    let of_dialogue = rules.messages.iter().filter(|it| !it.is_from_script());
    of_dialogue.map(|message| &*message.name)
}

/// Whether a finding may affect the rest of the game. Wrong format does not, nor a wrong label such as a turn's number.
fn may_change_later_lines(rules: &Rules, finding: &Finding) -> bool {
    let is_a_label = dialogue_names(rules).any(|name| finding.is(&Code::wrong_fact(name)))
        || finding.is(&Code::ROUND_COUNT)
        || finding.is(&Code::WRONG_NAME);
    finding.kind != FindingKind::Format && !is_a_label
}

/// Compares the run's counts of draws and questions, and how it stopped, with the plan. No wording is used.
fn mismatch(
    planned: &PlannedGame,
    played: &PlayedRun,
    steering: &Steering,
) -> Option<StepMismatch> {
    let PlayedRun { run, typed } = played;
    if let Some(bad) = &typed.accepted {
        return Some(StepMismatch::TakesBadAnswer(bad.clone()));
    }
    let answers = planned
        .answers()
        .iter()
        .filter(|answer| Role::of(answer.question).is_none())
        .count();
    let questions = answers + usize::from(planned.prompt().is_some());
    let is_behind = typed.questions.len() < questions
        || steering.counts_draws() && run.tokens_taken() < planned.draws.len();
    // Past the end of a list, a program goes on with its own random numbers. At a free choice it may do anything.
    let goes_its_own_way = !steering.counts_draws() && planned.next_die().is_some()
        || planned.choosing_computer().is_some();
    if goes_its_own_way && !is_behind {
        return None;
    }
    let has_ended =
        matches!(run.exit, Exit::Status(_) | Exit::Signal(_)) || typed.declined_at.is_some();
    let (mismatch, is_due) = match run.exit {
        _ if has_ended => (StepMismatch::Ends, planned.is_over()),
        Exit::Unanswered => (
            StepMismatch::Asks,
            planned.prompt().is_some() && typed.questions.len() == questions,
        ),
        _ => (StepMismatch::Draws, planned.next_die().is_some()),
    };
    (is_behind || !is_due).then_some(mismatch)
}

/// Returns a finding for each missing reply to an invalid answer, or to a refusal to play. The checker does not look
/// for these replies, since they are not part of the game itself.
fn missing_replies(
    driver: &mut Driver,
    planned: &PlannedGame,
    lines: &[Line],
    output: &str,
) -> Result<Vec<Finding>> {
    let rules = &planned.table.rules;
    let mut replies = planned.complaints(&mut driver.game)?;
    if let (Some(last), Some(no)) = (lines.last(), planned.bad_answers.last())
        && last.role() == Some(Role::Declined)
    {
        replies.push((&no.typed, last.clone()));
    }
    let is_printed = |due: &str| {
        output
            .lines()
            .any(|line| same_at(driver.checker.options.level, &Glyphs::of(rules), due, line))
    };
    replies.retain(|(_, reply)| {
        !rules.messages[reply.message].is_free.human && !reply.text.trim().lines().all(is_printed)
    });
    let finding = |(typed, reply): (&str, Line)| {
        let code = Code::wording(&rules.messages[reply.message].name);
        let message = format!(
            "after the answer {}, the program should print {}",
            quote(typed),
            quote(reply.text.trim())
        );
        Finding {
            line: Some(output.lines().count()),
            ..Finding::new(FindingKind::Format, code, message)
        }
    };
    Ok(replies.into_iter().map(finding).collect())
}

fn takes_bad_answer(
    planned: &PlannedGame,
    lines: &[Line],
    played: &PlayedRun,
    bad: &PlannedAnswer,
) -> Option<Finding> {
    let question = lines.iter().rfind(|line| line.message == bad.question)?;
    let transcript = played.run.transcript();
    let typed_at = (1..)
        .zip(transcript.lines())
        .filter(|(_, text)| text.ends_with(&bad.text))
        .last();
    Some(Finding {
        line: typed_at.map(|(line, _)| line),
        ..check::takes_bad_answer(&planned.table.rules, question, &bad.text)
    })
}

fn wrong_step(
    planned: &PlannedGame,
    step: &Divergence,
    mismatch: Option<&StepMismatch>,
) -> Finding {
    let rules = &planned.table.rules;
    let instead = match (&step.found, mismatch) {
        (Some(found), _) => format!("prints {}", quote(found)),
        (None, Some(mismatch)) => mismatch.in_words(planned),
        (None, None) => "does not print it".to_owned(),
    };
    let context = step.due.context(rules, &planned.table.lineup);
    let message = format!(
        "{context}: the next line should be {}, but the program {instead}",
        quote(step.due.text.trim())
    );
    let code = match mismatch {
        Some(mismatch) if step.is_the_end || matches!(mismatch, StepMismatch::Ends) => {
            mismatch.code(planned)
        }
        _ => Code::WRONG_STEP,
    };
    Finding {
        line: Some(step.line),
        rule: mismatch
            .and_then(|mismatch| mismatch.rule(planned))
            .or_else(|| step.due.rule(rules)),
        ..Finding::new(FindingKind::Rules, code, message)
    }
}

/// Returns the finding for a program that printed every recognisable line that was due, and then took a wrong step.
fn out_of_step(
    planned: &PlannedGame,
    lines: &[Line],
    output: &str,
    mismatch: &StepMismatch,
    surplus: Option<SurplusLine>,
) -> Finding {
    let rules = &planned.table.rules;
    let due = if planned.is_over() {
        "the game should be over".to_owned()
    } else if let (Some(_), Some(prompt)) = (planned.prompt(), lines.last()) {
        format!("the program should ask {}", quote(prompt.text.trim()))
    } else {
        format!("another {} should come next", rules.words.spin)
    };
    let context = lines.last().map_or("the start".to_owned(), |line| {
        line.context(rules, &planned.table.lineup)
    });
    let (line, instead, rule) = match surplus {
        Some(surplus) => (
            surplus.line,
            format!("prints {}", quote(&surplus.text)),
            rules.messages[surplus.message].rule_for(rules, planned.state.seat()),
        ),
        None => (
            output.trim_end().lines().count().max(1),
            mismatch.in_words(planned),
            mismatch
                .rule(planned)
                .or_else(|| lines.iter().rev().find_map(|line| line.rule(rules))),
        ),
    };
    let message = format!("{context}: {due}, but the program {instead}");
    Finding {
        line: Some(line),
        rule,
        ..Finding::new(FindingKind::Rules, mismatch.code(planned), message)
    }
}

impl StepMismatch {
    fn in_words(&self, planned: &PlannedGame) -> String {
        match self {
            Self::Ends => "ends the game".to_owned(),
            Self::Draws => format!("goes on to another {}", planned.table.rules.words.spin),
            Self::Asks | Self::TakesBadAnswer(_) => "waits for an answer".to_owned(),
        }
    }

    /// Returns the rule for winning, if the program ends a game that should go on.
    fn rule(&self, planned: &PlannedGame) -> Option<String> {
        let rules = &planned.table.rules;
        match self {
            Self::Ends => rules.messages[Role::Won.id()].rule_for(rules, planned.state.seat()),
            _ => None,
        }
    }

    fn code(&self, planned: &PlannedGame) -> Code {
        match self {
            Self::Ends => Code::EARLY_END,
            _ if planned.is_over() && !planned.is_declined => Code::MUST_WIN,
            _ => Code::WRONG_STEP,
        }
    }
}
