//! Carries the set of ways that the game could have gone through a transcript's recognised sentences.

use crate::engine::text::same_word;
use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::facts::{Agreement, Difference, Statement};
use super::page::Page;
use super::path::{Path, Step, Tolerance, Walker, merged};
use super::{Extent, faults, mentions};
use crate::engine::error::Result;
use crate::engine::game::Game;
use crate::engine::rules::{FaceId, Field, Message, MessageId, Seat};
use crate::engine::state::Input;
use crate::engine::transcript::{Cast, Narrator, Phrasebook};
use crate::engine::verdict::{Code, Finding, FindingKind};

/// The likeliest way that the game went.
pub struct Followed {
    pub steps: Vec<Step>,
    pub extent: Extent,
    pub broken_rule: Option<Finding>,
}

struct Follower<'a> {
    walker: Walker<'a>,
    book: &'a Phrasebook,
    page: &'a Page,
    /// The best comes first. There is always one.
    paths: Vec<Path>,
    /// Once a round has been misnumbered, a heading with the last round's number is no repeat.
    miscounts: bool,
    /// Whether lines are first taken to be all there. That suits known inputs, and games with very many outcomes.
    is_strict: bool,
}

/// Why following stops before the text does.
enum Stop {
    Broken(Box<Finding>),
    At(Extent),
}

/// What each place makes of one sentence.
#[derive(Default)]
struct Hearing {
    agreeing: Vec<(Path, Option<usize>)>,
    differing: Vec<(Path, usize, Difference)>,
    could_be_over: bool,
}

pub fn follow(
    game: &mut Game,
    book: &Phrasebook,
    cast: &Cast,
    page: &Page,
    known: Option<&[Input]>,
) -> Result<Followed> {
    let rules = game.rules.clone();
    let narrator = Narrator {
        rules: &rules,
        cast,
    };

    let mut walker = Walker {
        game,
        narrator,
        known,
        dependable: dependable(narrator, book, page),
        trails: Vec::new(),
    };
    let mut follower = Follower {
        paths: vec![walker.start()?],
        walker,
        book,
        page,
        miscounts: false,
        is_strict: known.is_some() || rules.live_faces().count() == 1,
    };
    let mut stop = None;
    for phrase in 0..page.phrases.len() {
        stop = follower.hear(phrase)?.break_value();
        if stop.is_some() {
            break;
        }
    }
    let (extent, broken_rule) = match stop {
        Some(Stop::Broken(finding)) => (Extent::BrokenRule, Some(*finding)),
        Some(Stop::At(extent)) => (extent, None),
        None => (follower.reach_the_end()?, None),
    };
    Ok(Followed {
        steps: follower.walker.steps(follower.paths.swap_remove(0)),
        extent,
        broken_rule,
    })
}

/// The frame's lines that are recognised somewhere for a seat, and so would be wherever they were printed.
fn dependable(
    Narrator { rules, cast }: Narrator,
    book: &Phrasebook,
    page: &Page,
) -> FxHashSet<(MessageId, Seat)> {
    let mut lines = FxHashSet::default();
    for phrase in &page.phrases {
        let Some(usage) = book.dialogue_usage(phrase) else {
            continue;
        };
        let [number, name] =
            [Field::Seat, Field::Name].map(|field| usage.filling(field, phrase, rules, &page.text));
        let is_named = |seat: Seat| match number {
            Some(number) => number.parse() == Ok(seat.number()),
            None => name.is_none_or(|name| same_word(name, &cast[seat].name)),
        };
        let players = cast
            .iter()
            .filter(|&(seat, player)| usage.kinds[player.kind] && is_named(seat));
        lines.extend(players.map(|(seat, _)| (usage.message, seat)));
    }
    lines
}

impl<'a> Follower<'a> {
    fn statement(&self, phrase: usize) -> Statement<'a> {
        let Narrator { rules, cast } = self.walker.narrator;
        let phrase = &self.page.phrases[phrase];
        Statement {
            rules,
            cast,
            text: &self.page.text,
            phrase,
            usages: self.book.usages(phrase),
        }
    }

    fn hear(&mut self, phrase: usize) -> Result<ControlFlow<Stop>> {
        let statement = self.statement(phrase);
        let strange = self.page.strange_lines_before(phrase);
        let is_over = self.paths.iter().all(Path::is_over);
        if is_over
            && (statement.is(Message::is_in_opening)
                || statement.is(Message::is_round_heading)
                    && statement.states(Field::Round) == Some("1"))
        {
            return Ok(Break(Stop::At(Extent::GameEnd)));
        }
        if let Some(finding) = self.bad_answer_taken(phrase) {
            return Ok(Break(Stop::Broken(finding.into())));
        }
        // Its last number may have lost a digit.
        if statement.phrase.span.end == self.page.text.len() && statement.gives_a_total() {
            return Ok(Continue(()));
        }

        let mut could_be_over = false;
        let mut has_overflowed = false;
        for tolerance in [Tolerance::Strict, Tolerance::Usual, Tolerance::Lenient] {
            let is_lenient = tolerance == Tolerance::Lenient;
            if tolerance == Tolerance::Strict && !self.is_strict {
                continue;
            }
            let Some(places) = self.walker.ahead(&self.paths, strange, tolerance)? else {
                if !self.is_strict {
                    self.is_strict = true;
                    return self.hear(phrase);
                }
                has_overflowed = true;
                continue;
            };
            let mut hearing = self.hearing(phrase, places);
            could_be_over |= hearing.could_be_over;
            // A line that only seems to repeat something may be the next one, after a line that is missing.
            if tolerance == Tolerance::Strict
                && hearing.differing.is_empty()
                && hearing
                    .agreeing
                    .iter()
                    .all(|(_, sentence)| sentence.is_none())
            {
                continue;
            }
            if !hearing.agreeing.is_empty() {
                // A prompt states nothing, and a line that is out of its place may be one too many.
                if is_lenient || statement.usages.iter().all(|usage| usage.is_prompt) {
                    hearing
                        .agreeing
                        .extend(self.paths.iter().map(|path| (slipped(path), None)));
                }
                self.go_on(
                    phrase,
                    hearing
                        .agreeing
                        .into_iter()
                        .map(|(path, sentence)| (path, sentence, None)),
                );
                return Ok(Continue(()));
            }
            // Lines in other words may have been a whole turn.
            hearing.differing.retain(|(.., difference)| {
                !is_lenient && (strange == 0 || !difference.is_about_whose_line())
            });
            // A path that lags behind the best one may have a line due that the best has passed.
            if !hearing.differing.is_empty() && self.best_differs(phrase, strange, tolerance)? {
                return Ok(self.contradict(phrase, hearing.differing));
            }
        }
        if has_overflowed {
            return Ok(Break(Stop::At(if strange == 0 {
                Extent::TooManyGames
            } else {
                Extent::Lost
            })));
        }

        let best = &self.paths[0];
        let is_play = statement.is_scripts()
            || statement.is(|message| message.is_round_heading() || message.is_turn_heading());
        let has_no_more = self
            .paths
            .iter()
            .all(|path| Some(path.inputs) == self.walker.known.map(<[Input]>::len));
        let finding = if has_no_more && !is_over {
            if !self.page.echoes {
                return Ok(Break(Stop::At(Extent::InputsEnd)));
            }
            Finding::new(
                FindingKind::Format,
                Code::ExtraLine,
                "the transcript goes on after the replay ends",
            )
        } else if is_over && is_play {
            faults::plays_on(statement, best)
        } else if statement.is(Message::is_closing) && !could_be_over && best.last_spin.is_some() {
            faults::early_end(statement, best)
        } else {
            return Ok(Continue(()));
        };
        Ok(Break(Stop::Broken(
            finding.quoting(self.page, &statement.phrase.span).into(),
        )))
    }

    /// Whether play goes on from a number that the last question does not offer, where the rules ask again.
    fn bad_answer_taken(&self, phrase: usize) -> Option<Finding> {
        let prompt = phrase.checked_sub(1)?;
        let answer = self
            .page
            .answer_to(prompt)
            .filter(|answer| answer.parse::<i64>().is_ok())?;
        let question = self.paths[0]
            .line()
            .filter(|line| line.is_scripts() && line.answer.is_some())?;
        let statement = self.statement(phrase);
        let has_retry = statement.rules.messages[question.message].retry.is_some();
        let goes_on = statement.is_scripts()
            && statement
                .usages
                .iter()
                .all(|usage| usage.message != question.message);
        if !has_retry || !goes_on || self.paths.iter().any(|path| path.typed.is_some()) {
            return None;
        }
        Some(
            faults::takes_bad_answer(statement.rules, question, answer)
                .quoting(self.page, &self.page.phrases[prompt].span),
        )
    }

    fn best_differs(
        &mut self,
        phrase: usize,
        strange: usize,
        tolerance: Tolerance,
    ) -> Result<bool> {
        let places = self
            .walker
            .ahead(&self.paths[..1], strange, tolerance)?
            .unwrap_or_default();
        Ok(!self.hearing(phrase, places).differing.is_empty())
    }

    /// The one face that a program names in its own words, just before a total.
    fn face_named(&self, phrase: usize) -> Option<FaceId> {
        let statement = self.statement(phrase);
        let words = self.page.words_before(phrase);
        let is_named = |&face: &FaceId| {
            let name = &statement.rules.faces[face].name;
            name.contains(char::is_alphabetic) && mentions(words, &[name])
        };
        match Vec::from_iter(statement.rules.live_faces().filter(is_named))[..] {
            [face] if statement.is_scripts() && statement.gives_a_total() => Some(face),
            _ => None,
        }
    }

    fn hearing(&self, phrase: usize, mut places: Vec<Path>) -> Hearing {
        let statement = self.statement(phrase);
        let named = self.face_named(phrase);
        if let Some(named) = named {
            let effect = |face: FaceId| &statement.rules.faces[face].effect.name;
            places.retain(|path| {
                path.last_spin
                    .is_some_and(|spin| effect(spin.face) == effect(named))
            });
            let has_that_face = |path: &Path| path.last_spin.is_some_and(|spin| spin.face == named);
            if places.iter().any(has_that_face) {
                places.retain(has_that_face);
            }
        }
        let mut hearing = Hearing::default();
        let at_the_end = places.iter().filter(|path| {
            path.is_over() && path.line().is_none() && statement.is(Message::is_standings)
        });
        for path in self.paths.iter().chain(at_the_end) {
            if named.is_none()
                && !(self.miscounts && statement.states(Field::Round).is_some())
                && statement.restates(
                    &path.at,
                    path.line().map_or(path.at.state.seat(), |line| line.seat),
                )
            {
                hearing.agreeing.push((slipped(path), None));
            }
        }
        for path in places {
            hearing.could_be_over |= path.is_over();
            let Some(line) = path.line() else { continue };
            let face = path.last_spin.map(|spin| spin.face);
            let is_free = self.walker.is_free(line);
            if is_free
                && line.is_scripts()
                && face.is_some_and(|face| statement.fits_free_words(face))
            {
                hearing.agreeing.push((slipped(&path), None));
            }
            // A question is asked again after a bad answer.
            let asks_again =
                line.answer.is_some() && !statement.rules.messages[line.message].pauses;
            let usages = statement
                .usages
                .iter()
                .filter(|usage| usage.message == line.message);
            for usage in usages.filter(|usage| asks_again || usage.sentence >= path.sentences_heard)
            {
                let path = if usage.sentence > path.sentences_heard && !is_free {
                    slipped(&path)
                } else {
                    path.clone()
                };
                match statement.against(line, usage, face) {
                    Agreement::Agrees => hearing.agreeing.push((path, Some(usage.sentence))),
                    Agreement::Differs(difference) => {
                        hearing.differing.push((path, usage.sentence, difference))
                    }
                    Agreement::Unrelated => {}
                }
            }
        }
        hearing
    }

    /// Keeps these paths, each with the sentence of its line that the phrase was, and with any fault in that.
    fn go_on(
        &mut self,
        phrase: usize,
        paths: impl Iterator<Item = (Path, Option<usize>, Option<Box<Finding>>)>,
    ) {
        let gives_a_total = self.statement(phrase).gives_a_total();
        let mut kept = Vec::new();
        for (mut path, sentence, fault) in paths {
            let line = path.line_index();
            self.walker.record(
                &mut path,
                sentence.map(|sentence| Step::Heard {
                    line,
                    phrase,
                    sentence,
                    gives_a_total,
                    fault,
                }),
            );
            path.sentences_heard = sentence.map_or(path.sentences_heard, |sentence| sentence + 1);
            if let (Some(question), Some(answer)) =
                (path.at.state.question(), self.page.answer_to(phrase))
                && path
                    .line()
                    .is_some_and(|line| line.answer.is_some() && line.is_scripts())
            {
                path.typed = self.walker.narrator.cast.option(question, answer);
            }
            kept.push(path);
        }
        self.paths = merged(kept);
    }

    /// No path agrees with a phrase. Following goes on if the game's state is not in doubt.
    fn contradict(
        &mut self,
        phrase: usize,
        mut differing: Vec<(Path, usize, Difference)>,
    ) -> ControlFlow<Stop> {
        let statement = self.statement(phrase);
        let is_fatal = differing.iter().all(|(.., difference)| difference.is_fatal);
        differing.retain(|(.., difference)| difference.is_fatal == is_fatal);
        self.miscounts |= differing
            .iter()
            .any(|(.., difference)| difference.field == Field::Round);
        differing.sort_by_key(|(path, ..)| path.slips);
        let candidates = Vec::from_iter(
            differing
                .iter()
                .map(|(path, _, difference)| (path, difference)),
        );
        let finding = faults::contradiction(statement, &candidates)
            .map(|finding| Box::new(finding.quoting(self.page, &statement.phrase.span)));
        match finding {
            Some(finding) if is_fatal => Break(Stop::Broken(finding)),
            _ => {
                self.go_on(
                    phrase,
                    differing
                        .into_iter()
                        .map(|(path, sentence, _)| (path, Some(sentence), finding.clone())),
                );
                Continue(())
            }
        }
    }

    /// The last spins may have been told in other words.
    fn reach_the_end(&mut self) -> Result<Extent> {
        let known = self.walker.known.map(<[Input]>::len);
        let is_done = |path: &&Path| path.is_over() || Some(path.inputs) == known;
        let mut places = self.paths.clone();
        if !is_done(&&places[0]) {
            let strange = self.page.strange_lines_before(self.page.phrases.len());
            let tolerance = match known {
                Some(_) => Tolerance::Lenient,
                None if self.is_strict => Tolerance::Strict,
                None => Tolerance::Usual,
            };
            let Some(ahead) = self.walker.ahead(&self.paths, strange, tolerance)? else {
                return Ok(Extent::Lost);
            };
            places = ahead
                .into_iter()
                .filter(|path| strange > 0 || known.is_some() || path.inputs <= places[0].inputs)
                .collect();
        }
        let Some(last) = places.iter().filter(is_done).min_by_key(|path| path.slips) else {
            return Ok(Extent::CutShort);
        };
        self.paths = vec![last.clone()];
        Ok(if last.is_over() {
            Extent::GameEnd
        } else {
            Extent::InputsEnd
        })
    }
}

fn slipped(path: &Path) -> Path {
    let mut path = path.clone();
    path.slips += 1;
    path
}
