//! The commands that run and mark programs: `grade`, `marks`, and `--program`.

pub mod class;
pub mod feedback;
mod grade;
mod html;
mod keep;
mod marks;
mod program;

pub use grade::grade;
pub use marks::marks;
pub use program::{replay, verify};
