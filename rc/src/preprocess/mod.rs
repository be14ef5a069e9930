//! Obeys the directives, and yields the script's tokens with macros expanded.

mod conditions;
mod macros;

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use crate::files::{BUILT_IN, FileId, Files, SCRIPT, Span};
use crate::lexer::{Kind, Lexer, Token, spell};
use crate::tokens::{Mistake, Tokens};
use crate::{Id, Result, limits};
use conditions::Conditions;
use macros::Macros;

/// The headers whose constants are built in.
const SYSTEM_HEADERS: [&str; 2] = ["windows.h", "style.h"];

struct Preprocessor<'a, 'b> {
    files: &'a mut Files<'b>,
    macros: Macros,
    output: Vec<Token>,
    tokens_left: usize,
    /// The files being read, outermost first.
    open: Vec<PathBuf>,
    /// The files that said `#pragma once`.
    once: BTreeSet<PathBuf>,
}

pub fn run(files: &mut Files) -> Result<(Tokens, Vec<Id>)> {
    let (output, open, once) = Default::default();
    let mut preprocessor =
        Preprocessor { files, macros: Macros::default(), output, tokens_left: limits::TOKENS, open, once };
    preprocessor.file(BUILT_IN)?;
    preprocessor.file(SCRIPT)?;
    let Preprocessor { files, macros, output, .. } = preprocessor;
    let is_own = |file: FileId| file != BUILT_IN && !has_name(files.source(file).path(), SYSTEM_HEADERS[0]);
    let ids = macros.into_ids(is_own).map_err(|mistake| mistake.report(files))?;
    Ok((Tokens::new(output, Span { file: SCRIPT, start: 0, end: 0 }), ids))
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Preprocessor<'_, '_> {
    fn file(&mut self, file: FileId) -> Result<()> {
        let path = self.files.source(file).path();
        let extension = path.extension().unwrap_or_default();
        let is_c = file != SCRIPT && ["h", "c", "hpp"].iter().any(|known| extension.eq_ignore_ascii_case(known));
        self.open.push(identity(path));
        let mut lexer = Lexer::new(file, is_c);
        let mut conditions = Conditions::default();
        // A macro's arguments may span lines, so lines are expanded together until a directive.
        let mut text = Vec::new();
        loop {
            let line = lexer.line(self.files.source(file).text(), &mut self.tokens_left);
            let line = line.map_err(|mistake| mistake.report(self.files))?;
            if line.first().is_some_and(|first| !first.is("#") && (is_c || !first.is("RCINCLUDE"))) {
                if conditions.is_active() && !is_c {
                    text.extend(line);
                }
                continue;
            }
            let expanded = self.macros.expand(mem::take(&mut text));
            self.output.extend(expanded.map_err(|mistake| mistake.report(self.files))?);
            match line.as_slice() {
                [] => break,
                [hash] if hash.is("#") => {}
                [hash, name, operands @ ..] if hash.is("#") => self.directive(name, operands, &mut conditions)?,
                [keyword, operands @ ..] => self.directive(keyword, operands, &mut conditions)?,
            }
        }
        self.open.pop();
        conditions.finish().map_err(|mistake| mistake.report(self.files))
    }

    fn directive(&mut self, name: &Token, operands: &[Token], conditions: &mut Conditions) -> Result<()> {
        let keyword = name.text.to_ascii_lowercase();
        let outcome = match keyword.as_str() {
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => conditions.obey(name, operands, &mut self.macros),
            _ if !conditions.is_active() => Ok(()),
            "include" | "rcinclude" => return self.include(name, operands),
            "define" => self.macros.define(name, operands).map(|changed| {
                if let Some(Token { span, text, .. }) = changed {
                    self.files.warn(*span, format!("`{text}` is given another value"), "remove one definition");
                }
            }),
            "undef" => macros::name_after(name, operands).map(|name| self.macros.undefine(name)),
            "error" => {
                Err(Mistake::new(name.span, format!("#error {}", spell(operands)), "the script stops itself here"))
            }
            "pragma" | "line" => {
                if name.is("pragma") && spell(operands) == "once" {
                    self.once.extend(self.open.last().cloned());
                } else {
                    self.files.warn(name.span, format!("this #{keyword} has no effect on resources"), "remove it");
                }
                Ok(())
            }
            _ => Err(Mistake::new(
                name.span,
                format!("`#{}` is not a directive", name.text),
                "there are #define, #undef, #include, #if and its kin, and #error; a comment starts with `//`",
            )),
        };
        outcome.map_err(|mistake| mistake.report(self.files))
    }

    fn included_name(&mut self, directive: &Token, operands: &[Token]) -> Result<String, Mistake> {
        let is_plain = directive.is("rcinclude") || operands.first().is_some_and(|first| first.is("<"));
        let operands = if is_plain { operands.to_vec() } else { self.macros.expand(operands.to_vec())? };
        match operands.as_slice() {
            [string] if string.kind == Kind::String => Ok(string.contents().to_owned()),
            [open, name @ .., close] if open.is("<") && close.is(">") => Ok(spell(name)),
            [_, ..] if directive.is("rcinclude") => Ok(spell(&operands)),
            _ => Err(Mistake::new(directive.span, "expected a file name", "write it like this: #include \"ids.h\"")),
        }
    }

    fn include(&mut self, directive: &Token, operands: &[Token]) -> Result<()> {
        let name = self.included_name(directive, operands).map_err(|mistake| mistake.report(self.files))?;
        let span = operands[0].span.to(operands[operands.len() - 1].span);
        let Some(path) = self.files.find(&name, span)? else {
            let file_name = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let is_built_in = SYSTEM_HEADERS.iter().any(|header| header.eq_ignore_ascii_case(file_name));
            return if is_built_in { Ok(()) } else { Err(self.files.not_found(&name, span)) };
        };
        let identity = identity(&path);
        if self.once.contains(&identity) {
            return Ok(());
        }
        // A header with a guard may come round once more, and is then empty.
        if self.open.iter().filter(|open| **open == identity).count() > 1 {
            let message = format!("include cycle: `{name}` includes itself, directly or through other files");
            return Err(self.files.error(span, message, "remove this line, or guard the file with #ifndef"));
        }
        if self.open.len() > limits::NESTING {
            let message = format!("includes are nested past the limit of {}", limits::NESTING);
            return Err(self.files.error(span, message, "include the files from the script itself"));
        }
        let file = self.files.include(&path, span)?;
        self.file(file)
    }
}
