//! A Rhai engine that keeps scripts pure and short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalAltResult, Position};

use super::convert::Raised;
use super::{api, comparisons, pitfalls};
use crate::engine::host::Clock;
use crate::engine::limits;

pub const DISABLED: [&str; 8] = [
    "eval", "import", "export", "print", "debug", "try", "curry", "Fn",
];

/// A call is also timed once it has done this many operations, since one operation can be slow, such as a large sort.
const TIMED_FROM: u64 = 5_000;
/// The clock is read only this often, since reading it costs more than an operation.
const OPERATIONS_PER_CLOCK_READING: u64 = 100;
/// A gap between two readings counts for this much at most. A longer one means that the process was suspended, or
/// starved by a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// Set here because Rhai's own default differs between debug and release builds.
const EXPRESSION_DEPTH: usize = 64;

/// Building Rhai's standard library is most of the cost of a new engine, so all engines share one copy.
static STANDARD_LIBRARY: LazyLock<StandardPackage> = LazyLock::new(StandardPackage::new);

pub struct Interpreter {
    pub engine: Engine,
    /// The operations done in the current call. Rhai's own count cannot be used, as it restarts inside some callbacks.
    operations: Arc<AtomicU64>,
}

impl Interpreter {
    pub fn new(clock: Clock) -> Self {
        let mut engine = Engine::new_raw();
        STANDARD_LIBRARY.register_into_engine(&mut engine);
        engine
            .set_strict_variables(true)
            .set_fail_on_invalid_map_property(true)
            .set_max_call_levels(limits::SCRIPT_CALLS)
            .set_max_expr_depths(EXPRESSION_DEPTH, EXPRESSION_DEPTH)
            .set_max_string_size(limits::SCRIPT_TEXT)
            .set_max_array_size(limits::SCRIPT_ITEMS)
            .set_max_map_size(limits::SCRIPT_KEYS)
            // Fast operators would bypass the comparisons that we register.
            .set_fast_operators(false);
        for symbol in DISABLED {
            engine.disable_symbol(symbol);
        }
        let operations = Arc::new(AtomicU64::new(0));
        stop_long_calls(&mut engine, operations.clone(), clock);
        api::register(&mut engine);
        pitfalls::register(&mut engine);
        comparisons::register(&mut engine);
        Self { engine, operations }
    }

    /// Makes one call, with a fresh allowance of operations.
    pub fn run(&self, call: impl FnOnce(&Engine) -> Raised<Dynamic>) -> Raised<Dynamic> {
        self.operations.store(0, Relaxed);
        let result = call(&self.engine);
        if self.last_operations() > limits::SCRIPT_OPERATIONS {
            return Err(EvalAltResult::ErrorTooManyOperations(Position::NONE).into());
        }
        result
    }

    pub fn last_operations(&self) -> u64 {
        self.operations.load(Relaxed)
    }
}

#[derive(Default)]
struct Stopwatch {
    last_reading: Duration,
    elapsed: Duration,
}

fn stop_long_calls(engine: &mut Engine, operations: Arc<AtomicU64>, clock: Clock) {
    let stopwatch = Mutex::new(Stopwatch::default());
    engine.on_progress(move |_| {
        // Only one thread runs this engine, so there is no need for a locked addition.
        let done = operations.load(Relaxed);
        operations.store(done + 1, Relaxed);
        if done >= TIMED_FROM
            && done.is_multiple_of(OPERATIONS_PER_CLOCK_READING)
            && let Ok(mut stopwatch) = stopwatch.lock()
        {
            let now = clock();
            let gap = now.saturating_sub(stopwatch.last_reading).min(LONGEST_GAP);
            stopwatch.last_reading = now;
            stopwatch.elapsed = match done {
                TIMED_FROM => Duration::ZERO,
                _ => stopwatch.elapsed + gap,
            };
            if stopwatch.elapsed > limits::SCRIPT_TIME {
                // Running out of time is reported in the same way as running out of operations.
                operations.store(done + limits::SCRIPT_OPERATIONS, Relaxed);
            }
        }
        (done >= limits::SCRIPT_OPERATIONS).then_some(Dynamic::UNIT)
    });
}
