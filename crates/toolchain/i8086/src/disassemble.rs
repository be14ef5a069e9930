//! Reads an object's code back with an independent decoder.

use std::fmt::Write;

use iced_x86::{CpuidFeature, Decoder, DecoderOptions, Formatter, Instruction, IntelFormatter};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind};

use crate::Error;

/// The bytes that later CPUs read as operand-size, address-size, FS and GS prefixes, or as the start of a two-byte
/// opcode. The decoder's own table lets some of their uses pass as 8086 code.
const NEWER_PREFIXES: [u8; 5] = [0x66, 0x67, 0x64, 0x65, 0x0F];
const OLDER_PREFIXES: [u8; 7] = [0x26, 0x2E, 0x36, 0x3E, 0xF0, 0xF2, 0xF3];

fn is_8086(instruction: &Instruction, bytes: &[u8]) -> bool {
    let first = bytes.iter().find(|byte| !OLDER_PREFIXES.contains(byte));
    let names_newer_segment = (0..instruction.op_count())
        .any(|at| matches!(instruction.op_register(at), iced_x86::Register::FS | iced_x86::Register::GS));
    !instruction.is_invalid()
        && instruction.cpuid_features() == [CpuidFeature::INTEL8086]
        && first.is_some_and(|first| !NEWER_PREFIXES.contains(first))
        && !names_newer_segment
}

/// Lists every function of an object in Intel syntax, with Rust's names.
///
/// # Errors
///
/// If any byte of code is not part of an instruction that the 8086 has.
pub fn disassemble(object: &[u8]) -> Result<String, Error> {
    let unreadable =
        |error: object::Error| Error::Internal { item: "the object file".into(), fault: error.to_string() };
    let file = object::File::parse(object).map_err(unreadable)?;
    let readable = |name: &str| format!("{:#}", rustc_demangle::demangle(name));
    let mut formatter = IntelFormatter::new();
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_branch_leading_zeros(false);
    let mut listing = String::new();
    for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
        let name = readable(section.name().map_err(unreadable)?.trim_start_matches(".text."));
        let code = section.data().map_err(unreadable)?;
        let _ = writeln!(listing, "{name}: ; {} bytes", code.len());
        let mut relocations = section.relocations().peekable();
        for instruction in Decoder::new(16, code, DecoderOptions::NONE) {
            let (start, end) = (instruction.ip(), instruction.next_ip());
            let bytes = &code[start as usize..end as usize];
            let mut text = String::new();
            formatter.format(&instruction, &mut text);
            if !is_8086(&instruction, bytes) {
                return Err(Error::Internal {
                    item: name,
                    fault: format!("`{text}` at {start:#x} is not an 8086 instruction"),
                });
            }
            let mut line = format!("  {start:04x}  {text:<36}");
            while let Some((_, relocation)) = relocations.next_if(|&(at, _)| at < end) {
                if let RelocationTarget::Symbol(index) = relocation.target() {
                    let target = file.symbol_by_index(index).and_then(|symbol| symbol.name()).map_err(unreadable)?;
                    let _ = write!(line, " ; {}", readable(target));
                }
            }
            let _ = writeln!(listing, "{}", line.trim_end());
        }
    }
    Ok(listing)
}
