//! Changes a tree: laying one over another, and moving or removing parts.

use super::{Node, Value};
use crate::base::error::Place;
use crate::base::text::same_word;

impl Node {
    /// Maps merge, and anything else replaces. A key with nothing under it leaves a map as it was.
    pub fn merge(&mut self, over: Self) {
        match over.value {
            Value::Map(added) if self.is_map() => {
                for (key, value) in added {
                    if let Some(old) = self.get_mut(key.spelling()) {
                        old.merge(value);
                    } else if let Value::Map(entries) = &mut self.value {
                        entries.push((key, value));
                    }
                }
            }
            _ if self.is_map() && over.is_empty() => {}
            _ => *self = over,
        }
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else {
            return None;
        };
        entries
            .iter_mut()
            .find(|(name, _)| same_word(name.spelling(), key))
            .map(|(_, value)| value)
    }

    pub fn remove(&mut self, keys: &[&str]) {
        if let Value::Map(entries) = &mut self.value {
            entries.retain(|(name, _)| !keys.iter().any(|key| same_word(key, name.spelling())));
        }
    }

    /// Makes every part of it point to `place`.
    pub fn relocate(&mut self, place: &Place) {
        self.place = place.clone();
        match &mut self.value {
            Value::Scalar(..) => {}
            Value::List(items) => items.iter_mut().for_each(|item| item.relocate(place)),
            Value::Map(entries) => entries
                .iter_mut()
                .flat_map(|(k, v)| [k, v])
                .for_each(|node| node.relocate(place)),
        }
    }
}
