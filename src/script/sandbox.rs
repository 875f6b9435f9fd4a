//! A Rhai engine that keeps scripts pure and short, and turns Rhai's silent surprises into errors.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, FnPtr, ImmutableString, NativeCallContext, Position,
};

use super::api::{self, Player, Raised, raise};
use crate::base::error::Error;
use crate::base::limits;

pub const DISABLED: [&str; 8] = [
    "eval", "import", "export", "print", "debug", "try", "curry", "Fn",
];

const WATCHED: u64 = 5_000;

pub struct Sandbox {
    pub engine: Engine,
    /// Rhai's own count starts again inside some callbacks.
    operations: Arc<AtomicU64>,
}

impl Sandbox {
    pub fn new() -> Self {
        let mut engine = Engine::new_raw();
        StandardPackage::new().register_into_engine(&mut engine);
        engine
            .set_strict_variables(true)
            .set_fail_on_invalid_map_property(true)
            .set_max_call_levels(32)
            .set_max_expr_depths(64, 64)
            .set_max_string_size(4_096)
            .set_max_array_size(1_024)
            .set_max_map_size(256)
            // Fast operators would bypass the comparisons registered below.
            .set_fast_operators(false);
        for symbol in DISABLED {
            engine.disable_symbol(symbol);
        }

        let operations = Arc::new(AtomicU64::new(0));
        let (counted, watched_since) = (operations.clone(), Mutex::new(Instant::now()));
        engine.on_progress(move |_| {
            let done = counted.fetch_add(1, Relaxed);
            // One operation can sort a thousand items, so a call that is already long is also timed.
            if done >= WATCHED
                && done.is_multiple_of(100)
                && let Ok(mut since) = watched_since.lock()
            {
                if done == WATCHED {
                    *since = Instant::now();
                } else if since.elapsed() > limits::SCRIPT_TIME {
                    counted.fetch_add(limits::SCRIPT_OPERATIONS, Relaxed);
                }
            }
            (done >= limits::SCRIPT_OPERATIONS).then_some(Dynamic::UNIT)
        });

        api::register(&mut engine);
        refuse_waits(&mut engine);
        report_failed_comparers(&mut engine);
        refuse_comparing::<ImmutableString, i64>(&mut engine, "text", "a number");
        refuse_comparing::<Player, i64>(&mut engine, "a player", "a number");
        refuse_comparing::<Player, ImmutableString>(&mut engine, "a player", "text");
        Self { engine, operations }
    }

    /// Makes one call, with a fresh allowance of operations.
    pub fn run(&self, call: impl FnOnce(&Engine) -> Raised<Dynamic>) -> Raised<Dynamic> {
        self.operations.store(0, Relaxed);
        let result = call(&self.engine);
        if self.operations.load(Relaxed) > limits::SCRIPT_OPERATIONS {
            return Err(EvalAltResult::ErrorTooManyOperations(Position::NONE).into());
        }
        result
    }
}

fn refuse<T>(cause: &str, help: &str) -> Raised<T> {
    Err(raise(Error::new(cause).help(help)))
}

fn refuse_waits(engine: &mut Engine) {
    let sleep = || refuse::<()>("a script cannot use the clock", "remove `sleep`");
    engine
        .register_fn("sleep", move |_: i64| sleep())
        .register_fn("sleep", move |_: f64| sleep());
    // Rhai's own never returns when the padding is empty.
    engine.register_fn(
        "pad",
        |text: &mut ImmutableString, length: i64, padding: &str| {
            if padding.is_empty() || length > 4_096 {
                return refuse(
                    "`pad` cannot reach that length",
                    "pad with some text, to 4,096 characters at most",
                );
            }
            let missing = usize::try_from(length)
                .unwrap_or(0)
                .saturating_sub(text.chars().count());
            text.make_mut()
                .extend(padding.chars().cycle().take(missing));
            Ok(())
        },
    );
}

/// Rhai's versions of these swallow an error in the comparer and carry on.
fn report_failed_comparers(engine: &mut Engine) {
    for name in ["sort", "sort_by"] {
        engine.register_fn(
            name,
            |context: NativeCallContext, items: &mut Array, compare: FnPtr| {
                sorted(&context, items, &compare).map(|sorted| *items = sorted)
            },
        );
    }
    for name in ["order", "order_by"] {
        engine.register_fn(
            name,
            |context: NativeCallContext, items: Array, compare: FnPtr| {
                sorted(&context, &items, &compare)
            },
        );
    }
    engine.register_fn(
        "dedup",
        |context: NativeCallContext, items: &mut Array, same: FnPtr| -> Raised<()> {
            for item in std::mem::take(items) {
                let repeats = |last: &Dynamic| {
                    same.call_within_context(&context, (last.clone(), item.clone()))
                };
                if !items.last().map_or(Ok(false), repeats)? {
                    items.push(item);
                }
            }
            Ok(())
        },
    );
}

/// A stable insertion sort, since the standard one may panic on an inconsistent comparer.
fn sorted(context: &NativeCallContext, items: &Array, compare: &FnPtr) -> Raised<Array> {
    let mut sorted = Array::with_capacity(items.len());
    for item in items {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            let order: i64 =
                compare.call_within_context(context, (sorted[middle].clone(), item.clone()))?;
            if order > 0 {
                high = middle
            } else {
                low = middle + 1
            }
        }
        sorted.insert(low, item.clone());
    }
    Ok(sorted)
}

/// Rhai would call `"2" == 2` false.
fn refuse_comparing<A: Clone + Send + Sync + 'static, B: Clone + Send + Sync + 'static>(
    engine: &mut Engine,
    a: &'static str,
    b: &'static str,
) {
    let mismatch = move || {
        refuse::<bool>(
            &format!("this compares {a} with {b}"),
            "compare like with like: `face.name` is text; `face.amount` and `player.seat` are numbers",
        )
    };
    for operator in ["==", "!=", "<", "<=", ">", ">="] {
        engine
            .register_fn(operator, move |_: A, _: B| mismatch())
            .register_fn(operator, move |_: B, _: A| mismatch());
    }
}
