//! Tests of the `cherryo` command as users meet it. They are one program, so that it is linked once.

mod check;
#[cfg(unix)]
mod class;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod cpp;
#[cfg(unix)]
mod docs;
mod edit_loop;
mod errors;
#[cfg(unix)]
mod fair_marks;
mod feedback;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod gradebooks;
mod hidden;
#[cfg(unix)]
mod homework;
mod house_rules;
#[cfg(unix)]
mod kept;
mod layers;
#[cfg(unix)]
mod limits;
#[cfg(unix)]
mod marks;
mod misreads;
mod nothing_lost;
mod odds;
#[cfg(unix)]
mod other_games;
#[cfg(target_os = "linux")]
mod our_faults;
#[cfg(unix)]
mod play;
mod releases;
mod replay;
mod rules;
mod schema;
mod scripts;
mod solve;
#[cfg(unix)]
mod steering;
mod support;
mod sweeps;
mod verify;
