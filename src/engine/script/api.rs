//! What a script can do with a player: the whole Rhai API. `docs/scripts.md` is its reference.

use std::ops::{Range, RangeInclusive};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Array, Dynamic, Engine, EvalAltResult, Map, NativeCallContext, Position};

use super::convert::{self, Raised, raise};
use super::draft::Draft;
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::{Cell, Ending, OrderChange, Value};
use crate::engine::text::{quote, suggest};

/// Each method as it is called.
pub const METHODS: [&str; 19] = [
    "pick(n)",
    "put_back(n)",
    "count(name)",
    "set_count(name, n)",
    "add_count(name, n)",
    "setting(name)",
    "say(message, #{key: value})",
    "choose(question, options)",
    "draw(name, options)",
    "spin_again()",
    "end_turn()",
    "plays_next()",
    "skip_turn()",
    "sit_out()",
    "win()",
    "share_win(players)",
    "all_win()",
    "all_lose()",
    "trace(value)",
];
pub const PROPERTIES: [&str; 10] = [
    "seat",
    "next",
    "previous",
    "basket",
    "tree",
    "is_full",
    "players",
    "opponents",
    "cherries",
    "overshoot",
];

/// A player as a script holds one. Every copy acts on the one game.
#[derive(Clone)]
pub struct PlayerHandle {
    pub seat: Seat,
    draft: Arc<Mutex<Draft>>,
}

pub fn register(engine: &mut Engine) {
    type P = PlayerHandle;
    engine
        .register_type_with_name::<P>("player")
        .register_get("seat", |p: &mut P| p.seat.number())
        .register_get("basket", P::basket)
        .register_get("tree", |p: &mut P| p.draft().tree(p.seat))
        .register_get("is_full", |p: &mut P| p.draft().is_full(p.seat))
        .register_get("cherries", |p: &mut P| {
            i64::from(p.draft().rules.cherries(p.seat))
        })
        .register_get("overshoot", |p: &mut P| {
            p.draft().rules.overshoot.to_owned()
        })
        .register_get("players", |p: &mut P| p.list(p.everyone()))
        .register_get("opponents", |p: &mut P| p.list(p.opponents()))
        .register_get("next", |p: &mut P| p.neighbour(1))
        .register_get("previous", |p: &mut P| p.neighbour(-1))
        .register_set("players", |p: &mut P, list: Array| {
            keep_list(p.everyone(), &list)
        })
        .register_set("opponents", |p: &mut P, list: Array| {
            keep_list(p.opponents(), &list)
        })
        .register_fn("pick", |p: P, count: i64| {
            p.act(|draft| draft.pick(p.seat, count))
        })
        .register_fn("put_back", |p: P, count: i64| {
            p.act(|draft| draft.put_back(p.seat, count))
        })
        .register_fn("count", P::count)
        .register_fn("set_count", |p: P, name: &str, value: i64| {
            p.act(|draft| draft.set_count(p.seat, name, value))
        })
        .register_fn("add_count", |p: P, name: &str, more: i64| {
            p.act(|draft| draft.add_count(p.seat, name, more))
        })
        .register_fn("setting", P::setting)
        .register_fn("say", P::say)
        .register_fn("say", |p: P, message: &str| p.say(message, Map::new()))
        .register_fn("choose", P::choose)
        .register_fn("choose", |p: P, name: &str, range: Range<i64>| {
            p.choose(name, numbers(range))
        })
        .register_fn("choose", |p: P, name: &str, range: RangeInclusive<i64>| {
            p.choose(name, numbers(range))
        })
        .register_fn("draw", P::draw)
        .register_fn("draw", |p: P, name: &str, range: Range<i64>| {
            p.draw(name, numbers(range))
        })
        .register_fn("draw", |p: P, name: &str, range: RangeInclusive<i64>| {
            p.draw(name, numbers(range))
        })
        .register_fn("spin_again", |p: P| p.act(Draft::spin_again))
        .register_fn("end_turn", |p: P| p.act(Draft::end_turn))
        .register_fn("plays_next", |p: P| {
            p.reorder("plays_next", |order| order.next = Some(p.seat))
        })
        .register_fn("skip_turn", |p: P| {
            p.reorder("skip_turn", |order| order.skipping |= p.seat.into())
        })
        .register_fn("sit_out", |p: P| {
            p.reorder("sit_out", |order| order.sitting_out |= p.seat.into())
        })
        .register_fn("win", |p: P| p.act(|draft| draft.win(&[p.seat])))
        .register_fn("share_win", P::share_win)
        .register_fn("all_win", |p: P| p.act(|draft| draft.end(Ending::AllWin)))
        .register_fn("all_lose", |p: P| p.act(|draft| draft.end(Ending::AllLose)))
        .register_fn("trace", |p: P, shown: Dynamic| {
            p.act(|draft| draft.speech.trace(convert::traced(&shown)))
        })
        .register_fn("==", |a: P, b: P| a.seat == b.seat)
        .register_fn("!=", |a: P, b: P| a.seat != b.seat)
        .register_fn("to_string", |p: P| {
            convert::describe(&Value::Player(p.seat))
        })
        .register_fn("to_debug", |p: P| convert::describe(&Value::Player(p.seat)));
}

impl PlayerHandle {
    pub fn new(seat: Seat, draft: Draft) -> Self {
        Self {
            seat,
            draft: Arc::new(Mutex::new(draft)),
        }
    }

    pub fn draft(&self) -> MutexGuard<'_, Draft> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A value as a script holds it.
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

    /// A callback can swallow the error that stops a script at a question, so nothing acts after one.
    fn act<T>(&self, action: impl FnOnce(&mut Draft) -> Result<T>) -> Raised<T> {
        let mut draft = self.draft();
        if draft.speech.is_asking() {
            return Err(stop());
        }
        action(&mut draft).map_err(raise)
    }

    fn everyone(&self) -> Seats {
        Seats::all(self.draft().rules.seat_count())
    }

    /// The player this many seats further round the table.
    fn neighbour(&self, steps: isize) -> Self {
        let seats = self.draft().rules.seat_count() as isize;
        let index = (self.seat.index() as isize + steps).rem_euclid(seats);
        Self {
            seat: Seat::at(index as usize),
            ..self.clone()
        }
    }

    fn opponents(&self) -> Seats {
        self.everyone().without(self.seat)
    }

    fn list(&self, seats: Seats) -> Array {
        seats
            .iter()
            .map(|seat| self.dynamic(&Value::Player(seat)))
            .collect()
    }

    fn basket(context: NativeCallContext, player: &mut Self) -> i64 {
        let mut draft = player.draft();
        let test = draft.syntax.test_at(context.call_position());
        draft.read_for(Cell::basket(player.seat), test)
    }

    fn count(context: NativeCallContext, player: Self, name: &str) -> Raised<i64> {
        player.act(|draft| {
            let test = draft.syntax.test_at(context.call_position());
            draft.count(player.seat, name, test)
        })
    }

    fn setting(self, name: &str) -> Raised<Dynamic> {
        self.act(|draft| {
            if let Some(value) = draft.rules.setting(self.seat, name) {
                return Ok(convert::setting(value));
            }
            let known: Vec<&str> = draft
                .rules
                .all_settings()
                .map(|setting| setting.key.name.as_str())
                .collect();
            if known.contains(&name) {
                let cause = format!("seat {} has no setting {}", self.seat, quote(name));
                return Err(Error::new(cause).help("give it a value for everyone under `settings`"));
            }
            Err(Error::new(format!("unknown setting {}", quote(name))).help(suggest(name, known)))
        })
    }

    fn say(self, message: &str, given: Map) -> Raised<()> {
        let mut values = Vec::new();
        for (name, value) in &given {
            values.push((name.to_string(), convert::filling(value)?));
        }
        self.act(|draft| draft.say(self.seat, message, &values))
    }

    fn choose(self, question: &str, options: Array) -> Raised<Dynamic> {
        let options = convert::options(&options)?;
        let taken = self.act(|draft| draft.choose(self.seat, question, options))?;
        taken.map(|option| self.dynamic(&option)).ok_or_else(stop)
    }

    fn draw(self, name: &str, options: Array) -> Raised<Dynamic> {
        let options = convert::options(&options)?;
        convert::options(&[name.into()])?;
        let drawn = self.act(|draft| draft.draw(name, options))?;
        drawn.map(|option| self.dynamic(&option)).ok_or_else(stop)
    }

    fn reorder(&self, action: &str, change: impl FnOnce(&mut OrderChange)) -> Raised<()> {
        self.act(|draft| {
            draft.may_act(action)?;
            change(&mut draft.order);
            Ok(())
        })
    }

    fn share_win(self, players: Array) -> Raised<()> {
        let mut seats = Vec::new();
        for player in &players {
            let Some(Value::Player(seat)) = convert::value(player) else {
                let cause = format!("{} is not a player", quote(&convert::traced(player)));
                return Err(raise(
                    Error::new(cause).help("give `share_win` players, such as `this.players`"),
                ));
            };
            seats.push(seat);
        }
        self.act(|draft| draft.win(&seats))
    }
}

/// Rhai writes a list back after changing it or one of its players. Only the first is a mistake.
fn keep_list(seats: Seats, written: &Array) -> Raised<()> {
    let unchanged = seats.iter().map(|seat| Some(Value::Player(seat)));
    if written.iter().map(convert::value).eq(unchanged) {
        return Ok(());
    }
    let help = "change a copy: `let list = this.opponents;`";
    Err(raise(
        Error::new("this changes a list of players that is then thrown away").help(help),
    ))
}

/// A range that is too long is cut just past the limit, so that it is refused like any other list.
fn numbers(range: impl Iterator<Item = i64>) -> Array {
    range
        .take(limits::SCRIPT_OPTIONS + 1)
        .map(Dynamic::from)
        .collect()
}

/// The error that stops a script at a question.
fn stop() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}
