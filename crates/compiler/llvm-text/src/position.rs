//! Where in the source an instruction comes from, in text that has line tables.

use std::iter::successors;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::MAX_NESTING;
use crate::debug_info::Metadata;
use crate::module::{function_name, symbol_name};
use crate::tokens::Tokens;

/// An instruction's `!dbg`, which [`Positions`] can look up.
///
/// All positions compare as equal, so that code which holds them is the same with and without line tables.
#[derive(Clone, Copy, Debug, Default)]
pub enum Position {
    /// The instruction belongs with its neighbours.
    #[default]
    Unknown,
    /// It stands for equal instructions from several places.
    Merged,
    /// The number of a node of metadata.
    Node(u32),
}

impl PartialEq for Position {
    fn eq(&self, _: &Position) -> bool {
        true
    }
}

impl Position {
    pub(crate) fn in_statement(tokens: Tokens) -> Position {
        let mut marks = tokens.rest().rmatch_indices('!').map(|(at, _)| &tokens.rest()[at..]);
        let digits = marks.find_map(|rest| rest.strip_prefix("!dbg !")?.split([',', ' ', '\r', '\n']).next());
        digits.and_then(|digits| digits.parse().ok()).map_or(Position::Unknown, Position::Node)
    }

    /// This one, unless it is unknown.
    #[must_use]
    pub fn or(self, other: Position) -> Position {
        if matches!(self, Position::Unknown) { other } else { self }
    }

    /// For one instruction that takes the place of two.
    #[must_use]
    pub fn merged_with(self, other: Position) -> Position {
        match (self, other) {
            (Position::Node(one), Position::Node(another)) if one == another => self,
            (Position::Unknown, known) | (known, Position::Unknown) => known,
            _ => Position::Merged,
        }
    }
}

/// A place in a function of the source.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The function's symbol, which it keeps when it is inlined.
    pub function: Rc<str>,
    /// As rustc was given it.
    pub file: Rc<str>,
    /// Counted from 1. It is 0 for code that stands for several lines.
    pub line: u32,
    /// Counted from 1, or 0 if it is not known.
    pub column: u32,
}

type FunctionAndFile = (Rc<str>, Rc<str>);

/// The line tables of a module's text.
pub struct Positions<'t> {
    metadata: Metadata<'t>,
    functions: FxHashMap<String, Position>,
    /// Each scope that has been looked up.
    scopes: FxHashMap<&'t str, Option<FunctionAndFile>>,
    /// The same for each location, with that of the call through which it was inlined.
    nodes: FxHashMap<&'t str, (Option<Place>, Option<&'t str>)>,
}

impl<'t> Positions<'t> {
    /// Text without line tables has no places.
    pub fn of(text: &'t str) -> Self {
        let heads = text.lines().filter(|line| line.starts_with("define ")).map(Tokens::new);
        let function = |head| Some((symbol_name(function_name(head).ok()?), Position::in_statement(head)));
        let (functions, (scopes, nodes)) = (heads.filter_map(function).collect(), Default::default());
        Positions { metadata: Metadata::of(text), functions, scopes, nodes }
    }

    /// Where the function with this symbol is declared.
    pub fn of_function(&self, symbol: &str) -> Position {
        self.functions.get(symbol).copied().unwrap_or_default()
    }

    /// The position's own place, and then that of each call through which it was inlined.
    pub fn places(&mut self, position: Position) -> Rc<[Place]> {
        let Position::Node(number) = position else { return Rc::default() };
        let (mut next, mut places) = (self.metadata.node(number), Vec::new());
        for _ in 0..MAX_NESTING {
            let Some(node) = next else { break };
            if !self.nodes.contains_key(node) {
                let found = (self.place(node), self.metadata.link(node, "inlinedAt"));
                self.nodes.insert(node, found);
            }
            let (place, caller) = &self.nodes[node];
            places.extend(place.clone());
            next = *caller;
        }
        places.into()
    }

    /// `node` is a location or a function.
    fn place(&mut self, node: &'t str) -> Option<Place> {
        let metadata = &self.metadata;
        let scope = if metadata.is_function(node) { node } else { metadata.link(node, "scope")? };
        let names = self.scopes.entry(scope).or_insert_with(|| {
            let mut outwards = successors(Some(scope), |inner| metadata.link(inner, "scope")).take(MAX_NESTING);
            let function = outwards.find(|outer| metadata.is_function(outer))?;
            let symbol = metadata.text(function, "linkageName").or_else(|| metadata.text(function, "name"))?;
            Some((symbol.into(), metadata.text(metadata.link(scope, "file")?, "filename")?.into()))
        });
        let (function, file) = names.clone()?;
        let number = |name| metadata.field(node, name).and_then(|it| it.parse().ok()).unwrap_or(0);
        Some(Place { function, file, line: number("line"), column: number("column") })
    }
}
