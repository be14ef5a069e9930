//! The files of one compilation, and the messages that point into them.

use std::io;
use std::path::{Path, PathBuf};

use source_text::{Diagnostic, Source, find_file, read_limited};

use crate::notes::{Note, Notes};
use crate::tokens::Mistake;
use crate::{Result, limits};

pub type FileId = usize;
pub const BUILT_IN: FileId = 0;
pub const SCRIPT: FileId = 1;

/// Bytes of one file's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// From here to the end of `last`, if that follows in the same file.
    pub fn to(self, last: Self) -> Self {
        if last.file == self.file { Self { end: self.end.max(last.end), ..self } } else { self }
    }
}

/// DOS cuts each name in a path to 8 characters and an extension of 3.
fn short_path(path: &str) -> String {
    let names = path.split(['/', '\\']).map(|name| match name.split_once('.') {
        Some(("", _)) => name.to_owned(),
        Some((stem, "")) => format!("{stem:.8}"),
        Some((stem, extension)) => format!("{stem:.8}.{extension:.3}"),
        None => format!("{name:.8}"),
    });
    names.collect::<Vec<_>>().join("/")
}

pub struct Files<'a> {
    sources: Vec<Source>,
    include_dirs: &'a [PathBuf],
    paths: Vec<PathBuf>,
    text_size: usize,
    data_size: usize,
    notes: Notes,
}

impl<'a> Files<'a> {
    pub fn new(script: Source, include_dirs: &'a [PathBuf]) -> Self {
        let built_in = Source::from_bytes(Path::new("built-in constants"), include_bytes!("../data/constants.h"));
        let (paths, text_size) = (vec![script.path().to_owned()], script.text().len());
        Self { sources: vec![built_in, script], include_dirs, paths, text_size, data_size: 0, notes: Notes::default() }
    }

    pub fn finish(self) -> Result<(Vec<PathBuf>, Vec<Diagnostic>)> {
        Ok((self.paths, self.notes.into_warnings()?))
    }

    pub fn source(&self, file: FileId) -> &Source {
        &self.sources[file]
    }

    /// The text at `span`, before macros were expanded.
    pub fn spelling(&self, span: Span) -> &str {
        &self.sources[span.file].text()[span.start..span.end]
    }

    /// `span` as "line 3 of game.rc".
    pub fn place(&self, span: Span) -> String {
        let diagnostic = self.sources[span.file].diagnostic(span.start..span.end, "");
        let name = diagnostic.path().file_name().unwrap_or_default().to_string_lossy();
        format!("line {} of {name}", diagnostic.line().unwrap_or(1))
    }

    pub fn error(&self, span: Span, message: impl Into<String>, remedy: impl Into<String>) -> Diagnostic {
        self.sources[span.file].diagnostic(span.start..span.end, message).with_remedy(remedy)
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, remedy: &str) {
        self.note(Note::warning(span, message, remedy));
    }

    pub fn takes_warnings(&self) -> bool {
        self.notes.takes_warnings()
    }

    /// See [`Note::Flaw`].
    pub fn flaw(&mut self, span: Span, message: impl Into<String>, remedy: &str) {
        self.note(Note::Flaw(Mistake::new(span, message, remedy)));
    }

    /// Notes what the way in which a file was saved does to it.
    pub fn check_form(&mut self, file: FileId) {
        if self.sources[file].had_bare_carriage_return() {
            let (theirs, remedy) = ("ends no line at a CR alone, as in this file", "save it with CRLF or LF");
            self.note(Note::difference(Span { file, start: 0, end: 0 }, theirs, remedy));
        }
        self.sources[file].early_end().into_iter().for_each(|warning| self.notes.add_warning(warning));
    }

    pub fn note(&mut self, note: Note) {
        self.notes.add(note, |Mistake { span, message, remedy }| {
            self.sources[span.file].diagnostic(span.start..span.end, message).with_remedy(remedy)
        });
    }

    /// Looks beside the file that holds `span`, then beside the script, then in the include folders.
    pub fn find(&mut self, name: &str, span: Span) -> Result<Option<PathBuf>> {
        if let Some(path) = self.find_exactly(name, span)? {
            return Ok(Some(path));
        }
        let short = short_path(name);
        let found = self.find_exactly(&short, span)?;
        if found.is_some() {
            self.warn(span, format!("there is no `{name}`, so `{short}` is read, as on DOS"), "write that name");
        }
        Ok(found)
    }

    pub fn exists(&self, name: &str, span: Span) -> bool {
        matches!(self.find_exactly(name, span), Ok(Some(_)))
    }

    fn find_exactly(&self, name: &str, span: Span) -> Result<Option<PathBuf>> {
        let beside = [span.file, SCRIPT].map(|file| self.sources[file].folder());
        let mut folders = beside.into_iter().chain(self.include_dirs.iter().map(PathBuf::as_path));
        let found = folders.find_map(|folder| find_file(folder, name).transpose()).transpose();
        found.map_err(|error| self.error(span, format!("cannot choose `{name}`: {error}"), "spell its name exactly"))
    }

    pub fn not_found(&self, name: &str, span: Span) -> Diagnostic {
        self.error(span, format!("cannot find `{name}`"), "put it beside this file, or give its path from there")
    }

    fn unreadable(&self, path: &Path, span: Span, error: &io::Error) -> Diagnostic {
        self.error(span, format!("cannot read {}: {error}", path.display()), "check the file, or name another")
    }

    fn remember(&mut self, path: &Path) {
        if !self.paths.iter().any(|known| known.as_os_str() == path.as_os_str()) {
            self.paths.push(path.to_owned());
        }
    }

    pub fn include(&mut self, path: &Path, span: Span) -> Result<FileId> {
        let source = Source::read(path).map_err(|error| self.unreadable(path, span, &error))?;
        self.text_size += source.text().len();
        if self.text_size > limits::TOTAL_TEXT || self.sources.len() > SCRIPT + limits::INCLUDES {
            let message = format!("past the limit of {} includes or {} bytes", limits::INCLUDES, limits::TOTAL_TEXT);
            return Err(self.error(span, message, "include each file only once"));
        }
        self.remember(path);
        self.sources.push(source);
        Ok(self.sources.len() - 1)
    }

    /// Reads the file that a resource is made from.
    pub fn data(&mut self, name: &str, span: Span) -> Result<Vec<u8>> {
        let path = self.find(name, span)?.ok_or_else(|| self.not_found(name, span))?;
        let bytes = read_limited(&path, limits::DATA_FILE).map_err(|error| self.unreadable(&path, span, &error))?;
        self.count_data(bytes.len(), span)?;
        self.remember(&path);
        Ok(bytes)
    }

    /// Counts bytes read, or pixels decoded, against their limit.
    pub fn count_data(&mut self, size: usize, span: Span) -> Result<()> {
        self.data_size += size;
        if self.data_size > limits::TOTAL_DATA {
            let message = format!("the script's files are past the limit of {} bytes and pixels", limits::TOTAL_DATA);
            return Err(self.error(span, message, "keep large data in files that the program reads as it runs"));
        }
        Ok(())
    }
}
