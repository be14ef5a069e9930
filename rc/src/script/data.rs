//! The statements that take a file, and raw data.

use ne_linker::ResourceId;

use super::Compiler;
use crate::Result;
use crate::expression::Context;
use crate::files::Span;
use crate::image::{self, ImageKind};
use crate::lexer::Kind;
use crate::res::Fields;

impl Compiler<'_, '_> {
    fn file(&mut self) -> Result<(Vec<u8>, Span)> {
        let (name, span) = match self.tokens.peek() {
            next if next.kind == Kind::String => (next.contents().to_owned(), self.tokens.take().span),
            next if matches!(next.kind, Kind::End | Kind::Unclosed) || self.is_at_begin() => {
                return Err(self.expected("a file name", "this type of resource is read from a file"));
            }
            _ => self.unspaced(),
        };
        let bytes = self.files.data(&name, span)?;
        if bytes.is_empty() {
            return self.fail(span, format!("`{name}` is empty"), "a resource holds at least one byte");
        }
        Ok((bytes, span))
    }

    pub(super) fn image(&mut self, kind: ImageKind) -> Result<Vec<u8>> {
        let (file, span) = self.file()?;
        let image = image::convert(kind, &file).map_err(|error| self.files.error(span, error.message, error.remedy))?;
        self.files.count_data(image.pixels_read, span)?;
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
        let mut bytes = Vec::new();
        let begin = self.block(|this| {
            if this.tokens.peek().kind == Kind::String {
                bytes.extend(this.string("a string")?.bytes);
                return Ok(());
            }
            let (value, span) = this.value(Context::Number, "a number or a string")?;
            this.comma();
            if value.is_long {
                bytes.extend(this.fit_long(value, span)?.to_le_bytes());
            } else {
                bytes.words(&[this.fit_word(value, span)?]);
            }
            Ok(())
        })?;
        if bytes.is_empty() {
            return self.fail(begin, "this resource is empty", "a resource holds at least one byte");
        }
        Ok(bytes)
    }
}
