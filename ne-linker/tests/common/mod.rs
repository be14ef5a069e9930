//! Builds small ELF objects.
#![allow(dead_code, reason = "each test program uses a part of this")]

use ne_linker::{
    EntryName, Export, Import, Linked, ModuleInfo, Object, Resource, ResourceId, SegmentOptions, link_windows,
};
pub use object::elf::{R_386_16, R_386_32, R_386_PC16};
use object::write::{self, Relocation, Symbol, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolKind, SymbolScope};

/// One function or static, in a section of its own.
#[derive(Clone)]
pub struct Piece {
    section: String,
    name: String,
    bytes: Vec<u8>,
    references: Vec<(u64, u32, String)>,
    pub alignment: u64,
    pub scope: SymbolScope,
    pub weak: bool,
}

pub fn piece(section: &str, name: &str, bytes: &[u8]) -> Piece {
    let (section, name, bytes) = (section.to_owned(), name.to_owned(), bytes.to_vec());
    Piece { section, name, bytes, references: Vec::new(), alignment: 1, scope: SymbolScope::Dynamic, weak: false }
}

pub fn function(name: &str) -> Piece {
    piece(".text", name, &[])
}

pub fn function_in(segment: &str, name: &str) -> Piece {
    piece(&format!(".text@{segment}"), name, &[])
}

impl Piece {
    pub fn bytes(mut self, bytes: &[u8]) -> Self {
        self.bytes.extend(bytes);
        self
    }

    pub fn refer(mut self, kind: u32, symbol: &str, addend: i16) -> Self {
        self.references.push((self.bytes.len() as u64, kind, symbol.to_owned()));
        self.bytes(&addend.to_le_bytes()).bytes(if kind == R_386_32 { &[0, 0] } else { &[] })
    }

    pub fn run_on_into(mut self, symbol: &str) -> Self {
        self.references.push((self.bytes.len() as u64, object::elf::R_386_NONE, symbol.to_owned()));
        self
    }

    /// Takes back the last byte, so that what follows overlaps it.
    pub fn back_up(mut self) -> Self {
        self.bytes.pop();
        self
    }

    pub fn call(self, symbol: &str) -> Self {
        self.bytes(&[0xE8]).refer(R_386_PC16, symbol, -2)
    }

    pub fn call_far(self, symbol: &str) -> Self {
        self.bytes(&[0x9A]).refer(R_386_32, symbol, 0)
    }

    /// `mov ax, offset symbol`
    pub fn load(self, symbol: &str) -> Self {
        self.bytes(&[0xB8]).refer(R_386_16, symbol, 0)
    }
}

pub fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn symbol(name: &str, section: SymbolSection) -> Symbol {
    let (kind, scope, flags) = (SymbolKind::Data, SymbolScope::Dynamic, object::SymbolFlags::None);
    Symbol { name: name.into(), value: 0, size: 0, kind, scope, weak: false, section, flags }
}

pub fn object(name: &str, pieces: &[Piece]) -> Object {
    let mut file = write::Object::new(BinaryFormat::Elf, Architecture::I386, Endianness::Little);
    let mut sections = Vec::new();
    for piece in pieces {
        let kind = if piece.section.starts_with(".bss") { SectionKind::UninitializedData } else { SectionKind::Data };
        let section = file.add_section(Vec::new(), format!("{}.{}", piece.section, piece.name).into(), kind);
        let size = piece.bytes.len() as u64;
        if kind == SectionKind::Data {
            file.append_section_data(section, &piece.bytes, piece.alignment);
        } else {
            file.append_section_bss(section, size, piece.alignment);
        }
        let defined = symbol(&piece.name, SymbolSection::Section(section));
        file.add_symbol(Symbol { size, scope: piece.scope, weak: piece.weak, ..defined });
        sections.push(section);
    }
    for (piece, section) in pieces.iter().zip(sections) {
        for (offset, r_type, name) in piece.references.clone() {
            let known = file.symbol_id(name.as_bytes());
            let symbol = known.unwrap_or_else(|| file.add_symbol(symbol(&name, SymbolSection::Undefined)));
            let relocation = Relocation { offset, symbol, addend: 0, flags: RelocationFlags::Elf { r_type } };
            file.add_relocation(section, relocation).unwrap();
        }
    }
    Object::new(name, file.write().unwrap())
}

/// The input of a program that uses every table of the format.
pub fn full_input() -> (Object, ModuleInfo, Vec<Resource>) {
    let start = function("_start").call_far("KERNEL.91").call_far("USER.MessageBox").call_far("user.1");
    let pieces = [
        start.call("_ZN4game4play17h0123456789abcdefE").call_far("BOARD.Draw").call_far("WndProc"),
        function("_ZN4game4play17h0123456789abcdefE").load("TABLE").load("COUNT").bytes(&[0xC3]),
        function("WndProc").bytes(&[0xCB]),
        function("About").bytes(&[0x90, 0xCB]),
        piece(".rodata", "TABLE", b"abc").refer(R_386_32, "About", 0),
        piece(".bss", "COUNT", &[0; 3]),
    ];
    let mut module = ModuleInfo::program("Game");
    module.description = Some("A game".to_owned());
    module.exports = vec![Export::new("WndProc"), Export::new("About").with_ordinal(5)];
    module.imports = vec![Import::new("board", EntryName::Name("draw".to_owned()))];
    let resources = vec![
        Resource::new(ResourceId::MENU, ResourceId::Name("Main".to_owned()), b"\x80\x01\x00Go\0".to_vec()),
        Resource::new(ResourceId::Name("Table".to_owned()), ResourceId::Number(7), vec![7; 40]),
        Resource::new(ResourceId::MENU, ResourceId::Number(2), b"\x80\x02\x00Stop\0".to_vec()),
    ];
    (object("game.o", &pieces), module, resources)
}

pub fn full_program() -> Linked {
    let (object, module, resources) = full_input();
    link_windows(&[object], &module, &resources).unwrap()
}

/// The input of a program with fixed, moveable and discardable code.
pub fn segmented_input() -> (Object, ModuleInfo) {
    let pieces = [
        function_in("Dialogs", "About").call_far("USER.1").call_far("Help").call_far("play").bytes(&[0xCB]),
        function_in("play", "play").load("TABLE").call_far("Help").call_far("_start").bytes(&[0xCB]),
        function("_start").call_far("About").call_far("play").call_far("save"),
        function_in("DIALOGS", "Help").bytes(&[0x90, 0xCB]),
        function_in("dialogs#2", "save").bytes(&[0xCB]),
        piece(".rodata", "TABLE", &[]).refer(R_386_32, "Help", 0).refer(R_386_32, "Help", 1),
    ];
    let mut module = ModuleInfo::program("Game");
    let (mut play, mut dialogs) = (SegmentOptions::default(), SegmentOptions::default());
    (play.moveable, dialogs.preload, dialogs.discardable) = (true, false, true);
    module.segments = [("PLAY".to_owned(), play), ("DIALOGS".to_owned(), dialogs)].into();
    module.exports = vec![Export::new("About").with_ordinal(2), Export::new("_start").with_ordinal(4)];
    (object("game.o", &pieces), module)
}

pub fn segmented_program() -> Linked {
    let (object, module) = segmented_input();
    link_windows(&[object], &module, &[]).unwrap()
}
