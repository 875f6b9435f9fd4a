//! Keeps a submission's build and runs from reaching anything of the marker's.
//!
//! Each command is started through a second `cherryo`, the [`launcher`], which confines itself and then becomes it.

#[cfg(target_os = "linux")]
mod kernel;
pub mod launcher;
#[cfg(target_os = "linux")]
mod mounts;
mod readable;
#[cfg(target_os = "linux")]
mod supervisor;

use std::env;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::process::Launch;
use crate::disk;
use crate::engine::error::{Error, Result};
use launcher::Access;
pub use readable::find_program;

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

/// What every build and run is held to.
pub struct Sandbox {
    pub confinement: Confinement,
    /// The bytes that a run may use.
    pub memory: usize,
}

pub enum Confinement {
    /// With what may be read.
    Confined(Vec<PathBuf>),
    /// The kernel cannot do it, so only the environment is scrubbed.
    Unavailable,
    Declined,
}

/// What confinement has refused a program. Every copy shares one record.
#[derive(Clone, Default)]
pub struct Refusals(Arc<Mutex<RefusalRecord>>);

#[derive(Default)]
struct RefusalRecord {
    first: Option<String>,
    may_have_missed: bool,
}

impl Confinement {
    /// `allowed` may be read as well as the system's tools, and so may whatever the words of `commands` name.
    pub fn new(allowed: &[PathBuf], commands: &[String]) -> Result<Self> {
        let mut readable = readable::system();
        for path in allowed {
            readable.push(
                path.canonicalize()
                    .map_err(|cause| disk::cannot_read(path, &cause))?,
            );
        }
        readable.extend(readable::named_by(commands));
        let access = Access {
            readable,
            writable: Vec::new(),
        };
        let trial = launcher::command(Some(&access), Path::new(""))?
            .stderr(Stdio::null())
            .status();
        if !trial.is_ok_and(|status| status.success()) {
            return Ok(Self::Unavailable);
        }
        #[cfg(target_os = "linux")]
        allowed
            .iter()
            .chain([&env::temp_dir()])
            .try_for_each(|path| mounts::check_confinable(path))?;
        Ok(Self::Confined(access.readable))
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
}

impl Sandbox {
    pub fn new(confinement: Confinement, memory: usize) -> Result<Self> {
        #[cfg(target_os = "linux")]
        mounts::check_executable(&env::temp_dir())?;
        Ok(Self {
            confinement,
            memory,
        })
    }

    fn access(&self, launch: &Launch) -> Option<Access> {
        let Confinement::Confined(readable) = &self.confinement else {
            return None;
        };
        let readable = readable
            .iter()
            .chain(&launch.invocation.library)
            .cloned()
            .collect();
        Some(Access {
            readable,
            writable: vec![launch.home.to_owned()],
        })
    }

    pub(super) fn command(&self, launch: &Launch, terminal: &Path) -> Result<Command> {
        let words = &launch.invocation.words;
        let name = Path::new(&words[0]);
        let Some(program) = readable::find_program(name, launch.folder) else {
            let shown = name.strip_prefix(launch.folder).unwrap_or(name).display();
            return Err(
                Error::new(format!("cannot start {shown}: there is no such program"))
                    .help("install it, or check --run and --build"),
            );
        };
        if !program.starts_with(launch.home) && !self.confinement.allows(&program) {
            return Err(refusal(&format!("starting {}", program.display())));
        }

        let mut access = self.access(launch);
        if let Some(access) = &mut access {
            access.writable.push(terminal.to_owned());
        }
        let mut command = launcher::command(access.as_ref(), terminal)?;
        command
            .arg(program)
            .args(&words[1..])
            .current_dir(launch.folder);
        self.set_environment(&mut command, launch.home);
        Ok(command)
    }

    fn set_environment(&self, command: &mut Command, home: &Path) {
        if let Confinement::Declined = self.confinement {
            for variable in COLOUR_VARIABLES {
                command.env_remove(variable);
            }
        } else {
            let kept = KEPT_VARIABLES
                .into_iter()
                .filter_map(|name| Some((name, env::var_os(name)?)));
            command
                .env_clear()
                .envs(kept)
                .env("HOME", home)
                .env("LANG", "C.UTF-8");
        }
        let user = env::var_os("USER").unwrap_or("student".into());
        command
            .env("USER", &user)
            .env("LOGNAME", &user)
            .env("TERM", "dumb")
            .env("TMPDIR", home)
            .env("LANGUAGE", "en")
            .env_remove("CHERRYO_SPINS");
    }

    pub(super) fn spawn(&self, command: &mut Command, launch: &Launch) -> io::Result<Child> {
        match self.access(launch) {
            #[cfg(target_os = "linux")]
            Some(access) => supervisor::spawn(command, access, launch.refusals),
            _ => command.spawn(),
        }
    }
}

impl Refusals {
    fn record(&self) -> MutexGuard<'_, RefusalRecord> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `what` is such as "reading /etc/hosts".
    fn note(&self, what: String) {
        self.record().first.get_or_insert(what);
    }

    fn note_unseen(&self) {
        self.record().may_have_missed = true;
    }

    /// The first thing that was refused, as the reason why a person is needed.
    pub fn first(&self) -> Option<Error> {
        self.record().first.as_deref().map(refusal)
    }

    pub fn are_all_seen(&self) -> bool {
        !self.record().may_have_missed
    }

    /// Forgets what a language's runtime was refused while it started, which did not stop it.
    pub fn forget(&self) {
        self.record().first = None;
    }
}

pub fn refusal(what: &str) -> Error {
    let help = if what.starts_with("reading")
        || what.starts_with("starting")
        || what.starts_with("what it needs")
    {
        "if it is yours, and fit for any student to read, name it or its folder with `--allow PATH`"
    } else {
        "a program may write only in its own folder and TMPDIR, and has no network; read it, and mark it by hand"
    };
    Error::new(format!("confinement refused {what}")).help(help)
}
