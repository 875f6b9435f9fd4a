//! Runs a rule set's Rhai functions. No other module names Rhai.

mod api;
mod call_result;
mod call_state;
mod comparisons;
mod convert;
mod explain;
mod functions;
mod interpreter;
mod merge_points;
mod output;
mod pitfalls;
mod syntax;
mod tokens;

use std::cell::Cell;
use std::sync::Arc;

use rhai::{Array, CallFnOptions, Dynamic, Map, Scope};

#[cfg(feature = "playground")]
pub use api::{METHODS, PROPERTIES};
pub use call_result::{CallResult, CellQuery, CellRead, Predicate};
pub use syntax::Syntax;
pub use tokens::numbers_and_comparisons;

use crate::engine::error::{Error, Result};
use crate::engine::rules::{FaceId, LocatedName, Rules, Seat};
use crate::engine::state::{Answers, Cells, OrderChange, Question, Trigger};
use crate::engine::text::list;
use api::PlayerHandle;
use call_state::{CallKind, CallState};
use functions::{EFFECT, END_TEST, Functions, STRATEGY, function_name};
use interpreter::Interpreter;

/// The strategy that needs no script: it takes any option.
pub const RANDOM: &str = "random";

/// An index into `Scripts::strategies`.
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

/// How to treat something that is legal but very likely a mistake, such as ending a game twice.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Strictness {
    #[default]
    Lenient,
    /// Such a mistake is an error.
    Strict,
}

pub struct Scripts {
    rules: Arc<Rules>,
    interpreter: Interpreter,
    functions: Functions,
    /// The written strategies and `random`, in alphabetical order.
    pub strategies: Vec<String>,
    strictness: Strictness,
    operations: Cell<u64>,
}

impl Scripts {
    pub fn compile(rules: &Arc<Rules>, strictness: Strictness) -> Result<Self> {
        let mut interpreter = Interpreter::new(rules.raw.clock);
        let functions = Functions::compile(&mut interpreter.engine, rules)?;
        let mut strategies = functions.with_prefix(STRATEGY);
        strategies.push(RANDOM.to_owned());
        strategies.sort();
        strategies.dedup();
        Ok(Self {
            rules: rules.clone(),
            interpreter,
            functions,
            strategies,
            strictness,
            operations: Cell::new(0),
        })
    }

    /// Returns the effects that the scripts define, spelt as a face would name them.
    #[cfg(feature = "playground")]
    pub fn effects(&self) -> Vec<String> {
        self.functions.with_prefix(EFFECT)
    }

    pub fn syntax(&self) -> &Syntax {
        &self.functions.syntax
    }

    /// Returns the total number of Rhai operations run so far.
    pub fn operations(&self) -> u64 {
        self.operations.get()
    }

    /// Interprets `call` on `cells`. Returns what the call did, and the cell reads that it made, in order.
    pub fn run(&self, call: Call, cells: &Cells) -> Result<(CallResult, Vec<CellRead>)> {
        let (seat, kind, answers) = match call {
            Call::Action {
                seat,
                trigger,
                answers,
            } => (seat, CallKind::Action(trigger), answers.into()),
            Call::EndTest { seat } => (seat, CallKind::EndTest, Answers::new()),
            Call::Strategy { question, .. } => (
                question.chooser().unwrap_or_default(),
                CallKind::Strategy,
                Answers::new(),
            ),
        };
        let mut call_state =
            CallState::new(&self.rules, &self.functions.syntax, cells, kind, answers);
        call_state.output.strictness = self.strictness;
        let this = PlayerHandle::new(seat, call_state);

        let mut picks = Vec::new();
        let ran = match call {
            Call::Action { trigger, .. } => self.action(trigger, &this),
            Call::EndTest { .. } => self.end_test(&this),
            Call::Strategy { strategy, question } => self
                .strategy(strategy, question, &this)
                .map(|chosen| picks = chosen),
        };
        let mut call_state = this.call_state();
        ran.map_err(|error| call_state.output.add_traces_to(error))?;
        let (mut result, reads) = call_state.finish();
        result.picks = picks;
        result.is_seat_independent = !this.is_seat_known()
            && !call_state.prints_other_seats
            && result.ending.is_none()
            && result.order == OrderChange::default();
        Ok((result, reads))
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
        let effect = function_name(EFFECT, &face.effect.name);
        let _ = self
            .invoke(&effect, this, vec![argument.clone()])
            .map_err(|error| face.blame_amount(error))?;
        let call_state = this.call_state();
        if call_state.output.is_asking() || call_state.ending.is_some() {
            return Ok(());
        }
        drop(call_state);
        self.hook(self.rules.hooks.after_spin.as_ref(), this, vec![argument])
    }

    fn hook(
        &self,
        hook: Option<&LocatedName>,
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
        if self.functions.source_of(END_TEST).is_none()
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

    /// Runs a strategy, and returns the indices of the options that it picks. `random` has no function, and picks all.
    fn strategy(
        &self,
        strategy: StrategyId,
        question: &Question,
        this: &PlayerHandle,
    ) -> Result<Vec<usize>> {
        let function = function_name(STRATEGY, &self.strategies[strategy.0]);
        if self.functions.source_of(&function).is_none() {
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
        this.call_state().functions_run += 1;
        let mut bound = Dynamic::from(this.clone());
        let options = CallFnOptions::new()
            .eval_ast(false)
            .with_tag(self.functions.syntax.clone())
            .bind_this_ptr(&mut bound);
        let ast = &self.functions.ast;
        let result = self.interpreter.run(|engine| {
            engine.call_fn_with_options(options, &mut Scope::new(), ast, function, arguments)
        });
        self.operations
            .update(|done| done + self.interpreter.last_operations());

        let output = &mut this.call_state().output;
        // A question stops the script by raising an error, so the script's own result is ignored.
        if output.is_asking() {
            return Ok(Dynamic::UNIT);
        }
        result.map_err(|error| match output.yaml_error.take() {
            Some(yaml_error) => yaml_error,
            None => explain::failure(&self.functions, function, &error),
        })
    }
}
