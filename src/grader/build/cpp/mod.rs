//! The library that is preloaded into students' programs, and the header that goes with it.
//! Both are embedded as source, and the library is built with the students' compiler.

use std::ffi::OsString;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use super::confine::{Confinement, launcher};
use super::process::{self, Launch, Variables};
use super::run::{Draw, Exit, tail};
use super::scratch::Scratch;
use crate::engine::error::{Error, Result};
use crate::engine::game::Chance;
use crate::save;

const LIBRARY: &str = "libcherryo-helper.so";
/// These two are the sizes of the lists in `helper.c`.
const MOST_SITES: usize = 64;
const MOST_TOKENS: usize = 1 << 16;
/// The false date is some second of these twenty years from 2001.
const FIRST_DATE: u64 = 978_307_200;
const DATES: usize = 20 * 365 * 86_400;

/// After this come one letter and two numbers of 16 hexadecimal digits.
pub const MARKER: &[u8] = b"\0cherryo";
const DIGITS: usize = 16;
pub const MARKER_LENGTH: usize = MARKER.len() + 1 + 2 * DIGITS;

/// Stands for every site.
pub const ANY_SITE: u64 = 0;

pub struct Helper(Scratch);

/// How one run is to get its random numbers. With no sites it gets its own.
#[derive(Clone, Default)]
pub struct Orders {
    /// How much of the call stack tells one site from another.
    pub frames: u64,
    pub sites: Vec<(u64, Deal)>,
    /// The run is stopped when it wants more tokens than there are here.
    pub tokens: Vec<u64>,
    /// The faces for `CHERRYO_SPINS`.
    pub listed: Option<String>,
}

/// What a site is given at each burst of draws.
#[derive(Clone, Copy)]
pub enum Deal {
    Always(u64),
    NextToken,
}

/// What the library writes among a program's output.
pub enum Marker {
    Started,
    Drew(Draw),
    WantsInput,
    OutOfTokens,
    Exited { exit: Exit, left_strays: bool },
}

impl Helper {
    pub fn build(compiler: &str, confinement: &Confinement) -> Result<Self> {
        if !cfg!(target_os = "linux") {
            return Err(Error::new("programs can be steered only on Linux"));
        }
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        fs::create_dir(folder.join("include"))
            .and_then(|()| fs::write(folder.join("include/random"), include_str!("random")))
            .and_then(|()| fs::write(folder.join("helper.c"), include_str!("helper.c")))
            .map_err(|cause| save::cannot_write(folder, &cause))?;

        // Linking only what it needs keeps the compiler's C++ library out of the student's program.
        // An optimiser would trust the C library's claim that `read` and `poll` only write to their buffers.
        let flags = format!("-x c -O0 -shared -fPIC -w helper.c -o {LIBRARY} -Wl,--as-needed -ldl");
        let words = Vec::from_iter(
            [compiler]
                .into_iter()
                .chain(flags.split(' '))
                .map(OsString::from),
        );
        let launch = Launch {
            words: &words,
            folder,
            home: folder,
            helper: None,
            confinement,
            variables: Vec::new(),
        };
        let (exit, said) = process::job(&launch)?;
        if exit != Exit::Status(0) {
            return Err(Error::new(format!(
                "{compiler} cannot build the steering library: {}",
                tail(&said, 1)
            )));
        }
        Ok(Self(scratch))
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    /// What a build needs in its environment to have its `<random>` engines steered.
    pub fn build_variables(&self) -> Variables {
        vec![before_inherited(
            "CPLUS_INCLUDE_PATH",
            self.folder().join("include"),
        )]
    }

    pub fn run_variables(&self) -> Variables {
        // A sanitizer would refuse to start after another library. Its report is a crash, and a leak is none.
        let address_options = "verify_asan_link_order=0:abort_on_error=1:detect_leaks=0";
        vec![
            // `LD_PRELOAD` cannot hold a path with a space in it.
            before_inherited("LD_LIBRARY_PATH", self.folder()),
            (launcher::PRELOAD, LIBRARY.into()),
            before_inherited("ASAN_OPTIONS", address_options),
            before_inherited("UBSAN_OPTIONS", "halt_on_error=1:abort_on_error=1"),
            ("PYTHONUNBUFFERED", "1".into()),
        ]
    }
}

fn before_inherited(
    variable: &'static str,
    first: impl Into<OsString>,
) -> (&'static str, OsString) {
    let mut value = first.into();
    if let Some(inherited) = std::env::var_os(variable).filter(|inherited| !inherited.is_empty()) {
        value.push(":");
        value.push(inherited);
    }
    (variable, value)
}

impl Orders {
    /// As `helper.c` lays them out. Each `run` has a date of its own.
    pub fn bytes(&self, run: u64) -> Vec<u8> {
        let sites = &self.sites[..self.sites.len().min(MOST_SITES)];
        let tokens = &self.tokens[..self.tokens.len().min(MOST_TOKENS)];
        let date = FIRST_DATE + Chance::new(run).below(DATES) as u64;
        let header = [date, self.frames, sites.len() as u64, tokens.len() as u64];
        let mut table = [[0; 2]; MOST_SITES];
        for (row, &(site, deal)) in table.iter_mut().zip(sites) {
            *row = match deal {
                Deal::Always(token) => [site, token],
                Deal::NextToken => [site, u64::MAX],
            };
        }
        let numbers = header.iter().chain(table.as_flattened()).chain(tokens);
        numbers.flat_map(|number| number.to_ne_bytes()).collect()
    }
}

impl Marker {
    pub fn parse(marker: &[u8]) -> Option<Self> {
        let (&letter, digits) = marker.strip_prefix(MARKER)?.split_first()?;
        let number = |place: usize| {
            u64::from_str_radix(
                str::from_utf8(digits.get(place * DIGITS..)?.get(..DIGITS)?).ok()?,
                16,
            )
            .ok()
        };
        let (first, second) = (number(0)?, number(1)?);
        Some(match letter {
            b's' => Self::Started,
            b'd' | b't' => Self::Drew(Draw {
                site: first,
                natural: second,
                took_token: letter == b't',
            }),
            b'w' => Self::WantsInput,
            b'o' => Self::OutOfTokens,
            b'x' => Self::Exited {
                exit: process::exit_of(ExitStatus::from_raw(first as i32)),
                left_strays: second != 0,
            },
            _ => return None,
        })
    }
}
