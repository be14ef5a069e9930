//! What an instruction costs on an 8088, from Intel's timing tables.
//!
//! The 8088 moves one byte in 4 clocks, code and data alike, so a short instruction is often limited by the bus and
//! not by its own time. The cost given is the greater of the two.

use iced_x86::{Instruction, Mnemonic::*, OpKind, Register};

const BUS_CLOCKS: u32 = 4;
/// What a taken conditional jump costs beyond one that falls through.
pub const TAKEN_JUMP_EXTRA: u32 = 12;

fn address_clocks(instruction: &Instruction) -> u32 {
    let has_displacement = u32::from(instruction.memory_displ_size() > 0);
    let prefix = 2 * u32::from(instruction.has_segment_prefix());
    prefix
        + match (instruction.memory_base(), instruction.memory_index()) {
            (Register::None, _) => 6,
            (_, Register::None) => 5 + 4 * has_displacement,
            (Register::BP, Register::DI) | (Register::BX, Register::SI) => 7 + 4 * has_displacement,
            _ => 8 + 4 * has_displacement,
        }
}

/// A conditional jump is counted as not taken, a repeated instruction as one round, and a shift by CL as by 4 bits.
pub fn clocks(instruction: &Instruction) -> u32 {
    let kinds: Vec<OpKind> = instruction.op_kinds().collect();
    let memory = kinds.iter().position(|&kind| kind == OpKind::Memory);
    let immediate = (0..instruction.op_count()).any(|at| instruction.try_immediate(at).is_ok());
    let bytes = match memory {
        _ if instruction.is_string_instruction() || memory.is_some() => instruction.memory_size().size() as u32,
        _ if kinds.first() == Some(&OpKind::Register) => instruction.op0_register().size() as u32,
        _ => 2,
    };
    let by_size = |byte: u32, word: u32| if bytes == 1 { byte } else { word };
    // The 8086's clocks with registers and with memory, and how many times an operand crosses the bus.
    let (in_registers, in_memory, transfers) = match (instruction.mnemonic(), memory) {
        (Mov, Some(0)) => (0, 9 + u32::from(immediate), 1),
        (Mov, _) => (if immediate { 4 } else { 2 }, 8, 1),
        (Lea, _) => (0, 2, 0),
        (Cmp | Test, _) | (Add | Adc | Sub | Sbb | And | Or | Xor, None | Some(1)) => {
            (3 + u32::from(immediate), 9 + u32::from(immediate), 1)
        }
        (Add | Adc | Sub | Sbb | And | Or | Xor | Neg | Not, _) => (3, 16 + u32::from(immediate), 2),
        (Inc | Dec, _) => (by_size(3, 2), 15, 2),
        (Xchg, _) => (4, 17, 2),
        (Shl | Shr | Sar | Rol | Ror | Rcl | Rcr, _) if immediate => (2, 15, 2),
        (Shl | Shr | Sar | Rol | Ror | Rcl | Rcr, _) => (24, 36, 2),
        (Mul, _) => (by_size(74, 126), by_size(80, 132), 1),
        (Imul, _) => (by_size(89, 141), by_size(95, 147), 1),
        (Div, _) => (by_size(85, 153), by_size(91, 159), 1),
        (Idiv, _) => (by_size(107, 175), by_size(113, 181), 1),
        (Push | Pushf, _) => (15, 20, 1),
        (Pop, _) => (12, 21, 1),
        (Call, _) if instruction.is_call_far() || instruction.is_call_far_indirect() => (36, 45, 2),
        (Call, _) => (23, 25, 1),
        (Jmp, _) => (15, 18, 1),
        (Ret, _) => (20, 0, 0),
        (Retf, _) => (34, 0, 0),
        (In | Out, _) => (8, 0, 0),
        (Int, _) => (71, 0, 0),
        (Loop | Jcxz | Cwd, _) => (5, 0, 0),
        (Lodsb | Lodsw, _) => (by_size(12, 16), 0, 0),
        (Stosb | Stosw, _) => (by_size(10, 14), 0, 0),
        (Movsb | Movsw, _) => (by_size(17, 25), 0, 0),
        (Cmpsb, _) => (22, 0, 0),
        (Scasb, _) => (15, 0, 0),
        _ if instruction.is_jcc_short() => (4, 0, 0),
        _ => (2, 0, 0),
    };
    let (own, moved) = match memory {
        // Each word takes a second bus cycle.
        Some(_) => (in_memory + address_clocks(instruction) + transfers * by_size(0, BUS_CLOCKS), transfers * bytes),
        None => (in_registers, 0),
    };
    own.max(BUS_CLOCKS * (instruction.len() as u32 + moved))
}

#[cfg(test)]
mod tests {
    use iced_x86::{Decoder, DecoderOptions};

    #[test]
    fn costs_follow_the_tables_and_the_bus() {
        let cases: [(&str, &[u8], u32); 6] = [
            ("inc ax", &[0x40], 4),
            ("shl ax, 1", &[0xD1, 0xE0], 8),
            ("mov ax, [bp-2]", &[0x8B, 0x46, 0xFE], 21),
            ("add [bx+si], al", &[0x00, 0x00], 23),
            ("add [bx], ax", &[0x01, 0x07], 29),
            ("mul cx", &[0xF7, 0xE1], 126),
        ];
        for (text, bytes, expected) in cases {
            assert_eq!(super::clocks(&Decoder::new(16, bytes, DecoderOptions::NONE).decode()), expected, "{text}");
        }
    }
}
