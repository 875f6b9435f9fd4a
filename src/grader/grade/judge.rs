//! Compares one run of a program with the game that was planned for it.
//!
//! First come the draws, the questions and the exit, which need no words. Then come the numbers and names in the lines
//! that are recognised. Wording comes last, and is only ever a matter of format.

use super::divergence::{Difference, Divergence, SurplusLine, first_difference};
use super::failure;
use crate::analysis::cover::{PlannedAnswer, PlannedGame};
use crate::check;
use crate::engine::error::{Error, Result};
use crate::engine::rules::{Role, Rules};
use crate::engine::text::quote;
use crate::engine::transcript::{Glyphs, Line, same_at};
use crate::engine::verdict::{Code, Finding, FindingKind};
use crate::grader::program::Exit;
use crate::grader::steer::{Driver, PlannedRun, Played, Steering};

pub struct Judgement {
    pub played: Played,
    /// The first broken rule, or how the run failed.
    pub fault: Option<Finding>,
    /// Only from the part of the run before any fault.
    pub format: Vec<Finding>,
}

/// What a program did where the rules have something else.
enum Mismatch {
    TakesBadAnswer(PlannedAnswer),
    Ends,
    Draws,
    Asks,
}

/// Plays a game, and judges it. A draw that only picks some words could make it seem wrong, so those are looked for.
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
    Ok(judgement)
}

pub fn judge(
    driver: &mut Driver,
    steering: &Steering,
    planned: &PlannedGame,
    played: Played,
) -> Result<Judgement> {
    let mismatch = mismatch(planned, &played, steering);
    let failure = match (failure::fatal(&played)?, &mismatch, played.run.exit) {
        (None, Some(_), Exit::Status(status @ 1..)) => Some(failure::stops_early(&played, status)?),
        (failure, ..) => failure,
    };
    // A runtime's last words, or a flood, would be taken for the game's lines.
    if failure.is_some() {
        return Ok(Judgement {
            played,
            fault: failure,
            format: Vec::new(),
        });
    }
    let output = played.run.output().text;
    let lines = planned.lines(&mut driver.game)?;
    let mut findings = if planned.is_declined {
        Vec::new()
    } else {
        driver.read(&played, Some(&planned.inputs))?.findings
    };
    if mismatch.is_none() {
        findings.extend(missing_replies(driver, planned, &lines, &output)?);
    }
    let contradiction = findings
        .iter()
        .filter(|finding| finding.kind == FindingKind::Rules)
        .min_by_key(|finding| finding.line)
        .cloned();
    let has_stayed_in_step = mismatch.is_none()
        && planned.is_over()
        && !findings
            .iter()
            .any(|finding| may_change_later_lines(&planned.table.rules, finding));
    let (divergence, surplus) =
        match first_difference(&driver.checker, &played.typed.cast, &lines, &output) {
            Some(Difference::OtherStep(step)) => (Some(step), None),
            Some(Difference::Surplus(line)) => (None, Some(line)),
            None => (None, None),
        };
    let fault = match (mismatch, contradiction, &divergence) {
        (None, None, _) => None,
        (Some(Mismatch::TakesBadAnswer(bad)), ..) => {
            Some(takes_bad_answer(planned, &lines, &played, &bad))
        }
        (_, Some(wrong), Some(step)) if wrong.line < Some(step.line) => Some(wrong),
        (mismatch, _, Some(step)) => Some(wrong_step(planned, step, mismatch.as_ref())),
        (_, Some(wrong), None) => Some(wrong),
        (Some(mismatch), None, None) => {
            Some(out_of_step(planned, &lines, &output, &mismatch, surplus))
        }
    };
    findings.retain(|finding| finding.kind == FindingKind::Format);
    if let Some(fault) = fault.as_ref().filter(|_| !has_stayed_in_step) {
        let first_doubtful = fault
            .line
            .min(divergence.map_or(fault.line, |step| Some(step.line)));
        findings.retain(|finding| finding.found.is_some() && finding.line < first_doubtful);
        // A line too many, or one of the script's in other words, may be the wrong step itself.
        let of_dialogue = planned
            .table
            .rules
            .messages
            .iter()
            .filter(|message| !message.is_scripts());
        let codes = Vec::from_iter(of_dialogue.map(|message| Code::Wording(message.name.clone())));
        findings.retain(|finding| codes.iter().any(|code| finding.is(code)));
    }
    Ok(Judgement {
        played,
        fault,
        format: findings,
    })
}

/// A wrong label in the dialogue, such as a turn's number, leaves the rest of the game as it should be.
fn may_change_later_lines(rules: &Rules, finding: &Finding) -> bool {
    let mut of_dialogue = rules
        .messages
        .iter()
        .filter(|message| !message.is_scripts());
    let is_a_label = of_dialogue.any(|message| finding.is(&Code::WrongFact(message.name.clone())))
        || finding.is(&Code::RoundCount)
        || finding.is(&Code::WrongName);
    finding.kind != FindingKind::Format && !is_a_label
}

/// It is an error if a fault in this run may be our doing.
pub fn confirm(steering: &Steering, planned: &PlannedGame, played: &Played) -> Result<()> {
    let why = if played.typed.was_refused
        || played.typed.had_to_guess && played.run.tokens_taken() == 0
    {
        "we could not tell how to answer its first questions"
    } else if played.typed.may_have_misanswered {
        "it asks in its own words, and does not offer the answers that the rules have"
    } else if matches!(steering, Steering::Draws(map) if map.is_contradicted(&planned.draws, played))
    {
        "one random number does not always give it the same outcome"
    } else if matches!(steering, Steering::Draws(map) if map.dice.iter().any(|die| die.takes_several_calls()))
    {
        // That is also how a program looks that prints several turns at once.
        "it takes several random numbers before it prints, and we could not tell which belong to which draw"
    } else {
        return Ok(());
    };
    Err(Error::new(why).help("try it by hand"))
}

fn mismatch(planned: &PlannedGame, played: &Played, steering: &Steering) -> Option<Mismatch> {
    let Played { run, typed } = played;
    if let Some(bad) = &typed.accepted {
        return Some(Mismatch::TakesBadAnswer(bad.clone()));
    }
    let answers = planned
        .answers()
        .iter()
        .filter(|answer| Role::of(answer.question).is_none())
        .count();
    let questions = answers + usize::from(planned.prompt().is_some());
    let is_behind = typed.questions.len() < questions
        || steering.counts_draws() && run.tokens_taken() < planned.draws.len();
    // Past the end of a list, a program goes on with its own random numbers.
    if !steering.counts_draws() && !is_behind && planned.next_die().is_some() {
        return None;
    }
    let has_ended =
        matches!(run.exit, Exit::Status(_) | Exit::Signal(_)) || typed.declined_at.is_some();
    let (mismatch, is_due) = match run.exit {
        _ if has_ended => (Mismatch::Ends, planned.is_over()),
        Exit::Unanswered => (
            Mismatch::Asks,
            planned.prompt().is_some() && typed.questions.len() == questions,
        ),
        _ => (Mismatch::Draws, planned.next_die().is_some()),
    };
    (is_behind || !is_due).then_some(mismatch)
}

/// The lines that answer an unusual answer are not in the game's own story, so they are looked for here.
fn missing_replies(
    driver: &mut Driver,
    planned: &PlannedGame,
    lines: &[Line],
    output: &str,
) -> Result<Vec<Finding>> {
    let rules = &planned.table.rules;
    let mut replies = planned.complaints(&mut driver.game)?;
    replies.extend(
        lines
            .last()
            .filter(|line| line.role() == Some(Role::Declined))
            .cloned(),
    );
    let is_printed = |due: &str| {
        output.lines().any(|line| {
            same_at(
                driver.checker.listening.level,
                &Glyphs::of(rules),
                due,
                line,
            )
        })
    };
    replies.retain(|reply| {
        !rules.messages[reply.message].is_free.human && !reply.text.trim().lines().all(is_printed)
    });
    let finding = |(reply, typed): (&Line, &String)| {
        let code = Code::Wording(rules.messages[reply.message].name.clone());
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
    Ok(replies
        .iter()
        .zip(planned.bad_answers.iter().map(|bad| &bad.typed))
        .map(finding)
        .collect())
}

fn takes_bad_answer(
    planned: &PlannedGame,
    lines: &[Line],
    played: &Played,
    bad: &PlannedAnswer,
) -> Finding {
    let question = lines
        .iter()
        .rfind(|line| line.message == bad.question)
        .unwrap_or(&lines[0]);
    let transcript = played.run.transcript();
    let typed_at = (1..)
        .zip(transcript.lines())
        .filter(|(_, text)| text.ends_with(&bad.text))
        .last();
    Finding {
        line: typed_at.map(|(line, _)| line),
        ..check::takes_bad_answer(&planned.table.rules, question, &bad.text)
    }
}

fn wrong_step(planned: &PlannedGame, step: &Divergence, mismatch: Option<&Mismatch>) -> Finding {
    let rules = &planned.table.rules;
    let instead = match (&step.found, mismatch) {
        (Some(found), _) => format!("prints {}", quote(found)),
        (None, Some(mismatch)) => mismatch.in_words(planned),
        (None, None) => "does not print it".to_owned(),
    };
    let context = step.due.context(rules, &planned.table.cast);
    let message = format!(
        "{context}: the next line should be {}, but the program {instead}",
        quote(step.due.text.trim())
    );
    let code = match mismatch {
        Some(mismatch) if step.is_the_end || matches!(mismatch, Mismatch::Ends) => {
            mismatch.code(planned)
        }
        _ => Code::WrongStep,
    };
    Finding {
        line: Some(step.line),
        rule: step.due.rule(rules),
        ..Finding::new(FindingKind::Rules, code, message)
    }
}

/// For a program that printed all that was due, as far as its lines are recognised.
fn out_of_step(
    planned: &PlannedGame,
    lines: &[Line],
    output: &str,
    mismatch: &Mismatch,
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
        line.context(rules, &planned.table.cast)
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
            lines.iter().rev().find_map(|line| line.rule(rules)),
        ),
    };
    let message = format!("{context}: {due}, but the program {instead}");
    Finding {
        line: Some(line),
        rule,
        ..Finding::new(FindingKind::Rules, mismatch.code(planned), message)
    }
}

impl Mismatch {
    fn in_words(&self, planned: &PlannedGame) -> String {
        match self {
            Self::Ends => "ends the game".to_owned(),
            Self::Draws => format!("goes on to another {}", planned.table.rules.words.spin),
            Self::Asks | Self::TakesBadAnswer(_) => "waits for an answer".to_owned(),
        }
    }

    fn code(&self, planned: &PlannedGame) -> Code {
        match self {
            Self::Ends => Code::EarlyEnd,
            _ if planned.is_over() && !planned.is_declined => Code::MustWin,
            _ => Code::WrongStep,
        }
    }
}
