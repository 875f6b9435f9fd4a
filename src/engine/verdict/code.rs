//! The stable name of a kind of finding, such as `round-count`. Reports and saved marks hold these, so none may change.
//!
//! Each part of the program declares the codes that it gives, with the `finding_codes!` macro.

use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Code(Cow<'static, str>);

impl Code {
    pub const fn fixed(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// Makes a code from a prefix and the name of a message or a test: `wording-` and `ask_name` give
    /// `wording-ask-name`.
    pub fn about(family: &str, name: &str) -> Self {
        let kebab_case = name
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "-");
        Self(format!("{family}{kebab_case}").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Declares constants such as `Code::CRASH`, and a list of them all under the name that comes first.
macro_rules! finding_codes {
    ($list:ident: $($constant:ident = $name:literal,)*) => {
        impl $crate::engine::verdict::Code {
            $(pub const $constant: Self = Self::fixed($name);)*
            pub const $list: &'static [Self] = &[$(Self::$constant,)*];
        }
    };
}
pub(crate) use finding_codes;
