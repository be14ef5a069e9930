//! A cursor over tokens, and the mistakes found through it.

use source_text::Diagnostic;

use crate::files::{Files, Span};
use crate::lexer::{Kind, Token};

/// An error that has not been given its source line yet, which is cheap to make and to drop.
#[derive(Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub remedy: String,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { span, message: message.into(), remedy: remedy.into() }
    }

    pub fn report(self, files: &Files) -> Diagnostic {
        files.error(self.span, self.message, self.remedy)
    }
}

pub struct Tokens {
    /// The last is [`Kind::End`].
    tokens: Vec<Token>,
    at: usize,
}

impl Tokens {
    /// `fallback` is the place to point at if there are no tokens.
    pub fn new(mut tokens: Vec<Token>, fallback: Span) -> Self {
        let last = tokens.last().map_or(fallback, |token| token.span);
        let span = Span { start: last.end, ..last };
        tokens.push(Token {
            kind: Kind::End,
            text: "".into(),
            span,
            origin: None,
            follows_space: true,
            starts_line: true,
            is_inert: true,
        });
        Self { tokens, at: 0 }
    }

    pub fn peek(&self) -> &Token {
        &self.tokens[self.at]
    }

    /// The token after `skipped` others.
    pub fn look(&self, skipped: usize) -> &Token {
        &self.tokens[(self.at + skipped).min(self.tokens.len() - 1)]
    }

    /// Calls `read` and goes back. Also returns the position that it reached, for [`Self::go_to`].
    pub fn trial<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> (T, usize) {
        let start = self.at;
        let outcome = read(self);
        (outcome, std::mem::replace(&mut self.at, start))
    }

    pub fn position(&self) -> usize {
        self.at
    }

    pub fn go_to(&mut self, position: usize) {
        self.at = position;
    }

    pub fn is_at_end(&self) -> bool {
        self.peek().kind == Kind::End
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.at += usize::from(!self.is_at_end());
        token
    }

    pub fn take_if(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.at += usize::from(found);
        found
    }

    /// Takes the next token if it is one of the table's keywords, and returns that keyword's row.
    pub fn take_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(keyword, _)| self.take_if(keyword)).map(|&(_, row)| row)
    }

    pub fn follows_comma(&self) -> bool {
        self.tokens[self.at.saturating_sub(1)].is(",")
    }

    /// From `start` to the end of the token taken last.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    /// The error for finding the next token instead of `what`.
    pub fn expected(&self, what: &str, remedy: &str) -> Mistake {
        let Token { kind, text, span, .. } = self.peek();
        match kind {
            Kind::End => Mistake::new(*span, format!("expected {what}, found nothing more"), remedy),
            Kind::Unclosed => {
                Mistake::new(*span, "this string is not closed", "end it with `\"`, or end the line with `\\` to go on")
            }
            _ if text.starts_with(['“', '”']) => {
                Mistake::new(*span, format!("expected {what}, found a curly quotation mark"), "write `\"`")
            }
            _ => Mistake::new(*span, format!("expected {what}, found `{text}`"), remedy),
        }
    }
}
