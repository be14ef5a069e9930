//! `#if` and its kin.

use super::macros::{Macros, name_after};
use crate::expression::{Context, evaluate};
use crate::files::Span;
use crate::lexer::Token;
use crate::limits;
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
}

/// The open conditionals of one file.
#[derive(Default)]
pub struct Conditions(Vec<Group>);

impl Conditions {
    pub fn is_active(&self) -> bool {
        self.0.last().is_none_or(|group| group.state == State::Active)
    }

    pub fn finish(self) -> Result<(), Mistake> {
        self.0.last().map_or(Ok(()), |open| Err(Mistake::new(open.opening, "this #if is not closed", "add #endif")))
    }

    pub fn obey(&mut self, directive: &Token, operands: &[Token], macros: &mut Macros) -> Result<(), Mistake> {
        let mistake = |message: &str, remedy| Err(Mistake::new(directive.span, message, remedy));
        if directive.is("if") || directive.is("ifdef") || directive.is("ifndef") {
            if self.0.len() == limits::NESTING {
                return mistake(&format!("conditionals are nested past the limit of {}", limits::NESTING), "use #elif");
            }
            let state = if self.is_active() { State::Waiting } else { State::Done };
            self.0.push(Group { opening: directive.span, state, has_else: false });
        }
        let Some(group) = self.0.last_mut() else { return mistake("there is no #if for this", "remove it") };
        if directive.is("endif") {
            self.0.pop();
            return Ok(());
        }
        if group.has_else {
            return mistake("this comes after the #else of its #if", "put it before the #else, or remove it");
        }
        group.has_else = directive.is("else");
        group.state = match group.state {
            State::Waiting if holds(directive, operands, macros)? => State::Active,
            State::Waiting => State::Waiting,
            State::Active | State::Done => State::Done,
        };
        Ok(())
    }
}

fn holds(directive: &Token, operands: &[Token], macros: &mut Macros) -> Result<bool, Mistake> {
    if directive.is("else") {
        return Ok(true);
    }
    if directive.is("ifdef") || directive.is("ifndef") {
        return Ok(macros.is_defined(name_after(directive, operands)?) == directive.is("ifdef"));
    }
    let decided = decide_defined(operands, macros)?;
    let mut tokens = Tokens::new(macros.expand(decided)?, directive.span);
    let value = evaluate(&mut tokens, Context::Condition, "a condition")?;
    if !tokens.is_at_end() {
        return Err(tokens.expected("the end of the condition", "join conditions with `&&` or `||`"));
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
