//! Parses YAML into [`Node`]s.
//!
//! serde_yaml tells either what kind a value is or how it was spelt, never both. So the first pass
//! learns the tree's shape, and the second asks for each scalar as text, which it lends from the source:
//! the loan's address is the scalar's place.

use std::cell::Cell;
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::{Node, Scalar, Value, tidy::tidy};
use crate::base::error::{Error, Place, Result, Source};
use crate::base::text::{quote, thousands};

/// Aliases may expand a file to this many times its size.
const EXPANSION: usize = 16;

/// Parses one document of at most `most` values, counting those that aliases repeat.
pub fn parse(source: &Arc<Source>, most: usize) -> Result<Node> {
    let source = tidy(source);
    refuse_deep_brackets(&source)?;
    let reader = || serde_yaml::Deserializer::from_str(&source.text);
    let budget = Budget {
        most,
        nodes: Cell::new(0),
        bytes: Cell::new(EXPANSION * source.text.len() + most),
    };
    let mut root = Shape {
        source: &source,
        budget: &budget,
    }
    .deserialize(reader())
    .map_err(|bad| explain(&source, &bad))?;
    if !matches!(root.value, Value::Scalar(Scalar::Null, _)) {
        Spelling(&mut root)
            .deserialize(reader())
            .map_err(|bad| explain(&source, &bad))?;
    }
    finish(&mut root)?;
    Ok(root)
}

/// The parser has a limit on depth too, but takes time in its square to find that it was passed.
fn refuse_deep_brackets(source: &Arc<Source>) -> Result<()> {
    const DEEPEST: usize = 200;
    let (mut depth, mut quote, mut last) = (0_usize, None, b'\n');
    for (at, byte) in source.text.bytes().enumerate() {
        match (quote, byte) {
            (_, b'\n') => quote = None,
            (Some(open), _) => {
                quote = Some(open).filter(|&open| open != byte || open == b'#' || last == b'\\')
            }
            (None, b'"' | b'\'' | b'#') if b"\n [{,".contains(&last) => quote = Some(byte),
            (None, b'[' | b'{') if depth == DEEPEST => {
                let cause = format!("brackets are nested past the limit of {DEEPEST}");
                return Err(source
                    .place(at..at + 1)
                    .error(cause)
                    .help("close each [ and {"));
            }
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        last = byte;
    }
    Ok(())
}

struct Budget {
    most: usize,
    nodes: Cell<usize>,
    bytes: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Shape<'a> {
    source: &'a Arc<Source>,
    budget: &'a Budget,
}

impl Shape<'_> {
    fn node<E: de::Error>(self, value: Value, bytes: usize) -> Result<Node, E> {
        let Budget {
            most,
            nodes,
            bytes: room,
        } = self.budget;
        nodes.set(nodes.get() + 1);
        if nodes.get() > *most || bytes > room.get() {
            return Err(E::custom(format!(
                "this file expands past the limit of {} values",
                thousands(most)
            )));
        }
        room.set(room.get() - bytes);
        Ok(Node {
            place: self.source.place(0..0),
            value,
        })
    }
}

impl<'de> DeserializeSeed<'de> for Shape<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Node, D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?) => $kind:ident),*) => {$(
        fn $visit<E: de::Error>(self $(, _: $type)?) -> Result<Node, E> {
            self.node(Value::Scalar(Scalar::$kind, String::new()), 0)
        }
    )*};
}

impl<'de> Visitor<'de> for Shape<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    scalars! {
        visit_unit() => Null, visit_none() => Null, visit_bool(bool) => Bool, visit_f64(f64) => Number,
        visit_i64(i64) => Number, visit_u64(u64) => Number, visit_i128(i128) => Number, visit_u128(u128) => Number
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.node(Value::Scalar(Scalar::Text, String::new()), text.len())
    }

    fn visit_enum<A: EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom(
            "YAML reads a word that starts with `!` as a tag",
        ))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        items.shrink_to_fit();
        self.node(Value::List(items), 0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::with_capacity(1);
        while let Some(entry) = map.next_entry_seed(self, self)? {
            entries.push(entry);
        }
        self.node(Value::Map(entries), 0)
    }
}

struct Spelling<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for Spelling<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        match self.0.value {
            Value::Scalar(..) => reader.deserialize_str(self),
            _ => reader.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for Spelling<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the same value as on the first pass")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<(), E> {
        let start = text
            .as_ptr()
            .addr()
            .wrapping_sub(self.0.place.source.text.as_ptr().addr());
        if !text.is_empty() && start < self.0.place.source.text.len() {
            self.0.place.span = start..start + text.len();
        }
        self.visit_str(text)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if let Value::Scalar(_, spelling) = &mut self.0.value {
            text.clone_into(spelling);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Value::List(items) = &mut self.0.value else {
            return Ok(());
        };
        items
            .iter_mut()
            .try_for_each(|item| list.next_element_seed(Spelling(item)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Value::Map(entries) = &mut self.0.value else {
            return Ok(());
        };
        entries.iter_mut().try_for_each(|(key, value)| {
            map.next_entry_seed(Spelling(key), Spelling(value))
                .map(drop)
        })
    }
}

/// Gives each value that has no place its key's or its neighbour's, and refuses duplicate keys.
fn finish(node: &mut Node) -> Result<()> {
    let settle = |child: &mut Node, near: &Place| {
        if child.place.span.is_empty() {
            child.place.span = near.span.clone();
        }
        finish(child)
    };
    match &mut node.value {
        Value::Scalar(..) => {}
        Value::List(items) => {
            let mut near = node.place.clone();
            for item in items {
                settle(item, &near)?;
                match &item.value {
                    Value::Map(entries) if !entries.is_empty() => {
                        item.place = entries[0].0.place.clone()
                    }
                    _ => {}
                }
                near.span = item.place.span.clone();
            }
        }
        Value::Map(entries) => {
            let mut seen = HashSet::new();
            for (key, value) in entries {
                settle(key, &node.place)?;
                if !seen.insert(key.spelling().to_lowercase()) {
                    let cause = format!("duplicate key {}", quote(key.spelling()));
                    return Err(key.error(cause).help("keep one of the two"));
                }
                settle(value, &key.place)?;
            }
        }
    }
    Ok(())
}

fn explain(source: &Arc<Source>, error: &serde_yaml::Error) -> Error {
    let said = error.to_string();
    let place = error.location().map_or(source.place(0..0), |at| {
        source.word_at(at.line(), at.column())
    });
    let line = source
        .text
        .lines()
        .nth(place.line() - 1)
        .unwrap_or_default();
    if line[..line.len() - line.trim_start().len()].contains('\t') {
        return place
            .error("this line is indented with a tab, and others with spaces")
            .help("indent with spaces only");
    }
    let help = if said.contains("more than one document") {
        "keep one document: remove the second `---`"
    } else if said.contains("limit") {
        "use fewer aliases and less nesting"
    } else if said.contains("flow") {
        "close each [ and {, and put commas between items"
    } else if said.contains("quoted scalar") {
        "close the \"quotes\"; inside them, write a backslash as \\\\"
    } else {
        "check the indentation, and put text that holds any of : # { [ * ! in \"quotes\""
    };
    place
        .error(format!("broken YAML: {}", without_positions(&said)))
        .help(help)
}

/// The excerpt shows where the parser stopped; where the broken part began is still worth saying.
fn without_positions(said: &str) -> String {
    let (cause, rest) = said.split_once(" at line ").unwrap_or((said, ""));
    rest.split_once(", ")
        .map_or(cause.to_owned(), |(_, context)| {
            format!("{cause}, {context}")
        })
}
