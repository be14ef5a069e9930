//! The statements that take a file, and raw data.

use ne_format::ResourceId;
use ne_format::res::Fields;

use super::Compiler;
use crate::Result;
use crate::expression::Context;
use crate::files::Span;
use crate::font;
use crate::image::{self, ImageKind};
use crate::lexer::Kind;
use crate::notes::Note;

impl Compiler<'_, '_> {
    /// Whether the name of a file that can be read comes next, perhaps after options.
    pub(super) fn is_at_file(&mut self) -> bool {
        let start = self.tokens.position();
        self.memory_options(0);
        let is_file = self.file().is_ok();
        self.tokens.go_to(start);
        is_file
    }

    /// Takes the name of a file that exists, if no other file's name or block can follow it.
    pub(super) fn take_last_file(&mut self) -> bool {
        let start = self.tokens.position();
        let (name, span) = self.unspaced(false);
        let next = self.tokens.peek();
        let is_last =
            next.kind == Kind::End || next.is_number() && next.starts_line && !self.files.exists(&next.text, span);
        let is_file = is_last && !name.is_empty() && self.files.exists(&name, span);
        if !is_file {
            self.tokens.go_to(start);
        }
        is_file
    }

    fn file(&mut self) -> Result<(Vec<u8>, Span)> {
        let (name, span) = match self.tokens.peek() {
            next if next.kind == Kind::String => (next.contents().to_owned(), self.tokens.take().span),
            next if matches!(next.kind, Kind::End | Kind::Unclosed) || self.is_at_begin() => {
                return Err(self.expected("a file name", "this type of resource is read from a file"));
            }
            _ => self.unspaced(false),
        };
        Ok((self.files.data(&name, span)?, span))
    }

    /// No contents, for a file that is not what its statement says.
    fn leave_out(&mut self, span: Span, message: &str, remedy: &str) -> Vec<u8> {
        self.files.flaw(span, message, remedy);
        self.files.note(Note::difference(span, "stores this file, which is left out here", remedy));
        Vec::new()
    }

    pub(super) fn image(&mut self, kind: ImageKind) -> Result<Vec<u8>> {
        let (file, span) = self.file()?;
        let image = match image::convert(kind, &file) {
            Ok(image) => image,
            Err(error) if image::is_later_format(&file) => return self.fail(span, error.message, error.remedy),
            Err(error) => return Ok(self.leave_out(span, &error.message, error.remedy)),
        };
        self.files.count_data(image.pixels_read, span)?;
        match image.unused_bytes {
            None => self.files.note(Note::Extension),
            Some(0) => {}
            Some(count) => {
                let theirs = format!("copies the {count} bytes that follow this image");
                self.files.note(Note::difference(span, &theirs, "cut them off the file"));
            }
        }
        for warning in image.warnings {
            self.files.warn(span, warning.message, warning.remedy);
        }
        Ok(image.data)
    }

    pub(super) fn font(&mut self, name: &ResourceId, name_span: Span) -> Result<Vec<u8>> {
        let &ResourceId::Number(number) = name else {
            return self.fail(name_span, "a font cannot have a name", "give it a number");
        };
        let (file, span) = self.file()?;
        if let Some((message, remedy)) = self.options.module.and_then(|module| font::objection(module, &file)) {
            return self.fail(span, message, remedy);
        }
        if self.fonts.add(number, &file).is_none() {
            let remedy = "name a .FNT file of version 1 or 2";
            return Ok(self.leave_out(span, "this is not a font of Windows 1.x or 2.x", remedy));
        }
        Ok(file)
    }

    pub(super) fn raw_data(&mut self) -> Result<Vec<u8>> {
        if !self.is_at_begin() {
            let (file, span) = self.file()?;
            if file.is_empty() {
                self.files.warn(span, "this resource is left out, because its file is empty", "put a byte in the file");
            }
            return Ok(file);
        }
        self.files.note(Note::Extension);
        let mut bytes = Vec::new();
        let begin = self.block(|this| {
            if this.tokens.peek().kind == Kind::String {
                bytes.extend(this.string("a string")?.bytes);
                return Ok(());
            }
            let (value, span) = this.value(Context::Number, "a number or a string")?;
            this.comma();
            if value.is_long {
                bytes.extend(value.long(span).map_err(|mistake| mistake.report(this.files))?.to_le_bytes());
            } else {
                bytes.words(&[value.word(span).map_err(|mistake| mistake.report(this.files))?]);
            }
            Ok(())
        })?;
        if bytes.is_empty() {
            return self.fail(begin, "this resource is empty", "a resource holds at least one byte");
        }
        Ok(bytes)
    }
}
