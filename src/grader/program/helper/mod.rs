//! The library that is preloaded into students' programs, and the header that goes with it.
//! Both are embedded as source, and the library is built with the students' compiler.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::process::{self, Launch};
use super::{Exit, Scratch};
use crate::engine::error::{Error, Result};
use crate::engine::limits;
use crate::save;

const LIBRARY: &str = "libcherryo-helper.so";

pub struct Helper(Scratch);

impl Helper {
    pub fn build(compiler: &str) -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(Error::new("programs can be steered only on Linux"));
        }
        let scratch = Scratch::new()?;
        let include = scratch.path().join("include");
        fs::create_dir(&include)
            .and_then(|()| fs::write(include.join("random"), include_str!("random")))
            .and_then(|()| fs::write(scratch.path().join("helper.c"), include_str!("helper.c")))
            .map_err(|cause| save::cannot_write(scratch.path(), &cause))?;

        // Linking only what it needs keeps the compiler's C++ library out of the student's program.
        let words = [
            compiler,
            "-x",
            "c",
            "-shared",
            "-fPIC",
            "-w",
            "helper.c",
            "-o",
            LIBRARY,
            "-Wl,--as-needed",
            "-ldl",
        ];
        let words = words.map(OsString::from);
        let run = process::run(
            &Launch::job(&words, scratch.path(), limits::BUILD_TIME),
            None,
        )?;
        if run.exit != Exit::Status(0) {
            let said = super::tail(&String::from_utf8_lossy(&run.output), 1);
            return Err(Error::new(format!(
                "{compiler} cannot build the steering library: {said}"
            )));
        }
        Ok(Self(scratch))
    }

    /// What a build needs in its environment to have its `<random>` engines steered.
    pub fn build_environment(&self) -> (&'static str, OsString) {
        before_inherited("CPLUS_INCLUDE_PATH", &self.0.path().join("include"))
    }

    /// What a run needs in its environment. `start` is the false clock's, in seconds since 1970.
    pub fn run_environment(&self, start: u64) -> Vec<(&'static str, OsString)> {
        vec![
            // `LD_PRELOAD` cannot hold a path with a space in it.
            before_inherited("LD_LIBRARY_PATH", self.0.path()),
            ("LD_PRELOAD", LIBRARY.into()),
            ("CHERRYO_DATE", start.to_string().into()),
            // AddressSanitizer would otherwise refuse to start after another library.
            before_inherited("ASAN_OPTIONS", Path::new("verify_asan_link_order=0")),
        ]
    }
}

fn before_inherited(variable: &'static str, first: &Path) -> (&'static str, OsString) {
    let mut value = first.as_os_str().to_owned();
    if let Some(inherited) = std::env::var_os(variable).filter(|inherited| !inherited.is_empty()) {
        value.push(":");
        value.push(inherited);
    }
    (variable, value)
}
