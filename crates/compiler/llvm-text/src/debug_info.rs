//! Finds the source lines behind a symbol or an instruction, in text that has debug information.

use std::iter::successors;

use rustc_hash::FxHashMap;

use crate::MAX_NESTING;
use crate::module::{function_name, name_before, statements, symbol_name};
use crate::tokens::{Token, Tokens, unescape};

/// A function or static, or one instruction of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// As [`crate::Symbol::name`] has it.
    pub symbol: String,
    /// Counted from 0 through all the function's blocks.
    pub instruction: Option<usize>,
}

/// A line of Rust.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceLine {
    /// The crate that it belongs to.
    pub crate_name: String,
    /// The function or static that it is in, without its path.
    pub item: String,
    /// As rustc was given it.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

/// For each site in turn: its own line, and then that of each call through which it was inlined.
/// What the text does not tell is left out.
pub fn source_lines(text: &str, sites: &[Site]) -> Vec<SourceLine> {
    let metadata = Metadata::of(text);
    let statements: Vec<Tokens> = statements(text).into_iter().map(|statement| statement.tokens).collect();
    let chains = sites.iter().flat_map(|site| {
        successors(attached_node(&statements, site), |node| metadata.link(node, "inlinedAt")).take(MAX_NESTING)
    });
    chains.filter_map(|node| metadata.line(node)).collect()
}

/// The name and the bytes of each structure, enumeration and union that the text describes, in no order.
pub fn type_sizes(text: &str) -> Vec<(String, u64)> {
    let metadata = Metadata::of(text);
    let types = metadata.0.iter().filter(|(_, node)| node.contains("!DICompositeType(")).map(|(&node, _)| node);
    let bits = |node| metadata.field(node, "size")?.parse::<u64>().ok();
    types.filter_map(|node| Some((metadata.text(node, "name")?, bits(node)? / 8))).collect()
}

/// The site's `!dbg`. An instruction that has none gets its function's.
fn attached_node<'t>(statements: &[Tokens<'t>], site: &Site) -> Option<&'t str> {
    let defines = |tokens: &Tokens| {
        let is_definition = matches!(tokens.current, Token::Global(_) | Token::Word("define"));
        is_definition && function_name(*tokens).is_ok_and(|name| symbol_name(name) == site.symbol)
    };
    let mut rest = statements.iter().copied().skip_while(|tokens| !defines(tokens));
    let head = rest.next()?;
    let mut body = rest.take_while(|it| it.current != Token::Mark('}')).filter(|&it| name_before(it, ':').is_none());
    let instruction = site.instruction.and_then(|index| body.nth(index));
    instruction.into_iter().chain([head]).find_map(|tokens| match after(tokens, &[Token::Word("!dbg")])? {
        Token::Word(node) => Some(node),
        _ => None,
    })
}

/// The token that follows these.
fn after<'t>(mut tokens: Tokens<'t>, wanted: &[Token]) -> Option<Token<'t>> {
    while tokens.current != Token::End {
        let mut ahead = tokens;
        if wanted.iter().all(|&token| ahead.advance() == token) {
            return Some(ahead.current);
        }
        tokens.advance();
    }
    None
}

/// The text of each node, by its name, such as `!12`.
pub(crate) struct Metadata<'t>(FxHashMap<&'t str, &'t str>);

impl<'t> Metadata<'t> {
    pub fn of(text: &'t str) -> Self {
        let split =
            |line: &'t str| line.split_once(' ').and_then(|(name, rest)| Some((name, rest.strip_prefix("= ")?)));
        Self(text.lines().filter(|line| line.starts_with('!')).filter_map(split).collect())
    }

    pub fn node(&self, number: u32) -> Option<&'t str> {
        self.0.get_key_value(format!("!{number}").as_str()).map(|(&node, _)| node)
    }

    pub fn is_function(&self, node: &str) -> bool {
        self.0.get(node).is_some_and(|text| text.trim_start_matches("distinct ").starts_with("!DISubprogram("))
    }

    pub fn field(&self, node: &str, name: &str) -> Option<&'t str> {
        let mut tokens = Tokens::new(self.0.get(node)?);
        while tokens.current != Token::End {
            if tokens.advance() == Token::Word(name) && tokens.eat(':') {
                let (Token::Word(value) | Token::Quoted(value)) = tokens.current else { break };
                return Some(value);
            }
        }
        None
    }

    pub fn link(&self, node: &str, name: &str) -> Option<&'t str> {
        self.field(node, name).filter(|target| self.0.contains_key(target))
    }

    pub fn text(&self, node: &str, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&unescape(self.field(node, name)?)).into_owned())
    }

    /// `node` is a location, a function or a static.
    fn line(&self, node: &'t str) -> Option<SourceLine> {
        let node = self.link(node, "var").unwrap_or(node);
        let scopes = || successors(Some(node), |inner| self.link(inner, "scope")).take(MAX_NESTING);
        let names = || scopes().filter_map(|scope| self.text(scope, "name"));
        Some(SourceLine {
            crate_name: names().last()?,
            item: names().next()?,
            file: self.text(scopes().find_map(|scope| self.link(scope, "file"))?, "filename")?,
            // Line 0 marks code that stands for several lines.
            line: scopes().find_map(|scope| self.field(scope, "line")?.parse().ok().filter(|&line| line > 0))?,
        })
    }
}
