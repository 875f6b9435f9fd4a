//! The error that means a job could not be done, and the place in a user's file that it points to.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::text::{decode, is_unprintable, line_starts, printable};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The decoded text of a file, under the name that errors give it.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The byte at which each line starts. It is worked out when a line's number is first wanted.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Display, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.to_string(),
            text: text.into(),
            line_starts: OnceLock::new(),
        })
    }

    /// A file that a person wrote, with plain line ends.
    pub fn decode(name: impl Display, bytes: &[u8]) -> Result<Arc<Self>> {
        let mut text = decode(bytes);
        if text.contains('\0') {
            let help = "save it as plain text in UTF-8; from a spreadsheet, as CSV";
            return Err(Error::new(format!("{name} is not a text file")).help(help));
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Ok(Self::new(name, text))
    }

    pub fn place(self: &Arc<Self>, span: Range<usize>) -> Place {
        Place {
            source: self.clone(),
            span,
        }
    }

    /// Where `part`, which must be a slice of the text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The word at a line and column, both counted from 1.
    pub fn word_at(self: &Arc<Self>, line: usize, column: usize) -> Place {
        let above: usize = self
            .text
            .split_inclusive('\n')
            .take(line.saturating_sub(1))
            .map(str::len)
            .sum();
        let before = self.text[above..]
            .chars()
            .take(column.saturating_sub(1))
            .take_while(|&c| c != '\n');
        let start = above + before.map(char::len_utf8).sum::<usize>();
        let length = self.text[start..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(0);
        self.place(start..start + length)
    }
}

/// A stretch of bytes in a source.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn error(&self, cause: impl Display) -> Error {
        let mut error = Error::new(cause);
        error.0.place = Some(self.clone());
        error
    }

    pub fn line(&self) -> usize {
        let start = self.start();
        self.line_starts().partition_point(|&line| line <= start)
    }

    pub fn line_text(&self) -> &str {
        let rest = &self.source.text[self.line_starts()[self.line() - 1]..];
        rest.lines().next().unwrap_or_default()
    }

    fn line_starts(&self) -> &[usize] {
        let Source {
            text,
            line_starts: starts,
            ..
        } = &*self.source;
        starts.get_or_init(|| line_starts(text))
    }

    /// The end of a file is shown on its last line, not on the empty one after it.
    pub fn start(&self) -> usize {
        let text = self.source.text.trim_end_matches('\n');
        text.floor_char_boundary(self.span.start)
    }

    /// The place's line, cut to a readable width, and the span within it on character boundaries.
    fn excerpt(&self) -> (String, Range<usize>) {
        const REACH: usize = 160;
        let text = &self.source.text;
        let start = self.start();
        let from = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let from = text.floor_char_boundary(from.max(start.saturating_sub(REACH)));
        let to = text[start..]
            .find('\n')
            .map_or(text.len(), |newline| start + newline);
        let to = text.floor_char_boundary(to.min(start + REACH));
        let end = text.floor_char_boundary(self.span.end.clamp(start, to));
        let show = |part: &str| part.replace(|c| c != '\t' && is_unprintable(c), "\u{fffd}");
        (
            show(&text[from..to]),
            show(&text[from..start]).len()..show(&text[from..end]).len(),
        )
    }
}

/// Why a job could not be done.
///
/// It displays like a compiler's error: the cause, the file and line, and what to do.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    cause: String,
    place: Option<Place>,
    notes: Vec<String>,
    help: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self(Box::new(Details {
            cause: cause.to_string(),
            place: None,
            notes: Vec::new(),
            help: None,
        }))
    }

    pub(crate) fn help(mut self, help: impl Display) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    pub(crate) fn note(mut self, note: impl Display) -> Self {
        self.0.notes.push(note.to_string());
        self
    }

    /// Points at `place`, unless the error already points somewhere.
    pub(crate) fn or_at(mut self, place: &Place) -> Self {
        self.0.place.get_or_insert_with(|| place.clone());
        self
    }

    pub(crate) fn or_maybe_at(self, place: Option<&Place>) -> Self {
        match place {
            Some(place) => self.or_at(place),
            None => self,
        }
    }

    pub(crate) fn has_same_place(&self, other: &Self) -> bool {
        match (self.place(), other.place()) {
            (Some(a), Some(b)) => a.source.name == b.source.name && a.span == b.span,
            (a, b) => a.is_none() && b.is_none(),
        }
    }

    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The error on one line, for reports that have no room for an excerpt.
    pub(crate) fn summary(&self) -> String {
        let place = self
            .place()
            .map(|place| format!("{}:{}: ", place.source.name, place.line()));
        let advice = self.advice().map(|advice| format!("; {advice}"));
        place
            .into_iter()
            .chain([self.0.cause.clone()])
            .chain(advice)
            .collect()
    }

    /// The notes and the help, on one line.
    pub(crate) fn advice(&self) -> Option<String> {
        self.0
            .notes
            .iter()
            .chain(&self.0.help)
            .cloned()
            .reduce(|all, part| format!("{all}; {part}"))
    }

    pub(crate) fn render(&self, level: Level, renderer: &Renderer) -> String {
        let mut group = Group::with_title(level.primary_title(printable(&self.0.cause)));
        if let Some(place) = self.place() {
            let (line, span) = place.excerpt();
            let snippet = Snippet::source(line)
                .line_start(place.line())
                .path(printable(&place.source.name));
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        }
        let notes = self
            .0
            .notes
            .iter()
            .map(|note| Level::NOTE.message(printable(note)));
        let help = self
            .0
            .help
            .iter()
            .map(|help| Level::HELP.message(printable(help)));
        renderer.render(&[group.elements(notes.chain(help))])
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(Level::ERROR, &Renderer::plain()))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
