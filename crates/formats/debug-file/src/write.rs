//! Writes a `.DBG` file.

use std::rc::Rc;

use object::write::{Object, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, SectionKind, SymbolFlags, SymbolKind, SymbolScope};

use crate::{Address, Error, INDEX_SECTION, Index, Place, ReturnAddress, Segment, dwarf};

/// A function of the finished program.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name, and where it is declared.
    pub declaration: Place,
    /// Where it starts.
    pub address: Address,
    /// Its length in bytes.
    pub size: u16,
    /// Whether its return address has a segment.
    pub is_far: bool,
    /// In order. Each holds up to the next.
    pub rows: Vec<Row>,
    /// The offset in the function after each call to an import, and the import's name.
    pub imports: Vec<(u16, String)>,
}

/// What holds when an instruction is about to run.
#[derive(Clone, Debug)]
pub struct Row {
    /// From the start of the function.
    pub offset: u16,
    /// Its own place, and then that of each call through which it was inlined. None if it stands for several.
    pub places: Rc<[Place]>,
    /// `None` if it is not on the stack.
    pub return_address: Option<ReturnAddress>,
}

/// The `.DBG` file for `exe`.
///
/// # Errors
/// If a segment lies outside the EXE, or a function outside the segments.
pub fn write(exe: &[u8], segments: &[Segment], functions: &[Function]) -> Result<Vec<u8>, Error> {
    let imports = functions.iter().flat_map(|Function { address, imports, .. }| {
        imports.iter().map(|(offset, name)| (address.with_offset(address.offset + offset), name.clone()))
    });
    let index = Index { checksum: crc32fast::hash(exe), segments: segments.into(), imports: imports.collect() };
    let mut object = Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
    let text = object.add_section(Vec::new(), b".text".into(), SectionKind::Text);
    for &Segment { number, file_offset, size } in segments {
        let code = exe.get(file_offset..file_offset + usize::from(size));
        object.append_section_data(text, code.ok_or_else(|| Error(format!("segment {number} is not in the EXE")))?, 1);
    }

    let mut placed = Vec::new();
    for function in functions.iter().filter(|function| function.size > 0) {
        let name = &function.declaration.function;
        let value = index.flat(function.address).ok_or_else(|| Error(format!("`{name}` is in no segment")))?;
        object.add_symbol(Symbol {
            name: name.as_bytes().into(),
            value,
            size: function.size.into(),
            kind: SymbolKind::Text,
            scope: SymbolScope::Compilation,
            weak: false,
            section: SymbolSection::Section(text),
            flags: SymbolFlags::None,
        });
        placed.push((value, function));
    }
    let index = (INDEX_SECTION, serde_json::to_vec(&index).map_err(Error::of)?);
    for (name, bytes) in dwarf::sections(&placed).map_err(Error::of)?.into_iter().chain([index]) {
        let section = object.add_section(Vec::new(), name.into(), SectionKind::Debug);
        object.set_section_data(section, bytes, 1);
    }
    object.write().map_err(Error::of)
}
