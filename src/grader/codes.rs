//! The codes of the findings that only building and running a program can give.

use crate::engine::rules::Rules;
use crate::engine::verdict::{Code, finding_codes};

finding_codes! {
    OF_GRADER:
    WRONG_STEP = "wrong-step",
    SECOND_GAME = "second-game",
    BUILD_FAILS = "build-fails",
    CRASH = "crash",
    HANG = "hang",
    FLOOD = "flood",
    MEMORY = "memory",
    STRAY_CHILD = "stray-child",
    MISSING_FACE = "missing-face",
    UNEVEN_FACES = "uneven-faces",
    RESEEDS = "reseeds",
    FIXED_SEED = "fixed-seed",
    COMPILER_WARNING = "compiler-warning",
    EXIT_STATUS = "exit-status",
    EXTRA_ENTER = "extra-enter",
    NEEDS_LETTER = "needs-letter",
    LAST_RUN = "last-run",
}

const FIXED: [&[Code]; 4] = [
    Code::OF_VERIFY,
    Code::OF_LINT,
    Code::OF_CHECK,
    Code::OF_GRADER,
];

/// No new finding has these codes, but stored rules may give them a cost, and stored decisions may waive them.
const OF_EARLIER_RELEASES: [&str; 5] = [
    "wrong-start",
    "second-result",
    "unlikely-totals",
    "unsure-total",
    "endless",
];

impl Code {
    /// Returns the code for a failure of the instructor's own test called `name`.
    pub fn test(name: &str) -> Self {
        Self::about("test-", name)
    }

    /// Returns every code that a marker may name under these rules, apart from the codes of the marker's own tests.
    pub fn all(rules: &Rules) -> Vec<String> {
        let mut all = FIXED.concat();
        all.extend(OF_EARLIER_RELEASES.map(Self::fixed));
        for message in &rules.messages {
            let name = &message.name;
            all.extend([
                Self::wrong_total(name),
                Self::wrong_fact(name),
                Self::wording(name),
            ]);
        }
        all.iter().map(Self::to_string).collect()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_code() {
        let page = include_str!("../../docs/reports.md");
        for code in super::FIXED.concat() {
            assert!(page.contains(&format!("`{code}`")), "{code}");
        }
    }
}
