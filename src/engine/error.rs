//! The error that means a job could not be done, and the place in a user's file that it points to.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::remedy::Remedy;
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

    /// Decodes a user's file in whatever encoding it has, and turns every line end into `\n`.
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

    /// Returns the byte range of `part`, which must be a slice of this source's text.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Returns the place of the word at a line and column, both counted from 1.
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

/// A range of bytes in a source, which an error can point to.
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

    /// Returns the number of the line on which the place starts, counting from 1.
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

    /// Returns the byte at which the place starts. The end of a file counts as being on its last line of text, not on
    /// the empty line after it.
    pub fn start(&self) -> usize {
        let text = self.source.text.trim_end_matches('\n');
        text.floor_char_boundary(self.span.start)
    }

    /// Returns the place's line, cut to a readable width, and the place's span within that text.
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
    help: Option<Help>,
}

#[derive(Clone)]
enum Help {
    Words(String),
    Remedy(Remedy),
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
        self.0.help = Some(Help::Words(help.to_string()));
        self
    }

    /// Sets the remedy, replacing any help.
    pub(crate) fn remedy(mut self, remedy: Remedy) -> Self {
        self.0.help = Some(Help::Remedy(remedy));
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

    /// Points at `place`, wherever it pointed before.
    pub(crate) fn at(mut self, place: &Place) -> Self {
        self.0.place = Some(place.clone());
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

    /// Returns the error on one line, for reports that have no room for an excerpt.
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

    /// Returns the notes and the help, on one line.
    pub(crate) fn advice(&self) -> Option<String> {
        let parts = self.0.notes.iter().cloned().chain(self.help_in_words());
        parts.reduce(|all, part| format!("{all}; {part}"))
    }

    fn help_in_words(&self) -> Option<String> {
        self.0.help.as_ref().map(|help| match help {
            Help::Words(words) => words.clone(),
            Help::Remedy(remedy) => remedy.to_string(),
        })
    }

    /// Returns the notes and any plain help as text, and the remedy separately so that the front end can word it.
    #[cfg(feature = "playground")]
    pub(crate) fn advice_and_remedy(&self) -> (Vec<String>, Option<Remedy>) {
        let mut advice = self.0.notes.clone();
        match self.0.help.clone() {
            Some(Help::Remedy(remedy)) => return (advice, Some(remedy)),
            Some(Help::Words(words)) => advice.push(words),
            None => {}
        }
        (advice, None)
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
            .help_in_words()
            .map(|help| Level::HELP.message(printable(&help)));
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
