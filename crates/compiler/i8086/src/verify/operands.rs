//! The rules for one machine instruction by itself.

use super::{Rule, require};
use crate::Pass;
use crate::machine::{
    AH, AL, AX, CL, CX, DX, Distance, Function, Instruction, Memory, Opcode, Operand, Register, RegisterSet, SI, SP,
    Segment, bulk_registers,
};
use crate::word::{Base, Size};

pub fn check(function: &Function, instruction: &Instruction, after: Pass) -> Result<(), Rule> {
    let gone_after = match instruction.opcode {
        Opcode::Pack | Opcode::Parameter | Opcode::Undefined => Some(Pass::Copies),
        Opcode::Barrier => Some(Pass::Frame),
        _ => None,
    };
    require(gone_after.is_none_or(|pass| after < pass), Rule::NoPseudoInstructions)?;
    let has_virtual = instruction.mentions().any(|mention| mention.register.is_virtual());
    require(after < Pass::Allocate || !has_virtual, Rule::NoVirtualRegisters)?;
    require(has_encoding(instruction, after), Rule::Operands)?;
    require(has_widths(function, instruction), Rule::Widths)?;
    for mention in instruction.mentions().filter(|mention| !mention.register.is_virtual()) {
        require(mention.allowed.is_none_or(|allowed| allowed.contains(mention.register)), Rule::RegisterClass)?;
    }
    let (reads, writes) = hidden_registers(instruction);
    let lists = |listed: RegisterSet, used: &[Register]| (RegisterSet::of(used).units() - listed.units()).is_empty();
    require(
        lists(instruction.implicit_reads, reads) && lists(instruction.implicit_writes, writes),
        Rule::ImplicitRegisters,
    )?;
    let mut bases = instruction.operands.iter().filter_map(|operand| operand.memory()?.displacement.base);
    require(bases.all(|base| exists(base, function, after)), Rule::FrameBases)
}

fn exists(base: Base, function: &Function, after: Pass) -> bool {
    match base {
        Base::Symbol(_) => true,
        Base::Frame => after >= Pass::Frame,
        Base::Spill(slot) => after < Pass::Frame && slot < function.spill_slots,
        Base::Locals | Base::Scratch | Base::Arguments => after < Pass::Frame,
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Absent,
    Reg,
    Mem,
    Imm,
    Seg,
    Impossible,
}

fn kind(operand: Operand) -> Kind {
    match operand {
        Operand::None => Kind::Absent,
        Operand::Half(register, _) if !register.is_virtual() => Kind::Impossible,
        Operand::Register(_) | Operand::Half(..) => Kind::Reg,
        Operand::Memory(Memory { registers: [None, Some(_)], .. }) => Kind::Impossible,
        // BP would be a third register.
        Operand::Memory(Memory { registers: [_, Some(_)], displacement, .. }) | Operand::Immediate(displacement)
            if displacement.is_in_frame() =>
        {
            Kind::Impossible
        }
        Operand::Memory(_) => Kind::Mem,
        Operand::Immediate(_) => Kind::Imm,
        Operand::Segment(_) => Kind::Seg,
    }
}

fn has_encoding(instruction: &Instruction, after: Pass) -> bool {
    use Kind::*;
    use Opcode::*;
    let [first, second, third] = instruction.operands;
    if instruction.opcode == Pack {
        return matches!(instruction.operands.map(kind), [Reg, Reg | Mem | Imm, Reg | Mem | Imm | Absent]);
    }
    let has_form = match (instruction.opcode, kind(first), kind(second)) {
        (Mov | Arithmetic(_) | Test, Reg | Mem, Reg | Imm) | (Mov | Arithmetic(_) | Test | Lea, Reg, Mem) => true,
        // The allocator keeps a slot's copy to itself, for its checker.
        (Mov, Mem, Mem) => first == second && after == Pass::Allocate,
        (Mov, Reg | Mem, Seg) | (Xchg, Reg, Reg) | (ShiftLoop(_), Reg | Mem, Reg | Mem) => true,
        (Mov, Seg, Reg | Mem) | (Pop, Reg | Mem | Seg, Absent) => first != Segment::Code.into(),
        // An 8086 pushes the new SP, and later processors the old.
        (Push, Reg | Mem | Seg, Absent) => first != SP.into(),
        (Shift(_), Reg | Mem, _) => second == Operand::number(1) || second == CL.into(),
        (Inc | Dec | Not | Neg | Mul | Imul | Div | Idiv | Jmp | Undefined, Reg | Mem, Absent) => true,
        (DisableInterrupts | RestoreInterrupts, Reg | Mem, Absent) => true,
        (Call(call), Reg, Absent) => call.distance == Distance::Near,
        (Call(_), Mem, Absent) => true,
        (Call(_) | Jmp, Imm, Absent) => first.as_symbol().is_some(),
        (Int { .. }, Imm, Absent) => matches!(first.as_number(), Some(..=0xFF)),
        (JmpTable | Set(_) | Parameter, Reg, Absent) | (Resume, Mem, Absent) => true,
        (Cbw | Cwd | Pushf | Lods | In | Out | Bulk(_) | Barrier | Ret(_), Absent, Absent) => true,
        _ => false,
    };
    has_form && third == Operand::None
}

fn has_widths(function: &Function, instruction: &Instruction) -> bool {
    use Opcode::*;
    let size_of = |register: Register| match register.is_virtual() {
        true => function.variables.get(register).map(|variable| variable.size),
        false => Some(register.size()),
    };
    let fits = |(at, &operand): (usize, &Operand)| {
        let size = instruction.operand_size(at);
        match operand {
            Operand::None => true,
            Operand::Register(register) => size_of(register) == Some(size),
            Operand::Half(register, _) => size == Size::Byte && size_of(register) == Some(Size::Word),
            Operand::Immediate(constant) => size == Size::Word || constant.base.is_none(),
            Operand::Memory(_) => operand.registers().all(|register| size_of(register) == Some(Size::Word)),
            Operand::Segment(_) => size == Size::Word,
        }
    };
    let only_size = match instruction.opcode {
        Lea | Push | Pop | Call(_) | Jmp | Resume | JmpTable | ShiftLoop(_) | Pack => Some(Size::Word),
        DisableInterrupts | RestoreInterrupts => Some(Size::Word),
        Set(_) => Some(Size::Byte),
        _ => None,
    };
    only_size.is_none_or(|size| size == instruction.size) && instruction.operands.iter().enumerate().all(fits)
}

/// What the processor reads and writes besides the operands.
fn hidden_registers(instruction: &Instruction) -> (&'static [Register], &'static [Register]) {
    use Opcode::*;
    match (instruction.opcode, instruction.size) {
        (Mul | Imul, Size::Byte) => (&[AL], &[AX]),
        (Mul | Imul, Size::Word) => (&[AX], &[AX, DX]),
        (Div | Idiv, Size::Byte) => (&[AX], &[AX]),
        (Div | Idiv, Size::Word) => (&[AX, DX], &[AX, DX]),
        (Cbw, _) => (&[AL], &[AH]),
        (Cwd, _) => (&[AX], &[DX]),
        (Lods, Size::Byte) => (&[SI], &[SI, AL]),
        (Lods, Size::Word) => (&[SI], &[SI, AX]),
        (In, Size::Byte) => (&[DX], &[AL]),
        (In, Size::Word) => (&[DX], &[AX]),
        (Out, Size::Byte) => (&[DX, AL], &[]),
        (Out, Size::Word) => (&[DX, AX], &[]),
        (ShiftLoop(_), _) => (&[CX], &[CX]),
        (Bulk(bulk), _) => bulk_registers(bulk),
        _ => (&[], &[]),
    }
}
