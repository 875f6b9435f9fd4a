//! The messages of a rule set: their wordings, and how closely a student's program must follow each.

use super::template::{About, Field, Parser, Placeholder, Template};
use super::{
    ByKind, LocatedName, Moment, PlayerKind, Role, Rules, Seat, builtin, dialogue, unused,
};
use crate::engine::error::{Place, Result};
use crate::engine::limits;
use crate::engine::text::{same_word, suggest};
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Message {
    pub name: String,
    pub place: Place,
    pub placeholders: Vec<Placeholder>,
    /// The wording for each kind of player. `None` prints no line.
    wordings: ByKind<Option<Template>>,
    /// Whether a student may use any words.
    pub is_free: ByKind<bool>,
    /// Other wordings that `check` takes as right.
    pub accept: Vec<Template>,
    /// Whether it waits for ENTER.
    pub pauses: bool,
    /// What a question prints after a bad answer.
    pub retry: Option<Template>,
    /// Answers that the tests give to this question, besides the usual bad ones, and that a program must refuse.
    pub bad_answers: Vec<LocatedName>,
    /// The instructor's sentence for the game rule that this message shows.
    rule: Option<String>,
    /// The messages that this one prints through `{each:MESSAGE}` or `{others:MESSAGE}`.
    pub includes: Vec<String>,
    pub when: When,
    /// Whether the dialogue lists it under `each_seat`.
    pub is_for_each_seat: bool,
}

/// When a message is printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    At(Moment),
    /// Whenever the script says or asks it.
    Script,
    /// It is a standard message that the dialogue leaves out, or it is only printed as part of another message.
    Never,
}

impl Message {
    pub fn wording(&self, kind: PlayerKind) -> Option<&Template> {
        self.wordings[kind].as_ref()
    }

    /// Whether it has words for either kind of player.
    pub fn has_words(&self) -> bool {
        PlayerKind::BOTH
            .iter()
            .any(|&kind| self.wording(kind).is_some())
    }

    pub fn has(&self, field: Field) -> bool {
        self.placeholders
            .iter()
            .any(|placeholder| placeholder.field == field)
    }

    /// Returns the `rule` sentence, with the seat's `{cherries}` and `{setting.NAME}` filled in.
    pub fn rule_for(&self, rules: &Rules, seat: Seat) -> Option<String> {
        let mut rule = self
            .rule
            .as_ref()?
            .replace("{cherries}", &rules.cherries(seat).to_string());
        for name in rules.all_settings().map(|setting| &setting.key.name) {
            let value = rules.setting(seat, name).map(ToString::to_string);
            rule = rule.replace(&format!("{{setting.{name}}}"), &value.unwrap_or_default());
        }
        Some(rule)
    }

    pub fn is_about_every_seat(&self) -> bool {
        self.placeholders
            .iter()
            .any(|placeholder| matches!(placeholder.about, About::Seat(_)))
    }

    /// Whether a script prints this message, and not the dialogue.
    pub fn is_from_script(&self) -> bool {
        self.when == When::Script
    }

    pub fn is_in_opening(&self) -> bool {
        self.when == When::At(Moment::Opening)
    }

    /// Whether the message is a scoreboard, or one row of a scoreboard.
    pub fn is_standings(&self) -> bool {
        (self.is_for_each_seat || self.is_about_every_seat())
            && !self.is_in_opening()
            && !self.is_from_script()
    }

    pub fn is_round_heading(&self) -> bool {
        self.when == When::At(Moment::RoundStart) && self.has(Field::Round) && !self.is_standings()
    }

    pub fn is_turn_heading(&self) -> bool {
        matches!(self.when, When::At(Moment::TurnStart | Moment::BeforeSpin))
            && !self.is_standings()
    }

    /// Whether it is printed only once the game is over.
    pub fn is_closing(&self) -> bool {
        self.when == When::At(Moment::Ending) && !self.is_standings()
    }
}

/// The values of a message's `free` key, with the kinds of player for whom each allows any wording.
pub const FREEDOMS: [(&str, ByKind<bool>); 4] = [
    (
        "true",
        ByKind {
            human: true,
            computer: true,
        },
    ),
    (
        "false",
        ByKind {
            human: false,
            computer: false,
        },
    ),
    (
        "computer",
        ByKind {
            human: false,
            computer: true,
        },
    ),
    (
        "human",
        ByKind {
            human: true,
            computer: false,
        },
    ),
];

const WORDINGS: [&str; 3] = ["text", "human", "computer"];

/// Adjusts an inherited message, `old`, and the `new` one that overrides it, so that a plain merge does the right
/// thing.
///
/// A new wording drops the inherited `free`, `accept` and `rule`, which were about the old wording. Behaviour, such as
/// `pause`, is still inherited.
pub fn prepare_merge(old: &mut Node, new: &mut Node) {
    let as_map = |text: &Node| {
        Node::map(
            &text.place,
            vec![(Node::word(&text.place, "text"), text.clone())],
        )
    };
    if !new.is_map() && (!old.is_map() || new.is_empty()) {
        // An empty value replaces even a map, so that validation reports the missing text.
        *old = new.clone();
        return;
    }
    for message in [&mut *old, &mut *new] {
        if !message.is_map() {
            *message = as_map(message);
        }
    }
    if WORDINGS.iter().any(|key| new.get(key).is_some()) {
        old.remove(&["free", "accept", "rule"]);
    }
    if new.get("text").is_some() {
        old.remove(&WORDINGS);
    }
}

/// Returns the names of the standard messages, which every rule set has: those with a `Role`, and those that the
/// default dialogue lists.
pub fn standard_names() -> Vec<&'static str> {
    let lists = builtin::default_tree()
        .ok()
        .and_then(|tree| tree.get("dialogue"));
    let listed = lists
        .into_iter()
        .flat_map(dialogue::names)
        .filter(|name| Role::named(name).is_none());
    Role::NAMED
        .iter()
        .map(|&(name, _)| name)
        .chain(listed)
        .collect()
}

/// Reads the standard messages in their order, and then the rule set's own.
///
/// If a script says a message that has a standard name, there are two messages of that name. The script's has the
/// file's words, and the standard one keeps its default words.
pub fn read_all(messages: &Node, rules: &Rules) -> Result<Vec<Message>> {
    let standard = standard_names();
    let defaults = builtin::default_tree()?.need("messages")?;
    let mut all = Vec::new();
    let mut taken_by_script = Vec::new();
    for &name in &standard {
        let is_said = unused::is_said(rules, name);
        if is_said {
            taken_by_script.push(name);
        }
        let source = if is_said { defaults } else { messages };
        let mut message = read(name, source.need(name)?, Parser::new(rules, messages))?;
        message.when = usual_moment(Role::named(name));
        check_standard(&message)?;
        all.push(message);
    }
    for (key, node) in messages.entries()? {
        let is_named = |names: &[&str]| names.iter().any(|name| same_word(name, key.spelling()));
        if !is_named(&standard) || is_named(&taken_by_script) {
            let mut message = read(key.text()?, node, Parser::new(rules, messages))?;
            // A script's message does not inherit the pause of the standard message whose name it took.
            message.pauses &= !is_named(&standard)
                || node
                    .get("pause")
                    .is_some_and(|pause| !builtin::contains(&pause.place.source));
            all.push(message);
        }
    }
    // A message that is only included in another is never printed as a line of its own.
    let included = Vec::from_iter(all.iter().flat_map(|message| message.includes.clone()));
    for message in &mut all {
        if included.iter().any(|name| same_word(name, &message.name))
            && !unused::is_said(rules, &message.name)
        {
            message.when = When::Never;
        }
    }
    Ok(all)
}

/// Returns when a standard message is printed if the dialogue does not list it. A student's program may ask who is
/// playing even where the rules do not, so those questions must always be recognisable.
fn usual_moment(role: Option<Role>) -> When {
    match role {
        Some(Role::AskSeats | Role::AskKind | Role::AskName | Role::AskAge) => {
            When::At(Moment::Opening)
        }
        Some(Role::MissedTurn) => When::At(Moment::TurnStart),
        _ => When::Never,
    }
}

fn check_standard(message: &Message) -> Result<()> {
    let role = Role::named(&message.name);
    let is_closing =
        role.is_some_and(|role| role.is_result() || matches!(role, Role::Cry | Role::AskAgain));
    check_fillable(
        message,
        if is_closing {
            Moment::Ending
        } else {
            Moment::Opening
        },
    )?;
    let is_silent = PlayerKind::BOTH
        .iter()
        .any(|&kind| message.wording(kind).is_none());
    if role.is_some_and(Role::is_about_a_seat) && is_silent {
        let help = "write its prompt; or, so as not to ask it, leave it out of `dialogue.opening`";
        return Err(message
            .place
            .error("a question cannot be `null`")
            .help(help));
    }
    Ok(())
}

/// Refuses a placeholder that only a script could fill, in a message that the dialogue prints.
pub fn check_fillable(message: &Message, moment: Moment) -> Result<()> {
    let can_fill = |field: Field| match field {
        Field::Face | Field::Amount | Field::Options | Field::Given => false,
        Field::Winners => moment == Moment::Ending,
        _ => true,
    };
    let Some(unfilled) = message.placeholders.iter().find(|it| !can_fill(it.field)) else {
        return Ok(());
    };
    let known = Field::NAMED
        .iter()
        .filter(|(_, field)| can_fill(*field))
        .map(|&(name, _)| name);
    let cause = format!(
        "`{}` has no placeholder {{{}}}",
        message.name, unfilled.name
    );
    Err(message
        .place
        .error(cause)
        .help(suggest(&unfilled.name, known)))
}

/// Returns a message's words for one kind of player, or `None` if they are `null`.
pub fn words_for<'a>(name: &str, message: &'a Node, kind: PlayerKind) -> Result<Option<&'a Node>> {
    let key = if kind.is_human() { "human" } else { "computer" };
    let text = if message.is_map() {
        message.get(key).or(message.get("text"))
    } else {
        Some(message)
    };
    let text = text.ok_or_else(|| {
        message
            .error(format!("`{name}` has no words for a {key}"))
            .help("add `text`")
    })?;
    Ok(Some(text).filter(|text| !text.is_written_null()))
}

fn read(name: &str, node: &Node, mut parser: Parser) -> Result<Message> {
    let mut wording = |kind| {
        words_for(name, node, kind)?
            .map(|text| parser.parse(text))
            .transpose()
    };
    let computer = wording(PlayerKind::Computer)?;
    let human = wording(PlayerKind::Human)?;
    let accept = node
        .items_of("accept")
        .iter()
        .map(|text| parser.parse(text))
        .collect::<Result<_>>()?;
    let retry = node.get("retry").filter(|text| !text.is_written_null());
    let words = WORDINGS
        .iter()
        .find_map(|key| node.get(key))
        .unwrap_or(node);
    Ok(Message {
        name: name.to_owned(),
        place: words.place.clone(),
        wordings: ByKind { human, computer },
        is_free: node
            .optional("free", |free| free.choice(&FREEDOMS))?
            .unwrap_or_default(),
        accept,
        pauses: node.optional("pause", Node::boolean)?.unwrap_or(false),
        retry: retry.map(|text| parser.parse(text)).transpose()?,
        bad_answers: read_bad_answers(node.items_of("bad_answers"), retry)?,
        rule: node
            .get("rule")
            .filter(|rule| !rule.is_null())
            .map(|rule| rule.sentence().map(str::to_owned))
            .transpose()?,
        placeholders: parser.placeholders,
        includes: parser.includes,
        when: When::Script,
        is_for_each_seat: false,
    })
}

fn read_bad_answers(answers: &[Node], retry: Option<&Node>) -> Result<Vec<LocatedName>> {
    let mut all = Vec::new();
    for answer in answers {
        if retry.is_none() {
            return Err(answer
                .error("this message has `bad_answers`, but no complaint to print after them")
                .help("add `retry`, such as `retry: \"Please try again.\"`"));
        }
        let typed = answer.sentence()?;
        let length = typed.trim().chars().count();
        if !(1..=limits::NAME_CHARS).contains(&length) || typed.contains(['\n', '\t']) {
            let cause = format!(
                "a bad answer must be 1 to {} characters on one line",
                limits::NAME_CHARS
            );
            return Err(answer
                .error(cause)
                .help("write what a person might type, such as `five`"));
        }
        all.push(LocatedName {
            name: typed.trim().to_owned(),
            place: answer.place.clone(),
        });
    }
    Ok(all)
}
