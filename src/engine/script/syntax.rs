//! Facts read from the scripts' syntax trees.

use std::sync::Arc;

use rhai::{AST, ASTNode, Engine, Expr, FnCallExpr, Position, Stmt, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use super::api::PROPERTIES;
use super::call_result::Test;
use crate::engine::error::{Error, Place, Source};
use crate::engine::rules::{Rules, Seat, SettingValue};

#[derive(Default)]
pub struct Syntax {
    /// The names that are given to `choose` in so many words.
    pub questions: Vec<String>,
    /// What compiles, but cannot do what its author meant.
    pub doubts: Vec<Error>,
    /// Whether a message or setting is named by anything but plain text or a face's `message`.
    pub builds_names: bool,
    /// Where `skip_turn` is first called.
    pub skip_turn: Option<Place>,
    /// For each place that may read a cell, all that the script learns there. In `p.basket > 0`
    /// that is not the basket's size, only whether it is empty.
    tests: FxHashMap<Position, Test>,
    /// Where a value that may be nothing is compared with a written `()`.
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
            let test = compared.get(&at).copied().unwrap_or(Test::Value);
            // A position does not name its file, so two scripts that differ at one learn the value.
            let known = self.tests.entry(at).or_insert(test);
            if *known != test {
                *known = Test::Value;
            }
        }
    }

    /// Finds a `switch` on a face's name with a number for a case, which never matches. The tree
    /// keeps only the cases' hashes, so this reads the tokens.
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
                    let doubt = Error::new("a face's name is text, so this case never matches")
                        .help(format!("write \"{number}\", or switch on `face.amount`"));
                    let place = super::explain::place(source, *at);
                    self.doubts.push(doubt.or_maybe_at(place.as_ref()));
                }
                _ => {}
            }
        }
    }

    pub fn forget_tests(&mut self) {
        self.tests.clear();
    }

    pub fn test_at(&self, at: Position) -> Test {
        self.tests.get(&at).copied().unwrap_or(Test::Value)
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

/// For `….basket OP NUMBER` or `….count(…) OP NUMBER`: where the cell is read, and the test.
fn comparison(rules: &Rules, call: &FnCallExpr) -> Option<(Position, Test)> {
    let [read, bound] = &call.args[..] else {
        return None;
    };
    let number = i32::try_from(constant(rules, bound)?).ok()?;
    let test = match call.name.as_str() {
        "==" | "!=" => Test::Equals(number),
        ">=" | "<" => Test::AtLeast(number),
        ">" | "<=" => Test::AtLeast(number.checked_add(1)?),
        _ => return None,
    };
    match last_link(read)? {
        Expr::Property(property, at) if property.2 == "basket" => Some((*at, test)),
        Expr::MethodCall(method, at) if method.name == "count" => Some((*at, test)),
        _ => None,
    }
}

/// The value of a number, or of `….setting("NAME")` where that is one number for every seat.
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

/// The `c` of `a.b.c`.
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
