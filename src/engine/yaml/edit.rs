//! Edits a YAML tree: merging one tree into another, and removing or relocating parts.

use std::collections::HashMap;

use super::{Content, Node};
use crate::engine::error::Place;
use crate::engine::text::same_word;

impl Node {
    /// Merges `over` into this node. Maps merge key by key, and any other value replaces the old one. A key with
    /// nothing under it leaves a map as it was.
    pub fn merge(&mut self, over: Self) {
        match over.content {
            Content::Map(added) if let Content::Map(entries) = &mut self.content => {
                let keys = entries.iter().map(|(key, _)| key.spelling().to_lowercase());
                let places: HashMap<String, usize> = keys.zip(0..).collect();
                for (key, value) in added {
                    match places.get(&key.spelling().to_lowercase()) {
                        Some(&place) => entries[place].1.merge(value),
                        None => entries.push((key, value)),
                    }
                }
            }
            _ if self.is_map() && over.is_empty() => {}
            _ => *self = over,
        }
    }

    /// Adds each entry of `defaults` whose key this map lacks.
    pub fn add_missing(&mut self, defaults: &[(Self, Self)]) {
        let missing = defaults
            .iter()
            .filter(|(key, _)| self.get(key.spelling()).is_none());
        let missing: Vec<_> = missing.cloned().collect();
        if let Content::Map(entries) = &mut self.content {
            entries.extend(missing);
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Content::Map(entries) = &mut self.content else {
            return None;
        };
        entries
            .iter_mut()
            .find(|(name, _)| same_word(name.spelling(), key))
            .map(|(_, value)| value)
    }

    pub fn remove(&mut self, keys: &[&str]) {
        self.retain(|name| !keys.iter().any(|key| same_word(key, name)));
    }

    pub fn retain(&mut self, is_kept: impl Fn(&str) -> bool) {
        if let Content::Map(entries) = &mut self.content {
            entries.retain(|(name, _)| is_kept(name.spelling()));
        }
    }

    /// Sets the place of this node and of all its descendants, so that their errors point to `place`.
    pub fn relocate(&mut self, place: &Place) {
        self.place = place.clone();
        match &mut self.content {
            Content::Scalar(..) => {}
            Content::List(items) => items.iter_mut().for_each(|item| item.relocate(place)),
            Content::Map(entries) => entries
                .iter_mut()
                .flat_map(|(k, v)| [k, v])
                .for_each(|node| node.relocate(place)),
        }
    }
}
