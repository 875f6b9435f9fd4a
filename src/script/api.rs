//! What a script can do with a player: the whole Rhai API. `docs/scripts.md` is its reference.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Array, Dynamic, Engine, EvalAltResult, Map, Position};

use super::draft::{Draft, Misuse};
use crate::base::error::Error;
use crate::base::text::{is_unprintable, quote, same_word, suggest};
use crate::rules::Setting;
use crate::state::{Ending, Value};

pub type Raised<T> = Result<T, Box<EvalAltResult>>;

/// Format 1's methods. Scripts may not define these, so a later method must not be added here:
/// a script's own function of that name has to keep winning.
#[rustfmt::skip]
pub const METHODS: [&str; 13] = [
    "pick", "put_back", "count", "set_count", "add_count", "setting", "say", "choose", "spin_again", "win",
    "all_win", "all_lose", "trace",
];
pub const PROPERTIES: [&str; 8] = [
    "seat",
    "basket",
    "tree",
    "is_full",
    "players",
    "opponents",
    "cherries",
    "overshoot",
];

/// A handle, so that every copy of a player acts on the one game.
#[derive(Clone)]
pub struct Player {
    seat: usize,
    draft: Arc<Mutex<Draft>>,
}

impl Player {
    pub fn new(seat: usize, draft: Draft) -> Self {
        Self {
            seat,
            draft: Arc::new(Mutex::new(draft)),
        }
    }

    pub fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn dynamic(&self, value: &Value) -> Dynamic {
        match value {
            Value::Number(number) => (*number).into(),
            Value::Word(word) => word.into(),
            Value::Player(seat) => Dynamic::from(Self {
                seat: *seat,
                draft: self.draft.clone(),
            }),
        }
    }

    fn act<T>(&self, action: impl FnOnce(&mut Draft, usize) -> Misuse<T>) -> Raised<T> {
        let mut draft = self.draft();
        if draft.is_asking() {
            Err(stop())
        } else {
            action(&mut draft, self.seat).map_err(raise)
        }
    }

    fn table(&self, with_self: bool) -> Array {
        let seats = (0..self.draft().rules.seats).filter(|&seat| with_self || seat != self.seat);
        seats
            .map(|seat| self.dynamic(&Value::Player(seat)))
            .collect()
    }

    /// Rhai writes a list back after changing it or one of its players. Only the first is a mistake.
    fn keep_table(&self, with_self: bool, written: &Array) -> Raised<()> {
        if written
            .iter()
            .map(value)
            .eq(self.table(with_self).iter().map(value))
        {
            return Ok(());
        }
        let help = "change a copy: `let list = this.opponents;`";
        Err(raise(
            Error::new("this changes a list of players that is then thrown away").help(help),
        ))
    }

    fn say(self, message: &str, given: Map) -> Raised<()> {
        let given = given
            .iter()
            .map(|(name, given)| Ok((name.to_string(), printed(given)?)));
        let given = given.collect::<Raised<Vec<_>>>()?;
        self.act(|draft, seat| draft.say(seat, message, &given))
    }

    fn choose(self, question: &str, options: Array) -> Raised<Dynamic> {
        let options = options.iter().map(printed).collect::<Raised<Vec<_>>>()?;
        if options.iter().any(
            |option| matches!(option, Value::Word(word) if word.is_empty() || word.trim() != word),
        ) {
            return Err(raise(
                Error::new("an option cannot be typed")
                    .help("give each a word with no space around it"),
            ));
        }
        let taken = self.act(|draft, seat| draft.choose(seat, question, options))?;
        taken.map(|option| self.dynamic(&option)).ok_or_else(stop)
    }

    fn setting(self, name: &str) -> Raised<Dynamic> {
        self.act(|draft, _| {
            match draft
                .rules
                .settings
                .iter()
                .find(|(key, _)| same_word(&key.name, name))
            {
                Some((_, Setting::Bool(value))) => Ok((*value).into()),
                Some((_, Setting::Number(value))) => Ok((*value).into()),
                Some((_, Setting::Text(value))) => Ok(value.into()),
                None => Err(
                    Error::new(format!("unknown setting {}", quote(name))).help(suggest(
                        name,
                        draft
                            .rules
                            .settings
                            .iter()
                            .map(|(key, _)| key.name.as_str()),
                    )),
                ),
            }
        })
    }
}

pub fn register(engine: &mut Engine) {
    engine
        .register_type_with_name::<Player>("player")
        .register_get("seat", |p: &mut Player| p.seat as i64 + 1)
        .register_get("basket", |p: &mut Player| p.draft().read(p.seat))
        .register_get("tree", |p: &mut Player| {
            p.act(|d, seat| Ok(i64::from(d.rules.cherries) - d.read(seat)))
        })
        .register_get("is_full", |p: &mut Player| p.draft().is_full(p.seat))
        .register_get("cherries", |p: &mut Player| {
            i64::from(p.draft().rules.cherries)
        })
        .register_get("overshoot", |p: &mut Player| {
            p.draft().rules.overshoot.to_owned()
        })
        .register_get("players", |p: &mut Player| p.table(true))
        .register_get("opponents", |p: &mut Player| p.table(false))
        .register_set("players", |p: &mut Player, list: Array| {
            p.keep_table(true, &list)
        })
        .register_set("opponents", |p: &mut Player, list: Array| {
            p.keep_table(false, &list)
        })
        .register_fn("pick", |p: Player, count: i64| {
            p.act(|d, seat| d.shift(seat, count, true))
        })
        .register_fn("put_back", |p: Player, count: i64| {
            p.act(|d, seat| d.shift(seat, count, false))
        })
        .register_fn("count", |p: Player, name: &str| {
            p.act(|d, seat| d.count(seat, name))
        })
        .register_fn("set_count", |p: Player, name: &str, value: i64| {
            p.act(|d, seat| d.set_count(seat, name, value))
        })
        .register_fn("add_count", |p: Player, name: &str, more: i64| {
            p.act(|d, seat| {
                d.count(seat, name)
                    .and_then(|now| d.set_count(seat, name, now.saturating_add(more)))
            })
        })
        .register_fn("setting", Player::setting)
        .register_fn("say", Player::say)
        .register_fn("say", |p: Player, message: &str| p.say(message, Map::new()))
        .register_fn("choose", Player::choose)
        .register_fn("spin_again", |p: Player| p.act(|d, _| d.spin_again()))
        .register_fn("win", |p: Player| {
            p.act(|d, seat| d.end(Ending::Winner(seat)))
        })
        .register_fn("all_win", |p: Player| p.act(|d, _| d.end(Ending::AllWin)))
        .register_fn("all_lose", |p: Player| p.act(|d, _| d.end(Ending::AllLose)))
        .register_fn("trace", |p: Player, shown: Dynamic| {
            p.act(|d, _| d.trace(traced(&shown)))
        })
        .register_fn("==", |a: Player, b: Player| a.seat == b.seat)
        .register_fn("!=", |a: Player, b: Player| a.seat != b.seat)
        .register_fn("to_string", |p: Player| describe(&Value::Player(p.seat)))
        .register_fn("to_debug", |p: Player| describe(&Value::Player(p.seat)));
}

pub fn value(dynamic: &Dynamic) -> Option<Value> {
    let dynamic = dynamic.flatten_clone();
    if let Ok(number) = dynamic.as_int() {
        Some(Value::Number(number))
    } else if dynamic.is_string() || dynamic.is_char() {
        Some(Value::Word(dynamic.to_string()))
    } else {
        dynamic
            .try_cast::<Player>()
            .map(|player| Value::Player(player.seat))
    }
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Word(word) => format!("{word:?}"),
        Value::Player(seat) => format!("player {}", seat + 1),
    }
}

/// A value that will stand in a transcript.
fn printed(dynamic: &Dynamic) -> Raised<Value> {
    match value(dynamic) {
        Some(Value::Word(word)) if word.contains(is_unprintable) => Err(raise(
            Error::new("this text holds a control character")
                .help("put line breaks in the message itself"),
        )),
        Some(value) => Ok(value),
        None => {
            let cause = format!(
                "{} cannot be an option or fill a placeholder",
                quote(&traced(dynamic))
            );
            Err(raise(
                Error::new(cause).help("use a whole number, text or a player"),
            ))
        }
    }
}

fn traced(dynamic: &Dynamic) -> String {
    match (value(dynamic), dynamic.read_lock::<Array>()) {
        (Some(player @ Value::Player(_)), _) => describe(&player),
        (_, Some(items)) => format!(
            "[{}]",
            items.iter().map(traced).collect::<Vec<_>>().join(", ")
        ),
        _ if dynamic.is_unit() => "()".to_owned(),
        _ => dynamic.to_string(),
    }
}

/// Carries one of our errors through Rhai, which adds the line.
pub fn raise(error: Error) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into()
}

fn stop() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}
