//! Reads a `.DBG` file.

use std::cell::RefCell;
use std::collections::HashMap;

use gimli::{
    BaseAddresses, CfaRule, DebugFrame, Dwarf, EndianSlice, LittleEndian, RegisterRule, UnwindContext, UnwindSection,
};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::dwarf::{BP, CS, IP};
use crate::{Address, Error, INDEX_SECTION, Index, Place, ReturnAddress, Segment};

type Reader<'a> = EndianSlice<'a, LittleEndian>;

/// A function of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol<'a> {
    /// Where it starts.
    pub address: Address,
    /// Its path.
    pub name: &'a str,
    /// Its instructions, as the EXE has them.
    pub code: &'a [u8],
}

/// A program's code and its line tables.
pub struct DebugFile<'a> {
    index: Index,
    text: &'a [u8],
    functions: Vec<Symbol<'a>>,
    lines: addr2line::Context<Reader<'a>>,
    frames: DebugFrame<Reader<'a>>,
    /// `.debug_frame` has no index, so each answer is kept.
    unwound: RefCell<HashMap<Address, Option<(ReturnAddress, bool)>>>,
}

impl<'a> DebugFile<'a> {
    /// Reads what [`write`](crate::write()) has written.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let foreign = || Error("it is not a .DBG file from this toolchain".into());
        let file = object::File::parse(bytes).map_err(|_| foreign())?;
        let section = |name: &str| file.section_by_name(name).and_then(|it| it.data().ok()).unwrap_or_default();
        let index: Index = serde_json::from_slice(section(INDEX_SECTION)).map_err(|_| foreign())?;
        let text = section(".text");
        if index.segments.iter().map(|segment| usize::from(segment.size)).sum::<usize>() != text.len() {
            return Err(foreign());
        }
        let function = |symbol: object::Symbol<'a, '_>| {
            let code = text.get(symbol.address() as usize..)?.get(..symbol.size() as usize)?;
            Some(Symbol { address: index.address(symbol.address())?, name: symbol.name().ok()?, code })
        };
        let mut functions =
            Vec::from_iter(file.symbols().filter(|it| it.kind() == SymbolKind::Text).filter_map(function));
        functions.sort();
        let dwarf = Dwarf::load(|id| Ok::<_, Error>(EndianSlice::new(section(id.name()), LittleEndian)))?;
        let lines = addr2line::Context::from_dwarf(dwarf).map_err(Error::of)?;
        let mut frames = DebugFrame::new(section(".debug_frame"), LittleEndian);
        frames.set_address_size(4);
        Ok(DebugFile { index, text, functions, lines, frames, unwound: RefCell::default() })
    }

    /// Whether it was written for this very EXE.
    pub fn belongs_to(&self, exe: &[u8]) -> bool {
        crc32fast::hash(exe) == self.index.checksum
    }

    /// Each segment of code, with its bytes.
    pub fn segments(&self) -> impl Iterator<Item = (Segment, &'a [u8])> {
        self.index.starts().map(|(start, &it)| (it, &self.text[start as usize..][..it.size.into()]))
    }

    /// In the order of their addresses.
    pub fn functions(&self) -> &[Symbol<'a>] {
        &self.functions
    }

    /// The function that the address lies in.
    pub fn function_at(&self, address: Address) -> Option<Symbol<'a>> {
        let last = self.functions[..self.functions.partition_point(|it| it.address <= address)].last()?;
        let is_inside = || usize::from(address.offset - last.address.offset) < last.code.len();
        (last.address.segment == address.segment && is_inside()).then_some(*last)
    }

    /// The import that is called just before this address.
    pub fn import_before(&self, address: Address) -> Option<&str> {
        self.index.imports.iter().find(|(after, _)| *after == address).map(|(_, name)| name.as_str())
    }

    /// The address's own place, and then that of each call through which it was inlined. None if it is in no function.
    pub fn places(&self, address: Address) -> Vec<Place> {
        let (Some(flat), Some(function)) = (self.index.flat(address), self.function_at(address)) else {
            return Vec::new();
        };
        let mut places = Vec::new();
        if let Ok(mut frames) = self.lines.find_frames(flat).skip_all_loads() {
            while let Ok(Some(addr2line::Frame { function: name, location, .. })) = frames.next() {
                let name = name.as_ref().and_then(|it| it.raw_name().ok()).unwrap_or(function.name.into());
                let (file, line, column) = location.map(|it| (it.file, it.line, it.column)).unwrap_or_default();
                let file = file.unwrap_or_default().trim_start_matches("./").into();
                places.push(Place {
                    function: name.into(),
                    file,
                    line: line.unwrap_or(0),
                    column: column.unwrap_or(0),
                });
            }
        }
        if places.is_empty() { vec![Place::within(function.name)] } else { places }
    }

    /// Where the return address is when the instruction here is about to run, and whether it has a segment.
    pub fn return_address(&self, address: Address) -> Option<(ReturnAddress, bool)> {
        let look_up = || {
            let (flat, mut context) = (self.index.flat(address)?, UnwindContext::new());
            let bases = BaseAddresses::default();
            let row =
                self.frames.unwind_info_for_address(&bases, &mut context, flat, DebugFrame::cie_from_offset).ok()?;
            let Some(RegisterRule::Offset(below)) = row.register(IP) else { return None };
            let is_far = matches!(row.register(CS), Some(RegisterRule::Offset(_)));
            match *row.cfa() {
                CfaRule::RegisterAndOffset { register: BP, .. } => Some((ReturnAddress::InFrame, is_far)),
                CfaRule::RegisterAndOffset { offset, .. } => {
                    Some((ReturnAddress::AboveSp(offset.wrapping_add(below) as u16), is_far))
                }
                CfaRule::Expression(_) => None,
            }
        };
        *self.unwound.borrow_mut().entry(address).or_insert_with(look_up)
    }
}
