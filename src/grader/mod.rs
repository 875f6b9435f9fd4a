//! Marks students' programs, from a class's download to its gradebook.
//!
//! Each module imports only from those above it in this list.

mod codes;
pub mod grading;
pub mod student;

pub mod marks;

#[cfg(unix)]
pub mod intake;

#[cfg(unix)]
pub mod program;

#[cfg(unix)]
pub mod build;

#[cfg(unix)]
pub mod steer;

#[cfg(unix)]
pub mod grade;
