//! Writes an ELF object with one section for each function and static.

use object::write::{Object, Symbol, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolFlags, SymbolKind, SymbolScope, elf,
};
use rustc_hash::FxHashMap;

use crate::machine::CodeSegment;
use crate::symbols::{SymbolId, Symbols};

#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    Code(CodeSegment),
    Constant,
    /// A constant in the main code segment.
    BesideCode,
    Variable,
    Zeroed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RelocationKind {
    Offset,
    Relative,
    FarPointer,
    /// At the end of a function that runs on into the next.
    FallThrough,
}

/// The addend stands in the bytes at `at`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Relocation {
    pub at: usize,
    pub symbol: SymbolId,
    pub kind: RelocationKind,
}

#[derive(Clone)]
pub struct Item {
    pub symbol: SymbolId,
    pub placement: Placement,
    /// Whether it is a static outside the data segment.
    pub is_far: bool,
    pub align: u32,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
    /// Where each block of a function starts.
    pub blocks: Vec<usize>,
}

impl Item {
    pub fn new(symbol: SymbolId, placement: Placement, align: u32, bytes: Vec<u8>) -> Item {
        Item { symbol, placement, is_far: false, align, bytes, relocations: Vec::new(), blocks: Vec::new() }
    }

    /// A variable that starts as the offset of a static.
    pub fn near_pointer(symbol: SymbolId, target: SymbolId) -> Item {
        let relocations = vec![Relocation { at: 0, symbol: target, kind: RelocationKind::Offset }];
        Item { relocations, ..Item::new(symbol, Placement::Variable, 2, vec![0; 2]) }
    }

    /// A constant that holds the far address of a function or static.
    pub fn far_pointer(symbol: SymbolId, target: SymbolId) -> Item {
        let relocations = vec![Relocation { at: 0, symbol: target, kind: RelocationKind::FarPointer }];
        Item { relocations, ..Item::new(symbol, Placement::Constant, 2, vec![0; 4]) }
    }
}

/// A name that other objects and a .def file can use.
pub struct Export {
    pub name: String,
    pub symbol: SymbolId,
}

pub fn write(items: &[Item], exports: &[Export], symbols: &Symbols) -> object::write::Result<Vec<u8>> {
    let mut object = Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
    let symbol = |name: &str, section, size, kind, scope| Symbol {
        name: name.into(),
        value: 0,
        size,
        kind,
        scope,
        weak: false,
        section,
        flags: SymbolFlags::None,
    };
    let mut ids = FxHashMap::default();
    let mut sections = Vec::new();
    for item in items {
        let (prefix, kind) = match &item.placement {
            Placement::Code(segment) if *segment == CodeSegment::default() => (".text", SectionKind::Text),
            Placement::Code(segment) => (&*format!(".text@{}", segment.name()), SectionKind::Text),
            Placement::Constant => (".rodata", SectionKind::ReadOnlyData),
            Placement::BesideCode => (".rodata@code", SectionKind::ReadOnlyData),
            Placement::Variable => (".data", SectionKind::Data),
            Placement::Zeroed => (".bss", SectionKind::UninitializedData),
        };
        let name = symbols.name(item.symbol);
        let distance = if item.is_far { "@far" } else { "" };
        let section = object.add_section(Vec::new(), format!("{prefix}{distance}.{name}").into(), kind);
        let size = item.bytes.len() as u64;
        if item.placement == Placement::Zeroed {
            object.append_section_bss(section, size, item.align.into());
        } else {
            object.append_section_data(section, &item.bytes, item.align.into());
        }
        let kind = if kind == SectionKind::Text { SymbolKind::Text } else { SymbolKind::Data };
        let place = SymbolSection::Section(section);
        let exported = exports.iter().filter(|export| export.symbol == item.symbol);
        let names: Vec<_> =
            exported.map(|export| symbol(&export.name, place, size, kind, SymbolScope::Dynamic)).collect();
        let first = names.into_iter().map(|name| object.add_symbol(name)).min();
        let id = first.unwrap_or_else(|| object.add_symbol(symbol(name, place, size, kind, SymbolScope::Compilation)));
        ids.insert(item.symbol, id);
        sections.push(section);
    }
    for (item, section) in items.iter().zip(sections) {
        for relocation in &item.relocations {
            let target = *ids.entry(relocation.symbol).or_insert_with(|| {
                let name = symbols.name(relocation.symbol);
                object.add_symbol(symbol(name, SymbolSection::Undefined, 0, SymbolKind::Unknown, SymbolScope::Dynamic))
            });
            let r_type = match relocation.kind {
                RelocationKind::Offset => elf::R_386_16,
                RelocationKind::Relative => elf::R_386_PC16,
                RelocationKind::FarPointer => elf::R_386_32,
                RelocationKind::FallThrough => elf::R_386_NONE,
            };
            let (offset, flags) = (relocation.at as u64, RelocationFlags::Elf { r_type });
            object.add_relocation(section, object::write::Relocation { offset, symbol: target, addend: 0, flags })?;
        }
    }
    object.write()
}
