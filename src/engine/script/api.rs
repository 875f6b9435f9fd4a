//! What a script can do with a player: the whole Rhai API. `docs/scripts.md` is its reference.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rhai::{Array, Dynamic, Engine, EvalAltResult, Map, NativeCallContext, Position};

use super::call_state::CallState;
use super::convert::{self, Raised, raise};
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::engine::rules::{Seat, Seats};
use crate::engine::state::{Cell, Ending, OrderChange, Value};
use crate::engine::text::{quote, suggest};

/// Each of a player's methods, written as a script would call it. Error messages quote these.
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

/// A script's value for a player, such as `this`. All the handles of one call act on the same `CallState`.
#[derive(Clone)]
pub struct PlayerHandle {
    seat: Seat,
    call: Arc<SharedCall>,
}

/// The data that all the player handles of one call share.
struct SharedCall {
    /// The seat that the call was made for.
    own_seat: Seat,
    state: Mutex<CallState>,
    /// Whether the script has seen a seat's number or another player. This is outside `state` because it may be set
    /// while `state` is locked.
    is_seat_known: AtomicBool,
}

pub fn register(engine: &mut Engine) {
    register_properties(engine);
    register_methods(engine);
    register_operators(engine);
}

fn register_properties(engine: &mut Engine) {
    type P = PlayerHandle;
    engine
        .register_type_with_name::<P>("player")
        .register_get("seat", |p: &mut P| p.reveal_seat().number())
        .register_get("basket", P::basket)
        .register_get("tree", |p: &mut P| p.call_state().tree(p.seat))
        .register_get("is_full", |p: &mut P| p.call_state().is_full(p.seat))
        .register_get("cherries", |p: &mut P| {
            i64::from(p.call_state().rules.cherries(p.seat))
        })
        .register_get("overshoot", |p: &mut P| {
            p.call_state().rules.overshoot.to_owned()
        })
        .register_get("players", |p: &mut P| p.list(p.everyone()))
        .register_get("opponents", |p: &mut P| p.list(p.opponents()))
        .register_get("next", |p: &mut P| p.neighbour(1))
        .register_get("previous", |p: &mut P| p.neighbour(-1))
        .register_set("players", |p: &mut P, list: Array| {
            refuse_changed_list(p.everyone(), &list)
        })
        .register_set("opponents", |p: &mut P, list: Array| {
            refuse_changed_list(p.opponents(), &list)
        });
}

fn register_methods(engine: &mut Engine) {
    type P = PlayerHandle;
    engine
        .register_fn("pick", |p: P, count: i64| {
            p.act(|call_state| call_state.pick(p.seat, count))
        })
        .register_fn("put_back", |p: P, count: i64| {
            p.act(|call_state| call_state.put_back(p.seat, count))
        })
        .register_fn("count", P::count)
        .register_fn("set_count", |p: P, name: &str, value: i64| {
            p.act(|call_state| call_state.set_count(p.seat, name, value))
        })
        .register_fn("add_count", |p: P, name: &str, more: i64| {
            p.act(|call_state| call_state.add_count(p.seat, name, more))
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
        .register_fn("spin_again", |p: P| p.act(CallState::spin_again))
        .register_fn("end_turn", |p: P| p.act(CallState::end_turn))
        .register_fn("plays_next", |p: P| {
            p.reorder("plays_next", |order| order.next = Some(p.seat))
        })
        .register_fn("skip_turn", |p: P| {
            p.reorder("skip_turn", |order| order.skipping |= p.seat.into())
        })
        .register_fn("sit_out", |p: P| {
            p.reorder("sit_out", |order| order.sitting_out |= p.seat.into())
        })
        .register_fn("win", |p: P| p.act(|call_state| call_state.win(&[p.seat])))
        .register_fn("share_win", P::share_win)
        .register_fn("all_win", |p: P| {
            p.act(|call_state| call_state.end(Ending::AllWin))
        })
        .register_fn("all_lose", |p: P| {
            p.act(|call_state| call_state.end(Ending::AllLose))
        })
        .register_fn("trace", |p: P, shown: Dynamic| {
            p.act(|call_state| call_state.output.trace(convert::traced(&shown)))
        });
}

/// Lets scripts compare players and convert them to text.
fn register_operators(engine: &mut Engine) {
    type P = PlayerHandle;
    engine
        .register_fn("==", |a: P, b: P| a.seat == b.seat)
        .register_fn("!=", |a: P, b: P| a.seat != b.seat)
        .register_fn("to_string", |p: P| {
            convert::describe(&Value::Player(p.reveal_seat()))
        })
        .register_fn("to_debug", |p: P| {
            convert::describe(&Value::Player(p.reveal_seat()))
        });
}

impl PlayerHandle {
    pub fn new(seat: Seat, call_state: CallState) -> Self {
        let call = SharedCall {
            own_seat: seat,
            state: Mutex::new(call_state),
            is_seat_known: AtomicBool::new(false),
        };
        Self {
            seat,
            call: Arc::new(call),
        }
    }

    /// Returns the seat, and records that the script has seen it. The call's result is then not reused for other seats.
    pub fn reveal_seat(&self) -> Seat {
        self.call.is_seat_known.store(true, Relaxed);
        self.seat
    }

    pub fn is_seat_known(&self) -> bool {
        self.call.is_seat_known.load(Relaxed)
    }

    /// Identifies this player within the call without revealing the call's own seat, which is given as `None`.
    pub fn identity(&self) -> Option<Seat> {
        (self.seat != self.call.own_seat).then_some(self.seat)
    }

    fn at_seat(&self, seat: Seat) -> Self {
        self.reveal_seat();
        Self {
            seat,
            call: self.call.clone(),
        }
    }

    pub fn call_state(&self) -> MutexGuard<'_, CallState> {
        self.call
            .state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Converts one of our values into a Rhai value.
    pub fn dynamic(&self, value: &Value) -> Dynamic {
        match value {
            Value::Number(number) => (*number).into(),
            Value::Word(word) => word.into(),
            Value::Player(seat) => Dynamic::from(self.at_seat(*seat)),
        }
    }

    /// Runs `action` on the call's state, unless the script has already stopped at a question. The check is needed
    /// because a callback can swallow the error that stops the script.
    fn act<T>(&self, action: impl FnOnce(&mut CallState) -> Result<T>) -> Raised<T> {
        let mut call_state = self.call_state();
        if call_state.output.is_asking() {
            return Err(stop_at_question());
        }
        action(&mut call_state).map_err(raise)
    }

    fn everyone(&self) -> Seats {
        Seats::all(self.call_state().rules.seat_count())
    }

    /// Returns the player who is `steps` seats further round the table.
    fn neighbour(&self, steps: isize) -> Self {
        let seats = self.call_state().rules.seat_count() as isize;
        let index = (self.seat.index() as isize + steps).rem_euclid(seats);
        self.at_seat(Seat::at(index as usize))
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
        let mut call_state = player.call_state();
        let predicate = call_state.syntax.predicate_at(context.call_position());
        call_state.read_for(Cell::basket(player.seat), predicate)
    }

    fn count(context: NativeCallContext, player: Self, name: &str) -> Raised<i64> {
        player.act(|call_state| {
            let predicate = call_state.syntax.predicate_at(context.call_position());
            call_state.count(player.seat, name, predicate)
        })
    }

    fn setting(self, name: &str) -> Raised<Dynamic> {
        self.act(|call_state| {
            if let Some(value) = call_state.rules.setting(self.seat, name) {
                return Ok(convert::setting(value));
            }
            let known: Vec<&str> = call_state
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
        self.act(|call_state| call_state.say(self.seat, message, &values))
    }

    fn choose(self, question: &str, options: Array) -> Raised<Dynamic> {
        let options = convert::options(&options)?;
        let taken = self.act(|call_state| call_state.choose(self.seat, question, options))?;
        taken
            .map(|option| self.dynamic(&option))
            .ok_or_else(stop_at_question)
    }

    fn draw(self, name: &str, options: Array) -> Raised<Dynamic> {
        let options = convert::options(&options)?;
        convert::options(&[name.into()])?;
        let drawn = self.act(|call_state| call_state.draw(name, options))?;
        drawn
            .map(|option| self.dynamic(&option))
            .ok_or_else(stop_at_question)
    }

    fn reorder(&self, action: &str, change: impl FnOnce(&mut OrderChange)) -> Raised<()> {
        self.act(|call_state| {
            call_state.may_act(action)?;
            change(&mut call_state.order);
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
        self.act(|call_state| call_state.win(&seats))
    }
}

/// The setter for `players` and `opponents`. Rhai writes a list back after a script changes the list, which is a
/// mistake, and also after a script acts on one of the list's players, which is fine.
fn refuse_changed_list(seats: Seats, written: &Array) -> Raised<()> {
    let unchanged = seats.iter().map(|seat| Some(Value::Player(seat)));
    if written.iter().map(convert::value).eq(unchanged) {
        return Ok(());
    }
    let help = "change a copy: `let list = this.opponents;`";
    Err(raise(
        Error::new("this changes a list of players that is then thrown away").help(help),
    ))
}

/// Converts a range into a list. A range that is too long is cut just past the limit, so that it is refused like any
/// other long list.
fn numbers(range: impl Iterator<Item = i64>) -> Array {
    range
        .take(limits::SCRIPT_OPTIONS + 1)
        .map(Dynamic::from)
        .collect()
}

/// Returns the error that stops a script at a question.
fn stop_at_question() -> Box<EvalAltResult> {
    EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into()
}
