//! Odds as JSON, at full precision.

use serde_json::{Map, Value, json};

use super::Column;
use crate::base::error::Result;
use crate::odds::{Estimate, Figures, Method, PERCENTILES};

pub fn all(names: &[&str], results: &[Result<Column>]) -> Value {
    let result = |(name, result): (&&str, &Result<Column>)| match result {
        Ok(column) => one(column),
        Err(error) => json!({"rules": name, "error": error.summary()}),
    };
    json!({"results": names.iter().zip(results).map(result).collect::<Vec<_>>()})
}

fn one(
    Column {
        rules,
        strategies,
        figures,
    }: &Column,
) -> Value {
    let mut result = Map::from_iter([("rules".to_owned(), json!(rules))]);
    let method = match figures.method {
        Method::Exact { states } => json!({"method": "exact", "states": states}),
        Method::Sampled { games, seed, .. } => {
            json!({"method": "sampled", "games": games, "seed": seed})
        }
    };
    let mut values = shape(figures, |estimate, number| number(estimate.value));
    values["rounds"]["min"] = json!(figures.rounds.as_ref().map(|rounds| rounds.min));
    values["strategies"] = json!(strategies);
    if matches!(figures.method, Method::Sampled { .. }) {
        values["intervals"] = shape(figures, |estimate, number| {
            json!(estimate.interval.map(|bounds| bounds.map(number)))
        });
    }
    result.extend(
        [method, values]
            .into_iter()
            .filter_map(|part| part.as_object().cloned())
            .flatten(),
    );
    result.into()
}

/// The figures' keys, which values and intervals share.
fn shape(figures: &Figures, write: impl Fn(&Estimate, fn(f64) -> Value) -> Value) -> Value {
    let real = |estimate: &Estimate| write(estimate, Value::from);
    let whole = |rounds: f64| {
        if rounds < 1e15 {
            json!(rounds as u64)
        } else {
            json!(rounds)
        }
    };
    let mut rounds = json!({"mean": figures.rounds.as_ref().map(|rounds| real(&rounds.mean))});
    for (place, percent) in PERCENTILES.iter().enumerate() {
        rounds[format!("p{percent}")] = json!(
            figures
                .rounds
                .as_ref()
                .map(|rounds| write(&rounds.percentiles[place], whole))
        );
    }
    json!({
        "win": figures.win.iter().map(real).collect::<Vec<_>>(),
        "gap": real(&figures.gap),
        "lose": real(&figures.lose),
        "never": real(&figures.never),
        "rounds": rounds,
        "spins": {"mean": figures.spins.as_ref().map(real)},
    })
}
