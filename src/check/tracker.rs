//! Goes through a transcript's recognised sentences, keeping every hypothesis about the game that fits them so far.
//!
//! This is like running a nondeterministic automaton, with penalties to pick the likeliest path as in the Viterbi
//! algorithm. For each sentence, the hypotheses are advanced to every line that could come next, and those that agree
//! with the sentence are kept.
//!
//! Suppose that a player with 3 cherries spins, and the next recognised sentence is `You now have 1 cherries`. The
//! hypotheses for a bird and a dog fit, and the others are dropped. If it said 9, none would fit, and a rule has been
//! broken.

use crate::engine::text::same_word;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::facts::{Agreement, FactMismatch, Statement};
use super::hypothesis::{Hypothesis, Lookahead, Tolerance, TrailStep, merged};
use super::parsed::ParsedTranscript;
use super::{Extent, faults, mentions};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Field, Message, MessageId, Seat};
use crate::engine::state::Input;
use crate::engine::transcript::{LineMatcher, LineRenderer, Lineup};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// The likeliest way that the game went.
pub struct Tracked {
    pub steps: Vec<TrailStep>,
    pub extent: Extent,
    pub broken_rule: Option<Finding>,
}

struct StateTracker<'a> {
    lookahead: Lookahead<'a>,
    matcher: &'a LineMatcher,
    parsed: &'a ParsedTranscript,
    /// The hypotheses that still fit, with the likeliest first. There is always at least one.
    hypotheses: Vec<Hypothesis>,
    /// Whether a round has been misnumbered. If so, a heading with the last round's number is not taken for a harmless
    /// repeat.
    has_miscounted_rounds: bool,
    /// Whether `Tolerance::Strict` is tried first. That suits known inputs, and games with very many outcomes.
    is_strict: bool,
}

/// Why tracking stops before the end of the text.
enum StopReason {
    Broken(Box<Finding>),
    At(Extent),
}

/// The result of comparing one sentence with each hypothesis.
#[derive(Default)]
struct Matches {
    /// Each has the index of the sentence in its expected line, or `None` if it takes the sentence as a harmless extra.
    agreeing: Vec<(Hypothesis, Option<usize>)>,
    differing: Vec<(Hypothesis, usize, FactMismatch)>,
    /// Whether the game has ended in any of the hypotheses.
    could_be_over: bool,
}

/// Tracks the game through the whole transcript, or until a rule is broken or the game is lost track of.
pub fn follow(
    game: &mut Game,
    matcher: &LineMatcher,
    lineup: &Lineup,
    parsed: &ParsedTranscript,
    known: Option<&[Input]>,
) -> Result<Tracked> {
    let rules = game.rules.clone();
    let renderer = LineRenderer {
        rules: &rules,
        lineup,
    };

    let mut lookahead = Lookahead {
        game,
        renderer,
        known,
        dependable: dependable(renderer, matcher, parsed),
        trails: Vec::new(),
    };
    let mut tracker = StateTracker {
        hypotheses: vec![lookahead.start()?],
        lookahead,
        matcher,
        parsed,
        has_miscounted_rounds: false,
        is_strict: known.is_some() || rules.live_faces().count() == 1,
    };
    let mut stop = None;
    for phrase in 0..parsed.phrases.len() {
        stop = tracker.match_phrase(phrase)?.break_value();
        if stop.is_some() {
            break;
        }
    }
    let (extent, broken_rule) = match stop {
        Some(StopReason::Broken(finding)) => (Extent::BrokenRule, Some(*finding)),
        Some(StopReason::At(extent)) => (extent, None),
        None => (tracker.reach_the_end()?, None),
    };
    Ok(Tracked {
        steps: tracker.lookahead.steps(tracker.hypotheses.swap_remove(0)),
        extent,
        broken_rule,
    })
}

/// Returns the dialogue's messages that are recognised somewhere for a seat, and so would be recognised wherever they
/// were printed.
fn dependable(
    LineRenderer { rules, lineup }: LineRenderer,
    matcher: &LineMatcher,
    parsed: &ParsedTranscript,
) -> FxHashSet<(MessageId, Seat)> {
    let mut lines = FxHashSet::default();
    for phrase in &parsed.phrases {
        let Some(usage) = matcher.dialogue_usage(phrase) else {
            continue;
        };
        let [number, name] = [Field::Seat, Field::Name]
            .map(|field| usage.filling(field, phrase, rules, &parsed.text));
        let is_named = |seat: Seat| match number {
            Some(number) => number.parse() == Ok(seat.number()),
            None => name.is_none_or(|name| same_word(name, &lineup[seat].name)),
        };
        let players = lineup
            .iter()
            .filter(|&(seat, player)| usage.kinds[player.kind] && is_named(seat));
        lines.extend(players.map(|(seat, _)| (usage.message, seat)));
    }
    lines
}

impl<'a> StateTracker<'a> {
    fn statement(&self, phrase: usize) -> Statement<'a> {
        let LineRenderer { rules, lineup } = self.lookahead.renderer;
        let phrase = &self.parsed.phrases[phrase];
        Statement {
            rules,
            lineup,
            text: &self.parsed.text,
            phrase,
            usages: self.matcher.usages(phrase),
        }
    }

    /// Updates the hypotheses with one recognised sentence, trying each tolerance in turn until some hypothesis fits.
    fn match_phrase(&mut self, phrase: usize) -> Result<ControlFlow<StopReason>> {
        let statement = self.statement(phrase);
        let unrecognised = self.parsed.unrecognised_lines_before(phrase);
        let is_over = self.hypotheses.iter().all(Hypothesis::is_over);
        if is_over && starts_a_game(statement) {
            return Ok(Break(StopReason::At(Extent::GameEnd)));
        }
        if let Some(finding) = self.bad_answer_taken(phrase) {
            return Ok(Break(StopReason::Broken(finding.into())));
        }
        // A text that was cut off here may have lost a digit of the total, so the sentence is not judged.
        if statement.phrase.span.end == self.parsed.text.len() && statement.gives_a_total() {
            return Ok(Continue(()));
        }

        let mut could_be_over = false;
        let mut has_overflowed = false;
        for tolerance in [Tolerance::Strict, Tolerance::Usual, Tolerance::Lenient] {
            let is_lenient = tolerance == Tolerance::Lenient;
            if tolerance == Tolerance::Strict && !self.is_strict {
                continue;
            }
            let Some(places) = self
                .lookahead
                .ahead(&self.hypotheses, unrecognised, tolerance)?
            else {
                if !self.is_strict {
                    self.is_strict = true;
                    return self.match_phrase(phrase);
                }
                has_overflowed = true;
                continue;
            };
            let mut matches = self.matches(phrase, places);
            could_be_over |= matches.could_be_over;
            // A sentence that only seems to repeat something may really be the next line, after a missing line, so the
            // next tolerance is tried.
            if tolerance == Tolerance::Strict
                && matches.differing.is_empty()
                && matches
                    .agreeing
                    .iter()
                    .all(|(_, sentence)| sentence.is_none())
            {
                continue;
            }
            if !matches.agreeing.is_empty() {
                // A prompt states no fact, and a line that is out of place may simply be extra. So the hypotheses that
                // ignore this sentence are kept too.
                if is_lenient || statement.usages.iter().all(|usage| usage.is_prompt) {
                    matches.agreeing.extend(
                        self.hypotheses
                            .iter()
                            .map(|hypothesis| (penalised(hypothesis), None)),
                    );
                }
                self.keep_hypotheses(
                    phrase,
                    matches
                        .agreeing
                        .into_iter()
                        .map(|(hypothesis, sentence)| (hypothesis, sentence, None)),
                );
                return Ok(Continue(()));
            }
            // Unrecognised lines may have held a whole turn, so after them a different player is no contradiction. Nor
            // is anything found under `Lenient`.
            matches.differing.retain(|(.., difference)| {
                !is_lenient && (unrecognised == 0 || !difference.is_about_whose_line())
            });
            // A hypothesis that lags behind may expect a line that the likeliest has passed, so the likeliest must
            // differ too.
            if !matches.differing.is_empty()
                && self.best_differs(phrase, unrecognised, tolerance)?
            {
                return Ok(self.contradict(phrase, matches.differing));
            }
        }
        if has_overflowed {
            let extent = if unrecognised == 0 {
                Extent::TooManyGames
            } else {
                Extent::Lost
            };
            return Ok(Break(StopReason::At(extent)));
        }

        Ok(self.judge_unmatched(statement, could_be_over))
    }

    /// Handles a sentence that fits no expected line. It is ignored, unless it shows play going on or ending wrongly.
    fn judge_unmatched(
        &self,
        statement: Statement,
        could_be_over: bool,
    ) -> ControlFlow<StopReason> {
        let is_over = self.hypotheses.iter().all(Hypothesis::is_over);
        let best = &self.hypotheses[0];
        let is_play = statement.is_from_script()
            || statement.is(|message| message.is_round_heading() || message.is_turn_heading());
        let has_no_more = self
            .hypotheses
            .iter()
            .all(|hypothesis| Some(hypothesis.inputs) == self.lookahead.known.map(<[Input]>::len));
        let finding = if has_no_more && !is_over {
            if !self.parsed.echoes {
                return Break(StopReason::At(Extent::InputsEnd));
            }
            Finding::new(
                FindingKind::Format,
                Code::EXTRA_LINE,
                "the transcript goes on after the replay ends",
            )
        } else if is_over && is_play {
            faults::plays_on(statement, best)
        } else if statement.is(Message::is_closing) && !could_be_over && best.last_spin.is_some() {
            faults::early_end(statement, best)
        } else {
            return Continue(());
        };
        let finding = finding.quoting(self.parsed, &statement.phrase.span);
        Break(StopReason::Broken(finding.into()))
    }

    /// Returns a finding if play goes on after a number that the last question does not offer, where the rules ask
    /// again.
    fn bad_answer_taken(&self, phrase: usize) -> Option<Finding> {
        let prompt = phrase.checked_sub(1)?;
        let answer = self
            .parsed
            .answer_to(prompt)
            .filter(|answer| answer.parse::<i64>().is_ok())?;
        let question = self.hypotheses[0]
            .line()
            .filter(|line| line.is_from_script() && line.answer.is_some())?;
        let statement = self.statement(phrase);
        let has_retry = statement.rules.messages[question.message].retry.is_some();
        let goes_on = statement.is_from_script()
            && statement
                .usages
                .iter()
                .all(|usage| usage.message != question.message);
        if !has_retry
            || !goes_on
            || self
                .hypotheses
                .iter()
                .any(|hypothesis| hypothesis.typed.is_some())
        {
            return None;
        }
        Some(
            faults::takes_bad_answer(statement.rules, question, answer)
                .quoting(self.parsed, &self.parsed.phrases[prompt].span),
        )
    }

    /// Whether the phrase contradicts a line that the likeliest hypothesis could print next.
    fn best_differs(
        &mut self,
        phrase: usize,
        unrecognised: usize,
        tolerance: Tolerance,
    ) -> Result<bool> {
        let places = self
            .lookahead
            .ahead(&self.hypotheses[..1], unrecognised, tolerance)?
            .unwrap_or_default();
        Ok(!self.matches(phrase, places).differing.is_empty())
    }

    /// Returns the face that a program names in its own words just before a total, if it names exactly one.
    fn face_named(&self, phrase: usize) -> Option<FaceId> {
        let statement = self.statement(phrase);
        if !statement.is_from_script() || !statement.gives_a_total() {
            return None;
        }
        let words = self.parsed.words_before(phrase);
        let is_named = |&face: &FaceId| {
            let name = &statement.rules.faces[face].name;
            name.contains(char::is_alphabetic) && mentions(words, &[name])
        };
        match Vec::from_iter(statement.rules.live_faces().filter(is_named))[..] {
            [face] => Some(face),
            _ => None,
        }
    }

    /// Compares a phrase with the line that each of `places` expects. `places` are the hypotheses after looking ahead.
    fn matches(&self, phrase: usize, mut places: Vec<Hypothesis>) -> Matches {
        let statement = self.statement(phrase);
        let named = self.face_named(phrase);
        if let Some(named) = named {
            retain_named_face(statement, &mut places, named);
        }
        let mut matches = Matches::default();
        let at_the_end = places.iter().filter(|hypothesis| {
            hypothesis.is_over()
                && hypothesis.line().is_none()
                && statement.is(Message::is_standings)
        });
        for hypothesis in self.hypotheses.iter().chain(at_the_end) {
            if named.is_none()
                && !(self.has_miscounted_rounds && statement.states(Field::Round).is_some())
                && statement.restates(
                    &hypothesis.at,
                    hypothesis
                        .line()
                        .map_or(hypothesis.at.state.seat(), |line| line.seat),
                )
            {
                matches.agreeing.push((penalised(hypothesis), None));
            }
        }
        for hypothesis in places {
            matches.could_be_over |= hypothesis.is_over();
            let Some(line) = hypothesis.line() else {
                continue;
            };
            let face = hypothesis.last_spin.map(|spin| spin.face);
            let is_free = self.lookahead.is_free(line);
            if is_free
                && line.is_from_script()
                && face.is_some_and(|face| statement.fits_free_words(face))
            {
                matches.agreeing.push((penalised(&hypothesis), None));
            }
            // A question is asked again after a bad answer.
            let asks_again =
                line.answer.is_some() && !statement.rules.messages[line.message].pauses;
            let usages = statement
                .usages
                .iter()
                .filter(|usage| usage.message == line.message);
            for usage in
                usages.filter(|usage| asks_again || usage.sentence >= hypothesis.sentences_matched)
            {
                let hypothesis = if usage.sentence > hypothesis.sentences_matched && !is_free {
                    penalised(&hypothesis)
                } else {
                    hypothesis.clone()
                };
                match statement.compare_with(line, usage, face) {
                    Agreement::Agrees => matches.agreeing.push((hypothesis, Some(usage.sentence))),
                    Agreement::Differs(difference) => {
                        matches
                            .differing
                            .push((hypothesis, usage.sentence, difference))
                    }
                    Agreement::Unrelated => {}
                }
            }
        }
        matches
    }

    /// Replaces the hypotheses with these. Each comes with the index of the sentence that the phrase matched in its
    /// line, and with any fault in that sentence.
    fn keep_hypotheses(
        &mut self,
        phrase: usize,
        hypotheses: impl Iterator<Item = (Hypothesis, Option<usize>, Option<Box<Finding>>)>,
    ) {
        let gives_a_total = self.statement(phrase).gives_a_total();
        let mut kept = Vec::new();
        for (mut hypothesis, sentence, fault) in hypotheses {
            let line = hypothesis.line_index();
            self.lookahead.record(
                &mut hypothesis,
                sentence.map(|sentence| TrailStep::Matched {
                    line,
                    phrase,
                    sentence,
                    gives_a_total,
                    fault,
                }),
            );
            hypothesis.sentences_matched =
                sentence.map_or(hypothesis.sentences_matched, |sentence| sentence + 1);
            if let (Some(question), Some(answer)) = (
                hypothesis.at.state.question(),
                self.parsed.answer_to(phrase),
            ) && hypothesis
                .line()
                .is_some_and(|line| line.answer.is_some() && line.is_from_script())
            {
                hypothesis.typed = self.lookahead.renderer.lineup.option(question, answer);
            }
            kept.push(hypothesis);
        }
        self.hypotheses = merged(kept);
    }

    /// Handles a phrase that no hypothesis agrees with. Tracking goes on if the mismatch leaves the game's state known.
    fn contradict(
        &mut self,
        phrase: usize,
        mut differing: Vec<(Hypothesis, usize, FactMismatch)>,
    ) -> ControlFlow<StopReason> {
        let statement = self.statement(phrase);
        let is_fatal = differing.iter().all(|(.., difference)| difference.is_fatal);
        differing.retain(|(.., difference)| difference.is_fatal == is_fatal);
        self.has_miscounted_rounds |= differing
            .iter()
            .any(|(.., difference)| difference.field == Field::Round);
        differing.sort_by_key(|(hypothesis, ..)| hypothesis.penalty);
        let candidates = Vec::from_iter(
            differing
                .iter()
                .map(|(hypothesis, _, difference)| (hypothesis, difference)),
        );
        let finding = faults::contradiction(statement, &candidates)
            .map(|finding| Box::new(finding.quoting(self.parsed, &statement.phrase.span)));
        match finding {
            Some(finding) if is_fatal => Break(StopReason::Broken(finding)),
            _ => {
                self.keep_hypotheses(
                    phrase,
                    differing.into_iter().map(|(hypothesis, sentence, _)| {
                        (hypothesis, Some(sentence), finding.clone())
                    }),
                );
                Continue(())
            }
        }
    }

    /// Looks past the last recognised sentence for the end of the game or of the known inputs, since the last spins may
    /// have been printed in other words.
    fn reach_the_end(&mut self) -> Result<Extent> {
        let known = self.lookahead.known.map(<[Input]>::len);
        let is_done =
            |hypothesis: &&Hypothesis| hypothesis.is_over() || Some(hypothesis.inputs) == known;
        let mut places = self.hypotheses.clone();
        if !is_done(&&places[0]) {
            let unrecognised = self
                .parsed
                .unrecognised_lines_before(self.parsed.phrases.len());
            let tolerance = match known {
                Some(_) => Tolerance::Lenient,
                None if self.is_strict => Tolerance::Strict,
                None => Tolerance::Usual,
            };
            let Some(ahead) = self
                .lookahead
                .ahead(&self.hypotheses, unrecognised, tolerance)?
            else {
                return Ok(Extent::Lost);
            };
            places = ahead
                .into_iter()
                .filter(|hypothesis| {
                    unrecognised > 0 || known.is_some() || hypothesis.inputs <= places[0].inputs
                })
                .collect();
        }
        let Some(last) = places
            .iter()
            .filter(is_done)
            .min_by_key(|hypothesis| hypothesis.penalty)
        else {
            return Ok(Extent::CutShort);
        };
        self.hypotheses = vec![last.clone()];
        Ok(if last.is_over() {
            Extent::GameEnd
        } else {
            Extent::InputsEnd
        })
    }
}

/// Whether a sentence is from the set-up, or is the heading of round 1.
fn starts_a_game(statement: Statement) -> bool {
    statement.is(Message::is_in_opening)
        || statement.is(Message::is_round_heading) && statement.states(Field::Round) == Some("1")
}

/// Keeps the hypotheses whose last spin was the `named` face or, if there are none, a face with the same effect.
fn retain_named_face(statement: Statement, hypotheses: &mut Vec<Hypothesis>, named: FaceId) {
    let effect = |face: FaceId| &statement.rules.faces[face].effect.name;
    hypotheses.retain(|hypothesis| {
        hypothesis
            .last_spin
            .is_some_and(|spin| effect(spin.face) == effect(named))
    });
    let has_that_face =
        |hypothesis: &Hypothesis| hypothesis.last_spin.is_some_and(|spin| spin.face == named);
    if hypotheses.iter().any(has_that_face) {
        hypotheses.retain(has_that_face);
    }
}

fn penalised(hypothesis: &Hypothesis) -> Hypothesis {
    let mut hypothesis = hypothesis.clone();
    hypothesis.penalty += 1;
    hypothesis
}
