//! Explains the lines that announce a game's end, and holds their round count and winner to the game's.

use super::path::Path;
use super::{Aligner, LOOKAHEAD, cost};
use crate::check::claims::{Claim, Role, key};
use crate::check::{Extent, Slip};
use crate::engine::rules::{Field, Flow, Seat, Seats};
use crate::engine::state::Ending;
use crate::engine::transcript::Line;

impl Aligner<'_> {
    /// Explains the rest of the transcript as the closing lines.
    pub fn close(&self, path: Path, ending: Ending, lines: &[Line], paths: &mut Vec<Path>) {
        let from = path.at;
        let mut ways = vec![path];
        for (index, line) in lines.iter().enumerate() {
            let follows_free =
                index > 0 && lines[..index].iter().any(|earlier| self.is_free(earlier));
            for mut path in std::mem::take(&mut ways) {
                if path.extent.is_none() && self.is_torn(&path, line) {
                    self.charge(&mut path, Slip::Unfinished, None, Some(line));
                    ways.push(path.ended(Extent::CutShort));
                } else if self.is_free(line) && path.extent.is_none() && from < self.end {
                    // The student's own words for one free line may have covered the next too.
                    let is_covered =
                        follows_free && self.has_own_words(from, path.at, &lines[..index]);
                    self.take_free_closing(&mut path, line, &lines[index + 1..], is_covered);
                    ways.push(path);
                } else {
                    self.expect(path, line, &mut ways);
                }
            }
            ways = super::fittest(ways);
        }
        for mut path in ways {
            if path.extent.is_none() {
                self.judge_own_closing(&mut path, ending, from, lines);
                let at = path.at;
                self.skip(&mut path, self.page.from(at));
                path = path.ended(Extent::GameEnd);
            }
            paths.push(path);
        }
    }

    /// Whether the text that was read from `from` to `to` is anything but `lines` word for word.
    fn has_own_words(&self, from: usize, to: usize, lines: &[Line]) -> bool {
        let ours: String = lines.iter().map(|line| key(&line.text)).collect();
        to > from && key(&self.page.text[from..to]) != ours
    }

    /// Whether the transcript stops part of the way through this line.
    fn is_torn(&self, path: &Path, line: &Line) -> bool {
        let rest = &self.page.text[path.at..];
        let is_start = |theirs: &str, ours: &str| {
            !theirs.is_empty() && ours.len() > theirs.len() && ours.starts_with(theirs)
        };
        !rest.ends_with('\n')
            && rest.len() <= 2 * line.text.len()
            && is_start(&key(rest), &key(&line.text))
    }

    /// A free line covers any words up to the first of the fixed lines that are still `to_come`.
    fn take_free_closing(&self, path: &mut Path, line: &Line, to_come: &[Line], is_covered: bool) {
        let exact_end = self.exact_end(path.at, line);
        if let Some(end) = exact_end {
            self.take_exact(path, line, end);
            if !to_come.is_empty() {
                return;
            }
        }
        let is_words = |claim: &Claim| {
            claim.role == Role::Text
                || claim.role == Role::Flow(Flow::Round)
                || claim.role.is(Flow::is_ending)
        };
        let is_to_come = |claim: &Claim| {
            to_come
                .iter()
                .any(|line| !self.is_free(line) && claim.role.message() == Some(line.message))
        };
        let is_said = is_covered || exact_end.is_some();
        if let Some(first) = self
            .page
            .from(path.at)
            .take(LOOKAHEAD)
            .find(is_words)
            .filter(|_| !is_said)
        {
            self.skip_to(path, &first);
        }
        let words: Vec<Claim> = self
            .page
            .from(path.at)
            .take(LOOKAHEAD)
            .take_while(|claim| is_words(claim) && !is_to_come(claim))
            .collect();
        match words.last() {
            Some(last) => {
                path.cost += cost::FURTHER_LINE * (words.len() - 1) as u64;
                path.move_to(last.end);
            }
            None if !is_said => self.charge_missing(path, line),
            None => {}
        }
    }

    /// The round count and the winner must be right in any words.
    fn judge_own_closing(&self, path: &mut Path, ending: Ending, from: usize, lines: &[Line]) {
        let Some(last) = lines.iter().rfind(|line| !line.text.trim().is_empty()) else {
            return;
        };
        let is_ours = |claim: &Claim| {
            lines
                .iter()
                .any(|line| key(&line.text).contains(&key(self.page.text_of(claim))))
        };
        let is_judged = |claim: &Claim| {
            lines
                .iter()
                .any(|line| !self.is_free(line) && claim.role.message() == Some(line.message))
        };
        let said = self
            .page
            .from(from)
            .take(LOOKAHEAD)
            .take_while(|claim| claim.role != Role::Again);
        let said: Vec<Claim> = said
            .filter(|claim| !is_ours(claim) && !is_judged(claim) && claim.role != Role::OwnRow)
            .collect();
        self.judge_round_count(path, &said, last);
        if let Ending::Won { crier, winners } = ending
            && let Some((claim, found)) = self.wrong_winner(&said, winners)
        {
            let slip = Slip::Winner { due: crier, found };
            self.charge(path, slip, Some(claim), Some(last));
        }
    }

    /// Of several numbers that may count rounds, one must be right.
    fn judge_round_count(&self, path: &mut Path, said: &[Claim], last: &Line) {
        let cues = &self.page.patterns.cues;
        let round_in = |claim: &Claim| {
            self.page
                .field(claim, Field::Round)
                .map(super::facts::number)
                .or_else(|| self.page.phrase_of(claim).rounds(cues))
        };
        let rounds: Vec<(&Claim, i64)> = said
            .iter()
            .filter_map(|claim| Some((claim, round_in(claim)?)))
            .collect();
        let is_right = |&(_, round): &(&Claim, i64)| {
            round == last.round as i64 || Some(round) == path.wrong_round
        };
        if let Some(&(claim, found)) = rounds.first().filter(|_| !rounds.iter().any(is_right)) {
            self.charge(path, Slip::RoundCount(found), Some(claim), Some(last));
        }
    }

    /// A claim that crowns another seat, where none crowns one of the `winners`.
    fn wrong_winner<'c>(&self, said: &'c [Claim], winners: Seats) -> Option<(&'c Claim, Seat)> {
        let crowned = |claim: &Claim| {
            let named = self.page.phrase_of(claim).winners(&self.page.patterns.cues);
            named.without(self.common_words())
        };
        if said
            .iter()
            .any(|claim| !(crowned(claim) & winners).is_empty())
        {
            return None;
        }
        said.iter()
            .filter(|claim| (self.page.phrase_of(claim).names() & winners).is_empty())
            .find_map(|claim| Some((claim, crowned(claim).iter().next()?)))
    }

    /// The seats whose names are also words of the closing lines, as `You` and `Cherry` are.
    fn common_words(&self) -> Seats {
        let is_common = |name: &str| {
            let name = crate::check::Phrase::of(name);
            [Flow::Cry, Flow::Won]
                .iter()
                .any(|flow| self.page.patterns.likeness(&name, flow.id()) > 0.0)
        };
        self.page
            .cast
            .iter()
            .filter(|(_, player)| is_common(&player.name))
            .map(|(seat, _)| seat)
            .collect()
    }
}
