//! The stable name of each kind of finding. `docs/reports.md` lists them, and none may change.

use std::fmt;

use crate::engine::rules::Rules;

macro_rules! codes {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Code {
            /// These three are about one message, and end in its name.
            WrongTotal(String),
            WrongFact(String),
            Wording(String),
            /// Ends in the name of a marker's test.
            Test(String),
            $($variant,)*
        }

        const PLAIN: &[Code] = &[$(Code::$variant,)*];

        impl fmt::Display for Code {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    Self::WrongTotal(message) => write!(f, "wrong-total-{}", kebab(message)),
                    Self::WrongFact(message) => write!(f, "{}{}", Self::WRONG_FACT, kebab(message)),
                    Self::Wording(message) => write!(f, "wording-{}", kebab(message)),
                    Self::Test(name) => write!(f, "test-{}", kebab(name)),
                    $(Self::$variant => f.write_str($name),)*
                }
            }
        }
    };
}

codes! {
    BasketBelowZero "basket-below-zero",
    MustWin "must-win",
    WrongStart "wrong-start",
    WrongFace "wrong-face",
    WrongName "wrong-name",
    WrongKind "wrong-kind",
    SeatCount "seat-count",
    TurnOrder "turn-order",
    WrongStep "wrong-step",
    TakesBadAnswer "takes-bad-answer",
    SecondGame "second-game",
    SecondResult "second-result",
    RoundCount "round-count",
    WrongWinner "wrong-winner",
    EarlyEnd "early-end",
    PlaysOn "plays-on",
    UnlikelyTotals "unlikely-totals",
    ExtraLine "extra-line",
    Spacing "spacing",
    SkippedInput "skipped-input",
    FailedCommand "failed-command",
    Unfinished "unfinished",
    NotThisGame "not-this-game",
    BuildFails "build-fails",
    Crash "crash",
    Hang "hang",
    Flood "flood",
    Endless "endless",
    Memory "memory",
    StrayChild "stray-child",
    MissingFace "missing-face",
    UnevenFaces "uneven-faces",
    Reseeds "reseeds",
    FixedSeed "fixed-seed",
    CompilerWarning "compiler-warning",
    UnsureTotal "unsure-total",
    ExitStatus "exit-status",
    ExtraEnter "extra-enter",
    NeedsLetter "needs-letter",
    Unchecked "unchecked",
PartlyChecked "partly-checked",
SeveralRuns "several-runs",
    LastRun "last-run",
    NotChecked "not-checked",
    DiffersFromReplay "differs-from-replay",
    NoTranscript "no-transcript",
    Leftovers "leftovers",
    Replayed "replayed",
    Ending "ending",
    FaultyRules "faulty-rules",
    CannotEnd "cannot-end",
}

impl Code {
    /// How each code for a wrong fact starts.
    pub const WRONG_FACT: &str = "wrong-fact-";

    /// Every code that a finding can have under these rules.
    pub fn all(rules: &Rules) -> Vec<String> {
        let names = rules.messages.iter().map(|message| &message.name);
        let of_messages = names.flat_map(|name| {
            [Self::WrongTotal, Self::WrongFact, Self::Wording].map(|code| code(name.clone()))
        });
        PLAIN
            .iter()
            .cloned()
            .chain(of_messages)
            .map(|code| code.to_string())
            .collect()
    }
}

fn kebab(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "-")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_code() {
        let page = include_str!("../../../docs/reports.md");
        for code in super::PLAIN {
            assert!(page.contains(&format!("`{code}`")), "{code}");
        }
    }
}
