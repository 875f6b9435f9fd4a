//! A Rhai engine that keeps scripts pure and short.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rhai::packages::{Package, StandardPackage};
use rhai::{Dynamic, Engine, EvalAltResult, Position};

use super::convert::Raised;
use super::{api, comparisons, traps};
use crate::engine::host::Clock;
use crate::engine::limits;

pub const DISABLED: [&str; 8] = [
    "eval", "import", "export", "print", "debug", "try", "curry", "Fn",
];

/// One operation can sort a thousand items, so a call that has done this many is also timed.
const TIMED_FROM: u64 = 5_000;
/// Reading the clock costs more than an operation.
const OPERATIONS_PER_LOOK: u64 = 100;
/// A longer gap between two looks means that we were suspended, or starved by a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// Set here because Rhai's own default differs between debug and release builds.
const EXPRESSION_DEPTH: usize = 64;

pub struct Sandbox {
    pub engine: Engine,
    /// Rhai's own count starts again inside some callbacks.
    operations: Arc<AtomicU64>,
}

impl Sandbox {
    pub fn new(clock: Clock) -> Self {
        let mut engine = Engine::new_raw();
        StandardPackage::new().register_into_engine(&mut engine);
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
        traps::register(&mut engine);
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
    last_look: Duration,
    elapsed: Duration,
}

fn stop_long_calls(engine: &mut Engine, operations: Arc<AtomicU64>, clock: Clock) {
    let stopwatch = Mutex::new(Stopwatch::default());
    engine.on_progress(move |_| {
        // Only one thread runs this engine, so there is no need for a locked addition.
        let done = operations.load(Relaxed);
        operations.store(done + 1, Relaxed);
        if done >= TIMED_FROM
            && done.is_multiple_of(OPERATIONS_PER_LOOK)
            && let Ok(mut stopwatch) = stopwatch.lock()
        {
            let now = clock();
            let gap = now.saturating_sub(stopwatch.last_look).min(LONGEST_GAP);
            stopwatch.last_look = now;
            stopwatch.elapsed = match done {
                TIMED_FROM => Duration::ZERO,
                _ => stopwatch.elapsed + gap,
            };
            if stopwatch.elapsed > limits::SCRIPT_TIME {
                operations.store(done + limits::SCRIPT_OPERATIONS, Relaxed);
            }
        }
        (done >= limits::SCRIPT_OPERATIONS).then_some(Dynamic::UNIT)
    });
}
