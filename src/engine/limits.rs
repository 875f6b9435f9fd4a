//! Every limit on users' input. `docs/limits.md` lists them for users.

use std::ops::RangeInclusive;
use std::time::Duration;

pub const KIB: usize = 1024;
pub const MIB: usize = 1024 * KIB;
const GIB: usize = 1024 * MIB;

pub const RULES_BYTES: usize = 256 * KIB;
pub const RULES_NODES: usize = 100_000;
pub const EXTENDS_DEPTH: usize = 16;
pub const SEATS: usize = 8;
pub const CHERRIES: i64 = 1_000;
pub const FACES: usize = 64;
pub const COUNTERS: usize = 32;
pub const SETTINGS: usize = 256;
pub const POINTS: i64 = 1_000;
/// Bounds weights, amounts and counters, so that no sum of them overflows.
pub const NUMBER: i64 = 1_000_000;
pub const NAME_CHARS: usize = 100;
pub const AGES: RangeInclusive<i64> = 0..=150;

pub const LOG_BYTES: usize = 16 * MIB;
pub const LOG_ENTRIES: usize = 1_000_000;
pub const TRANSCRIPT_BYTES: usize = 256 * MIB;
pub const TRANSCRIPT_LINES: usize = 5_000_000;
/// The states that a game could be in, at one line of a transcript that is checked.
pub const POSSIBLE_STATES: usize = 10_000;

pub const SCRIPT_OPERATIONS: u64 = 100_000;
pub const SCRIPT_TIME: Duration = Duration::from_millis(700);
/// The most questions and draws in one call. A loop that rolls two dice until they show 4 or 7 needs more than this
/// once in 10¹⁶ times.
pub const SCRIPT_QUESTIONS: usize = 256;
pub const SCRIPT_MESSAGES: usize = 1_000;
pub const SCRIPT_CALLS: usize = 32;
pub const SCRIPT_OPTIONS: usize = 1_024;
/// This and the next two limit the size of one script value, counting everything that is nested in the value.
pub const SCRIPT_TEXT: usize = 16_384;
pub const SCRIPT_ITEMS: usize = 4_096;
pub const SCRIPT_KEYS: usize = 1_024;
/// The size of each thread's cache of script calls.
pub const CACHE_BYTES: usize = 192 * MIB;
pub const GAME_SPINS: usize = 1_000_000;

pub const ARCHIVE_BYTES: usize = 64 * MIB;
pub const ARCHIVE_FILES: usize = 2_000;
pub const ARCHIVE_DEPTH: usize = 4;
pub const RUN_OUTPUT: usize = MIB;
pub const BUILD_MEMORY: usize = GIB;
pub const RUN_PATIENCE: Duration = Duration::from_secs(5);
pub const BUILD_TIME: Duration = Duration::from_secs(120);

/// Formats a size in the largest unit that fits, rounding down: `256 KiB`, `16 MiB`.
pub fn size(bytes: usize) -> String {
    if bytes >= GIB {
        format!("{} GiB", bytes / GIB)
    } else if bytes >= MIB {
        format!("{} MiB", bytes / MIB)
    } else {
        format!("{} KiB", bytes / KIB)
    }
}
