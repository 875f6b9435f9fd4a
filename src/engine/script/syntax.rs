//! Static analysis of the scripts: facts that are read from their syntax trees without running them.

use std::sync::Arc;

use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::PROPERTIES;
use super::call_result::Predicate;
use crate::engine::error::{Error, Place, Source};
use crate::engine::rules::{Rules, Seat, SettingValue};

#[derive(Default)]
pub struct Syntax {
    /// The question names that are passed to `choose` as string literals.
    pub questions: Vec<String>,
    /// Warnings about code that compiles but cannot do what its author meant.
    pub warnings: Vec<Error>,
    /// Whether a script computes the name of a message or setting. Constants and a face's `message` do not count.
    pub builds_names: bool,
    /// Where `skip_turn` is first called.
    pub skip_turn: Option<Place>,
    /// For each position that may read a cell, how much the script learns there. In `p.basket > 0` it learns only
    /// whether the basket is empty.
    predicates: FxHashMap<Position, Predicate>,
    /// The positions at which a value that may be missing is compared with a literal `()`.
    tests_for_nothing: FxHashSet<Position>,
}

impl Syntax {
    pub fn add(&mut self, rules: &Rules, source: &Arc<Source>, ast: &AST) {
        let mut compared = FxHashMap::default();
        let mut places = Vec::new();
        ast.walk(&mut |path: &[ASTNode]| {
            match path.last() {
                Some(ASTNode::Expr(Expr::Property(_, at))) => places.push(*at),
                Some(
                    ASTNode::Expr(Expr::FnCall(call, at) | Expr::MethodCall(call, at))
                    | ASTNode::Stmt(Stmt::FnCall(call, at)),
                ) => {
                    places.push(*at);
                    compared.extend(comparison(rules, call));
                    self.note_call(source, call, *at);
                }
                _ => {}
            }
            true
        });
        for at in places {
            let predicate = compared.get(&at).copied().unwrap_or(Predicate::Value);
            // A position does not name its file. If two scripts disagree at one position, assume that both read the
            // whole value.
            let known = self.predicates.entry(at).or_insert(predicate);
            if *known != predicate {
                *known = Predicate::Value;
            }
        }
    }

    /// Warns of a `switch` on a face's name with a number for a case, which never matches. The syntax tree keeps only
    /// the cases' hashes, so this reads the tokens.
    pub fn check_switches(&mut self, engine: &Engine, source: &Arc<Source>) {
        let texts = [&source.text];
        let tokens = engine
            .lex(&texts)
            .0
            .take_while(|(token, _)| !matches!(token, Token::EOF | Token::LexError(_)));
        let tokens: Vec<(Token, Position)> = tokens.collect();
        // For each open brace, whether it holds the cases of such a switch.
        let mut braces = Vec::new();
        for (index, (token, at)) in tokens.iter().enumerate() {
            let is_case = matches!(
                tokens.get(index + 1),
                Some((Token::DoubleArrow | Token::Pipe, _))
            );
            match token {
                Token::LeftBrace => braces.push(is_switch_on_name(&tokens[..index])),
                Token::MapStart => braces.push(false),
                Token::RightBrace => _ = braces.pop(),
                Token::IntegerConstant(number) if is_case && braces.last() == Some(&true) => {
                    let warning = Error::new("a face's name is text, so this case never matches")
                        .help(format!("write \"{number}\", or switch on `face.amount`"));
                    let place = super::explain::place(source, *at);
                    self.warnings.push(warning.or_maybe_at(place.as_ref()));
                }
                _ => {}
            }
        }
    }

    pub fn forget_predicates(&mut self) {
        self.predicates.clear();
    }

    pub fn predicate_at(&self, at: Position) -> Predicate {
        self.predicates
            .get(&at)
            .copied()
            .unwrap_or(Predicate::Value)
    }

    pub fn tests_for_nothing(&self, at: Position) -> bool {
        self.tests_for_nothing.contains(&at)
    }

    fn note_call(&mut self, source: &Arc<Source>, call: &FnCallExpr, at: Position) {
        if let [Expr::Unit(_), other] | [other, Expr::Unit(_)] = &call.args[..]
            && !other.is_constant()
            && !property_of(other).is_some_and(|name| PROPERTIES.contains(&name))
        {
            self.tests_for_nothing.insert(at);
        }
        match (call.name.as_str(), call.args.first()) {
            ("choose", Some(Expr::StringConstant(name, _))) => {
                self.questions.push(name.to_string())
            }
            ("say" | "choose" | "setting", Some(name)) => {
                self.builds_names |= !name.is_constant() && property_of(name) != Some("message");
            }
            ("skip_turn", _) if self.skip_turn.is_none() => {
                self.skip_turn = super::explain::place(source, at)
            }
            _ => {}
        }
    }
}

/// Recognises `….basket OP NUMBER` and `….count(…) OP NUMBER`. Returns the position of the read, and its predicate.
fn comparison(rules: &Rules, call: &FnCallExpr) -> Option<(Position, Predicate)> {
    let [read, bound] = &call.args[..] else {
        return None;
    };
    let number = i32::try_from(constant(rules, bound)?).ok()?;
    let predicate = match call.name.as_str() {
        "==" | "!=" => Predicate::Equals(number),
        ">=" | "<" => Predicate::AtLeast(number),
        ">" | "<=" => Predicate::AtLeast(number.checked_add(1)?),
        _ => return None,
    };
    match last_link(read)? {
        Expr::Property(property, at) if property.2 == "basket" => Some((*at, predicate)),
        Expr::MethodCall(method, at) if method.name == "count" => Some((*at, predicate)),
        _ => None,
    }
}

/// Returns the value of a number literal, or of `….setting("NAME")` if that is the same number for every seat.
pub fn constant(rules: &Rules, expression: &Expr) -> Option<i64> {
    if let Expr::IntegerConstant(number, _) = expression {
        return Some(*number);
    }
    let Expr::MethodCall(method, _) = last_link(expression)? else {
        return None;
    };
    let ("setting", [Expr::StringConstant(name, _)]) = (method.name.as_str(), &method.args[..])
    else {
        return None;
    };
    let number = |seat| match rules.setting(seat, name)? {
        SettingValue::Number(number) => Some(*number),
        _ => None,
    };
    number(Seat::FIRST).filter(|&first| rules.seats().all(|seat| number(seat) == Some(first)))
}

fn property_of(expression: &Expr) -> Option<&str> {
    match last_link(expression)? {
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}

/// Returns the `c` of `a.b.c`.
fn last_link(mut expression: &Expr) -> Option<&Expr> {
    let mut last = None;
    while let Expr::Dot(chain, ..) = expression {
        expression = &chain.rhs;
        last = Some(expression);
    }
    last
}

/// Whether these tokens end as `switch face.name` does.
fn is_switch_on_name(tokens: &[(Token, Position)]) -> bool {
    match tokens {
        [.., (Token::Switch, _), _, _, (Token::Identifier(name), _)] => name.as_str() == "name",
        _ => false,
    }
}
