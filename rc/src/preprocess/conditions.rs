//! `#if` and its kin.

use super::macros::{Macros, name_after};
use crate::expression::{Context, evaluate};
use crate::files::{Files, Span};
use crate::lexer::Token;
use crate::limits;
use crate::notes::Note;
use crate::tokens::{Mistake, Tokens};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No branch has been taken yet.
    Waiting,
    Active,
    /// A branch was taken, or the whole group lies in skipped text.
    Done,
}

struct Group {
    opening: Span,
    state: State,
    has_else: bool,
    opens_with_name: bool,
}

/// The open conditionals of one file.
#[derive(Default)]
pub struct Conditions(Vec<Group>);

impl Conditions {
    pub fn is_active(&self) -> bool {
        self.0.last().is_none_or(|group| group.state == State::Active)
    }

    pub fn finish(self, files: &mut Files) {
        for open in self.0 {
            files.warn(open.opening, "this #if is not closed, so it lasts to the end of the file", "add #endif");
        }
    }

    pub fn obey(
        &mut self,
        directive: &Token,
        operands: &[Token],
        macros: &mut Macros,
        files: &mut Files,
    ) -> Result<(), Mistake> {
        let mistake = |message: &str, remedy| Err(Mistake::new(directive.span, message, remedy));
        if directive.is("if") || directive.is("ifdef") || directive.is("ifndef") {
            if self.0.len() == limits::NESTING {
                return mistake(&format!("conditionals are nested past the limit of {}", limits::NESTING), "use #elif");
            }
            let state = if self.is_active() { State::Waiting } else { State::Done };
            self.0.push(Group {
                opening: directive.span,
                state,
                has_else: false,
                opens_with_name: !directive.is("if"),
            });
        }
        let Some(group) = self.0.last_mut() else { return mistake("there is no #if for this", "remove it") };
        if directive.is("endif") {
            self.0.pop();
            return Ok(());
        }
        if group.has_else {
            return mistake("this comes after the #else of its #if", "put it before the #else, or remove it");
        }
        if directive.is("elif") && group.opens_with_name {
            let remedy = "open with `#if defined(NAME)`";
            files.note(Note::difference(
                directive.span,
                "refuses or misreads an #elif after #ifdef or #ifndef",
                remedy,
            ));
        }
        group.has_else = directive.is("else");
        group.state = match group.state {
            State::Waiting if holds(directive, operands, macros, files)? => State::Active,
            State::Waiting => State::Waiting,
            State::Active | State::Done => State::Done,
        };
        Ok(())
    }
}

fn holds(directive: &Token, operands: &[Token], macros: &mut Macros, files: &mut Files) -> Result<bool, Mistake> {
    if directive.is("else") {
        return Ok(true);
    }
    if let Some(constant) = operands.iter().find(|name| macros.is_built_in(name) && &*name.text != "RC_INVOKED") {
        let theirs = "knows this name only if a header defines it, and here it is always defined";
        files.note(Note::difference(constant.span, theirs, "test a macro of your own"));
    }
    if directive.is("ifdef") || directive.is("ifndef") {
        return Ok(macros.is_defined(name_after(directive, operands)?) == directive.is("ifdef"));
    }
    let decided = decide_defined(operands, macros)?;
    let mut tokens = Tokens::new(macros.expand(decided)?, directive.span);
    let value = evaluate(&mut tokens, Context::Condition, "a condition")?;
    if !tokens.is_at_end() {
        files.warn(tokens.peek().span, "the condition ends before this", "join conditions with `&&` or `||`");
    }
    if value.was_wide {
        let remedy = "keep to numbers from -32768 to 32767";
        files.note(Note::difference(directive.span, "works out a condition in 16 bits", remedy));
    }
    if value.had_chain {
        let theirs = "ends a condition at the second of two comparisons or shifts in a row";
        files.note(Note::difference(directive.span, theirs, "add parentheses"));
    }
    Ok(value.number != 0)
}

/// Replaces each `defined NAME` and `defined(NAME)` with 1 or 0.
fn decide_defined(mut operands: &[Token], macros: &Macros) -> Result<Vec<Token>, Mistake> {
    let mut tokens = Vec::new();
    while let Some(token) = operands.split_off_first() {
        if !token.is("defined") {
            tokens.push(token.clone());
            continue;
        }
        let (name, rest) = match operands {
            [open, name, close, rest @ ..] if open.is("(") && close.is(")") => (name, rest),
            _ => (name_after(token, operands)?, &operands[1..]),
        };
        tokens.push(Token { text: if macros.is_defined(name) { "1" } else { "0" }.into(), ..token.clone() });
        operands = rest;
    }
    Ok(tokens)
}
