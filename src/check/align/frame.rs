//! Finds each line that frames the turns: the set-up, headings, prompts and standings.

use super::path::Path;
use super::trail::TrailEntry;
use super::{Aligner, LOOKAHEAD, cost, fittest};
use crate::check::claims::{Claim, Role, VERY_LIKE};
use crate::check::{Slip, prompt_for};
use crate::engine::rules::Flow;
use crate::engine::transcript::Line;

/// How many lines of text may stand before one that is taken for a reworded line.
const REWORDED_REACH: usize = 12;

impl Aligner<'_> {
    /// Every way worth keeping to explain what comes next as `lines`.
    pub fn frame(&self, mut paths: Vec<Path>, lines: &[Line]) -> Vec<Path> {
        for line in lines {
            let mut next = Vec::with_capacity(paths.len());
            for path in paths {
                self.expect(path, line, &mut next);
            }
            paths = fittest(next);
        }
        paths
    }

    pub fn expect(&self, mut path: Path, line: &Line, paths: &mut Vec<Path>) {
        if path.extent.is_some() || self.take_blank(&mut path, line) {
            return paths.push(path);
        }
        if let Some(end) = self.exact_end(path.at, line) {
            self.take_exact(&mut path, line, end);
            self.note_right_line(&mut path, line);
            return paths.push(path);
        }
        if let Some(stopped) = self.stop_here(&path, Some(line)) {
            paths.push(stopped);
            if path.at >= self.end {
                return;
            }
        }
        if let Some(pause) = self.stray_pause(path.at, line) {
            let mut past = path.clone();
            self.skip(&mut past, std::iter::once(pause));
            self.expect(past, line, paths);
        }
        if let Some(claim) = self.seek(path.at, line) {
            let mut skipped = self
                .page
                .from(path.at)
                .take_while(|other| other.end < claim.end);
            let passes_a_result = skipped.any(|other| matches!(other.role, Role::Said(_)));
            let mut found = path.clone();
            self.skip_to(&mut found, &claim);
            self.take(found, line, &claim, paths);
            // The line may be missing here, and that one belong to a later turn.
            if !passes_a_result {
                return;
            }
        }
        self.reworded(&path, line, paths);
        self.charge_missing(&mut path, line);
        paths.push(path);
    }

    /// A lone pause that comes next, and is not the one that is due.
    fn stray_pause(&self, at: usize, due: &Line) -> Option<Claim> {
        let is_pause = |claim: &Claim| claim.role.is(Flow::is_pause);
        let mut pauses = self.page.from(at).take_while(is_pause);
        let pause = pauses
            .next()
            .filter(|pause| pause.role.message() != Some(due.message))?;
        pauses.next().is_none().then_some(pause)
    }

    fn note_right_line(&self, path: &mut Path, line: &Line) {
        match line.flow() {
            Some(Flow::Round) => path.wrong_round = None,
            Some(Flow::Row) => {
                path.seat(line.seat).candidates = None;
                path.records.push(TrailEntry::Row {
                    seat: line.seat,
                    agrees: true,
                    is_sure: true,
                });
            }
            _ => {}
        }
    }

    /// The next claim that is this line, unless the game moves on first.
    fn seek(&self, at: usize, line: &Line) -> Option<Claim> {
        let flow = line.flow();
        for claim in self.page.from(at).take(LOOKAHEAD) {
            let is_it = claim.role.stands_for() == Some(line.message)
                || flow.is_some_and(Flow::is_pause) && claim.role.is(Flow::is_pause);
            if is_it && claim.seat.is_none_or(|seat| seat == line.seat) {
                return Some(claim);
            }
            let has_moved_on = match (flow, claim.role) {
                (_, Role::Text | Role::ShellError) => false,
                (_, Role::Flow(Flow::Turn) | Role::OwnTurn | Role::Again) => true,
                (None | Some(Flow::BeforeSpin | Flow::AfterTurn), _) => true,
                (Some(Flow::Row), Role::Flow(Flow::Row) | Role::OwnRow) => {
                    claim.seat > Some(line.seat)
                }
                (
                    Some(Flow::Row | Flow::Standings | Flow::AfterStandings | Flow::BeforePlay),
                    Role::Flow(Flow::Round),
                ) => true,
                (Some(Flow::Row | Flow::Standings | Flow::AfterStandings), role) => {
                    role.is(Flow::is_ending)
                }
                (Some(Flow::Cry), role) => role.is(Flow::is_ending),
                (Some(flow), role) => {
                    flow.is_set_up()
                        && (role.is_play()
                            || flow != Flow::AskName && role == Role::Flow(Flow::AskKind))
                }
            };
            if has_moved_on {
                return None;
            }
        }
        None
    }

    /// Explains a claim that is known to be `line`.
    fn take(&self, mut path: Path, line: &Line, claim: &Claim, paths: &mut Vec<Path>) {
        if let Some(end) = self.exact_end(path.at, line) {
            self.take_exact(&mut path, line, end);
            self.note_right_line(&mut path, line);
            return paths.push(path);
        }
        path.move_to(claim.span.end);
        if line.answer.is_some() {
            self.take_answer(&mut path, line, claim);
        }
        if line.flow() == Some(Flow::Row) {
            return self.take_row(path, line, claim, paths);
        }
        let wrong = self.wrong_fact(line, claim, None);
        if let Some(Slip::RoundHeading(found)) = wrong {
            path.wrong_round = Some(found);
        }
        match wrong {
            Some(Slip::RoundCount(found)) if path.wrong_round == Some(found) => {}
            Some(slip) => self.charge(&mut path, slip, Some(claim), Some(line)),
            None => self.charge_wording(&mut path, line, claim),
        }
        paths.push(path);
    }

    /// Takes each of the next few lines of text as `line` in other words.
    fn reworded(&self, path: &Path, line: &Line, paths: &mut Vec<Path>) {
        let texts = self
            .page
            .from(path.at)
            .take_while(|claim| claim.role.is_text() || claim.role == Role::ShellError);
        let texts = texts.take(REWORDED_REACH);
        // Every seat is asked in the same words, so where a question can be told, nothing else is it.
        let is_told_apart = line.flow().is_some_and(Flow::is_question)
            && texts.clone().any(|claim| self.is_recognised(line, &claim));
        let mut was_found = false;
        for (skipped, claim) in texts.enumerate() {
            let is_recognised = self.is_recognised(line, &claim);
            // A look-alike further on belongs to a later turn.
            if was_found && !is_recognised {
                break;
            }
            was_found = is_recognised;
            if is_recognised || skipped == 0 && claim.role == Role::Text && !is_told_apart {
                let mut path = path.clone();
                self.skip_to(&mut path, &claim);
                self.charge_wording(&mut path, line, &claim);
                path.cost += cost::UNRECOGNISED * u64::from(!is_recognised);
                path.move_to(claim.end);
                if line.flow() == Some(Flow::Row) {
                    self.take_picture(&mut path);
                }
                paths.push(path);
            }
        }
    }

    /// Whether something in a student's own words shows that they are this line.
    pub fn is_recognised(&self, line: &Line, claim: &Claim) -> bool {
        let text = self.page.text_of(claim).trim_end();
        let phrase = self.page.phrase_of(claim);
        let named = self.page.seats_named(&phrase);
        let is_alike = || self.page.patterns.likeness(&phrase, line.message) >= VERY_LIKE;
        match line.flow() {
            Some(Flow::Turn | Flow::Seated | Flow::MissedTurn | Flow::Row) => {
                named.has(line.seat) || named.is_empty() && is_alike()
            }
            Some(Flow::Round) => named.is_empty() && phrase.numbers().eq([line.round as i64]),
            Some(flow) if flow.is_pause() => {
                phrase.has(&self.page.patterns.cues.pause) || text.ends_with([':', '?', '>'])
            }
            Some(Flow::AskKind) if self.page.ends_menu(claim) => true,
            Some(flow) if flow.is_question() => {
                prompt_for(self.rules, &self.page.patterns.cues, text) == Some(flow)
            }
            Some(flow) if flow.is_ending() => self.page.announces_end(claim),
            _ => is_alike(),
        }
    }
}
