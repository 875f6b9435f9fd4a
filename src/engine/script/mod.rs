//! Runs a rule set's Rhai functions. No other module names Rhai.

mod api;
mod call_result;
mod comparisons;
mod convert;
mod draft;
mod explain;
mod functions;
mod sandbox;
mod speech;
mod syntax;
mod tokens;
mod traps;
mod waypoints;

use std::cell::Cell;
use std::sync::Arc;

use rhai::{Array, CallFnOptions, Dynamic, Map, Scope};

pub use call_result::{CallResult, Probe, Sighting, Test};
pub use syntax::Syntax;
pub use tokens::numbers_and_comparisons;

use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, Named, Rules, Seat};
use crate::engine::state::{Answers, Cells, Question, Trigger};
use crate::engine::text::list;
use api::PlayerHandle;
use draft::{Draft, Purpose};
use functions::{EFFECT, END_TEST, Functions, STRATEGY, function_name};
use sandbox::Sandbox;

/// The strategy that needs no script: it takes any option.
pub const RANDOM: &str = "random";

/// A place in [`Scripts::strategies`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StrategyId(pub usize);

/// One call of a script, with everything but the cells that it may read.
#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// A hook, or a face's effect and then the `after_spin` hook.
    Action {
        seat: Seat,
        trigger: Trigger,
        answers: &'a [u16],
    },
    EndTest {
        seat: Seat,
    },
    Strategy {
        strategy: StrategyId,
        question: &'a Arc<Question>,
    },
}

pub struct Scripts {
    rules: Arc<Rules>,
    sandbox: Sandbox,
    functions: Functions,
    /// The written strategies and `random`, in alphabetical order.
    pub strategies: Vec<String>,
    /// Whether what is legal but very likely a mistake is an error.
    pub is_strict: bool,
    operations: Cell<u64>,
}

impl Scripts {
    pub fn compile(rules: &Arc<Rules>) -> Result<Self> {
        let mut sandbox = Sandbox::new(rules.raw.clock);
        let functions = Functions::compile(&mut sandbox.engine, rules)?;
        let mut strategies = functions.with_prefix(STRATEGY);
        strategies.push(RANDOM.to_owned());
        strategies.sort();
        strategies.dedup();
        Ok(Self {
            rules: rules.clone(),
            sandbox,
            functions,
            strategies,
            is_strict: false,
            operations: Cell::new(0),
        })
    }

    pub fn syntax(&self) -> &Syntax {
        &self.functions.syntax
    }

    /// How many of Rhai's operations have been run in all.
    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    /// Runs `call` on `cells`. It gives what the call did, and all that it looked at, in order.
    pub fn run(&self, call: Call, cells: &Cells) -> Result<(CallResult, Vec<Sighting>)> {
        let (seat, purpose, answers) = match call {
            Call::Action {
                seat,
                trigger,
                answers,
            } => (seat, Purpose::Action(trigger), answers.into()),
            Call::EndTest { seat } => (seat, Purpose::EndTest, Answers::new()),
            Call::Strategy { question, .. } => (
                question.chooser().unwrap_or_default(),
                Purpose::Strategy,
                Answers::new(),
            ),
        };
        let mut draft = Draft::new(&self.rules, &self.functions.syntax, cells, purpose, answers);
        draft.speech.is_strict = self.is_strict;
        let this = PlayerHandle::new(seat, draft);

        let mut picks = Vec::new();
        let ran = match call {
            Call::Action { trigger, .. } => self.action(trigger, &this),
            Call::EndTest { .. } => self.end_test(&this),
            Call::Strategy { strategy, question } => self
                .strategy(strategy, question, &this)
                .map(|chosen| picks = chosen),
        };
        let mut draft = this.draft();
        ran.map_err(|error| draft.speech.explain(error))?;
        let (outcome, sightings) = draft.finish();
        Ok((CallResult { picks, ..outcome }, sightings))
    }

    fn action(&self, trigger: Trigger, this: &PlayerHandle) -> Result<()> {
        let hooks = &self.rules.hooks;
        match trigger {
            Trigger::SetUp => self.hook(hooks.set_up.as_ref(), this, Vec::new()),
            Trigger::BeforeTurn => self.hook(hooks.before_turn.as_ref(), this, Vec::new()),
            Trigger::Spin(face) => self.spin(face, this),
        }
    }

    fn spin(&self, face: FaceId, this: &PlayerHandle) -> Result<()> {
        let face = &self.rules.faces[face];
        let argument = Dynamic::from(Map::from([
            ("name".into(), face.name.clone().into()),
            ("amount".into(), face.amount.into()),
            ("message".into(), face.message.clone().into()),
        ]));
        let _ = self.invoke(
            &function_name(EFFECT, &face.effect.name),
            this,
            vec![argument.clone()],
        )?;
        let draft = this.draft();
        if draft.speech.is_asking() || draft.ending.is_some() {
            return Ok(());
        }
        drop(draft);
        self.hook(self.rules.hooks.after_spin.as_ref(), this, vec![argument])
    }

    fn hook(
        &self,
        hook: Option<&Named>,
        this: &PlayerHandle,
        arguments: Vec<Dynamic>,
    ) -> Result<()> {
        match hook {
            Some(hook) => self
                .invoke(&function_name("", &hook.name), this, arguments)
                .map(drop),
            None => Ok(()),
        }
    }

    fn end_test(&self, this: &PlayerHandle) -> Result<()> {
        if self.functions.home(END_TEST).is_none()
            || self.invoke(END_TEST, this, Vec::new())?.is_unit()
        {
            return Ok(());
        }
        Err(self
            .functions
            .definition(END_TEST)
            .error(format!(
                "`{END_TEST}` returned a value, which would be ignored"
            ))
            .help("end the game with `player.win()`, `this.all_win()` or `this.all_lose()`"))
    }

    /// The places, among the question's options, of what a strategy returns.
    fn strategy(
        &self,
        strategy: StrategyId,
        question: &Question,
        this: &PlayerHandle,
    ) -> Result<Vec<usize>> {
        let function = function_name(STRATEGY, &self.strategies[strategy.0]);
        if self.functions.home(&function).is_none() {
            return Ok((0..question.options.len()).collect());
        }
        let options: Array = question
            .options
            .iter()
            .map(|option| this.dynamic(option))
            .collect();
        let returned = self.invoke(
            &function,
            this,
            vec![question.name.clone().into(), options.into()],
        )?;
        let returned = returned
            .try_cast_result::<Array>()
            .unwrap_or_else(|one| vec![one]);
        if returned.is_empty() {
            return Err(self.not_an_option(&function, question, "an empty array"));
        }
        let mut picks = Vec::new();
        for pick in &returned {
            let value = convert::value(pick);
            let Some(place) = question
                .options
                .iter()
                .position(|option| Some(option) == value.as_ref())
            else {
                let what = match value {
                    Some(value) => convert::describe(&value),
                    None if pick.is_unit() => "nothing".to_owned(),
                    None => format!("a {}", pick.type_name()),
                };
                return Err(self.not_an_option(&function, question, &what));
            };
            picks.push(place);
        }
        Ok(picks)
    }

    fn not_an_option(&self, function: &str, question: &Question, what: &str) -> Error {
        let options = list(question.options.iter().map(convert::describe), "and");
        self.functions
            .definition(function)
            .error(format!(
                "`{function}` returned {what}, which is not an option"
            ))
            .note(format!(
                "the options for `{}` were {options}",
                question.name
            ))
            .help("return one option, or an array of them")
    }

    fn invoke(
        &self,
        function: &str,
        this: &PlayerHandle,
        arguments: Vec<Dynamic>,
    ) -> Result<Dynamic> {
        this.draft().functions_run += 1;
        let mut bound = Dynamic::from(this.clone());
        let options = CallFnOptions::new()
            .eval_ast(false)
            .with_tag(self.functions.syntax.clone())
            .bind_this_ptr(&mut bound);
        let ast = &self.functions.ast;
        let result = self.sandbox.run(|engine| {
            engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments)
        });
        self.operations
            .update(|done| done + self.sandbox.last_operations());

        let speech = &mut this.draft().speech;
        // A question stops the script on purpose, whatever became of the error that stopped it.
        if speech.is_asking() {
            return Ok(Dynamic::UNIT);
        }
        result.map_err(|error| match speech.yaml_error.take() {
            Some(yaml_error) => yaml_error,
            None => explain::failure(&self.functions, function, &error),
        })
    }
}
