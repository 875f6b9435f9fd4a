//! Runs a rule set's Rhai functions. No other module names Rhai.

mod api;
mod draft;
mod explain;
mod outcome;
mod sandbox;

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{AST, CallFnOptions, Dynamic, Map, Scope};

pub use outcome::{Outcome, Probe};

use crate::base::error::{Place, Result, Source};
use crate::base::text::{list, quote, same_word, suggest};
use crate::rules::{FaceId, Named, Rules};
use crate::state::{Answers, Question};
use api::Player;
use draft::{Draft, Mode};
use sandbox::Sandbox;

const END_TEST: &str = "end_test";
/// The strategy that needs no script.
const RANDOM: &str = "random";

pub type StrategyId = usize;

/// One call of a script, with everything but the cells that it may read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    Effect {
        seat: usize,
        face: FaceId,
        answers: Answers,
    },
    EndTest {
        seat: usize,
    },
    Strategy {
        strategy: StrategyId,
        question: Rc<Question>,
    },
}

pub struct Scripts {
    rules: Arc<Rules>,
    sandbox: Sandbox,
    ast: AST,
    /// The script that defines each function.
    homes: HashMap<String, Arc<Source>>,
    strategies: Vec<String>,
}

impl Scripts {
    pub fn compile(rules: &Arc<Rules>) -> Result<Self> {
        let (sandbox, mut ast, mut homes) = (Sandbox::new(), AST::empty(), HashMap::new());
        for source in &rules.scripts {
            // Code pasted from a web page is spaced with non-breaking spaces.
            let added = sandbox
                .engine
                .compile(source.text.replace('\u{a0}', " "))
                .map_err(|error| explain::syntax(source, &error))?;
            for function in added.iter_functions() {
                check_signature(source, function.name, function.params.len())?;
                homes.insert(function.name.to_owned(), source.clone());
            }
            ast.retain_functions(|_, _, name, _| {
                added.iter_functions().all(|function| function.name != name)
            });
            ast.combine(added.clone_functions_only());
        }
        let mut strategies: Vec<_> = with_prefix(&homes, "strategy_")
            .chain([RANDOM.to_owned()])
            .collect();
        strategies.sort();
        strategies.dedup();
        let scripts = Self {
            rules: rules.clone(),
            sandbox,
            ast,
            homes,
            strategies,
        };
        rules
            .faces
            .iter()
            .try_for_each(|face| scripts.check_effect(&face.effect))?;
        Ok(scripts)
    }

    fn check_effect(&self, effect: &Named) -> Result<()> {
        let wanted = function_name("on_", &effect.name);
        if self.homes.contains_key(&wanted) {
            return Ok(());
        }
        let mut known: Vec<_> = with_prefix(&self.homes, "on_").collect();
        known.sort();
        let error = effect
            .place
            .error(format!("unknown effect {}", quote(&effect.name)));
        let note =
            format!("a new effect needs `fn {wanted}(face)` in the file that `script` names");
        Err(error
            .note(note)
            .help(suggest(&effect.name, known.iter().map(String::as_str))))
    }

    pub fn strategies(&self) -> &[String] {
        &self.strategies
    }

    pub fn strategy(&self, name: &str) -> Option<StrategyId> {
        self.strategies
            .iter()
            .position(|known| same_word(known, &name.replace('_', "-")))
    }

    /// Runs `call` on `cells`. The probes are all that it looked at, in order, with what it saw.
    pub fn run(&self, call: &Call, cells: &[i32]) -> Result<(Outcome, Vec<(Probe, i32)>)> {
        let (seat, mode, function) = match call {
            Call::Effect {
                seat,
                face,
                answers,
            } => {
                let function = function_name("on_", &self.rules.faces[*face].effect.name);
                (
                    *seat,
                    Mode::Effect {
                        face: *face,
                        answers: answers.clone(),
                    },
                    function,
                )
            }
            Call::EndTest { seat } => (*seat, Mode::EndTest, END_TEST.to_owned()),
            Call::Strategy { strategy, question } => (
                question.seat,
                Mode::Strategy,
                function_name("strategy_", &self.strategies[*strategy]),
            ),
        };
        let this = Player::new(seat, Draft::new(&self.rules, cells, mode));
        let arguments = self.arguments(call, &this);
        let result = if self.homes.contains_key(&function) {
            let mut bound = Dynamic::from(this.clone());
            let options = CallFnOptions::new()
                .eval_ast(false)
                .bind_this_ptr(&mut bound);
            self.sandbox.run(|engine| {
                engine.call_fn_with_options(
                    options,
                    &mut Scope::new(),
                    &self.ast,
                    &function,
                    arguments,
                )
            })
        } else {
            // `random` returns every option, and a missing end test nothing.
            Ok(arguments.into_iter().last().unwrap_or_default())
        };

        let mut draft = this.draft();
        let judged = match (result, call) {
            // A question stops the script on purpose, whatever became of the error that stopped it.
            _ if draft.is_asking() => Ok(Vec::new()),
            (Err(error), _) => Err(draft
                .take_fault()
                .unwrap_or_else(|| explain::failure(&self.homes, &function, &error))),
            (Ok(returned), Call::Strategy { question, .. }) => {
                self.picks(&function, question, returned)
            }
            (Ok(returned), Call::EndTest { .. }) if !returned.is_unit() => Err(self
                .definition(&function)
                .error(format!(
                    "`{END_TEST}` returned a value, which would be ignored"
                ))
                .help("end the game with `player.win()`, `this.all_win()` or `this.all_lose()`")),
            (Ok(_), _) => Ok(Vec::new()),
        };
        match judged {
            Ok(picks) => Ok(draft.finish(picks)),
            Err(error) => Err(draft
                .traces()
                .fold(error, |error, trace| error.note(format!("trace: {trace}")))),
        }
    }

    fn arguments(&self, call: &Call, this: &Player) -> Vec<Dynamic> {
        match call {
            Call::Effect { face, .. } => {
                let face = &self.rules.faces[*face];
                let properties: [(&str, Dynamic); 3] = [
                    ("name", face.name.clone().into()),
                    ("amount", face.amount.into()),
                    ("message", face.message.clone().into()),
                ];
                vec![
                    properties
                        .into_iter()
                        .map(|(key, value)| (key.into(), value))
                        .collect::<Map>()
                        .into(),
                ]
            }
            Call::EndTest { .. } => Vec::new(),
            Call::Strategy { question, .. } => {
                let options: rhai::Array = question
                    .options
                    .iter()
                    .map(|option| this.dynamic(option))
                    .collect();
                vec![
                    self.rules.messages[question.message].name.clone().into(),
                    options.into(),
                ]
            }
        }
    }

    /// The places, among the question's options, of what a strategy returned.
    fn picks(&self, function: &str, question: &Question, returned: Dynamic) -> Result<Vec<usize>> {
        let refuse = |what: &str| {
            let asked = &self.rules.messages[question.message].name;
            let error = self.definition(function).error(format!(
                "`{function}` returned {what}, which is not an option"
            ));
            let options = list(question.options.iter().map(api::describe), "and");
            error
                .note(format!("the options for `{asked}` were {options}"))
                .help("return one option, or an array of them")
        };
        let returned = returned
            .try_cast_result::<rhai::Array>()
            .unwrap_or_else(|one| vec![one]);
        if returned.is_empty() {
            return Err(refuse("an empty array"));
        }
        let place = |pick: &Dynamic| match api::value(pick) {
            Some(value) => question
                .options
                .iter()
                .position(|option| *option == value)
                .ok_or_else(|| refuse(&api::describe(&value))),
            None if pick.is_unit() => Err(refuse("nothing")),
            None => Err(refuse(&format!("a {}", pick.type_name()))),
        };
        returned.iter().map(place).collect()
    }

    fn definition(&self, function: &str) -> Place {
        explain::definition(&self.homes[function], function)
    }
}

/// Users join words with `-`, which a function's name cannot hold.
fn function_name(prefix: &str, name: &str) -> String {
    format!("{prefix}{}", name.replace('-', "_"))
}

fn with_prefix<'a>(
    homes: &'a HashMap<String, Arc<Source>>,
    prefix: &'a str,
) -> impl Iterator<Item = String> + 'a {
    homes
        .keys()
        .filter_map(move |function| Some(function.strip_prefix(prefix)?.replace('_', "-")))
}

fn check_signature(source: &Arc<Source>, name: &str, parameters: usize) -> Result<()> {
    let wanted: &[&str] = match name {
        _ if api::METHODS.contains(&name) => {
            let cause = format!("a function named `{name}` would hide the built-in `{name}`");
            return Err(explain::definition(source, name)
                .error(cause)
                .help("give it another name"));
        }
        _ if name.starts_with("on_") => &["face"],
        _ if name.starts_with("strategy_") => &["question", "options"],
        END_TEST => &[],
        _ => return Ok(()),
    };
    if parameters == wanted.len() {
        return Ok(());
    }
    let error = explain::definition(source, name)
        .error(format!("`{name}` has the wrong number of parameters"));
    Err(error.help(format!(
        "write `fn {name}({})`; the player is `this`",
        wanted.join(", ")
    )))
}
