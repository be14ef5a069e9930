//! The statements that take a file, and raw data.

use ne_linker::ResourceId;

use super::Compiler;
use crate::Result;
use crate::expression::Context;
use crate::files::Span;
use crate::image::{self, ImageKind};
use crate::lexer::Kind;
use crate::notes::Note;
use crate::res::Fields;

impl Compiler<'_, '_> {
    /// Whether the name of a file that can be read comes next, perhaps after options.
    pub(super) fn is_at_file(&mut self) -> bool {
        let start = self.tokens.position();
        self.memory_options(0);
        let is_file = self.file().is_ok();
        self.tokens.go_to(start);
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

    pub(super) fn image(&mut self, kind: ImageKind) -> Result<Vec<u8>> {
        let (file, span) = self.file()?;
        let image = image::convert(kind, &file).map_err(|error| self.files.error(span, error.message, error.remedy))?;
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
        if self.fonts.add(number, &file).is_none() {
            return self.fail(span, "this is not a font of Windows 1.x or 2.x", "name a .FNT file of version 1 or 2");
        }
        Ok(file)
    }

    pub(super) fn raw_data(&mut self) -> Result<Vec<u8>> {
        if !self.is_at_begin() {
            return self.file().map(|(bytes, _)| bytes);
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
