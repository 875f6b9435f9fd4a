//! Tells when two runs of a script, stopped at a draw, must go on alike. Ten dice then cost their sums, and not their orders.
//!
//! Rhai shows a function's variables only while one is being looked up. So each `this` in front of a suitable draw is
//! swapped for a variable of the same length, whose look-up notes them. A draw is suitable if they are all that the rest
//! of the run depends on: it has no half-finished expression round it, and no loop that keeps a place of its own.

use std::hash::{DefaultHasher, Hash, Hasher};

use rhai::{AST, ASTNode, Dynamic, Engine, Expr, FlowControl, Position, Scope, Stmt};
use rustc_hash::FxHashSet;

use super::api::PlayerHandle;

const THIS: &str = "this";
/// A waypoint's name is this and two hexadecimal digits.
const PREFIX: &str = "_W";
const MOST_WAYPOINTS: usize = 256;
/// The variables of a function's callers cannot be seen, so it must have none.
const OUTERMOST: usize = 0;

/// Compiles a script again with its suitable draws marked, if it has any. `count` is of those in all scripts so far.
pub fn mark(engine: &mut Engine, text: &str, plain: &AST, count: &mut usize) -> Option<AST> {
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
    let mut scope = Scope::new();
    for at in suitable_draws(plain)
        .into_iter()
        .take(MOST_WAYPOINTS - *count)
    {
        let line = lines.get_mut(at.line()? - 1)?;
        let (start, _) = line
            .char_indices()
            .nth(at.position()? - 1)
            .filter(|&(start, _)| line[start..].starts_with(THIS))?;
        let name = format!("{PREFIX}{count:02x}");
        line.replace_range(start..start + THIS.len(), &name);
        scope.push(name, ());
        *count += 1;
    }
    if scope.is_empty() || text.contains(PREFIX) {
        return None;
    }
    watch(engine);
    engine.compile_with_scope(&scope, lines.concat()).ok()
}

fn watch(engine: &mut Engine) {
    // Rhai marks this as one that may change, by calling it deprecated.
    #[allow(deprecated)]
    engine.on_var(|name, index, context| {
        let Some(this) = context
            .this_ptr()
            .filter(|_| index == 0 && name.starts_with(PREFIX))
        else {
            return Ok(None);
        };
        if let Some(player) = this.read_lock::<PlayerHandle>() {
            let speech = &mut player.draft().speech;
            let mut hasher = DefaultHasher::new();
            name.hash(&mut hasher);
            let mut variables = context.scope().iter_raw();
            let is_known = speech.is_at_its_last_answer()
                && context.call_level() == OUTERMOST
                && variables.all(|(.., value)| hash(value, &mut hasher));
            speech.waypoint = is_known.then(|| hasher.finish());
        }
        Ok(Some(this.clone()))
    });
}

/// Tells whether it is plain data.
fn hash(value: &Dynamic, hasher: &mut DefaultHasher) -> bool {
    let value = value.flatten_clone();
    value.type_name().hash(hasher);
    if let Ok(items) = value.as_array_ref() {
        items.len().hash(hasher);
        return items.iter().all(|item| hash(item, hasher));
    }
    if let Ok(entries) = value.as_map_ref() {
        entries.keys().for_each(|key| key.hash(hasher));
        return entries.values().all(|item| hash(item, hasher));
    }
    if let Some(player) = value.read_lock::<PlayerHandle>() {
        player.seat.hash(hasher);
        return true;
    }
    let is_plain = !value.is_variant() && !value.is_fnptr();
    is_plain.then(|| value.hash(hasher)).is_some()
}

fn suitable_draws(ast: &AST) -> Vec<Position> {
    let mut assigned = FxHashSet::default();
    ast.walk(&mut |path: &[ASTNode]| {
        if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last() {
            assigned.extend(root_variable(&assignment.1.lhs).map(str::to_owned));
        }
        true
    });
    let mut places = Vec::new();
    ast.walk(&mut |path: &[ASTNode]| {
        if let [around @ .., ASTNode::Expr(last)] = path
            && let Some(this) = this_of_draw(last)
            && around.iter().all(|node| keeps_nothing(node, &assigned))
        {
            places.push(this);
        }
        true
    });
    places
}

fn root_variable(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(variable, ..) => Some(&variable.1),
        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => root_variable(&chain.lhs),
        _ => None,
    }
}

fn this_of_draw(expr: &Expr) -> Option<Position> {
    let Expr::Dot(chain, ..) = expr else {
        return None;
    };
    match (&chain.lhs, &chain.rhs) {
        (Expr::ThisPtr(at), Expr::MethodCall(call, _)) if call.name == "draw" => Some(*at),
        _ => None,
    }
}

/// Whether something round a draw holds nothing, while it waits, that the variables do not show.
fn keeps_nothing(node: &ASTNode, assigned: &FxHashSet<String>) -> bool {
    match node {
        ASTNode::Stmt(
            Stmt::Var(..)
            | Stmt::Assignment(_)
            | Stmt::Block(_)
            | Stmt::Expr(_)
            | Stmt::If(..)
            | Stmt::While(..)
            | Stmt::Do(..),
        ) => true,
        ASTNode::Stmt(Stmt::For(parts, _)) => {
            let (variable, _, FlowControl { expr, .. }) = &**parts;
            !assigned.contains(variable.as_str()) && is_range(expr) && is_steady(expr, assigned)
        }
        ASTNode::Expr(Expr::FnCall(call, _)) => {
            let mut others = call
                .args
                .iter()
                .filter(|argument| !is_steady(argument, &FxHashSet::default()));
            call.op_token.is_some() && others.nth(1).is_none()
        }
        _ => false,
    }
}

fn is_range(expr: &Expr) -> bool {
    match expr {
        Expr::DynamicConstant(value, _) => {
            value.is::<std::ops::Range<i64>>() || value.is::<std::ops::RangeInclusive<i64>>()
        }
        Expr::FnCall(call, _) => call.name.starts_with(".."),
        _ => false,
    }
}

/// Whether it would have the same value if it were worked out again.
fn is_steady(expr: &Expr, assigned: &FxHashSet<String>) -> bool {
    match expr {
        Expr::Variable(variable, ..) => !assigned.contains(variable.1.as_str()),
        Expr::FnCall(call, _) => {
            call.op_token.is_some()
                && call
                    .args
                    .iter()
                    .all(|argument| is_steady(argument, assigned))
        }
        Expr::Dot(chain, ..) => match &chain.rhs {
            Expr::MethodCall(call, _) => {
                matches!(chain.lhs, Expr::ThisPtr(_))
                    && call.name == "setting"
                    && call.args.iter().all(Expr::is_constant)
            }
            Expr::Property(property, _) => {
                property.2 == "amount" && is_steady(&chain.lhs, assigned)
            }
            _ => false,
        },
        _ => expr.is_constant(),
    }
}
