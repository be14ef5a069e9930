//! Errors and warnings that point into a source.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use annotate_snippets::renderer::Renderer;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};

use crate::Source;

/// Longer messages, which quote some runaway token, are cut short.
const LONGEST_MESSAGE: usize = 1500;
/// Bytes of a line that are kept on each side of the place marked.
const EXCERPT_REACH: usize = 500;
const MOST_WARNINGS: usize = 100;

/// An error or a warning. `Display` gives the message, the place, the source line and the remedy, and leaves it to the
/// caller to put `error: ` or `warning: ` in front.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    path: PathBuf,
    excerpt: Option<Excerpt>,
    remedy: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    number: usize,
    /// Characters left out at the start of the line.
    skipped: usize,
    text: String,
    span: Range<usize>,
}

impl Excerpt {
    fn new(text: &str, span: Range<usize>) -> Self {
        // The end of the file is shown as the end of its last line.
        let start = text.floor_char_boundary(span.start.min(text.len() - 1));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH)).max(line_start);
        let shown = text[from..text.floor_char_boundary(start + EXCERPT_REACH)].lines().next().unwrap_or_default();
        Self {
            number: text[..start].matches('\n').count() + 1,
            skipped: text[line_start..from].chars().count(),
            text: shown.to_owned(),
            span: start - from..shown.floor_char_boundary(span.end.max(start) - from),
        }
    }
}

impl Diagnostic {
    pub(crate) fn at(source: &Source, span: Range<usize>, mut message: String) -> Self {
        if message.len() > LONGEST_MESSAGE {
            message.replace_range(message.floor_char_boundary(LONGEST_MESSAGE).., "...");
        }
        let excerpt = Excerpt::new(source.text(), span);
        Self(Box::new(Details { message, path: source.path().to_owned(), excerpt: Some(excerpt), remedy: None }))
    }

    /// The error for a file that could not be read, when no source line names it.
    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        let message = format!("cannot read {}: {error}", path.display());
        Self(Box::new(Details { message, path: path.to_owned(), excerpt: None, remedy: None }))
    }

    /// Adds what to do about it.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpt.as_ref().map(|excerpt| excerpt.number)
    }

    /// The characters of the line that it points at, counted from 1.
    pub fn columns(&self) -> Option<Range<usize>> {
        let Excerpt { skipped, text, span, .. } = self.0.excerpt.as_ref()?;
        let column = |byte: usize| skipped + text[..byte].chars().count() + 1;
        Some(column(span.start)..column(span.end))
    }

    /// The part of the line that it points at.
    pub fn marked_text(&self) -> &str {
        self.0.excerpt.as_ref().map_or("", |excerpt| &excerpt.text[excerpt.span.clone()])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, path, excerpt, remedy } = &*self.0;
        let mut group = Group::with_title(Level::ERROR.no_name().primary_title(message));
        if let Some(Excerpt { number, skipped, text, span }) = excerpt {
            let mut snippet = Snippet::source(text).line_start(*number);
            if *skipped == 0 {
                snippet = snippet.path(path.to_string_lossy());
            } else {
                let column = skipped + text[..span.start].chars().count() + 1;
                group = group.element(Origin::path(path.to_string_lossy()).line(*number).char_column(column));
            }
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span.clone())));
        }
        if let Some(remedy) = remedy {
            group = group.element(Level::HELP.message(remedy));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// Collects the first 100 warnings, so that a runaway file cannot take time and memory without bound.
#[derive(Debug, Default)]
pub struct Warnings(Vec<Diagnostic>);

impl Warnings {
    /// Adds a warning, if there is room.
    pub fn add(&mut self, warning: impl FnOnce() -> Diagnostic) {
        if !self.is_full() {
            self.0.push(warning());
        }
    }

    /// Whether no more are taken.
    pub fn is_full(&self) -> bool {
        self.0.len() == MOST_WARNINGS
    }

    /// The warnings, in order.
    pub fn into_vec(self) -> Vec<Diagnostic> {
        self.0
    }
}
