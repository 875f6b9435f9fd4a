//! The command line's wording for each `Remedy`, which is the next step that an error suggests. The library's errors
//! use the same wording.

use std::fmt;

use crate::engine::remedy::Remedy;
use crate::engine::text::argument;

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::UseAsRules => "name it with --rules",
            Self::UseAsLog => "see it with `cherryo replay`",
            Self::ChooseOtherRules => "choose other rules with --rules",
            #[cfg(feature = "playground")]
            Self::SupplyFile { .. } => "put it beside the rules file",
            Self::FlattenParent => "flatten a parent with `cherryo rules show`",
            Self::LookForDeadEnds => {
                "`cherryo rules lint` looks for positions with no way to finish"
            }
            Self::SayWhoPlays => {
                "look for a missing spin, or say who plays, as in `--players Ann,computer`"
            }
            Self::SeatPlayers { players } => {
                let players = argument(players.join(","));
                return write!(f, "name them in the log, or add `--players {players}`");
            }
            Self::ChangeNumberOfPlayers => {
                "the players set the number of seats; change them with --players"
            }
            Self::StreamTranscript => "print it with `cherryo replay` instead",
            Self::AskForSampling => "to wait for it, ask for a number of games with --games",
        })
    }
}
