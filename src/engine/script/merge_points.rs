//! Finds the draws at which two runs of a script can be merged into one state.
//!
//! A suspended script is normally identified by its answers so far, so rolling ten dice gives 6¹⁰ states. If the script
//! keeps only a running sum, runs with the same sum can be merged, which leaves a few dozen states at each draw.
//!
//! Two runs that stop at the same draw with the same variables have the same future, provided that the interpreter has
//! no hidden state for them. In `sum += this.draw("die", 1..=6)` it has none. In `for card in deck { ... }` it has the
//! rest of the deck as it was when the loop began, so a draw in that loop is never merged.
//!
//! Rhai exposes a function's variables only while one of them is being looked up. So the `this` in front of each
//! mergeable draw is replaced by a marker variable, such as `_W00`, whose look-up hashes the variables and returns
//! `this`. A marker is as long as the word `this`, so positions in the script do not move.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rhai::{AST, ASTNode, Dynamic, Engine, Expr, FlowControl, Position, Scope, Stmt};
use rustc_hash::FxHashSet;

use super::api::PlayerHandle;
use super::syntax;
use crate::engine::rules::Rules;

const THIS: &str = "this";
/// A marker variable's name is this prefix and two hexadecimal digits.
const PREFIX: &str = "_W";
const MOST_MERGE_POINTS: usize = 256;
/// Draws are merged only at this call depth, because the variables of a function's callers cannot be seen.
const OUTERMOST: usize = 0;
/// The analysis assumes the built-in methods of these names, so nothing is merged if a script redefines one.
pub const TRUSTED_METHODS: [&str; 2] = ["draw", "setting"];

/// Compiles a script again with marker variables, or returns `None` if it has no draw that can be marked. `count` is
/// the number of markers in all scripts so far.
pub fn mark(
    engine: &mut Engine,
    rules: &Rules,
    text: &str,
    plain: &AST,
    count: &mut usize,
) -> Option<AST> {
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(str::to_owned));
    let mut scope = Scope::new();
    for at in mergeable_draws(rules, plain)
        .into_iter()
        .take(MOST_MERGE_POINTS - *count)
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
    hash_variables_at_merge_points(engine);
    engine.compile_with_scope(&scope, lines.concat()).ok()
}

fn hash_variables_at_merge_points(engine: &mut Engine) {
    // Rhai marks `on_var` as deprecated only to say that it may change.
    #[allow(deprecated)]
    engine.on_var(|name, index, context| {
        if index != 0 || !name.starts_with(PREFIX) {
            return Ok(None);
        }
        let Some(this) = context.this_ptr() else {
            return Ok(None);
        };
        if let Some(player) = this.read_lock::<PlayerHandle>() {
            let mut call_state = player.call_state();
            let mut hasher = DefaultHasher::new();
            // One function can be both an effect and a hook, and a script can assign another player to `this`.
            (
                name,
                call_state.functions_run,
                player.identity(),
                this.tag(),
            )
                .hash(&mut hasher);
            let mut variables = context.scope().iter_raw();
            let is_known = call_state.output.has_used_all_answers()
                && context.call_level() == OUTERMOST
                && variables.all(|(.., value)| hash(value, &mut hasher));
            call_state.output.variables_at_draw = is_known.then(|| hasher.finish());
        }
        Ok(Some(this.clone()))
    });
}

/// Hashes a value, and returns whether it is plain data. A closure is not, since it may have captured hidden state.
fn hash(value: &Dynamic, hasher: &mut DefaultHasher) -> bool {
    let value = value.flatten_clone();
    (value.type_name(), value.tag()).hash(hasher);
    if let Ok(items) = value.as_array_ref() {
        items.len().hash(hasher);
        return items.iter().all(|item| hash(item, hasher));
    }
    if let Ok(entries) = value.as_map_ref() {
        Vec::from_iter(entries.keys()).hash(hasher);
        return entries.values().all(|item| hash(item, hasher));
    }
    if let Some(player) = value.read_lock::<PlayerHandle>() {
        player.identity().hash(hasher);
        return true;
    }
    if value.is_variant() || value.is_fnptr() {
        return false;
    }
    value.hash(hasher);
    true
}

/// Returns the position of the `this` of each mergeable draw.
fn mergeable_draws(rules: &Rules, ast: &AST) -> Vec<Position> {
    let mut changes = ChangedVariables::default();
    ast.walk(&mut |path: &[ASTNode]| changes.visit(path));
    let mut places = Vec::new();
    ast.walk(&mut |path: &[ASTNode]| {
        if let [enclosing @ .., ASTNode::Expr(last)] = path
            && let Some(this) = this_of_draw(last)
            && ChangedVariables::within(last).is_empty()
            && enclosing
                .iter()
                .all(|node| keeps_no_hidden_state(rules, node, &changes))
        {
            places.push(this);
        }
        true
    });
    places
}

/// The variables that some code may change after their `let`, by name.
#[derive(Default)]
struct ChangedVariables {
    variables: FxHashSet<String>,
    /// Whether there is code that the walk does not enter, and which may therefore change anything.
    is_incomplete: bool,
}

impl ChangedVariables {
    fn within(expr: &Expr) -> Self {
        let mut changes = Self::default();
        expr.walk(&mut Vec::new(), &mut |path| changes.visit(path));
        changes
    }

    fn is_empty(&self) -> bool {
        self.variables.is_empty() && !self.is_incomplete
    }

    fn includes(&self, variable: &str) -> bool {
        self.is_incomplete || self.variables.contains(variable)
    }

    /// Notes any variable that the last node of `path` may change. Rhai can change a variable that is assigned to, is
    /// indexed, has a method called on it, or is a function's first argument.
    fn visit(&mut self, path: &[ASTNode]) -> bool {
        let changed =
            match path.last() {
                Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => Some(&assignment.1.lhs),
                Some(ASTNode::Stmt(Stmt::BreakLoop(Some(_), ..))) => {
                    self.is_incomplete = true;
                    None
                }
                Some(ASTNode::Expr(Expr::Dot(chain, ..))) => match chain.rhs {
                    Expr::Property(..) => None,
                    _ => Some(&chain.lhs),
                },
                Some(ASTNode::Expr(Expr::Index(chain, ..))) => Some(&chain.lhs),
                Some(
                    ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)),
                ) if call.op_token.is_none() => call.args.first(),
                _ => None,
            };
        if let Some(variable) = changed.and_then(root_variable) {
            self.variables.insert(variable.to_owned());
        }
        true
    }
}

/// Returns the `a` of `a.b[0].c`.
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

/// Whether, while a draw inside `node` is waiting, the variables show all that the interpreter keeps for `node`.
fn keeps_no_hidden_state(rules: &Rules, node: &ASTNode, changes: &ChangedVariables) -> bool {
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
        // A loop over a range keeps its current value and its end. The variables show both, unless the script changes
        // them.
        ASTNode::Stmt(Stmt::For(parts, _)) => {
            let (variable, _, FlowControl { expr, .. }) = &**parts;
            !changes.includes(variable.as_str())
                && is_range(expr)
                && is_repeatable(rules, expr, changes)
        }
        // An operator keeps the value of its other operand. The variables determine that value if the operand is
        // repeatable, since nothing runs between evaluating it and the draw.
        ASTNode::Expr(Expr::FnCall(call, _)) => {
            let no_changes = ChangedVariables::default();
            let operands = call.args.iter();
            let unrepeatable = operands.filter(|it| !is_repeatable(rules, it, &no_changes));
            call.op_token.is_some() && unrepeatable.count() == 1
        }
        _ => false,
    }
}

fn is_range(expr: &Expr) -> bool {
    match expr {
        Expr::DynamicConstant(value, _) => {
            value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>()
        }
        Expr::FnCall(call, _) => call.name.starts_with(".."),
        _ => false,
    }
}

/// Whether an expression would have the same value if it were evaluated again.
fn is_repeatable(rules: &Rules, expr: &Expr, changes: &ChangedVariables) -> bool {
    match expr {
        Expr::Variable(variable, ..) => !changes.includes(&variable.1),
        Expr::FnCall(call, _) => {
            let mut operands = call.args.iter();
            call.op_token.is_some() && operands.all(|it| is_repeatable(rules, it, changes))
        }
        Expr::Dot(chain, ..) => match (&chain.lhs, &chain.rhs) {
            (Expr::ThisPtr(_), Expr::MethodCall(..)) => syntax::constant(rules, expr).is_some(),
            (Expr::Variable(..), Expr::Property(property, _)) => {
                property.2 == "amount" && is_repeatable(rules, &chain.lhs, changes)
            }
            _ => false,
        },
        _ => expr.is_constant(),
    }
}
