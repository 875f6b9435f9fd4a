//! Reads a *sample* from a run: what one token did when it was given to one die.

use super::PlayedRun;
use crate::grader::program::{Exit, RunEvent, give_same_number};

/// How many lines after a draw are kept as its sample.
pub const SAMPLE_LINES: usize = 3;

#[derive(Clone)]
pub struct Sample {
    pub token: u64,
    /// How many calls the program made before it printed anything.
    pub calls: usize,
    pub text: String,
    /// For each call that got the token, the count of possible numbers. It is 6 for Python's `randint(1, 6)`.
    counts: Vec<u64>,
}

impl Sample {
    /// Reads a run in which every call got `token`, after `earlier` draws. Returns `None` if the program printed nothing
    /// and only asked for more numbers, as it does when it rejects this one.
    pub fn read(played: &PlayedRun, token: u64, earlier: usize) -> Option<Self> {
        let events = played.run.events_from_token(earlier);
        let calls = events.iter().map_while(RunEvent::draw).count();
        let text = text_after(played, earlier);
        if calls > 0 && text.is_empty() && played.run.exit == Exit::OutOfTokens {
            return None;
        }
        let draws = events.iter().filter_map(RunEvent::draw);
        Some(Self {
            token,
            calls,
            text,
            counts: draws.map(|draw| draw.count).collect(),
        })
    }

    /// Whether `token` would give the program the very same numbers, so that there is no need to run it again.
    pub fn holds_for(&self, token: u64) -> bool {
        let is_same = |&count: &u64| give_same_number(count, self.token, token);
        !self.counts.is_empty() && self.counts.iter().all(is_same)
    }
}

/// Returns the first few lines that follow the draw at index `draw`.
pub fn text_after(played: &PlayedRun, draw: usize) -> String {
    first_lines(played.run.output().after(draw), SAMPLE_LINES)
}

/// Returns the first `count` lines of `text` that are not blank.
pub fn first_lines(text: &str, count: usize) -> String {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    Vec::from_iter(lines.take(count)).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grader::steer::EVEN_TOKENS;

    /// Returns how many of the even tokens have to be run, for a program whose calls have these `counts`.
    fn runs_needed(counts: &[u64]) -> usize {
        let mut samples = Vec::<Sample>::new();
        for token in 1..=EVEN_TOKENS {
            if !samples.iter().any(|sample| sample.holds_for(token)) {
                samples.push(Sample {
                    token,
                    calls: counts.len(),
                    text: String::new(),
                    counts: counts.to_vec(),
                });
            }
        }
        samples.len()
    }

    #[test]
    fn a_token_is_run_unless_every_call_would_get_a_number_that_was_tried() {
        assert_eq!(runs_needed(&[6]), 6);
        // Sixths and quarters cut the range into eight parts.
        assert_eq!(runs_needed(&[6, 4]), 8);
        assert_eq!(runs_needed(&[6, 1 << 31]), EVEN_TOKENS as usize);
        assert_eq!(runs_needed(&[]), EVEN_TOKENS as usize);
    }
}
