//! Makes it an error to compare values of different types. Rhai would call them unequal, so that a mistake such as
//! `face.name == 3` would silently never be true.

use std::any::TypeId;
use std::sync::Arc;

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use super::api::PlayerHandle;
use super::convert::{Raised, refuse};
use super::syntax::Syntax;
use crate::engine::rules::truth_of;

const OPERATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Nothing,
    Switch,
    Number,
    Text,
    List,
    Map,
    Player,
}

pub fn register(engine: &mut Engine) {
    let types = [
        (TypeId::of::<()>(), Type::Nothing),
        (TypeId::of::<bool>(), Type::Switch),
        (TypeId::of::<i64>(), Type::Number),
        (TypeId::of::<f64>(), Type::Number),
        (TypeId::of::<char>(), Type::Text),
        (TypeId::of::<ImmutableString>(), Type::Text),
        (TypeId::of::<Array>(), Type::List),
        (TypeId::of::<Map>(), Type::Map),
        (TypeId::of::<PlayerHandle>(), Type::Player),
    ];
    for (left_id, left) in types {
        for (right_id, right) in types.into_iter().filter(|&(_, right)| right != left) {
            for operator in OPERATORS {
                engine.register_raw_fn(operator, [left_id, right_id], move |context, values| {
                    compare(&context, operator, [(left, values[0]), (right, values[1])])
                });
            }
        }
    }
}

fn compare(
    context: &NativeCallContext,
    operator: &str,
    sides: [(Type, &Dynamic); 2],
) -> Raised<bool> {
    let is_equal = match sides {
        // YAML reads a setting of `yes` as text, so such text may be compared with `true` or `false`.
        [(Type::Text, text), (Type::Switch, switch)]
        | [(Type::Switch, switch), (Type::Text, text)] => {
            truth_of(&text.to_string()).map(|truth| Ok(truth) == switch.as_bool())
        }
        _ if asks_whether_nothing(context) => Some(false),
        _ => None,
    };
    let [(left, _), (right, _)] = sides;
    match (operator, is_equal) {
        ("==", Some(is_equal)) => Ok(is_equal),
        ("!=", Some(is_equal)) => Ok(!is_equal),
        _ if left == Type::Nothing || right == Type::Nothing => refuse(
            &format!("this compares {} with {}", left.name(), right.name()),
            "one value is nothing, which Rhai writes `()`. Methods such as `replace` and `sort` change their value \
             in place and return nothing, so call them on a line of their own; if it may be nothing, test `== ()` first",
        ),
        _ => refuse(
            &format!("this compares {} with {}", left.name(), right.name()),
            "compare like with like: `face.name` is text; `face.amount` and `player.seat` are numbers",
        ),
    }
}

/// Whether this comparison is written like `found == ()`, which is how a script tests for a missing value.
fn asks_whether_nothing(context: &NativeCallContext) -> bool {
    let syntax = context.tag().and_then(|tag| tag.read_lock::<Arc<Syntax>>());
    syntax.is_some_and(|syntax| syntax.tests_for_nothing(context.call_position()))
}

impl Type {
    fn name(self) -> &'static str {
        match self {
            Self::Nothing => "nothing",
            Self::Switch => "true or false",
            Self::Number => "a number",
            Self::Text => "text",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Player => "a player",
        }
    }
}
