//! Defines and expands macros.

use std::collections::HashMap;
use std::rc::Rc;

use crate::expression::{Context, evaluate};
use crate::files::{BUILT_IN, FileId, Files, Span};
use crate::lexer::{Kind, Token, classify, spell};
use crate::notes::Note;
use crate::tokens::{Mistake, Tokens};
use crate::{Id, limits};

type Parameters = Vec<Rc<str>>;

struct Macro {
    name: Token,
    /// Counts the definitions before it.
    order: usize,
    parameters: Option<Parameters>,
    body: Vec<Token>,
}

impl Macro {
    fn has_meaning_of(&self, other: &Self) -> bool {
        let same_body = self.body.iter().map(|token| &token.text).eq(other.body.iter().map(|token| &token.text));
        self.parameters == other.parameters && same_body
    }
}

/// What is still to be scanned.
enum Pending {
    Token(Token),
    /// The innermost active macro's text ends here.
    EndOfMacro,
}

#[derive(Default)]
pub struct Macros {
    table: HashMap<Rc<str>, Rc<Macro>>,
    definitions: usize,
    /// Where the script gave a built-in constant another value.
    overrides: Vec<Span>,
    /// The calls with the wrong number of arguments.
    flaws: Vec<Mistake>,
    /// The macros being expanded, outermost first.
    active: Vec<Rc<str>>,
    argument_depth: usize,
    /// Counts towards [`limits::EXPANSION`].
    spent: usize,
}

/// The macro name that must follow `directive`.
pub fn name_after<'a>(directive: &Token, operands: &'a [Token]) -> Result<&'a Token, Mistake> {
    operands.first().filter(|name| name.is_identifier()).ok_or_else(|| {
        let span = operands.first().unwrap_or(directive).span;
        Mistake::new(span, "expected a macro's name", "a name has ASCII letters, digits and `_`, and no digit first")
    })
}

/// Splits what follows a macro's name into its parameters, if it has a list of them, and its body.
fn split_parameters(rest: &[Token]) -> Result<(Option<Parameters>, &[Token]), Mistake> {
    let Some(open) = rest.first().filter(|open| open.is("(") && !open.follows_space) else { return Ok((None, rest)) };
    let malformed = || {
        let remedy =
            format!("write up to {} names, as in `(a, b)`, or put a space before `(`", limits::MACRO_PARAMETERS);
        Mistake::new(open.span, "this is not a list of parameters", remedy)
    };
    let close = rest.iter().position(|token| token.is(")")).ok_or_else(malformed)?;
    let pieces = rest[1..close].split(|token| token.is(",")).filter(|_| close > 1).enumerate();
    let names = pieces.map(|(index, piece)| match piece {
        [name] if name.is_identifier() && index < limits::MACRO_PARAMETERS => Ok(name.text.clone()),
        _ => Err(malformed()),
    });
    Ok((Some(names.collect::<Result<_, _>>()?), &rest[close + 1..]))
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|part: char| !part.is_ascii_alphanumeric() && part != '_')
}

fn too_deep(span: Span) -> Mistake {
    Mistake::new(span, format!("macros are nested past the limit of {}", limits::NESTING), "define it more directly")
}

impl Macros {
    pub fn is_defined(&self, name: &Token) -> bool {
        self.table.contains_key(&name.text)
    }

    pub fn is_built_in(&self, name: &Token) -> bool {
        self.table.get(&name.text).is_some_and(|found| found.name.span.file == BUILT_IN)
    }

    pub fn take_overrides(&mut self) -> Vec<Span> {
        std::mem::take(&mut self.overrides)
    }

    pub fn take_flaws(&mut self) -> Vec<Mistake> {
        std::mem::take(&mut self.flaws)
    }

    /// Notes on the names that are left in expanded text, and that Microsoft's RC would have replaced.
    pub fn check_unexpanded(&self, expanded: &[Token], files: &mut Files) {
        for token in expanded.iter().filter(|token| token.kind == Kind::Word) {
            let is_own = |name: &&str| self.table.get(*name).is_some_and(|found| found.name.span.file != BUILT_IN);
            if let Some(name) = names_in(&token.text).find(is_own) {
                let theirs = format!("expands the macro `{name}`");
                files.note(Note::difference(token.span, &theirs, "give the macro another name"));
            }
        }
    }

    pub fn undefine(&mut self, name: &Token) {
        self.table.remove(&name.text);
    }

    pub fn define(&mut self, directive: &Token, operands: &[Token], files: &mut Files) -> Result<(), Mistake> {
        let name = name_after(directive, operands)?;
        let (parameters, body) = split_parameters(&operands[1..])?;
        let is_parameter = |word: &str| parameters.iter().flatten().any(|parameter| **parameter == *word);
        if let Some(text) = body.iter().find(|it| !it.is_identifier() && names_in(&it.text).any(is_parameter)) {
            files.note(Note::difference(text.span, "puts the argument in this too", "rename the parameter"));
        }
        let new = Rc::new(Macro { name: name.clone(), order: self.definitions, parameters, body: body.to_vec() });
        self.definitions += 1;
        match self.table.insert(name.text.clone(), new.clone()).filter(|old| !old.has_meaning_of(&new)) {
            Some(old) if old.name.span.file != BUILT_IN => {
                files.warn(name.span, format!("`{}` is given another value", name.text), "remove one definition");
            }
            Some(_) => self.overrides.push(name.span),
            None => {}
        }
        Ok(())
    }

    /// Evaluates the macros of the files that `is_own` picks, and keeps those that are 16-bit numbers.
    pub fn into_ids(mut self, is_own: impl Fn(FileId) -> bool) -> Result<Vec<Id>, Mistake> {
        let is_candidate = |it: &&Rc<Macro>| it.parameters.is_none() && is_own(it.name.span.file);
        let mut candidates: Vec<_> = self.table.values().filter(is_candidate).cloned().collect();
        candidates.sort_by_key(|candidate| candidate.order);
        let mut ids = Vec::new();
        for Macro { name, .. } in candidates.iter().map(Rc::as_ref) {
            let expanded = match self.expand(vec![name.clone()]) {
                Ok(_) if !self.take_flaws().is_empty() => continue,
                Ok(expanded) => expanded,
                Err(mistake) if self.spent > limits::EXPANSION || self.depth() >= limits::NESTING => {
                    return Err(mistake);
                }
                // A header shared with C may hold macros that make no sense here.
                Err(_) => {
                    (self.active, self.argument_depth, self.flaws) = (Vec::new(), 0, Vec::new());
                    continue;
                }
            };
            let mut tokens = Tokens::new(expanded, name.span);
            let value = evaluate(&mut tokens, Context::Number, "a number").ok().filter(|_| tokens.is_at_end());
            ids.extend(
                value
                    .and_then(|value| value.word(name.span).ok())
                    .map(|value| Id { name: name.text.to_string(), value }),
            );
        }
        Ok(ids)
    }

    fn depth(&self) -> usize {
        self.active.len() + self.argument_depth
    }

    fn spend(&mut self, tokens: &[Token], span: Span) -> Result<(), Mistake> {
        self.spent += tokens.iter().map(|token| token.text.len().max(limits::LEAST_TOKEN)).sum::<usize>();
        if self.spent > limits::EXPANSION {
            let message = format!("macros have expanded past the limit of {} bytes", limits::EXPANSION);
            return Err(Mistake::new(span, message, "look for macros that each use the one before several times"));
        }
        Ok(())
    }

    pub fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>, Mistake> {
        let mut output = Vec::new();
        let mut pending: Vec<Pending> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(mut token) = self.next(&mut pending) {
            let found = self.table.get(&token.text).cloned();
            token.is_inert |= found.is_some() && self.active.contains(&token.text);
            let is_called = |found: &Rc<Macro>| found.parameters.is_none() || starts_call(&pending);
            let Some(found) = found.filter(|found| !token.is_inert && is_called(found)) else {
                output.push(token);
                continue;
            };
            if self.depth() >= limits::NESTING {
                return Err(too_deep(token.span));
            }
            let arguments = match &found.parameters {
                Some(parameters) => self.arguments(&mut pending, &mut token, parameters.len())?,
                None => Vec::new(),
            };
            let mut replacement = self.substitute(&found, &arguments, token.span)?;
            if let Some(first) = replacement.first_mut() {
                (first.follows_space, first.starts_line) = (token.follows_space, token.starts_line);
            }
            self.active.push(token.text);
            pending.push(Pending::EndOfMacro);
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn next(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOfMacro => _ = self.active.pop(),
            }
        }
    }

    /// Takes a call's parentheses from `pending`, and widens the span of `name` over them.
    fn arguments(
        &mut self,
        pending: &mut Vec<Pending>,
        name: &mut Token,
        count: usize,
    ) -> Result<Vec<Vec<Token>>, Mistake> {
        let mut arguments = vec![Vec::new()];
        let mut depth = 0usize;
        self.next(pending);
        loop {
            let unclosed = || Mistake::new(name.span, "this macro's arguments are not closed", "add `)`");
            let token = self.next(pending).ok_or_else(unclosed)?;
            self.spend(std::slice::from_ref(&token), name.span)?;
            match &*token.text {
                ")" if depth == 0 => {
                    name.span = name.span.to(token.span);
                    break;
                }
                "," if depth == 0 => arguments.push(Vec::new()),
                text => {
                    depth = depth + usize::from(text == "(") - usize::from(text == ")");
                    arguments.last_mut().expect("there is always one").push(token);
                }
            }
        }
        if arguments.len() != count.max(1) || (count == 0 && !arguments[0].is_empty()) {
            let message = format!("`{}` takes {count} arguments, not {}", name.text, arguments.len());
            self.flaws.push(Mistake::new(name.span, message, "give one for each parameter of its #define"));
            arguments.resize(count, Vec::new());
        }
        Ok(arguments)
    }

    fn substitute(&mut self, called: &Macro, arguments: &[Vec<Token>], span: Span) -> Result<Vec<Token>, Mistake> {
        let argument = |token: &Token| {
            let index = called.parameters.as_ref()?.iter().position(|parameter| *parameter == token.text)?;
            Some(&arguments[index])
        };
        self.spend(&called.body, span)?;
        let mut output: Vec<Token> = Vec::new();
        let mut body = called.body.iter().peekable();
        let (mut is_pasted, mut last_was_empty) = (false, true);
        while let Some(token) = body.next() {
            let quoted = body.peek().filter(|_| token.is("#")).and_then(|next| argument(next));
            let is_raw = is_pasted || body.peek().is_some_and(|next| next.is("##"));
            let mut piece = if let Some(quoted) = quoted {
                body.next();
                self.spend(quoted, span)?;
                let text = format!("\"{}\"", spell(quoted).replace('\\', "\\\\").replace('"', "\"\""));
                vec![Token { kind: Kind::String, text: text.into(), span, origin: None, ..token.clone() }]
            } else if let Some(argument) = argument(token) {
                self.spend(argument, span)?;
                if is_raw { argument.clone() } else { self.expand_argument(argument)? }
            } else {
                vec![Token { span, ..token.clone() }]
            };
            let is_empty = piece.is_empty();
            if let Some(first) = piece.first_mut() {
                first.follows_space = token.follows_space;
                if let Some(left) = output.pop_if(|_| is_pasted && !last_was_empty) {
                    *first = paste(left, first, span)?;
                    self.spend(std::slice::from_ref(first), span)?;
                }
            }
            output.extend(piece);
            last_was_empty = is_empty && (last_was_empty || !is_pasted);
            is_pasted = body.next_if(|next| next.is("##")).is_some();
        }
        Ok(output)
    }

    fn expand_argument(&mut self, argument: &[Token]) -> Result<Vec<Token>, Mistake> {
        self.argument_depth += 1;
        let expanded = self.expand(argument.to_vec())?;
        self.argument_depth -= 1;
        Ok(expanded)
    }
}

fn starts_call(pending: &[Pending]) -> bool {
    let next = pending.iter().rev().find(|item| matches!(item, Pending::Token(_)));
    matches!(next, Some(Pending::Token(token)) if token.is("("))
}

fn paste(left: Token, right: &Token, span: Span) -> Result<Token, Mistake> {
    let text = format!("{}{}", left.text, right.text);
    match classify(&text) {
        (kind, length) if length == text.len() => {
            Ok(Token { kind, text: text.into(), span, origin: None, is_inert: false, ..left })
        }
        _ => Err(Mistake::new(span, format!("`##` makes `{text}`, which is not one token"), "remove the `##`")),
    }
}
