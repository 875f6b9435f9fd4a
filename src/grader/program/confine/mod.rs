//! Keeps a submission's build and runs from reaching anything of the marker's.
//!
//! Each command is started through a second `cherryo`, the [`launcher`], which confines itself and then becomes it.

#[cfg(target_os = "linux")]
mod kernel;
pub mod launcher;
mod readable;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::process::Launch;
use crate::disk;
use crate::engine::error::{Error, Result};
use launcher::Limits;

/// All that a submission keeps of the marker's environment: what tools need to find their own parts.
const KEPT_VARIABLES: [&str; 16] = [
    "PATH",
    "CC",
    "CXX",
    "CXXFLAGS",
    "CPPFLAGS",
    "LDFLAGS",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_LIBRARY_PATH",
    "JAVA_HOME",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
];
/// These turn a program's colours on or off. A mark must not depend on whose shell it was made in.
const COLOUR_VARIABLES: [&str; 6] = [
    "CI",
    "CLICOLOR",
    "CLICOLOR_FORCE",
    "COLORTERM",
    "FORCE_COLOR",
    "NO_COLOR",
];

pub enum Confinement {
    /// With what may be read.
    Confined(Vec<PathBuf>),
    /// The kernel cannot do it, so only the environment is scrubbed.
    Unavailable,
    Declined,
}

impl Confinement {
    /// `allowed` may be read as well as the system's tools, and so may whatever the words of `run` name.
    pub fn new(allowed: &[PathBuf], run: &[String]) -> Result<Self> {
        let mut paths = readable::system();
        for path in allowed {
            paths.push(
                path.canonicalize()
                    .map_err(|cause| disk::cannot_read(path, &cause))?,
            );
        }
        paths.extend(readable::named_by(run));
        let limits = Limits {
            readable: paths,
            writable: Vec::new(),
        };
        let trial = launcher::command(Some(&limits), Path::new(""))?
            .stderr(Stdio::null())
            .status();
        let can_confine = trial.is_ok_and(|status| status.success());
        Ok(if can_confine {
            Self::Confined(limits.readable)
        } else {
            Self::Unavailable
        })
    }

    pub fn is_confined(&self) -> bool {
        matches!(self, Self::Confined(_))
    }

    /// Whether a submission may read this.
    pub fn allows(&self, path: &Path) -> bool {
        let Self::Confined(readable) = self else {
            return true;
        };
        path.canonicalize()
            .is_ok_and(|path| readable.iter().any(|allowed| path.starts_with(allowed)))
    }

    pub(super) fn command(&self, launch: &Launch, terminal: &Path) -> Result<Command> {
        let name = Path::new(&launch.words[0]);
        let shown = name.strip_prefix(launch.folder).unwrap_or(name).display();
        let Some(program) = readable::find_program(name, launch.folder) else {
            return Err(
                Error::new(format!("cannot start {shown}: there is no such program"))
                    .help("install it, or check --run and --build"),
            );
        };
        if !program.starts_with(launch.home) && !self.allows(&program) {
            return Err(refusal(&format!("starting {}", program.display())));
        }
        let limits = match self {
            Self::Confined(readable) => Some(Limits {
                readable: readable
                    .iter()
                    .cloned()
                    .chain(launch.helper.map(Path::to_owned))
                    .collect(),
                writable: vec![launch.home.to_owned(), terminal.to_owned()],
            }),
            _ => None,
        };
        let mut command = launcher::command(limits.as_ref(), terminal)?;
        command
            .arg(program)
            .args(&launch.words[1..])
            .current_dir(launch.folder);
        if let Self::Declined = self {
            COLOUR_VARIABLES
                .iter()
                .for_each(|variable| _ = command.env_remove(variable));
        } else {
            let kept = KEPT_VARIABLES
                .into_iter()
                .filter_map(|name| Some((name, env::var_os(name)?)));
            command
                .env_clear()
                .envs(kept)
                .env("HOME", launch.home)
                .env("LANG", "C.UTF-8");
        }
        command
            .env("TERM", "dumb")
            .env("TMPDIR", launch.home)
            .env("LANGUAGE", "en")
            .env_remove("CHERRYO_SPINS");
        Ok(command)
    }
}

pub fn refusal(what: &str) -> Error {
    Error::new(format!("confinement refused {what}"))
        .help("if it is yours, and fit for any student to read, name it or its folder with `--allow PATH`")
}
