//! Parses YAML into `Node`s.
//!
//! `serde_yaml` gives either a value's type or its spelling, never both, and gives no positions. So a first pass learns
//! the tree's shape and types, and a second asks for each scalar as text. That text is a slice of the source, and where
//! the slice starts is the scalar's position.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, Visitor};

use super::explain::{explain, refuse_deep_brackets};
use super::finish::finish;
use super::tidy::tidy;
use super::{Content, Node, Scalar};
use crate::engine::error::{Result, Source};
use crate::engine::text::thousands;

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
    let mut root = ShapePass {
        source: &source,
        budget: &budget,
    }
    .deserialize(reader())
    .map_err(|bad| explain(&source, &bad))?;
    if root.is_null() {
        // An empty document has no scalar for the second pass to ask for.
        let written = source.text.trim();
        if ["null", "Null", "NULL", "~"].contains(&written) {
            root.content = Content::Scalar(Scalar::Null, written.to_owned());
        }
    } else {
        SpellingPass(&mut root)
            .deserialize(reader())
            .map_err(|bad| explain(&source, &bad))?;
    }
    finish(&mut root)?;
    Ok(root)
}

/// Limits how far aliases can expand a document. `nodes` counts up to `most`, and `bytes` counts down to 0.
struct Budget {
    most: usize,
    nodes: Cell<usize>,
    bytes: Cell<usize>,
}

#[derive(Clone, Copy)]
struct ShapePass<'a> {
    source: &'a Arc<Source>,
    budget: &'a Budget,
}

impl ShapePass<'_> {
    fn node<E: de::Error>(self, content: Content, bytes: usize) -> Result<Node, E> {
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
            content,
        })
    }
}

impl<'de> DeserializeSeed<'de> for ShapePass<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<Node, D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($type:ty)?) => $kind:ident),*) => {$(
        fn $visit<E: de::Error>(self $(, _: $type)?) -> Result<Node, E> {
            self.node(Content::Scalar(Scalar::$kind, String::new()), 0)
        }
    )*};
}

impl<'de> Visitor<'de> for ShapePass<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    scalars! {
        visit_unit() => Null, visit_none() => Null, visit_bool(bool) => Bool, visit_f64(f64) => Number,
        visit_i64(i64) => Number, visit_u64(u64) => Number, visit_i128(i128) => Number, visit_u128(u128) => Number
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.node(Content::Scalar(Scalar::Text, String::new()), text.len())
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
        self.node(Content::List(items), 0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut entries = Vec::with_capacity(1);
        while let Some(entry) = map.next_entry_seed(self, self)? {
            entries.push(entry);
        }
        self.node(Content::Map(entries), 0)
    }
}

struct SpellingPass<'a>(&'a mut Node);

impl<'de> DeserializeSeed<'de> for SpellingPass<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        match self.0.content {
            Content::Scalar(..) => reader.deserialize_str(self),
            _ => reader.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for SpellingPass<'_> {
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
        if let Content::Scalar(_, spelling) = &mut self.0.content {
            text.clone_into(spelling);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Content::List(items) = &mut self.0.content else {
            return Ok(());
        };
        items
            .iter_mut()
            .try_for_each(|item| list.next_element_seed(SpellingPass(item)).map(drop))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Content::Map(entries) = &mut self.0.content else {
            return Ok(());
        };
        entries.iter_mut().try_for_each(|(key, value)| {
            map.next_entry_seed(SpellingPass(key), SpellingPass(value))
                .map(drop)
        })
    }
}
