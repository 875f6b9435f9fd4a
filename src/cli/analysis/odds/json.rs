//! Odds as JSON, at full precision. Users rely on these keys, so a released key is never renamed or removed.

use serde::Serialize;
use serde_json::Value;

use super::{Column, Scenario};
use crate::analysis::odds::{Estimate, Figures, Method};
use crate::cli::output::Results;
use crate::engine::error::Result;

/// Whole numbers up to this are exact in JSON.
const LARGEST_WHOLE: f64 = 1e15;

#[derive(Serialize)]
pub struct OddsJson<'a> {
    rules: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sweep: Option<SweptJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    grid: Vec<SweptJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(flatten)]
    worked_out: Option<WorkedOut<'a>>,
}

#[derive(Serialize)]
struct SweptJson<'a> {
    key: &'a str,
    value: Value,
}

/// The keys that are present only if the scenario's odds could be worked out.
#[derive(Serialize)]
struct WorkedOut<'a> {
    #[serde(flatten)]
    method: MethodJson,
    #[serde(flatten)]
    values: FiguresJson,
    strategies: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    regret: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intervals: Option<FiguresJson>,
}

#[derive(Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
enum MethodJson {
    Exact { states: usize },
    Sampled { games: u64, seed: u64 },
}

/// One set of figures. The same keys are used for the values and for their confidence intervals.
#[derive(Serialize)]
struct FiguresJson {
    win: Vec<Value>,
    gap: Value,
    lose: Value,
    never: Value,
    rounds: RoundsJson,
    spins: SpinsJson,
}

#[derive(Default, Serialize)]
struct RoundsJson {
    mean: Value,
    p25: Value,
    p50: Value,
    p75: Value,
    p95: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<Value>,
}

#[derive(Serialize)]
struct SpinsJson {
    mean: Option<Value>,
}

pub fn all<'a>(results: &'a [(&Scenario, Result<Column>)]) -> Results<OddsJson<'a>> {
    Results {
        results: results
            .iter()
            .map(|(scenario, result)| one(scenario, result))
            .collect(),
    }
}

pub fn one<'a>(scenario: &'a Scenario, result: &'a Result<Column>) -> OddsJson<'a> {
    let swept = |(key, value): &'a (String, String)| SweptJson {
        key,
        value: value
            .parse::<i64>()
            .map_or(value.as_str().into(), Value::from),
    };
    OddsJson {
        rules: &scenario.rules,
        sweep: scenario.swept.first().map(swept),
        grid: scenario.swept.iter().map(swept).collect(),
        error: result.as_ref().err().map(|error| error.summary()),
        worked_out: result.as_ref().ok().map(worked_out),
    }
}

fn worked_out<'a>(
    Column {
        strategies,
        figures,
        ..
    }: &'a Column,
) -> WorkedOut<'a> {
    let mut values = shape(figures, |estimate, number| number(estimate.value));
    values.rounds.min = Some(figures.rounds.as_ref().map(|rounds| rounds.min).into());
    let intervals = || {
        shape(figures, |estimate, number| {
            estimate
                .interval
                .map(|ends| ends.map(number).to_vec())
                .into()
        })
    };
    let (method, intervals) = match figures.method {
        Method::Exact { states } => (MethodJson::Exact { states }, None),
        Method::Sampled { games, seed, .. } => {
            (MethodJson::Sampled { games, seed }, Some(intervals()))
        }
    };
    WorkedOut {
        method,
        values,
        strategies,
        regret: figures.regret,
        intervals,
    }
}

/// Converts each estimate in `figures` with `write`, which also receives the function that converts one number: to a
/// whole number for a percentile, and to a float otherwise.
fn shape(figures: &Figures, write: impl Fn(&Estimate, fn(f64) -> Value) -> Value) -> FiguresJson {
    let real = |estimate: &Estimate| write(estimate, Value::from);
    let rounds = figures.rounds.as_ref().map(|rounds| {
        let [p25, p50, p75, p95] = rounds
            .percentiles
            .map(|percentile| write(&percentile, whole));
        RoundsJson {
            mean: real(&rounds.mean),
            p25,
            p50,
            p75,
            p95,
            min: None,
        }
    });
    FiguresJson {
        win: figures.win.iter().map(real).collect(),
        gap: real(&figures.gap),
        lose: real(&figures.lose),
        never: real(&figures.never),
        rounds: rounds.unwrap_or_default(),
        spins: SpinsJson {
            mean: figures.spins.as_ref().map(real),
        },
    }
}

fn whole(rounds: f64) -> Value {
    if rounds < LARGEST_WHOLE {
        (rounds as u64).into()
    } else {
        rounds.into()
    }
}
