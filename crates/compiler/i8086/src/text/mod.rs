//! The word form and the machine form as text, which can be read back without loss.
//!
//! `docs/code-generator.md` shows both. This file has what they share: names, addresses and a function's first line.

mod line;
pub mod machine;
pub mod word;

use index_vec::IndexVec;
use llvm_text::Goal;
use rustc_hash::{FxHashMap, FxHashSet};

use self::line::{Line, Result, is_word_letter};
use crate::Error;
use crate::flow::BlockId;
use crate::machine::{CodeSegment, RegisterSet};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Base, Size, SlotId};

const GOALS: [(Goal, &str); 2] = [(Goal::Size, "optsize"), (Goal::MinimumSize, "minsize")];
const FRAME_BASES: [(Base, &str); 4] =
    [(Base::Locals, "locals"), (Base::Scratch, "scratch"), (Base::Arguments, "arguments"), (Base::Frame, "frame")];

/// How each symbol is written: as Rust names it, and with a number if that name is taken.
pub struct Names(IndexVec<SymbolId, String>);

impl Names {
    pub fn of(symbols: &Symbols) -> Names {
        let mut counts: FxHashMap<String, usize> = FxHashMap::default();
        let name = |symbol| {
            let name = symbols.readable_name(symbol).replace(['"', '\n', '\r'], "'");
            match *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => quoted(&name),
                count => quoted(&format!("{name} #{count}")),
            }
        };
        Names((0..symbols.count()).map(SymbolId::new).map(name).collect())
    }

    fn address(&self, base: Base, offset: u16) -> String {
        let name = match base {
            Base::Symbol(symbol) => self.0[symbol].clone(),
            Base::Spill(slot) => format!("spill{}", slot.index()),
            other => FRAME_BASES.iter().find(|(known, _)| *known == other).expect("the rest are listed").1.into(),
        };
        if offset == 0 { name } else { format!("{name}{:+}", offset as i16) }
    }
}

fn quoted(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_word_letter) { format!("@{name}") } else { format!("@\"{name}\"") }
}

/// A value or a virtual register: `b` or `w` for its size, and its number.
fn sized_name(size: Size, number: usize) -> String {
    format!("{}{number}", if size == Size::Byte { 'b' } else { 'w' })
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(items).join(", ")
}

/// A function's first line.
#[derive(Default)]
struct Header {
    goal: Goal,
    is_public: bool,
    is_routine: bool,
    is_hot: bool,
    restores: RegisterSet,
    spoils: RegisterSet,
    locals_size: u16,
    scratch_size: u16,
    spill_slots: u16,
    segment: CodeSegment,
}

impl Header {
    fn write(&self, symbol: SymbolId, names: &Names) -> String {
        let goal = GOALS.map(|(goal, name)| (goal == self.goal, name));
        let flags = [(self.is_public, "public"), (self.is_routine, "routine")].into_iter().chain(goal);
        let flags = flags.chain([(self.is_hot, "hot")]);
        let sizes = [(self.locals_size, "locals"), (self.scratch_size, "scratch"), (self.spill_slots, "spills")];
        let flags = flags.filter(|&(is_set, _)| is_set).map(|(_, name)| format!(" {name}"));
        let sizes = sizes.into_iter().filter(|&(size, _)| size > 0).map(|(size, name)| format!(" {name} {size}"));
        let segment =
            (self.segment != CodeSegment::default()).then(|| format!(" segment {}", quoted(self.segment.name())));
        let sets =
            machine::write_set("restores", self.restores).into_iter().chain(machine::write_set("spoils", self.spoils));
        let attributes = flags.chain(sizes).chain(sets).chain(segment);
        format!("function {}{}\n", names.0[symbol], attributes.collect::<String>())
    }

    /// Reads what follows the name.
    fn read(line: &mut Line) -> Result<Header> {
        let mut header = Header::default();
        while !line.is_at_end() {
            match line.word()? {
                "public" => header.is_public = true,
                "hot" => header.is_hot = true,
                "spoils" => header.spoils = machine::read_members(line)?,
                "restores" => header.restores = machine::read_members(line)?,
                "routine" => header.is_routine = true,
                "locals" => header.locals_size = line.number()?,
                "scratch" => header.scratch_size = line.number()?,
                "spills" => header.spill_slots = line.number()?,
                "segment" => header.segment = CodeSegment::named(line.symbol()?),
                other if let Some(&(goal, _)) = GOALS.iter().find(|(_, name)| *name == other) => header.goal = goal,
                other => return Err(format!("`{other}` is not an attribute of a function")),
            }
        }
        Ok(header)
    }
}

/// A function's name and first line, and the lines of its body with their numbers.
struct Section<'t> {
    symbol: SymbolId,
    header: Header,
    body: Vec<(usize, Line<'t>)>,
}

impl<'t> Section<'t> {
    /// Finds every function before any body is read, so that their symbols are numbered in the order of the text.
    fn find_all(text: &'t str, symbols: &mut Symbols) -> std::result::Result<Vec<Self>, Error> {
        let (mut sections, mut defined) = (Vec::<Section>::new(), FxHashSet::default());
        for (mut line, number) in text.lines().map(Line::new).zip(1..).filter(|(line, _)| !line.is_at_end()) {
            let blame = |message| Error::Syntax { line: number, message };
            if line.eat_word("function") {
                let name = line.symbol().map_err(blame)?;
                if !defined.insert(name) {
                    return Err(blame(format!("`@{name}` is defined twice")));
                }
                let header = Header::read(&mut line).map_err(blame)?;
                sections.push(Section { symbol: symbols.supplied(name), header, body: Vec::new() });
            } else {
                sections.last_mut().ok_or_else(|| blame(line.expected("`function`")))?.body.push((number, line));
            }
        }
        Ok(sections)
    }

    /// `read` must take in the whole of each line.
    fn read_body(&self, mut read: impl FnMut(&mut Line<'t>) -> Result<()>) -> std::result::Result<(), Error> {
        self.body.iter().try_for_each(|&(number, mut line)| {
            read(&mut line).and_then(|()| line.expect_end()).map_err(|message| Error::Syntax { line: number, message })
        })
    }
}

/// The label that starts a block, if the line begins with one. Blocks are numbered in order.
fn read_label(line: &mut Line, next: BlockId) -> Result<bool> {
    match line.numbered("L") {
        Some(number) if next != number => Err(format!("the next block is {next}, not L{number}")),
        found => Ok(found.is_some()),
    }
}

fn read_target(line: &mut Line) -> Result<BlockId> {
    line.numbered("L").map(BlockId::new).ok_or_else(|| line.expected("a block"))
}

fn read_sized_name(line: &mut Line) -> Option<(Size, usize)> {
    [(Size::Byte, "b"), (Size::Word, "w")].into_iter().find_map(|(size, letter)| Some((size, line.numbered(letter)?)))
}

/// An address, if one comes next.
fn read_address(line: &mut Line, symbols: &mut Symbols) -> Result<Option<(Base, u16)>> {
    let base = if line.starts_with("@") {
        Base::Symbol(symbols.supplied(line.symbol()?))
    } else if let Some(slot) = line.numbered("spill") {
        Base::Spill(SlotId::new(slot))
    } else if let Some(&(base, _)) = FRAME_BASES.iter().find(|(_, name)| line.eat_word(name)) {
        base
    } else {
        return Ok(None);
    };
    let has_offset = line.eat("+") || line.starts_with("-");
    Ok(Some((base, if has_offset { line.number()? } else { 0 })))
}

/// Notes the size of a value or virtual register, which must be the same wherever it is named.
fn note_size(sizes: &mut FxHashMap<usize, Size>, size: Size, number: usize) -> Result<()> {
    match sizes.insert(number, size) {
        Some(other) if other != size => Err(format!("`b{number}` and `w{number}` have one number")),
        _ => Ok(()),
    }
}
