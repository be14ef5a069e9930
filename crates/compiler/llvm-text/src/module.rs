//! Reads a module: names first, since LLVM uses them before it defines them, then definitions.

use rustc_hash::FxHashMap;

use crate::body::UNLABELLED;
use crate::layout::Layout;
use crate::operand::Reader;
use crate::tokens::{Result, Token, Tokens, unescape};
use crate::{
    Block, Definition, Function, Goal, Instruction, Module, Operation, Parameter, ParseError, Symbol, ValueKind,
    Variable,
};

/// One line, or all the lines of a `switch`.
#[derive(Clone, Copy)]
pub(crate) struct Statement<'a> {
    line: usize,
    pub tokens: Tokens<'a>,
}

impl Statement<'_> {
    fn blame<T>(&self, result: Result<T>) -> std::result::Result<T, ParseError> {
        result.map_err(|message| ParseError { line: self.line, message })
    }
}

/// Parses a whole module.
pub fn parse(text: &str) -> std::result::Result<Module, ParseError> {
    let code = || text.lines().filter(|line| !line.starts_with('!')).map(|line| line.len() + 1).sum::<usize>();
    if text.len() > 4 * crate::MAX_BYTES || text.len() > crate::MAX_BYTES && code() > crate::MAX_BYTES {
        let message = format!("more than {} MB, far too much for an 8086", crate::MAX_BYTES >> 20);
        return Err(ParseError { line: 1, message });
    }
    let statements = statements(text);
    let mut reader = Reader::new(text.len());
    let mut groups = FxHashMap::default();
    let mut definitions = Vec::new();
    let mut rest = &statements[..];
    while let Some((head, after)) = rest.split_first() {
        rest = after;
        let mut tokens = head.tokens;
        let mut body = &[][..];
        let name = match tokens.advance() {
            Token::Global(name) => name,
            Token::Word(keyword @ ("define" | "declare")) => {
                if keyword == "define" {
                    let length = rest.iter().position(|statement| statement.tokens.current == Token::Mark('}'));
                    (body, rest) = rest.split_at(head.blame(length.ok_or("the function has no end".into()))?);
                }
                head.blame(function_name(tokens))?
            }
            Token::Local(name) => {
                head.blame(tokens.expect('=').and_then(|()| tokens.expect_word("type")))?;
                reader.type_bodies.insert(name, tokens);
                continue;
            }
            Token::Word("attributes") => {
                groups.insert(head.blame(tokens.word())?, words(tokens, &FxHashMap::default()));
                continue;
            }
            Token::Word("target") if tokens.eat_word("datalayout") && tokens.eat('=') => {
                if let Token::Quoted(datalayout) = tokens.current {
                    reader.layout = Layout::named(datalayout);
                }
                continue;
            }
            Token::Word("module") => return head.blame(Err("`global_asm!` would assemble for the wrong CPU".into())),
            Token::Word(_) | Token::Mark('}') => continue,
            _ => return head.blame(head.tokens.unexpected("a definition")),
        };
        if reader.symbols.insert(name, definitions.len()).is_some() {
            return head.blame(Err(format!("`@{name}` is defined twice")));
        }
        definitions.push((name, head, body));
    }

    let mut module = Module::default();
    for (name, head, body) in definitions {
        reader.tokens = head.tokens;
        reader.locals.clear();
        let keyword = reader.tokens.advance();
        reader.tokens.eat('=');
        let external = !matches!(reader.tokens.current, Token::Word("internal" | "private"));
        let definition = match keyword {
            Token::Word("declare") => Definition::Declared,
            Token::Word(_) => {
                let mut function = head.blame(reader.signature())?;
                for attribute in words(reader.tokens, &groups) {
                    match attribute {
                        "optsize" => function.goal = function.goal.max(Goal::Size),
                        "minsize" => function.goal = Goal::MinimumSize,
                        "hot" => function.is_hot = true,
                        _ => {}
                    }
                }
                reader.body(&mut function, body)?;
                Definition::Function(function)
            }
            _ => head.blame(reader.variable())?,
        };
        module.symbols.push(Symbol { name: symbol_name(name), external, definition });
    }
    Ok(module)
}

pub(crate) fn symbol_name(written: &str) -> String {
    // A leading byte 1 only tells LLVM not to decorate the name.
    String::from_utf8_lossy(&unescape(written)).trim_start_matches('\u{1}').to_owned()
}

pub(crate) fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();
    let mut lines = text.split_inclusive('\n').zip(1..);
    let mut end = 0;
    while let Some((first, line)) = lines.next() {
        let start = end;
        end += first.len();
        let trimmed = first.trim_ascii();
        if trimmed.starts_with("switch ") && trimmed.ends_with('[') {
            for (case, _) in lines.by_ref() {
                end += case.len();
                if case.trim_ascii().starts_with(']') {
                    break;
                }
            }
        }
        if !trimmed.is_empty() && !trimmed.starts_with([';', '!', '#']) {
            statements.push(Statement { line, tokens: Tokens::new(&text[start..end]) });
        }
    }
    statements
}

pub(crate) fn function_name(mut tokens: Tokens<'_>) -> Result<&str> {
    loop {
        match tokens.advance() {
            Token::Global(name) => return Ok(name),
            Token::End => return tokens.unexpected("the function's name"),
            _ => {}
        }
    }
}

/// The words up to the end of the statement, with those of each group of attributes in place of its name.
fn words<'a>(mut tokens: Tokens<'a>, groups: &FxHashMap<&str, Vec<&'a str>>) -> Vec<&'a str> {
    let mut words = Vec::new();
    loop {
        match tokens.advance() {
            Token::End => return words,
            Token::Word(word) => words.extend(groups.get(word).map_or(&[word][..], Vec::as_slice)),
            _ => {}
        }
    }
}

fn section(mut tokens: Tokens<'_>) -> Option<&str> {
    loop {
        match (tokens.advance(), tokens.current) {
            (Token::Word("section"), Token::Quoted(name)) => return Some(name),
            (Token::End, _) => return None,
            _ => {}
        }
    }
}

/// Whether the section holds code, or lists functions to be called at the start or the end. To drop any other
/// section's name changes only where a variable lies.
fn is_run(section: &str) -> bool {
    const RUN: [&str; 8] = ["text", "init", "fini", "preinit_array", "init_array", "fini_array", "ctors", "dtors"];
    section.strip_prefix('.').and_then(|rest| rest.split('.').next()).is_some_and(|kind| RUN.contains(&kind))
}

/// The name before `mark`, if the statement starts with both.
pub(crate) fn name_before<'a>(mut tokens: Tokens<'a>, mark: char) -> Option<&'a str> {
    match tokens.advance() {
        Token::Word(name) | Token::Quoted(name) | Token::Local(name) if tokens.eat(mark) => Some(name),
        _ => None,
    }
}

impl<'a> Reader<'a> {
    fn variable(&mut self) -> Result<Definition> {
        loop {
            match self.tokens.word()? {
                "external" | "extern_weak" => return Ok(Definition::Declared),
                "alias" => {
                    self.ty()?;
                    self.tokens.skip_parentheses();
                    self.tokens.expect(',')?;
                    let untyped = self.tokens.current == Token::Word("getelementptr");
                    let target = if untyped { self.value(self.layout.pointer()) } else { self.typed_value() };
                    return Ok(Definition::Alias(target?));
                }
                keyword @ ("global" | "constant") => {
                    let mut initial = self.typed_value()?;
                    if let Some(section) = section(self.tokens).filter(|name| is_run(name)) {
                        initial.kind =
                            ValueKind::Expression(Operation::Unsupported(format!("the section `{section}`")).into());
                    }
                    let align = self.tokens.trailing_alignment()?.unwrap_or(self.layout.align(&initial.ty));
                    let initial = self.layout.padded(initial);
                    return Ok(Definition::Variable(Variable { initial, constant: keyword == "constant", align }));
                }
                _ => self.tokens.skip_parentheses(),
            }
        }
    }

    fn define_local(&mut self, name: &'a str) -> Result<()> {
        match self.locals.insert(name, self.locals.len()) {
            Some(_) => Err(format!("`%{name}` is defined twice")),
            None => Ok(()),
        }
    }

    fn signature(&mut self) -> Result<Function> {
        self.attributes()?;
        let result = self.ty()?;
        self.tokens.advance();
        self.tokens.expect('(')?;
        let parameters = self.list(')', |this| {
            if this.tokens.eat_word("...") {
                return Ok(None);
            }
            let parameter = Parameter { ty: this.ty()?, attributes: this.attributes()? };
            let Token::Local(name) = this.tokens.current else { return this.tokens.unexpected("a parameter's name") };
            this.tokens.advance();
            this.define_local(name)?;
            Ok(Some(parameter))
        })?;
        let variadic = parameters.iter().any(Option::is_none);
        let parameters = parameters.into_iter().flatten().collect();
        Ok(Function {
            parameters,
            result,
            variadic,
            goal: Goal::Speed,
            is_hot: false,
            local_count: 0,
            blocks: Vec::new(),
        })
    }

    fn body(&mut self, function: &mut Function, body: &[Statement<'a>]) -> std::result::Result<(), ParseError> {
        self.labels.clear();
        if body.first().is_none_or(|first| name_before(first.tokens, ':').is_none()) {
            self.labels.insert(UNLABELLED, 0);
            function.blocks.push(Block::default());
        }
        for statement in body {
            if let Some(label) = name_before(statement.tokens, ':') {
                if self.labels.insert(label, self.labels.len()).is_some() {
                    return statement.blame(Err(format!("the label `{label}` is defined twice")));
                }
            } else if let Some(name) = name_before(statement.tokens, '=') {
                statement.blame(self.define_local(name))?;
            }
        }
        function.local_count = self.locals.len();
        for statement in body {
            if name_before(statement.tokens, ':').is_some() {
                function.blocks.push(Block::default());
                continue;
            }
            self.tokens = statement.tokens;
            let result = name_before(statement.tokens, '=').map(|name| {
                self.tokens.advance();
                self.tokens.advance();
                self.locals[name]
            });
            let operation = statement.blame(self.operation())?;
            let block = function.blocks.last_mut().expect("the entry block is there");
            block.instructions.push(Instruction {
                result,
                operation,
                position: crate::Position::in_statement(statement.tokens),
            });
        }
        Ok(())
    }
}
