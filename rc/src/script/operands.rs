//! The pieces that statements are made of. A comma after an operand is optional, as in Microsoft's compiler.

use ne_linker::ResourceId;

use super::Compiler;
use crate::expression::{Context, Value, evaluate};
use crate::files::Span;
use crate::lexer::{Kind, Token};
use crate::{Result, limits};

fn is_begin(token: &Token) -> bool {
    token.is("BEGIN") || token.is("{")
}

impl Compiler<'_, '_> {
    pub(super) fn comma(&mut self) {
        while self.tokens.take_if(",") {}
    }

    pub(super) fn is_at_begin(&self) -> bool {
        is_begin(self.tokens.peek())
    }

    pub(super) fn is_at_number(&self) -> bool {
        let next = self.tokens.peek();
        next.is_number() || next.kind == Kind::Character || ["(", "-", "+", "~"].iter().any(|sign| next.is(sign))
    }

    /// Calls `item` for each item between `BEGIN` and `END`, and returns the place of `BEGIN`.
    pub(super) fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<Span> {
        if !self.is_at_begin() {
            return Err(self.expected("BEGIN", "put the items between BEGIN and END"));
        }
        let begin = self.tokens.take().span;
        while !(self.tokens.take_if("END") || self.tokens.take_if("}")) {
            if self.tokens.is_at_end() {
                return self.fail(begin, "this BEGIN has no END", "add END after its last item");
            }
            item(self)?;
        }
        Ok(begin)
    }

    pub(super) fn value(&mut self, context: Context, what: &str) -> Result<(Value, Span)> {
        let start = self.tokens.peek().span;
        if self.is_at_begin() || self.tokens.peek().is("END") {
            return Err(self.expected(what, "add it to the line before"));
        }
        let value = evaluate(&mut self.tokens, context, what).map_err(|mistake| mistake.report(self.files))?;
        Ok((value, self.tokens.since(start)))
    }

    pub(super) fn fit_word(&self, value: Value, span: Span) -> Result<u16> {
        let message = || format!("{} does not fit in 16 bits", value.number);
        value.word().ok_or_else(|| self.files.error(span, message(), "use a number from -32768 to 65535"))
    }

    pub(super) fn fit_long(&self, value: Value, span: Span) -> Result<u32> {
        let message = || format!("{} does not fit in 32 bits", value.number);
        value.long().ok_or_else(|| self.files.error(span, message(), "use a smaller number"))
    }

    pub(super) fn word(&mut self, what: &str) -> Result<(u16, Span)> {
        let (value, span) = self.value(Context::Number, what)?;
        self.comma();
        Ok((self.fit_word(value, span)?, span))
    }

    pub(super) fn rectangle(&mut self) -> Result<[u16; 4]> {
        Ok([self.word("x")?.0, self.word("y")?.0, self.word("a width")?.0, self.word("a height")?.0])
    }

    /// Reads a style, and applies it to `default`. Terms with no operator between them are joined by `|`.
    pub(super) fn style(&mut self, default: u32) -> Result<u32> {
        let start = self.tokens.peek().span;
        let mut style = Value { number: default.into(), ..Value::default() };
        loop {
            style = style.or(self.value(Context::Style, "a style")?.0);
            if !self.is_at_style() {
                let span = self.tokens.since(start);
                self.comma();
                return self.fit_long(style, span);
            }
        }
    }

    pub(super) fn is_at_style(&self) -> bool {
        self.is_at_number() || self.tokens.peek().is("NOT")
    }

    /// Takes tokens up to the next space, comma or brace, as the parts of a name or a file name.
    pub(super) fn unspaced(&mut self) -> (String, Span) {
        let first = self.tokens.take();
        let mut text = first.text.to_string();
        while let next = self.tokens.peek()
            && !(next.follows_space || next.is(",") || next.is("{") || next.kind == Kind::String)
        {
            text.push_str(&self.tokens.take().text);
        }
        (text, self.tokens.since(first.span))
    }

    /// A resource's or a class's number or name, in the letter case in which it is written.
    pub(super) fn resource_id(&mut self, what: &str) -> Result<ResourceId> {
        self.resource_id_in(Context::Number, what)
    }

    pub(super) fn resource_id_in(&mut self, context: Context, what: &str) -> Result<ResourceId> {
        if self.is_at_number() {
            let (value, span) = self.value(context, what)?;
            return match u16::try_from(value.number) {
                Ok(number @ ..=ResourceId::MAX_NUMBER) => Ok(ResourceId::Number(number)),
                _ => self.fail(span, format!("{} cannot number a resource", value.number), "use 1 to 32767, or a name"),
            };
        }
        let (name, span) = match self.tokens.peek() {
            next if next.kind == Kind::String => (next.contents().to_owned(), self.tokens.take().span),
            next if next.kind == Kind::Word && !is_begin(next) && !next.is("END") => self.unspaced(),
            _ => return Err(self.expected(what, "a resource is written `name TYPE ...`, and each BEGIN has one END")),
        };
        if !(1..=limits::COUNTED_TEXT).contains(&name.len()) || !name.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return self.fail(span, format!("`{name}` cannot be a name"), "use 1 to 255 ASCII characters");
        }
        Ok(ResourceId::Name(name))
    }
}
