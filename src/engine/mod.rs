//! The core: it loads rules, plays and replays games, and verifies transcripts.
//!
//! It touches no file, clock or thread of its own. What it needs of them it is handed, as a [`host::Host`].
//! Each module imports only from those above it in this list.

pub mod limits;
pub mod text;
pub mod work;

pub mod error;
pub mod host;
pub mod yaml;

pub mod rules;
pub mod verdict;

pub mod state;

pub mod script;

pub mod fingerprint;
pub mod game;

pub mod log;

pub mod transcript;

pub mod play;

pub mod verify;
