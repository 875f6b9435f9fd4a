//! Finds what reading a rule set cannot, by trying every spin and answer in every state.

use crate::base::error::Result;
use crate::base::text::thousands;
use crate::base::workers::Progress;
use crate::game::Game;
use crate::odds::{Answering, Fault, STATES, explore};
use crate::rules::{Choice, Kind};
use crate::verdict::Finding;

pub fn lint(choice: &Choice, progress: &dyn Progress) -> Result<Vec<Finding>> {
    let mut game = Game::new(&choice.load()?)?;
    let everything = explore(&mut game, Answering::Everything, STATES, progress);
    let (complete, dead_end) = (everything.complete, everything.dead_end(&mut game));
    let asks = !everything.graph.forks.is_empty();
    let mut findings: Vec<_> = everything.faults.into_iter().map(failure).collect();

    if let Some(route) = dead_end {
        findings.push(
            stuck("the game cannot end", &route)
                .help("check that some face can still bring the end nearer"),
        );
    } else if !complete {
        let note = format!(
            "stopped after {} states or too many answers; the rest is unchecked",
            thousands(STATES)
        );
        findings.push(
            Finding::new(Kind::Note, note).help("lint a smaller game too, as with `--set seats=2`"),
        );
    } else if asks && findings.is_empty() {
        // Some answers end the game, but computers left to themselves might never give them.
        let strategies = vec![game.strategy(None)?; game.rules.seats];
        let unattended = explore(
            &mut game,
            Answering::Strategies(&strategies),
            STATES,
            progress,
        );
        let what = format!(
            "computers that play `{}` cannot end the game",
            game.rules.strategy.name
        );
        findings.extend(
            unattended
                .dead_end(&mut game)
                .map(|route| stuck(&what, &route).help("change that strategy")),
        );
    }
    Ok(findings)
}

fn failure(Fault { error, route }: Fault) -> Finding {
    let place = error.place();
    Finding {
        file: place.map(|place| place.source.name.clone()),
        line: place.map(|place| place.line()),
        output: place
            .and_then(|place| place.source.text.lines().nth(place.line() - 1))
            .map(str::to_owned),
        help: error.advice(),
        ..Finding::new(
            Kind::Rules,
            format!("{}, after the spins {route}", error.cause()),
        )
    }
}

fn stuck(what: &str, route: &str) -> Finding {
    let when = if route.is_empty() {
        "whatever is spun".to_owned()
    } else {
        format!("after the spins {route}")
    };
    Finding::new(Kind::Rules, format!("{what}, {when}"))
}
