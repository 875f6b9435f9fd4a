//! Compiles a rule set's scripts into one set of functions, and checks that the effects and hooks that the rules name
//! exist.

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{AST, Engine};

use super::explain;
use super::merge_points::{self, TRUSTED_METHODS};
use super::syntax::Syntax;
use crate::engine::error::{Place, Result, Source};
use crate::engine::rules::{LocatedName, Rules};
use crate::engine::text::{quote, suggest};

pub const END_TEST: &str = "end_test";
pub const EFFECT: &str = "on_";
pub const STRATEGY: &str = "strategy_";

pub struct Functions {
    pub ast: AST,
    pub syntax: Arc<Syntax>,
    /// The script that defines each function.
    sources: BTreeMap<String, Arc<Source>>,
}

impl Functions {
    /// Compiles every script. A later script's function replaces an earlier script's function of the same name.
    pub fn compile(engine: &mut Engine, rules: &Rules) -> Result<Self> {
        let mut scripts = Vec::new();
        let mut syntax = Syntax::default();
        let mut sources = BTreeMap::new();
        for source in &rules.raw.scripts {
            // Code pasted from a web page is spaced with non-breaking spaces.
            let text = source.text.replace('\u{a0}', " ");
            let added = engine
                .compile(&text)
                .map_err(|error| explain::syntax(source, &error))?;
            for function in added.iter_functions() {
                check_signature(source, function.name, function.params.len())?;
                sources.insert(function.name.to_owned(), source.clone());
            }
            syntax.add(rules, source, &added);
            syntax.check_switches(engine, source);
            scripts.push((text, added));
        }

        let may_merge_draws = TRUSTED_METHODS
            .iter()
            .all(|&name| !sources.contains_key(name));
        let mut merge_point_count = 0;
        let mut ast = AST::empty();
        for (text, mut added) in scripts {
            if may_merge_draws
                && let Some(marked) =
                    merge_points::mark(engine, rules, &text, &added, &mut merge_point_count)
            {
                added = marked;
            }
            ast.retain_functions(|_, _, name, _| {
                added.iter_functions().all(|new| new.name != name)
            });
            ast.combine(added.clone_functions_only());
        }
        // The predicates assume that `setting` is the built-in method, and a script has replaced it.
        if sources.contains_key("setting") {
            syntax.forget_predicates();
        }
        let functions = Self {
            ast,
            syntax: Arc::new(syntax),
            sources,
        };
        for face in &rules.faces {
            functions.check_effect(&face.effect)?;
        }
        functions.check_hook(rules.hooks.set_up.as_ref(), &[])?;
        functions.check_hook(rules.hooks.before_turn.as_ref(), &[])?;
        functions.check_hook(rules.hooks.after_spin.as_ref(), &["face"])?;
        Ok(functions)
    }

    /// Returns the script that defines a function, if any does.
    pub fn source_of(&self, function: &str) -> Option<&Arc<Source>> {
        self.sources.get(function)
    }

    pub fn definition(&self, function: &str) -> Place {
        explain::definition(&self.sources[function], function)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.sources.keys().map(String::as_str)
    }

    /// Lists the effects or the strategies as users spell them: `on_take_all` gives `take-all`.
    pub fn with_prefix(&self, prefix: &str) -> Vec<String> {
        let names = self.names().filter_map(|name| name.strip_prefix(prefix));
        names.map(|name| name.replace('_', "-")).collect()
    }

    fn check_effect(&self, effect: &LocatedName) -> Result<()> {
        let wanted = function_name(EFFECT, &effect.name);
        if self.source_of(&wanted).is_some() {
            return Ok(());
        }
        let known = self.with_prefix(EFFECT);
        Err(effect
            .place
            .error(format!("unknown effect {}", quote(&effect.name)))
            .note(format!(
                "a new effect needs `fn {wanted}(face)` in the file that `script` names"
            ))
            .help(suggest(&effect.name, known.iter().map(String::as_str))))
    }

    fn check_hook(&self, hook: Option<&LocatedName>, parameters: &[&str]) -> Result<()> {
        let Some(hook) = hook else { return Ok(()) };
        let wanted = function_name("", &hook.name);
        let mut overloads = self
            .ast
            .iter_functions()
            .filter(|function| function.name == wanted);
        if overloads.any(|function| function.params.len() == parameters.len()) {
            return Ok(());
        }
        if let Some(source) = self.source_of(&wanted) {
            return Err(explain::wrong_parameters(source, &wanted, parameters));
        }
        Err(hook
            .place
            .error(format!("the script has no function {}", quote(&wanted)))
            .note(format!(
                "this hook needs `fn {wanted}({})`",
                parameters.join(", ")
            ))
            .help(suggest(
                &wanted,
                self.names().filter(|name| !explain::is_closure(name)),
            )))
    }
}

/// Returns the function for a name in the rules: `on_` and `take-all` give `on_take_all`.
pub fn function_name(prefix: &str, name: &str) -> String {
    format!("{prefix}{}", name.replace('-', "_"))
}

fn check_signature(source: &Arc<Source>, name: &str, parameters: usize) -> Result<()> {
    let wanted: &[&str] = match name {
        END_TEST => &[],
        _ if name.starts_with(EFFECT) => &["face"],
        _ if name.starts_with(STRATEGY) => &["question", "options"],
        _ => return Ok(()),
    };
    if parameters == wanted.len() {
        Ok(())
    } else {
        Err(explain::wrong_parameters(source, name, wanted))
    }
}
