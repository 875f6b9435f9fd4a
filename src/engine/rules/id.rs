//! Typed indices into a rule set's faces, messages and counters, and a set of faces.

use std::ops::{BitAnd, BitOr, Index};

use super::{Counter, Face, Message};

macro_rules! id {
    ($id:ident for $item:ty) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(u32);

        impl $id {
            pub const fn at(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self[id.index()]
            }
        }
    };
}

id!(FaceId for Face);
id!(MessageId for Message);
id!(CounterId for Counter);

/// A set of faces, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Faces(u64);

impl Faces {
    pub fn has(self, face: FaceId) -> bool {
        self.overlaps(face.into())
    }

    pub fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = FaceId> {
        let end = u64::BITS - self.0.leading_zeros();
        (0..end).map(FaceId).filter(move |&face| self.has(face))
    }
}

impl From<FaceId> for Faces {
    fn from(face: FaceId) -> Self {
        Self(1 << face.0)
    }
}

impl FromIterator<FaceId> for Faces {
    fn from_iter<I: IntoIterator<Item = FaceId>>(faces: I) -> Self {
        faces
            .into_iter()
            .fold(Self::default(), |set, face| set | face.into())
    }
}

impl BitOr for Faces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Faces {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
