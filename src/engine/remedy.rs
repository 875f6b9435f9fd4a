//! Advice on an error, for cases where the wording depends on the front end.
//!
//! The command line words each remedy in terms of its options, and the web page in terms of its controls. Advice that
//! is the same in both, such as how to correct a line of YAML, is an error's plain `help`.

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "playground", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Remedy {
    /// A rules file was given where a log belongs.
    UseAsRules,
    /// A log was given where a rules file belongs.
    UseAsLog,
    ChooseOtherRules,
    /// A file that the rules name has to be supplied.
    #[cfg(feature = "playground")]
    SupplyFile {
        name: String,
    },
    /// The rules have too many ancestors, so one has to be written out in full.
    FlattenParent,
    /// The rules have to be searched for positions from which no game can end.
    LookForDeadEnds,
    /// A log's labels do not fit its game, so either a spin is missing or the players have to be given.
    SayWhoPlays,
    /// A log has to be given these players.
    SeatPlayers {
        players: Vec<String>,
    },
    ChangeNumberOfPlayers,
    /// A transcript is too large to hold in memory.
    StreamTranscript,
    /// Games are so slow that sampling has to be asked for.
    AskForSampling,
}
