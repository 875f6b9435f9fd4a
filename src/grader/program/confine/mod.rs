//! Each command is started through `launcher`, a second `cherryo` that confines itself and then executes the command.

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

/// The only variables that a submission inherits from the marker. Tools need them to find their own files.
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

/// The restrictions that apply to every build and run.
pub struct Sandbox {
    pub confinement: Confinement,
    /// The bytes that a run may use.
    pub memory: usize,
}

pub enum Confinement {
    /// Confinement is on, and these paths may be read.
    Confined(Vec<PathBuf>),
    /// The kernel cannot confine, so only the environment is cleaned.
    Unavailable,
    /// The marker turned confinement off.
    Declined,
}

/// A record of what confinement has refused a program. All clones share one record.
#[derive(Clone, Default)]
pub struct Refusals(Arc<Mutex<RefusalRecord>>);

#[derive(Default)]
struct RefusalRecord {
    first: Option<String>,
    may_have_missed: bool,
}

impl Confinement {
    /// Tests whether confinement works here. Submissions may read the system's tools, the paths in `allowed`, and the
    /// files that the words of `commands` name.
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

    /// Records a refusal, if it is the first. `what` is a phrase such as "reading /etc/hosts".
    fn note(&self, what: String) {
        self.record().first.get_or_insert(what);
    }

    /// Records that a refusal may have happened without our seeing it.
    fn note_unseen(&self) {
        self.record().may_have_missed = true;
    }

    /// Returns the first refusal, as an error that says why a person is needed.
    pub fn first(&self) -> Option<Error> {
        self.record().first.as_deref().map(refusal)
    }

    /// Whether a system call could not be inspected, so that it may have been refused with no record.
    pub fn may_be_incomplete(&self) -> bool {
        self.record().may_have_missed
    }

    /// Forgets the refusals so far. This is for a language's runtime that has started in spite of them.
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
