//! Whether a player is a human or a computer, and a pair of values for the two.

use std::ops::Index;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PlayerKind {
    Human,
    #[default]
    Computer,
}

impl PlayerKind {
    pub const BOTH: [Self; 2] = [Self::Human, Self::Computer];

    pub fn is_human(self) -> bool {
        self == Self::Human
    }

    pub fn other(self) -> Self {
        match self {
            Self::Human => Self::Computer,
            Self::Computer => Self::Human,
        }
    }
}

/// One value for each kind of player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByKind<T> {
    pub human: T,
    pub computer: T,
}

impl<T> ByKind<T> {
    pub const fn new(human: T, computer: T) -> Self {
        Self { human, computer }
    }
}

impl<T> Index<PlayerKind> for ByKind<T> {
    type Output = T;

    fn index(&self, kind: PlayerKind) -> &T {
        match kind {
            PlayerKind::Human => &self.human,
            PlayerKind::Computer => &self.computer,
        }
    }
}
