//! The statements that describe the module as a whole.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use ne_format::{DataInstances, ModuleInfo, ModuleKind, Stub};
use source_text::{Diagnostic, Source, Warnings, find_file, read_limited, windows_byte};

use crate::attributes::Stated;
use crate::tokens::{Kind, Token, Tokens, is_name};
use crate::{Definition, Places};

const LARGEST_STUB: usize = 1 << 20;
const LONGEST_DESCRIPTION: usize = 255;
/// The stub that came with Microsoft's tools, and that nearly every file of the period names.
const PERIOD_STUB: &str = "WINSTUB.EXE";

type Statement = fn(&mut Parser, &Token) -> Result<(), Diagnostic>;

const STATEMENTS: [(&str, Statement); 15] = [
    ("NAME", |parser, keyword| parser.heading(keyword)),
    ("LIBRARY", |parser, keyword| parser.heading(keyword)),
    ("DESCRIPTION", |parser, _| parser.description()),
    ("STUB", |parser, _| parser.stub()),
    ("CODE", |parser, _| parser.code()),
    ("DATA", |parser, _| parser.data()),
    ("SEGMENTS", |parser, _| parser.list(Parser::segment)),
    ("HEAPSIZE", |parser, keyword| parser.heap_size(keyword)),
    ("STACKSIZE", |parser, keyword| parser.stack_size(keyword)),
    ("EXPORTS", |parser, _| parser.list(Parser::export)),
    ("IMPORTS", |parser, _| parser.list(Parser::import)),
    ("EXETYPE", |parser, _| parser.executable_type()),
    ("REALMODE", |_, _| Ok(())),
    ("PROTMODE", |parser, keyword| {
        parser.unmet(keyword, "Windows 1.03 runs in real mode");
        Ok(())
    }),
    ("OLD", |parser, keyword| parser.refuse(keyword, "ordinals are given with `@` under EXPORTS")),
];
const LISTS: [&str; 3] = ["SEGMENTS", "EXPORTS", "IMPORTS"];

const FOR_OS2: Option<&str> = Some("it describes a program of OS/2");
/// What later linkers allow after the module's name, each with the reason if it has no effect here.
const MODULE_OPTIONS: [(&str, Option<&str>); 8] = [
    ("WINDOWAPI", None),
    ("INITGLOBAL", None),
    ("WINDOWCOMPAT", FOR_OS2),
    ("NOTWINDOWCOMPAT", FOR_OS2),
    ("NEWFILES", FOR_OS2),
    ("LONGNAMES", FOR_OS2),
    ("INITINSTANCE", Some("Windows initialises a library once")),
    ("PRIVATELIB", Some("any program may use a library")),
];

pub struct Parser<'a> {
    pub tokens: Tokens<'a>,
    pub module: ModuleInfo,
    pub places: Places,
    /// The export that has each ordinal.
    pub ordinals: BTreeMap<u16, String>,
    /// The symbols that stand for imports, in upper case.
    pub import_symbols: BTreeSet<String>,
    /// The lines of SEGMENTS that name code, with each name in upper case.
    pub code_segments: Vec<(String, Stated)>,
    is_for_windows_2: bool,
    warnings: Warnings,
    files: Vec<PathBuf>,
}

pub fn parse(source: Source) -> Result<Definition, Diagnostic> {
    let tokens = Tokens::new(&source)?;
    let mut parser = Parser {
        is_for_windows_2: false,
        module: ModuleInfo::program(source.path().file_stem().unwrap_or_default().to_string_lossy()),
        tokens,
        places: Places::default(),
        ordinals: BTreeMap::new(),
        import_symbols: BTreeSet::new(),
        code_segments: Vec::new(),
        warnings: Warnings::default(),
        files: vec![source.path().to_owned()],
    };
    source.early_end().into_iter().for_each(|warning| parser.warnings.add(|| warning));
    parser.statements()?;
    parser.settle_code_segments();
    let Parser { module, places, warnings, files, is_for_windows_2, .. } = parser;
    if !is_name(&module.name) {
        let error = source.diagnostic(0..0, format!("the file's name, `{}`, cannot name a module", module.name));
        return Err(error.with_remedy("start the file with a name in ASCII, such as `NAME Hello`"));
    }
    Ok(Definition { module, warnings: warnings.into_vec(), files, is_for_windows_2, source, places })
}

impl Parser<'_> {
    pub fn warn(&mut self, token: &Token, message: &str, remedy: &str) {
        self.warnings.add(|| self.tokens.diagnostic(token, message, remedy));
    }

    pub fn is_library(&self) -> bool {
        self.module.kind == ModuleKind::Library
    }

    fn next_statement(&self) -> Option<(&'static str, Statement)> {
        // In `Data @1` or `Code.Entry`, the word is a name.
        let is_name = self.tokens.look(1).kind == Kind::Sign;
        STATEMENTS.into_iter().find(|(keyword, _)| self.tokens.peek().is(keyword) && !is_name)
    }

    pub fn is_at_statement(&self) -> bool {
        self.tokens.peek().kind == Kind::End || self.next_statement().is_some()
    }

    fn statements(&mut self) -> Result<(), Diagnostic> {
        let mut seen = BTreeSet::new();
        while self.tokens.peek().kind != Kind::End {
            let Some((keyword, statement)) = self.next_statement() else {
                let remedy = "a statement starts with NAME, LIBRARY, DESCRIPTION, STUB, CODE, DATA, SEGMENTS, \
                              HEAPSIZE, STACKSIZE, EXPORTS or IMPORTS, and a comment with `;`";
                return Err(self.tokens.expected("a statement", remedy));
            };
            let token = self.tokens.take();
            let is_heading = matches!(keyword, "NAME" | "LIBRARY");
            if !seen.insert(if is_heading { "NAME" } else { keyword }) && !LISTS.contains(&keyword) {
                let what = if is_heading { "NAME or LIBRARY" } else { keyword };
                return Err(self.tokens.diagnostic(&token, format!("{what} is given twice"), "keep one of them"));
            }
            if keyword == "LIBRARY" && seen.len() > 1 {
                let message = "LIBRARY changes the meaning of the statements before it";
                return Err(self.tokens.diagnostic(&token, message, "move it to the top of the file"));
            }
            statement(self, &token)?;
        }
        Ok(())
    }

    fn list(&mut self, item: fn(&mut Self) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        // Only later linkers reserve this word, so `RealMode` in a list is a name.
        let is_name = |next: &Token| next.is("REALMODE") && next.text != "REALMODE" && next.text != "realmode";
        while !self.is_at_statement() || is_name(self.tokens.peek()) {
            item(self)?;
        }
        Ok(())
    }

    fn refuse(&self, keyword: &Token, reason: &str) -> Result<(), Diagnostic> {
        Err(self.tokens.diagnostic(keyword, format!("`{}` is not supported: {reason}", keyword.text), "remove it"))
    }

    fn heading(&mut self, keyword: &Token) -> Result<(), Diagnostic> {
        if !self.tokens.peek().starts_line {
            let name = self.tokens.name("the module's name")?;
            (self.module.name, self.places.name) = (name.text, Some(name.span));
        }
        if keyword.is("LIBRARY") {
            self.module = ModuleInfo::library(std::mem::take(&mut self.module.name));
            self.places.library = Some(keyword.span.clone());
        }
        while let Some((_, reason)) = MODULE_OPTIONS.into_iter().find(|(word, _)| self.tokens.peek().is(word)) {
            let option = self.tokens.take();
            if let Some(reason) = reason {
                self.unmet(&option, reason);
            }
        }
        Ok(())
    }

    fn executable_type(&mut self) -> Result<(), Diagnostic> {
        if self.tokens.take_if("WINDOWS").is_none() {
            return Err(self.tokens.expected("`WINDOWS`", "a .def file describes a Windows module; remove this line"));
        }
        if self.tokens.peek().is_number() {
            let version = self.tokens.take();
            if self.tokens.take_if(".").is_some() && self.tokens.peek().is_number() {
                self.tokens.take();
            }
            if self.is_library() && version.text == "2" {
                self.is_for_windows_2 = true;
                return Ok(());
            }
            let message = "the version has no effect: the file is marked so that Windows 1.01 to 3.1 all run it";
            self.warn(&version, message, "remove the version");
        }
        Ok(())
    }

    fn description(&mut self) -> Result<(), Diagnostic> {
        let token = self.tokens.quoted("the description", "DESCRIPTION 'A board game'")?;
        let source = self.tokens.source;
        for (offset, character) in source.text()[token.span.clone()].char_indices() {
            let at = token.span.start + offset;
            windows_byte(character).map_err(|error| error.diagnostic(source, at..at + character.len_utf8()))?;
        }
        if token.text.chars().count() > LONGEST_DESCRIPTION {
            return Err(self.tokens.diagnostic(&token, "the description is too long", "keep it to 255 characters"));
        }
        self.module.description = Some(token.text.chars().flat_map(windows_byte).map(char::from).collect());
        Ok(())
    }

    fn stub(&mut self) -> Result<(), Diagnostic> {
        if let Some(none) = self.tokens.take_if("NONE") {
            self.warn(&none, "NONE has no effect: the file gets the standard stub", "remove this line");
            return Ok(());
        }
        let token = self.tokens.quoted("the stub's file name", "STUB 'WINSTUB.EXE'")?;
        let unusable = |error: io::Error| {
            let remedy = "give its path from this file's folder, or remove this line for the standard stub";
            self.tokens.diagnostic(&token, format!("cannot read the stub `{}`: {error}", token.text), remedy)
        };
        let file_name = token.text.rsplit(['/', '\\', ':']).next().unwrap_or_default();
        match find_file(self.tokens.source.folder(), &token.text).map_err(unusable)? {
            Some(path) => {
                self.module.stub = Stub::Custom(read_limited(&path, LARGEST_STUB).map_err(unusable)?);
                self.files.push(path);
            }
            None if file_name.eq_ignore_ascii_case(PERIOD_STUB) => {}
            None => return Err(unusable(io::Error::other("there is no such file"))),
        }
        self.places.stub = Some(token.span);
        Ok(())
    }

    fn heap_size(&mut self, keyword: &Token) -> Result<(), Diagnostic> {
        if let Some(most) = self.tokens.take_if("MAXVAL") {
            let message = format!("MAXVAL has no effect: the heap starts with {} bytes", self.module.heap_size);
            self.warn(&most, &message, "write a number of bytes");
            return Ok(());
        }
        self.places.heap_size = Some(self.tokens.peek().span.clone());
        self.module.heap_size = self.tokens.number("the size of the heap", 0)?;
        self.check_heap_has_segment(keyword)
    }

    pub fn check_heap_has_segment(&self, token: &Token) -> Result<(), Diagnostic> {
        if self.module.heap_size > 0 && self.module.data_instances == DataInstances::None {
            let message = "a heap lies in the data segment, and DATA NONE says that there is none";
            return Err(self.tokens.diagnostic(token, message, "use DATA SINGLE, or remove HEAPSIZE"));
        }
        Ok(())
    }

    fn stack_size(&mut self, keyword: &Token) -> Result<(), Diagnostic> {
        self.places.stack_size = Some(self.tokens.peek().span.clone());
        match self.tokens.number("the size of the stack", 0)? {
            0 if self.is_library() => {}
            _ if self.is_library() => {
                self.warn(keyword, "STACKSIZE has no effect: a library runs on its caller's stack", "remove it");
            }
            0 => self.warn(keyword, "a program cannot run without a stack, so it gets 4096 bytes", "write 4096"),
            size => self.module.stack_size = size,
        }
        Ok(())
    }
}
