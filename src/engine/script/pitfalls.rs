//! Replaces the parts of Rhai that would hang, or silently do what an author did not mean.

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use super::convert::{Raised, refuse};
use crate::engine::limits;

pub fn register(engine: &mut Engine) {
    engine
        .register_fn("sleep", |_: i64| sleep())
        .register_fn("sleep", |_: f64| sleep());
    engine.register_fn("pad", pad);

    // Rhai's versions of these swallow an error in the comparer and carry on.
    engine
        .register_fn("sort", sort)
        .register_fn("sort_by", sort);
    engine
        .register_fn("order", sorted)
        .register_fn("order_by", sorted);
    engine.register_fn("dedup", dedup);
}

fn sleep() -> Raised<()> {
    refuse("a script cannot use the clock", "remove `sleep`")
}

/// Replaces Rhai's `pad`, which never returns when the padding is empty.
fn pad(text: &mut ImmutableString, length: i64, padding: &str) -> Raised<()> {
    let length = usize::try_from(length).unwrap_or(0);
    if padding.is_empty() || length > limits::SCRIPT_TEXT {
        return refuse(
            "`pad` cannot reach that length",
            "pad with some text, to a smaller width",
        );
    }
    let missing = length.saturating_sub(text.chars().count());
    text.make_mut()
        .extend(padding.chars().cycle().take(missing));
    Ok(())
}

fn sort(context: NativeCallContext, items: &mut Array, compare: FnPtr) -> Raised<()> {
    *items = sorted(context, items.clone(), compare)?;
    Ok(())
}

/// Sorts by stable binary insertion, since the standard library's sort may panic on an inconsistent comparer.
fn sorted(context: NativeCallContext, items: Array, compare: FnPtr) -> Raised<Array> {
    let mut sorted = Array::with_capacity(items.len());
    for item in items {
        let mut low = 0;
        let mut high = sorted.len();
        while low < high {
            let middle = low.midpoint(high);
            if comes_first(&context, &compare, &item, &sorted[middle])? {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        sorted.insert(low, item);
    }
    Ok(sorted)
}

/// Whether `item` sorts strictly before `other`. A script's comparer may return a number, as `a - b` does, or a boolean
/// for whether `a` comes before `b`.
fn comes_first(
    context: &NativeCallContext,
    compare: &FnPtr,
    item: &Dynamic,
    other: &Dynamic,
) -> Raised<bool> {
    let order: Dynamic = compare.call_within_context(context, (other.clone(), item.clone()))?;
    if let Ok(order) = order.as_int() {
        return Ok(order > 0);
    }
    match order.as_bool() {
        Ok(true) => Ok(false),
        Ok(false) => compare.call_within_context(context, (item.clone(), other.clone())),
        Err(_) => refuse(
            "this comparer gives no order",
            "write it as `|a, b| a.basket - b.basket`",
        ),
    }
}

fn dedup(context: NativeCallContext, items: &mut Array, same: FnPtr) -> Raised<()> {
    for item in std::mem::take(items) {
        let is_repeat = match items.last() {
            Some(last) => same.call_within_context(&context, (last.clone(), item.clone()))?,
            None => false,
        };
        if !is_repeat {
            items.push(item);
        }
    }
    Ok(())
}
