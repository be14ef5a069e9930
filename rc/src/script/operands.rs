//! Blocks, numbers and styles. A comma after a keyword or an operand is optional.

use super::Compiler;
use crate::expression::{Context, Value, evaluate};
use crate::files::Span;
use crate::lexer::Kind;
use crate::notes::Note;
use crate::tokens::{Mistake, Tokens};
use crate::{Result, microsoft};

/// The keywords, other than controls and menu options, that may follow an operand.
const AFTER_OPERAND: [&str; 8] = ["BEGIN", "{", "STYLE", "CAPTION", "MENU", "CLASS", "MENUITEM", "POPUP"];

pub(super) fn is_at_number(tokens: &Tokens) -> bool {
    let next = tokens.peek();
    next.is_number() || next.kind == Kind::Character || ["(", "-", "+", "~"].iter().any(|sign| next.is(sign))
}

fn is_at_style(tokens: &Tokens) -> bool {
    is_at_number(tokens) || tokens.peek().is("NOT")
}

fn value(tokens: &mut Tokens, context: Context, what: &str) -> Result<Value, Mistake> {
    if ["BEGIN", "{", "END"].iter().any(|keyword| tokens.peek().is(keyword)) {
        return Err(tokens.expected(what, "add it to the line before"));
    }
    evaluate(tokens, context, what)
}

/// Terms with no operator between them are joined by `|`.
fn style(tokens: &mut Tokens, default: u32) -> Result<u32, Mistake> {
    let start = tokens.peek().span;
    let mut style = Value { number: default.into(), ..Value::default() };
    loop {
        style = style.or(value(tokens, Context::Style, "a style")?);
        if !is_at_style(tokens) {
            return style.long(tokens.since(start));
        }
    }
}

impl Compiler<'_, '_> {
    pub(super) fn comma(&mut self) {
        while self.tokens.take_if(",") {}
        self.skip_stray_parentheses();
    }

    /// Takes the next token if it is this keyword, and any comma after it.
    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        self.keyword_from(&[(keyword, ())]).is_some()
    }

    pub(super) fn keyword_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        self.tokens.take_from(table).inspect(|_| self.comma())
    }

    pub(super) fn is_at_begin(&self) -> bool {
        self.tokens.peek().is("BEGIN") || self.tokens.peek().is("{")
    }

    pub(super) fn is_at_style(&self) -> bool {
        is_at_style(&self.tokens)
    }

    /// Calls `item` for each item between `BEGIN` and `END`, and returns the place of `BEGIN`.
    pub(super) fn block(&mut self, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<Span> {
        if !self.is_at_begin() {
            return Err(self.expected("BEGIN", "put the items between BEGIN and END"));
        }
        let begin = self.tokens.take().span;
        self.comma();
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
        let value = value(&mut self.tokens, context, what).map_err(|mistake| mistake.report(self.files))?;
        Ok((value, self.tokens.since(start)))
    }

    /// Reads an operand as C does, and any comma after it. Where that fails, Microsoft's reading is taken with a
    /// warning. Also returns Microsoft's value if it read the same tokens and got another.
    fn operand(
        &mut self,
        ours: impl FnOnce(&mut Tokens) -> Result<u32, Mistake>,
        theirs: impl FnOnce(&mut Tokens) -> Option<u32>,
    ) -> Result<(u32, Span, Option<u32>)> {
        let start = self.tokens.peek().span;
        let ((ours, our_end), (theirs, their_end)) = (self.tokens.trial(ours), self.tokens.trial(theirs));
        self.tokens.go_to(their_end);
        // It may read a sign as part of another operand.
        let stops_at_sign = self.tokens.peek().is("-") || self.tokens.peek().is("+");
        let is_whole = matches!(self.tokens.peek().kind, Kind::String | Kind::End)
            || self.tokens.peek().is(",")
            || is_at_number(&self.tokens) && !stops_at_sign
            || self.is_at_control()
            || self.is_at_menu_option()
            || AFTER_OPERAND.iter().any(|keyword| self.tokens.peek().is(keyword));
        self.tokens.go_to(our_end);
        let ours = match ours {
            Ok(_) if their_end > our_end && self.tokens.peek().is(")") => {
                Err(Mistake::new(self.tokens.peek().span, "this `)` closes nothing", "remove it"))
            }
            ours => ours,
        };
        let (value, other) = match (ours, theirs) {
            (Ok(ours), Some(theirs)) if our_end == their_end => (ours, Some(theirs).filter(|&theirs| theirs != ours)),
            (Ok(ours), _) => {
                if !stops_at_sign {
                    self.files.note(Note::Extension);
                }
                (ours, None)
            }
            (Err(Mistake { span, message, remedy }), Some(theirs)) if is_whole => {
                self.files.warn(span, format!("{message}; the value is {theirs}, as in Microsoft's RC"), &remedy);
                self.tokens.go_to(their_end);
                (theirs, None)
            }
            (Err(mistake), _) => return Err(mistake.report(self.files)),
        };
        let span = self.tokens.since(start);
        self.check_space();
        self.comma();
        Ok((value, span, other))
    }

    pub(super) fn word(&mut self, what: &str) -> Result<(u16, Span)> {
        self.word_in(Context::Number, what)
    }

    pub(super) fn word_in(&mut self, context: Context, what: &str) -> Result<(u16, Span)> {
        let first = self.tokens.peek().clone();
        if first.is("+") {
            let note = Note::difference(first.span, "adds this to the number before the comma", "remove the `+`");
            self.files.note(note);
        }
        let (word, span, other) = self.operand(
            |tokens| value(tokens, context, what)?.word(tokens.since(first.span)).map(u32::from),
            |tokens| microsoft::number(tokens).map(|operand| operand.value & 0xFFFF),
        )?;
        if let Some(theirs) = other {
            let message = format!(
                "this is {word}, as in C, but {theirs} in Microsoft's RC, which goes from left to right and ignores \
                 parentheses"
            );
            self.files.warn(span, message, "put every `+` before the first `|`, or write the number");
        }
        Ok((word as u16, span))
    }

    /// How to read the next operands. `-` subtracts, unless that leaves a count that `is_enough` refuses, and taking it
    /// for a sign gives `count`.
    pub(super) fn context_for(&mut self, count: usize, is_enough: impl Fn(usize) -> bool) -> Context {
        let mut count_in = |context| {
            let operand = |tokens: &mut Tokens| {
                let is_read = value(tokens, context, "").is_ok();
                while tokens.take_if(",") {}
                is_read
            };
            self.tokens.trial(|tokens| (0..count).take_while(|_| operand(tokens)).count()).0
        };
        if is_enough(count_in(Context::Number)) || count_in(Context::Signed) < count {
            return Context::Number;
        }
        let message = "an operand is missing, so each `-` here starts another number, as in Microsoft's RC";
        self.files.warn(self.tokens.peek().span, message, "put a comma between each two operands");
        Context::Signed
    }

    pub(super) fn rectangle(&mut self) -> Result<[u16; 4]> {
        let context = self.context_for(4, |count| count == 4);
        let mut word = |what| self.word_in(context, what).map(|(word, _)| word);
        Ok([word("x")?, word("y")?, word("a width")?, word("a height")?])
    }

    /// Reads a style, and applies it to `default`.
    pub(super) fn style(&mut self, default: u32) -> Result<u32> {
        let (style, span, other) =
            self.operand(|tokens| style(tokens, default), |tokens| microsoft::style(tokens, default))?;
        if let Some(theirs) = other {
            let theirs = format!("makes the style {theirs:#X}, not {style:#X}");
            let remedy = "join the terms with `|` alone, and give each its own NOT";
            self.files.note(Note::difference(span, &theirs, remedy));
        }
        Ok(style)
    }
}
