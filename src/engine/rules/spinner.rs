//! The faces of the spinner.

use rustc_hash::FxHashMap;

use super::validate::{declared, identifier, named, word};
use super::{FaceId, LocatedName, RawRules, builtin, unused};
use crate::engine::error::{Error, Place, Result};
use crate::engine::limits;
use crate::engine::text::{nearest, quote};
use crate::engine::yaml::Node;

#[derive(Debug)]
pub struct Face {
    pub name: String,
    pub aliases: Vec<String>,
    pub effect: LocatedName,
    /// The name of the message that announces it.
    pub message: String,
    pub amount: i64,
    /// Where the amount is written, if it is.
    pub amount_place: Option<Place>,
    pub weight: u32,
}

impl Face {
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name]
            .into_iter()
            .chain(&self.aliases)
            .map(String::as_str)
    }

    /// Points an error from a built-in effect at this face's amount, if that is negative. The amount is then the cause,
    /// and the user cannot edit the built-in script.
    pub fn blame_amount(&self, error: Error) -> Error {
        let is_built_in = |place: &Place| builtin::contains(&place.source);
        match &self.amount_place {
            Some(amount) if self.amount < 0 && error.place().is_some_and(is_built_in) => {
                error.at(amount).help("write an amount of 0 or more")
            }
            _ => error,
        }
    }
}

/// Reads the faces, and builds a map from each name and alias, in lower case, to its face.
pub fn read(raw: &RawRules) -> Result<(Vec<Face>, FxHashMap<String, FaceId>)> {
    let tree = &raw.tree;
    let spinner = tree.need("spinner")?;
    let faces = declared(tree, "spinner", "faces", limits::FACES, |key, node| {
        let face = face(key, node, spinner)?;
        if node.get("amount").is_none() && unused::needs_amount(&raw.scripts, &face) {
            return Err(no_amount(key, &face));
        }
        Ok(face)
    })?;

    if faces.is_empty() {
        let help = "list them under `spinner`, or inherit them by starting the file with `extends: assignment`";
        return Err(spinner.error("these rules have no faces").help(help));
    }

    let mut by_name = FxHashMap::default();
    for (index, face) in faces.iter().enumerate() {
        let id = FaceId::at(index);
        for spelling in face.spellings() {
            let earlier = by_name.insert(spelling.to_lowercase(), id);
            if earlier.is_some_and(|earlier| earlier != id) {
                let place = spinner.get(&face.name).unwrap_or(spinner);
                return Err(place
                    .error(format!("{} names two faces", quote(spelling)))
                    .help("rename one"));
            }
        }
    }
    if faces.iter().all(|face| face.weight == 0) {
        let last_weight = spinner
            .entries()?
            .iter()
            .rev()
            .find_map(|(_, face)| face.get("weight"));
        let error = last_weight
            .unwrap_or(spinner)
            .error("no face can come up: every weight is 0");
        return Err(error.help("give a face a weight of 1 or more"));
    }
    Ok((faces, by_name))
}

fn face(key: &Node, face: &Node, spinner: &Node) -> Result<Face> {
    let name = spelling(key)?;
    let effect = face.get("effect").ok_or_else(|| no_effect(key, spinner))?;
    let amount = face.optional("amount", Node::number)?;
    let weight = face.optional("weight", Node::number)?;
    Ok(Face {
        name,
        aliases: face
            .items_of("aliases")
            .iter()
            .map(spelling)
            .collect::<Result<_>>()?,
        effect: named(effect)?,
        message: identifier(face.get("message").unwrap_or(effect))?,
        amount: amount.unwrap_or(0),
        amount_place: face.get("amount").map(|amount| amount.place.clone()),
        // Its range was checked with the file's keys.
        weight: weight.unwrap_or(1) as u32,
    })
}

fn no_amount(key: &Node, face: &Face) -> Error {
    let example = face.name.parse().unwrap_or(1);
    let cause = format!(
        "the face {} needs an amount for `{}`",
        quote(&face.name),
        face.effect.name
    );
    key.error(cause)
        .help(format!("add one, as in `amount: {example}`"))
}

/// Returns the error for a face with no effect, which is most often a misspelling of an inherited face.
fn no_effect(key: &Node, spinner: &Node) -> Error {
    let name = key.spelling();
    let faces = spinner.entries().unwrap_or_default();
    let others = faces
        .iter()
        .map(|(key, _)| key.spelling())
        .filter(|other| *other != name);
    let help = match nearest(name, others) {
        Some(inherited) => format!("did you mean `{inherited}`?"),
        None => "add `effect: NAME`, which runs the script's `on_NAME`".to_owned(),
    };
    key.error(format!("the new face {} has no effect", quote(name)))
        .help(help)
}

/// Reads a face's name or alias. It may not contain the characters that separate spins or start a comment in a log.
fn spelling(node: &Node) -> Result<String> {
    let name = word(node)?;
    if name.contains(|c: char| c.is_whitespace() || ",;#".contains(c)) {
        return Err(node
            .error("a face's name must be one word")
            .help("join its words with `-`"));
    }
    Ok(name)
}
