//! Obeys the directives, and yields the script's tokens with macros expanded.

mod conditions;
mod macros;

use std::collections::BTreeSet;
use std::mem;
use std::path::{Path, PathBuf};

use crate::files::{BUILT_IN, FileId, Files, SCRIPT, Span};
use crate::lexer::{Kind, Lexer, Token, spell};
use crate::notes::Note;
use crate::tokens::Mistake;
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
    /// An `rcinclude` whose file has no final newline, which matters if more text follows.
    open_end: Option<Span>,
}

pub fn run(files: &mut Files) -> Result<(Vec<Token>, Vec<Id>)> {
    let (output, open, once, open_end) = Default::default();
    let mut preprocessor =
        Preprocessor { files, macros: Macros::default(), output, tokens_left: limits::TOKENS, open, once, open_end };
    preprocessor.file(BUILT_IN, None)?;
    preprocessor.file(SCRIPT, None)?;
    let Preprocessor { files, macros, output, .. } = preprocessor;
    let is_own = |file: FileId| file != BUILT_IN && !has_name(files.source(file).path(), SYSTEM_HEADERS[0]);
    let ids = macros.into_ids(is_own).map_err(|mistake| mistake.report(files))?;
    Ok((output, ids))
}

fn has_name(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|actual| actual.eq_ignore_ascii_case(name))
}

/// Whether a line starts as a declaration of C does, and as no statement of a script would.
fn holds_c(text: &str) -> bool {
    const STARTS: [&str; 10] =
        ["typedef", "extern", "struct", "static", "void", "int", "char", "long", "short", "unsigned"];
    let is_declaration = |line: &str| {
        let (first, rest) = line.split_once([' ', '\t']).unwrap_or_default();
        STARTS.contains(&first) && rest.trim_end().ends_with([';', '{'])
    };
    text.lines().any(is_declaration) && !text.split_whitespace().any(|word| word.eq_ignore_ascii_case("BEGIN"))
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

impl Preprocessor<'_, '_> {
    /// `directive` is the one that includes it.
    fn file(&mut self, file: FileId, mut directive: Option<&Token>) -> Result<()> {
        let path = self.files.source(file).path();
        let extension = path.extension().unwrap_or_default();
        let is_c = file != SCRIPT && ["h", "c", "hpp"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            || directive.is_some_and(|directive| directive.is("include")) && holds_c(self.files.source(file).text());
        self.open.push(identity(path));
        self.files.check_form(file);
        let mut lexer = Lexer::new(file, is_c);
        let mut conditions = Conditions::default();
        // A macro's arguments may span lines, so lines are expanded together until a directive.
        let mut text = Vec::new();
        loop {
            let line = lexer.line(self.files.source(file).text(), &mut self.tokens_left);
            let (line, notes) = line.map_err(|mistake| mistake.report(self.files))?;
            if conditions.is_active() {
                notes.into_iter().for_each(|note| self.files.note(note));
            }
            self.check_quotes(&line, conditions.is_active() && !is_c);
            if line.first().is_some_and(|first| !first.is("#") && (is_c || !first.is("RCINCLUDE"))) {
                if conditions.is_active() {
                    directive.take().into_iter().for_each(|directive| self.check_inclusion(directive, is_c));
                    if let Some(span) = self.open_end.take() {
                        let theirs = "stops at this file's Ctrl-Z, or joins its last line to the next";
                        self.files.note(Note::difference(span, theirs, "end the file with a line break"));
                    }
                    text.extend(line.into_iter().filter(|_| !is_c));
                }
                continue;
            }
            let expanded = self.macros.expand(mem::take(&mut text)).map_err(|mistake| mistake.report(self.files))?;
            self.macros.take_flaws().into_iter().for_each(|flaw| self.files.note(Note::Flaw(flaw)));
            self.macros.check_unexpanded(&expanded, self.files);
            self.output.extend(expanded);
            match line.as_slice() {
                [] => break,
                [hash] if hash.is("#") => {
                    if !conditions.is_active() {
                        self.files.note(Note::difference(hash.span, "misses a directive after this `#`", "remove it"));
                    }
                }
                [hash, name, operands @ ..] if hash.is("#") => self.directive(name, operands, &mut conditions)?,
                [keyword, operands @ ..] => self.directive(keyword, operands, &mut conditions)?,
            }
        }
        self.open.pop();
        conditions.finish(self.files);
        Ok(())
    }

    /// Microsoft's preprocessor heeds quotes only in statements, and there also an apostrophe with no partner.
    fn check_quotes(&mut self, line: &[Token], is_compiled: bool) {
        if is_compiled && line.first().is_some_and(|first| !first.is("#")) {
            let mut quoted = line.iter().skip_while(|token| !token.is("'"));
            if let Some(name) = quoted.find(|token| self.macros.is_defined(token)) {
                let theirs = "expands no macro after an apostrophe";
                self.files.note(Note::difference(name.span, theirs, "take the apostrophe out of the name"));
            }
        } else if let Some(string) = line.iter().find(|token| token.text.contains("/*")) {
            self.files.note(Note::difference(string.span, "starts a comment within this string", r"write `/\052`"));
        }
    }

    /// For Microsoft's RC the directive decides whether a file's text counts, and not the file's extension.
    fn check_inclusion(&mut self, directive: &Token, is_c: bool) {
        let (theirs, remedy) = match (directive.is("rcinclude"), is_c) {
            (true, true) => ("compiles this file's text, and not just its directives", "use #include, or call it .rc"),
            (false, false) => ("takes only the directives of this file", "write rcinclude, with no quotes"),
            _ => return,
        };
        self.files.note(Note::difference(directive.span, theirs, remedy));
    }

    fn directive(&mut self, name: &Token, operands: &[Token], conditions: &mut Conditions) -> Result<()> {
        let keyword = name.text.to_ascii_lowercase();
        let outcome = match keyword.as_str() {
            "if" | "ifdef" | "ifndef" | "elif" | "else" | "endif" => {
                conditions.obey(name, operands, &mut self.macros, self.files)
            }
            _ if !conditions.is_active() => Ok(()),
            "include" | "rcinclude" => return self.include(name, operands),
            "define" => self.macros.define(name, operands, self.files),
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
            [string, rest @ ..] if string.kind == Kind::String => {
                if let Some(extra) = rest.first() {
                    self.files.warn(extra.span, "what follows the file's name is ignored", "remove it");
                }
                Ok(string.contents().to_owned())
            }
            [open, name @ .., close] if open.is("<") && close.is(">") => Ok(spell(name)),
            [_, rest @ ..] if directive.is("rcinclude") => {
                let (whole, end) = (spell(&operands), rest.iter().position(|token| token.follows_space));
                match end.filter(|_| !self.files.exists(&whole, directive.span)) {
                    Some(end) => {
                        self.files.warn(rest[end].span, "what follows the file's name is ignored", "remove it");
                        Ok(spell(&operands[..=end]))
                    }
                    None => Ok(whole),
                }
            }
            _ => Err(Mistake::new(directive.span, "expected a file name", "write it like this: #include \"ids.h\"")),
        }
    }

    fn include(&mut self, directive: &Token, operands: &[Token]) -> Result<()> {
        let name = self.included_name(directive, operands).map_err(|mistake| mistake.report(self.files))?;
        let span = operands[0].span.to(operands[operands.len() - 1].span);
        let Some(path) = self.files.find(&name, span)? else {
            let file_name = name.rsplit(['/', '\\']).next().unwrap_or_default();
            let is_built_in = SYSTEM_HEADERS.iter().any(|header| header.eq_ignore_ascii_case(file_name));
            if !is_built_in {
                return Err(self.files.not_found(&name, span));
            }
            for span in self.macros.take_overrides() {
                let theirs = format!("lets {file_name} define this again");
                self.files.note(Note::difference(span, &theirs, "move this line below the #include"));
            }
            return Ok(());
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
        self.file(file, Some(directive))?;
        if directive.is("rcinclude") && !self.files.source(file).had_final_newline() {
            self.open_end = Some(span);
        }
        Ok(())
    }
}
