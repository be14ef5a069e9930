//! The names and numbers of resources, types and classes.

use ne_format::ResourceId;

use super::operands::is_at_number;
use super::{Compiler, upper_case};
use crate::expression::{Context, evaluate};
use crate::files::{BUILT_IN, Span};
use crate::lexer::Kind;
use crate::notes::Note;
use crate::{Result, limits, microsoft};

pub const LAYOUT: &str = "a resource is written `name TYPE ...`, and each BEGIN has one END";

impl Compiler<'_, '_> {
    /// Takes tokens up to the next space, brace or string, as the parts of a name or a file name. A comma ends it too,
    /// unless `holds_commas` and no space follows.
    pub(super) fn unspaced(&mut self, holds_commas: bool) -> (String, Span) {
        let first = self.tokens.take();
        let mut text = first.text.to_string();
        while let next = self.tokens.peek()
            && !(next.follows_space || next.is("{") || next.kind == Kind::String)
            && (!next.is(",") || holds_commas && !self.tokens.look(1).follows_space)
        {
            text.push_str(&self.tokens.take().text);
        }
        (text, self.tokens.since(first.span))
    }

    /// Takes out of `id` what a program's file cannot hold.
    fn checked(&mut self, id: ResourceId, span: Span) -> Result<ResourceId> {
        let (kept, message, remedy) = match &id {
            ResourceId::Number(number) => (
                ResourceId::Number(number & ResourceId::MAX_NUMBER),
                format!("{number} cannot number a resource"),
                "use 1 to 32767, or a name",
            ),
            ResourceId::Name(name) => {
                let kept = name.replace(|character| !matches!(character, ' '..='~'), "");
                let (message, remedy) = (format!("`{name}` cannot be a name"), "use 1 to 255 ASCII characters");
                if !(1..=limits::COUNTED_TEXT).contains(&kept.len()) {
                    return self.fail(span, message, remedy);
                }
                (ResourceId::Name(kept), message, remedy)
            }
        };
        if kept != id {
            self.files.flaw(span, message, remedy);
            self.files.note(Note::difference(span, &format!("may not take this for `{kept}`"), remedy));
        }
        Ok(kept)
    }

    /// The name or the type of a resource, in the letter case in which it is written.
    pub(super) fn resource_name(&mut self, what: &str) -> Result<ResourceId> {
        let first = self.tokens.peek().clone();
        let (theirs, their_end) = self.tokens.trial(microsoft::name);
        let id = match first.kind {
            _ if is_at_number(&self.tokens) => self.resource_number(what, &theirs, their_end)?,
            Kind::String => {
                self.tokens.take();
                ResourceId::Name(first.contents().to_owned())
            }
            Kind::Word | Kind::Sign if !["{", "}", ","].iter().any(|sign| first.is(sign)) => {
                ResourceId::Name(self.unspaced(true).0)
            }
            _ => return Err(self.expected(what, LAYOUT)),
        };
        let span = self.tokens.since(first.span);
        while self.tokens.take_if(",") {}
        if first.origin.is_some_and(|origin| origin.file == BUILT_IN) {
            let note = Note::difference(span, "keeps this name unless a header defines it", "choose another name");
            self.files.note(note);
        }
        self.compare_names(&id, &theirs, span);
        self.checked(id, span)
    }

    /// A statement's name that holds `{`, where no block can begin.
    pub(super) fn name_with_brace(&mut self) -> Result<Option<ResourceId>> {
        let (theirs, end) = self.tokens.trial(microsoft::name);
        let length = end - self.tokens.position();
        let Some(brace) = (1..length).map(|at| self.tokens.look(at)).find(|token| token.is("{")) else {
            return Ok(None);
        };
        let span = brace.span;
        self.files.flaw(span, format!("this `{{` is part of the name, which is taken for `{theirs}`"), LAYOUT);
        self.tokens.go_to(end);
        self.checked(upper_case(&theirs), span).map(Some)
    }

    pub(super) fn compare_names(&mut self, ours: &ResourceId, theirs: &ResourceId, span: Span) {
        if upper_case(ours) != upper_case(theirs) {
            let theirs = match theirs {
                ResourceId::Number(number) => format!("takes this for the number {number}"),
                ResourceId::Name(name) => format!("takes this for the name `{name}`"),
            };
            self.files.note(Note::difference(span, &theirs, "write one decimal number, or a name with no quotes"));
        }
    }

    /// What only starts like a number, such as `1st`, is read as Microsoft's RC reads it.
    fn resource_number(&mut self, what: &str, theirs: &ResourceId, their_end: usize) -> Result<ResourceId> {
        let start = self.tokens.peek().span;
        let (value, end) = self.tokens.trial(|tokens| evaluate(tokens, Context::Number, what));
        self.tokens.go_to(end);
        let next = self.tokens.peek();
        let is_whole = next.follows_space || next.is(",") || next.is("{") || next.kind == Kind::String;
        match value.map(|value| u16::try_from(value.number).ok().filter(|_| is_whole)) {
            Ok(Some(number)) => return Ok(ResourceId::Number(number)),
            // A slip in an expression with spaces is no name.
            Err(mistake) if end > their_end => return Err(mistake.report(self.files)),
            _ => self.tokens.go_to(their_end),
        }
        let message = format!("this is no number from 0 to 32767, so it is taken for `{theirs}`, as in Microsoft's RC");
        self.files.warn(self.tokens.since(start), message, "write a number, or a name that starts with a letter");
        Ok(theirs.clone())
    }

    /// An operand that is a number or a bare name.
    pub(super) fn number_or_name(&mut self, context: Context, what: &str) -> Result<ResourceId> {
        if is_at_number(&self.tokens) {
            return Ok(ResourceId::Number(self.word_in(context, what)?.0));
        }
        if self.tokens.peek().kind != Kind::Word || self.is_at_begin() || self.tokens.peek().is("END") {
            return Err(self.expected(what, "write a number, or a name between `\"` marks"));
        }
        let (name, span) = self.unspaced(false);
        self.comma();
        self.checked(ResourceId::Name(name), span)
    }

    /// A window class, whose name may be a string.
    pub(super) fn class_name(&mut self, what: &str) -> Result<ResourceId> {
        if self.tokens.peek().kind != Kind::String {
            return self.number_or_name(Context::Number, what);
        }
        Ok(ResourceId::Name(self.text(what)?.bytes.into_iter().map(char::from).collect()))
    }
}
