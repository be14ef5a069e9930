//! Reads an object's code back with an independent decoder.

use std::collections::BTreeSet;
use std::fmt::Write;

use iced_x86::{
    CpuidFeature, Decoder, DecoderOptions, FlowControl, Formatter, Instruction, IntelFormatter, Mnemonic, OpKind,
    Register,
};
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionKind};

use crate::Pass;
use crate::clocks::{TAKEN_JUMP_EXTRA, clocks};
use crate::error::{Error, Failure};

/// The bytes that later CPUs read as operand-size, address-size, FS and GS prefixes, or as the start of a two-byte
/// opcode. The decoder's own table lets some of their uses pass as 8086 code.
const NEWER_PREFIXES: [u8; 5] = [0x66, 0x67, 0x64, 0x65, 0x0F];
const OLDER_PREFIXES: [u8; 7] = [0x26, 0x2E, 0x36, 0x3E, 0xF0, 0xF2, 0xF3];

fn is_8086(instruction: &Instruction, bytes: &[u8]) -> bool {
    let first = bytes.iter().find(|byte| !OLDER_PREFIXES.contains(byte));
    let names_newer_segment =
        (0..instruction.op_count()).any(|at| matches!(instruction.op_register(at), Register::FS | Register::GS));
    !instruction.is_invalid()
        && instruction.cpuid_features() == [CpuidFeature::INTEL8086]
        && first.is_some_and(|first| !NEWER_PREFIXES.contains(first))
        && !names_newer_segment
        && !differs_between_processors(instruction)
}

/// Whether an 8086 would not do with it what later processors, and so the emulators, do.
fn differs_between_processors(instruction: &Instruction) -> bool {
    let repeats = instruction.has_rep_prefix() || instruction.has_repne_prefix();
    match (instruction.mnemonic(), instruction.op0_register()) {
        // It pushes the new SP.
        (Mnemonic::Push, Register::SP) => true,
        // Early ones take an interrupt between this and the load of SP.
        (Mnemonic::Mov | Mnemonic::Pop, Register::SS) => true,
        // After an interrupt, it goes on with only the last prefix.
        _ if instruction.is_string_instruction() => {
            repeats && (instruction.has_segment_prefix() || instruction.has_lock_prefix())
        }
        // Before `imul` or `idiv`, the prefix changes the result's sign.
        _ => repeats,
    }
}

/// Lists every function of an object in Intel syntax, with Rust's names, and the 8088's clocks for each instruction
/// and each block.
///
/// # Errors
///
/// If any byte of code is not part of an instruction that the 8086 has, and runs as later processors do.
pub fn disassemble(object: &[u8]) -> Result<String, Error> {
    disassemble_with(object, |_, _| None)
}

/// The same, with the line that `remark` gives for a symbol and an offset above the instruction there.
pub fn disassemble_with(object: &[u8], mut remark: impl FnMut(&str, u16) -> Option<String>) -> Result<String, Error> {
    let unreadable =
        |error: object::Error| Error::Internal { item: "the object file".into(), fault: error.to_string() };
    let file = object::File::parse(object).map_err(unreadable)?;
    let readable = |name: &str| format!("{:#}", rustc_demangle::demangle(name));
    let name_of = |index| file.symbol_by_index(index).and_then(|it| it.name()).map(readable).map_err(unreadable);
    let mut formatter = IntelFormatter::new();
    formatter.options_mut().set_space_after_operand_separator(true);
    formatter.options_mut().set_branch_leading_zeros(false);
    let mut listing = String::new();
    for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
        let section_name = section.name().map_err(unreadable)?.trim_start_matches(".text");
        let (segment, symbol) = section_name.split_once('.').unwrap_or((section_name, ""));
        let (segment, name) = (segment.replacen('@', " in ", 1), readable(symbol));
        let code = section.data().map_err(unreadable)?;
        let _ = writeln!(listing, "{name}: ; {} bytes{segment}", code.len());
        let mut relocations = section.relocations().peekable();
        let instructions: Vec<Instruction> = Decoder::new(16, code, DecoderOptions::NONE).into_iter().collect();
        let jumps = instructions
            .iter()
            .filter(|it| it.flow_control() != FlowControl::Call && it.op0_kind() == OpKind::NearBranch16);
        let targets: BTreeSet<u64> = jumps.map(Instruction::near_branch_target).collect();
        let mut block_clocks = 0;
        for instruction in instructions {
            let (start, end) = (instruction.ip(), instruction.next_ip());
            let bytes = &code[start as usize..end as usize];
            let mut text = String::new();
            formatter.format(&instruction, &mut text);
            if !is_8086(&instruction, bytes) {
                let finding = format!("`{text}` at {start:#x} does not work on every 8086");
                return Err(Failure::Check(finding).within(Pass::Assemble, name));
            }
            listing.extend(remark(symbol, start as u16).map(|remark| format!("; {remark}\n")));
            let mut line = format!("  {start:04x}  {text:<36} {:>3}", clocks(&instruction));
            while let Some((_, relocation)) = relocations.next_if(|&(at, _)| at < end) {
                if let RelocationTarget::Symbol(index) = relocation.target() {
                    let _ = write!(line, " ; {}", name_of(index)?);
                }
            }
            let _ = writeln!(listing, "{line}");
            block_clocks += clocks(&instruction);
            let flow = instruction.flow_control();
            let goes_on = matches!(
                flow,
                FlowControl::Next | FlowControl::Call | FlowControl::IndirectCall | FlowControl::Interrupt
            );
            if !goes_on || targets.contains(&end) || end == code.len() as u64 {
                let total = std::mem::take(&mut block_clocks);
                let taken = (flow == FlowControl::ConditionalBranch)
                    .then(|| format!(", {} if it jumps", total + TAKEN_JUMP_EXTRA));
                let _ = writeln!(listing, "        ; block: {total} clocks{}", taken.unwrap_or_default());
            }
        }
        if let Some(RelocationTarget::Symbol(index)) = relocations.next().map(|(_, it)| it.target()) {
            let _ = writeln!(listing, "        ; goes on into {}", name_of(index)?);
        }
    }
    Ok(listing)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn accepts(bytes: &[u8]) -> bool {
        is_8086(&Decoder::new(16, bytes, DecoderOptions::NONE).decode(), bytes)
    }

    #[test]
    fn what_an_8086_does_differently_is_refused() {
        let cases: [(&str, &[u8]); 5] = [
            ("push sp", &[0x54]),
            ("mov ss, ax", &[0x8E, 0xD0]),
            ("pop ss", &[0x17]),
            ("rep es: movsb", &[0xF3, 0x26, 0xA4]),
            ("rep idiv bx", &[0xF3, 0xF7, 0xFB]),
        ];
        for (text, bytes) in cases {
            assert!(!accepts(bytes), "{text}");
        }
    }

    #[test]
    fn only_the_first_instruction_set_passes() {
        let old: [&[u8]; 4] = [&[0xD3, 0xE0], &[0x26, 0x8B, 0x07], &[0xF3, 0xA5], &[0x75, 0x00]];
        assert!(old.into_iter().all(accepts));
        let newer: [(&str, &[u8]); 10] = [
            ("push 1", &[0x6A, 0x01]),
            ("shl ax, 4", &[0xC1, 0xE0, 0x04]),
            ("leave", &[0xC9]),
            ("imul ax, ax, 3", &[0x6B, 0xC0, 0x03]),
            ("jne near", &[0x0F, 0x85, 0x00, 0x01]),
            ("inc eax", &[0x66, 0x40]),
            ("mov ax, [eax]", &[0x67, 0x8B, 0x00]),
            ("mov ax, fs:[bx]", &[0x64, 0x8B, 0x07]),
            ("mov ax, fs", &[0x8C, 0xE0]),
            ("half an instruction", &[0xB8, 0x01]),
        ];
        for (text, bytes) in newer {
            assert!(!accepts(bytes), "{text}");
        }
    }
}
