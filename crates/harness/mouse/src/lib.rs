//! MOUSE.DRV for Windows 1.x under DOSBox.
//!
//! Microsoft's driver talks to bus and serial mice, and finds neither in DOSBox. This one listens to interrupt 33h
//! and reports absolute positions, so Windows' pointer sits exactly under the host's, which is never captured.

mod code;

use ne_format::{Export, ModuleInfo, Stub};
use ne_linker::{Object, link_windows};
use object::write::{StandardSection, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, SymbolFlags, SymbolKind, SymbolScope};

/// The bytes of MOUSE.DRV. SETUP links the driver into Windows, so it must be on the Setup disk when SETUP runs.
pub fn driver() -> Vec<u8> {
    let code = code::assemble().expect("the driver's fixed source assembles");
    let mut module = ModuleInfo::library("MOUSE");
    module.description = Some("Mouse driver for DOSBox".into());
    module.stub = Stub::Custom(stub());
    module.exports =
        (1..).zip(&code.entries).map(|(ordinal, entry)| Export::new(entry.0).with_ordinal(ordinal)).collect();
    link_windows(&[Object::new("mouse.o", elf(&code))], &module, &[]).expect("the driver's one object links").image
}

/// A DOS program of 1024 bytes that only exits. The SETUP of Windows 2.03 refuses a driver with the linker's short one.
fn stub() -> Vec<u8> {
    const EXIT: [u8; 5] = [0xB8, 0x01, 0x4C, 0xCD, 0x21];
    // Two full pages, no relocations, a header of four paragraphs, any memory, and the stack at the image's end.
    let header: [u16; 9] = [u16::from_le_bytes(*b"MZ"), 0, 2, 0, 4, 0, 0xFFFF, 0, 0x3C0];
    let mut stub = header.map(u16::to_le_bytes).concat();
    stub.resize(0x40, 0);
    stub.extend(EXIT);
    stub.resize(0x400, 0);
    stub
}

fn elf(code: &code::Code) -> Vec<u8> {
    let mut object = object::write::Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
    let text = object.section_id(StandardSection::Text);
    object.append_section_data(text, &code.bytes, 2);
    for (name, range) in &code.entries {
        object.add_symbol(Symbol {
            name: name.as_bytes().to_vec(),
            value: range.start,
            size: range.end - range.start,
            kind: SymbolKind::Text,
            scope: SymbolScope::Dynamic,
            weak: false,
            section: SymbolSection::Section(text),
            flags: SymbolFlags::None,
        });
    }
    object.write().expect("one section and three symbols make an object")
}

#[cfg(test)]
mod tests {
    use iced_x86::{CpuidFeature, Decoder, DecoderOptions};
    use ne_format::read::NeFile;

    use super::*;

    #[test]
    fn the_module_has_the_shape_that_setup_links() {
        let (bytes, code) = (driver(), code::assemble().unwrap());
        let file = NeFile::parse(&bytes).unwrap();
        assert_eq!(&bytes[0x400..0x402], b"NE");
        assert!(file.is_library() && file.modules.is_empty());
        assert_eq!((file.name(), file.segments.len()), ("MOUSE", 1));
        assert!(file.segments[0].data.starts_with(&code.bytes), "the code assumes that it starts its segment");
        let entries: Vec<_> =
            file.entries.iter().map(|entry| (entry.ordinal, entry.flags, entry.offset.into())).collect();
        let [inquire, enable, disable] = code.entries.map(|(_, range)| range.start);
        assert_eq!(entries, [(1, 1, inquire), (2, 1, enable), (3, 1, disable)]);
    }

    #[test]
    fn every_instruction_is_from_the_8086() {
        let code = code::assemble().unwrap().bytes;
        let mut decoder = Decoder::new(16, &code[code::HANDLER as usize..], DecoderOptions::NONE);
        let instructions: Vec<_> = decoder.iter().collect();
        assert!(instructions.len() > 100);
        for instruction in instructions {
            assert_eq!(instruction.cpuid_features(), [CpuidFeature::INTEL8086], "{:?}", instruction.code());
        }
    }
}
