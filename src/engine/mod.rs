//! The core: it loads rules, plays and replays games, and verifies transcripts.
//!
//! The engine never uses files, clocks or threads directly. Callers supply files and the time through a `Host`. Each
//! module imports only from the modules above it in this list.

pub mod limits;
pub mod remedy;
pub mod text;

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
