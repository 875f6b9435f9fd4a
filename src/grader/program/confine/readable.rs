//! Lists the paths that a submission may read, besides its own scratch folder.

use std::env;
use std::path::{Path, PathBuf};

/// Where a tool keeps its own files under an installation prefix. Other folders there, such as `/usr/src` or
/// `~/.local/share`, may hold anybody's files.
const TOOL_PARTS: [&str; 14] = [
    "bin",
    "sbin",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "include",
    "conf",
    "pyvenv.cfg",
    // Version managers have these.
    "shims",
    "versions",
    "version",
    "plugins",
    "pyenv.d",
];
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The files in `/etc` are for looking up a user's name, and hold no passwords. Sanitizers and virtual machines read
/// `/proc` and `/sys`.
const OTHER_SYSTEM_PATHS: [&str; 13] = [
    "/etc/passwd",
    "/etc/group",
    "/etc/nsswitch.conf",
    "/usr/share",
    "/usr/local/share",
    "/usr/java",
    "/opt/rh",
    "/nix/store",
    "/proc",
    "/sys/devices/system/cpu",
    "/sys/fs/cgroup",
    "/dev/random",
    "/dev/urandom",
];
/// Prefixes of the names in `/etc` that tools need. The rest of `/etc` may hold secrets.
const SYSTEM_SETTINGS: [&str; 13] = [
    "timezone",
    "ccache",
    "inputrc",
    "ld.so.",
    "localtime",
    "locale",
    "java",
    "python",
    "clang",
    "terminfo",
    "os-release",
    "debian_version",
    "crypto-policies",
];

pub fn system() -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(
        SYSTEM_PREFIXES
            .iter()
            .flat_map(|prefix| parts_of(Path::new(prefix))),
    );
    paths.extend(OTHER_SYSTEM_PATHS.map(PathBuf::from));
    let settings = Path::new("/etc").read_dir().into_iter().flatten().flatten();
    let is_needed = |name: &str| SYSTEM_SETTINGS.iter().any(|start| name.starts_with(start));
    paths.extend(
        settings
            .filter(|entry| entry.file_name().to_str().is_some_and(is_needed))
            .map(|entry| entry.path()),
    );
    paths.extend(env::current_exe());
    real(paths)
}

/// Returns each file that the words of a command name. For a program this includes the folders of its installation,
/// which a program from conda or Homebrew needs.
pub fn named_by(words: &[String]) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for word in words.iter().map(Path::new) {
        let Some(file) =
            find_program(word, Path::new(".")).or_else(|| word.is_file().then(|| word.to_owned()))
        else {
            continue;
        };
        // A virtual environment's interpreter is a link into another installation.
        for name in [std::path::absolute(&file), file.canonicalize()]
            .into_iter()
            .flatten()
        {
            paths.extend(installation_of(&name).into_iter().flat_map(parts_of));
        }
        paths.push(file);
    }
    real(paths)
}

fn installation_of(program: &Path) -> Option<&Path> {
    let folder = program
        .parent()
        .filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"))?;
    folder
        .parent()
        .filter(|&prefix| env::home_dir().is_none_or(|home| home != prefix))
}

fn parts_of(prefix: &Path) -> Vec<PathBuf> {
    let mut parts = TOOL_PARTS.map(|part| prefix.join(part)).to_vec();
    // Homebrew keeps each package in `Cellar`, and links to it from `opt`.
    if prefix.join("Cellar").is_dir() {
        parts.extend([prefix.join("Cellar"), prefix.join("opt")]);
    }
    // A compiler keeps its own system headers under its target's name, such as `x86_64-conda-linux-gnu`.
    let is_target = |name: &str| name.starts_with(env::consts::ARCH) && name.contains("-linux-");
    let entries = prefix.read_dir().into_iter().flatten().flatten();
    parts.extend(
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_target))
            .map(|entry| entry.path()),
    );
    parts
}

fn real(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}

/// Returns the file that a command's first word refers to, when the command is started in `folder`.
pub fn find_program(name: &Path, folder: &Path) -> Option<PathBuf> {
    if name.components().count() > 1 {
        return Some(folder.join(name)).filter(|path| path.is_file());
    }
    let is_program = |path: &PathBuf| {
        path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
    };
    env::split_paths(&env::var_os("PATH")?)
        .map(|place| folder.join(place).join(name))
        .find(is_program)
}
