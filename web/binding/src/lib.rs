//! Exports the functions of `cherryo::playground` to JavaScript. A function that fails throws a `Problem`.

use cherryo::Error;
use cherryo::playground::{
    self, Catalogue, Checked, GameFiles, GameView, Hint, Linted, OddsView, Outline, Problem,
    RuleSet, SeatChoice, Seating, Trial, Upload,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

type Answer<T> = Result<T, JsValue>;

#[wasm_bindgen(raw_module = "../src/engine/progress")]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(stage: &str, share: Option<f64>);
}

#[wasm_bindgen(start)]
fn start() {
    playground::report_progress_to(report_progress);
}

fn to_js<T: Tsify + Serialize>(value: T) -> Answer<Ts<T>> {
    Ok(value.into_ts().map_err(JsError::from)?)
}

/// Converts an error to the `Problem` that JavaScript will catch.
fn thrown(error: &Error, rules: Option<&RuleSet>) -> JsValue {
    to_js(Problem::new(error, rules)).map_or_else(|failure| failure, JsValue::from)
}

/// Converts the result of a job that uses no rule set.
fn plain<T>(result: Result<T, Error>) -> Answer<T> {
    result.map_err(|error| thrown(&error, None))
}

/// Runs `job` on a rule set from JavaScript. An error's position is given within that rule set's files.
fn under<T>(rules: Ts<RuleSet>, job: impl FnOnce(&RuleSet) -> Result<T, Error>) -> Answer<T> {
    let rules = rules.to_rust().map_err(JsError::from)?;
    job(&rules).map_err(|error| thrown(&error, Some(&rules)))
}

#[wasm_bindgen]
pub fn catalogue() -> Answer<Ts<Catalogue>> {
    to_js(plain(playground::catalogue())?)
}

#[wasm_bindgen(js_name = readUpload)]
pub fn read_upload(rules: Ts<RuleSet>, name: &str, bytes: &[u8]) -> Answer<Ts<Upload>> {
    to_js(under(rules, |it| playground::read_upload(it, name, bytes))?)
}

#[wasm_bindgen(js_name = filesUsed)]
pub fn files_used(rules: Ts<RuleSet>) -> Answer<Ts<RuleSet>> {
    to_js(under(rules, |it| Ok(playground::files_used(it)))?)
}

#[wasm_bindgen(js_name = rulesOfLog)]
pub fn rules_of_log(log: &str) -> Answer<Option<String>> {
    plain(playground::rules_of_log(log))
}

#[wasm_bindgen]
pub fn outline(rules: Ts<RuleSet>) -> Answer<Ts<Outline>> {
    to_js(under(rules, playground::outline)?)
}

#[wasm_bindgen]
pub fn odds(rules: Ts<RuleSet>, seating: Ts<Seating>) -> Answer<Ts<OddsView>> {
    let seating = seating.to_rust().map_err(JsError::from)?;
    to_js(under(rules, |it| playground::odds(it, &seating))?)
}

#[wasm_bindgen]
pub fn trial(rules: Ts<RuleSet>, log: &str) -> Answer<Ts<Trial>> {
    to_js(under(rules, |it| playground::trial(it, log))?)
}

#[wasm_bindgen]
pub fn lint(rules: Ts<RuleSet>) -> Answer<Ts<Linted>> {
    to_js(under(rules, playground::lint)?)
}

#[wasm_bindgen]
pub fn check(rules: Ts<RuleSet>, transcript: &str, log: &str) -> Answer<Ts<Checked>> {
    to_js(under(rules, |it| playground::check(it, transcript, log))?)
}

#[wasm_bindgen(js_name = newGame)]
pub fn new_game(rules: Ts<RuleSet>, players: Vec<Ts<SeatChoice>>) -> Answer<String> {
    let players: Result<_, _> = players.iter().map(Ts::to_rust).collect();
    let players = players.map_err(JsError::from)?;
    under(rules, |it| playground::new_game(it, players))
}

#[wasm_bindgen(js_name = gameView)]
pub fn game_view(rules: Ts<RuleSet>, log: &str, step: Option<usize>) -> Answer<Ts<GameView>> {
    to_js(under(rules, |it| playground::game_view(it, log, step))?)
}

#[wasm_bindgen]
pub fn advance(rules: Ts<RuleSet>, log: &str, answer: Option<usize>, seed: u32) -> Answer<String> {
    under(rules, |it| {
        playground::advance(it, log, answer, seed.into())
    })
}

#[wasm_bindgen]
pub fn rewind(rules: Ts<RuleSet>, log: &str, inputs: usize) -> Answer<String> {
    under(rules, |it| playground::rewind(it, log, inputs))
}

#[wasm_bindgen]
pub fn hint(rules: Ts<RuleSet>, log: &str) -> Answer<Ts<Hint>> {
    to_js(under(rules, |it| playground::hint(it, log))?)
}

#[wasm_bindgen(js_name = gameFiles)]
pub fn game_files(rules: Ts<RuleSet>, log: &str) -> Answer<Ts<GameFiles>> {
    to_js(under(rules, |it| playground::game_files(it, log))?)
}
