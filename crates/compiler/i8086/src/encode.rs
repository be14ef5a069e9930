//! The bytes of one instruction, in its shortest 8086 form.

mod rows;

use smallvec::SmallVec;

use crate::condition::Condition;
use crate::machine::{
    AX, BX, CL, Call, Constant, DI, DX, Distance, Instruction, Memory, Opcode, Operand, Register, Return, Rotation, SI,
    Segment,
};
use crate::object_file::{Relocation, RelocationKind};
use crate::word::{Base, Bulk, Shift, Size};

const THROUGH_ES: u8 = 0x26;
const THROUGH_CS: u8 = 0x2E;
const PUSH_DS: u8 = 0x1E;
const POP_DS: u8 = 0x1F;
const POP_ES: u8 = 0x07;
const REP: u8 = 0xF3;
const REPNE: u8 = 0xF2;
const MOVSB: u8 = 0xA4;
const CMPSB: u8 = 0xA6;
const SCASB: u8 = 0xAE;
const DEC_CX: u8 = 0x49;
const DEC_DI: u8 = 0x4F;
const STOSB: u8 = 0xAA;
const PUSHF: u8 = 0x9C;
const CLI: u8 = 0xFA;
const STI: u8 = 0xFB;
const STD: u8 = 0xFD;
const CLD: u8 = 0xFC;
const JCXZ: u8 = 0xE3;
pub const LOOP: u8 = 0xE2;
const SHR_CX: [u8; 2] = [0xD1, 0xE9];
const ADC_CX_CX: [u8; 2] = [0x11, 0xC9];
const INTERRUPT_FLAG: u16 = 0x200;

pub fn short_jump(condition: Condition) -> u8 {
    0x70 | condition as u8
}

#[derive(Default)]
pub struct Code {
    /// Most code is made only to be measured, and is short.
    pub bytes: SmallVec<[u8; 16]>,
    pub relocations: SmallVec<[Relocation; 2]>,
    /// Whether near statics lie in the code segment, as in a library.
    pub has_statics: bool,
}

pub fn length(instruction: &Instruction) -> usize {
    let mut code = Code::default();
    code.instruction(instruction);
    code.bytes.len()
}

fn fits_signed_byte(constant: Constant) -> bool {
    !matches!(constant.base, Some(Base::Symbol(_))) && i8::try_from(constant.offset as i16).is_ok()
}

fn is_direct(memory: Memory) -> bool {
    !memory.has_registers() && !memory.displacement.is_in_frame()
}

impl Code {
    fn put(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    fn reference(&mut self, constant: Constant, kind: RelocationKind) {
        if let Some(Base::Symbol(symbol)) = constant.base {
            self.relocations.push(Relocation { at: self.bytes.len(), symbol, kind });
        }
        // A relative address counts from the end of its two bytes.
        self.put(&constant.offset.wrapping_sub(if kind == RelocationKind::Relative { 2 } else { 0 }).to_le_bytes());
    }

    fn immediate(&mut self, constant: Constant, size: Size) {
        if size == Size::Byte {
            self.put(&[constant.offset as u8])
        } else {
            self.reference(constant, RelocationKind::Offset)
        }
    }

    fn opcode(&mut self, opcode: u8, operand: Operand) {
        match operand.memory() {
            Some(Memory { far: true, .. }) => self.put(&[THROUGH_ES]),
            Some(memory) if self.has_statics && matches!(memory.displacement.base, Some(Base::Symbol(_))) => {
                self.put(&[THROUGH_CS]);
            }
            _ => {}
        }
        self.put(&[opcode]);
    }

    /// An opcode and its ModR/M byte. `field` is a register or the rest of the opcode.
    fn modrm(&mut self, opcode: u8, field: u8, operand: Operand) {
        self.opcode(opcode, operand);
        let memory = match operand {
            Operand::Register(register) => return self.put(&[0xC0 | field << 3 | register.encoding()]),
            Operand::Memory(memory) => memory,
            other => unreachable!("{other:?} is neither a register nor memory"),
        };
        let displacement = memory.displacement;
        let form = match (memory.registers, displacement.is_in_frame()) {
            ([Some(BX), Some(SI)], false) => 0,
            ([Some(BX), Some(DI)], false) => 1,
            ([Some(SI), None], true) => 2,
            ([Some(DI), None], true) => 3,
            ([Some(SI), None], false) => 4,
            ([Some(DI), None], false) => 5,
            ([None, None], _) => 6,
            ([Some(BX), None], false) => 7,
            _ => unreachable!("the 8086 cannot address {memory:?}"),
        };
        let is_zero = displacement.offset == 0 && fits_signed_byte(displacement) && form != 6;
        let (mode, size) = match () {
            _ if is_direct(memory) => (0, Some(Size::Word)),
            _ if is_zero => (0, None),
            _ if fits_signed_byte(displacement) => (1, Some(Size::Byte)),
            _ => (2, Some(Size::Word)),
        };
        self.put(&[mode << 6 | field << 3 | form]);
        size.into_iter().for_each(|size| self.immediate(displacement, size));
    }

    /// The forms whose second opcode bit says that the register is the destination.
    fn two_way(&mut self, opcode: u8, first: Operand, second: Operand) {
        match (first, second) {
            (other, Operand::Register(register)) => self.modrm(opcode, register.encoding(), other),
            (Operand::Register(register), other) => self.modrm(opcode | 2, register.encoding(), other),
            _ => unreachable!("neither {first:?} nor {second:?} is a register"),
        }
    }

    pub fn instruction(&mut self, instruction: &Instruction) {
        let Instruction { opcode, size, operands: [first, second, _], .. } = *instruction;
        let wide = u8::from(size == Size::Word);
        let is_accumulator = |operand: Operand| operand == AX.sized(size).into();
        let word_register = first.register().filter(|_| size == Size::Word).map(Register::encoding);
        match (opcode, first, second) {
            (Opcode::Mov, ..) => self.mov(size, first, second),
            (Opcode::Lea, Operand::Register(register), _) => self.modrm(0x8D, register.encoding(), second),
            (Opcode::Xchg, Operand::Register(AX), Operand::Register(other))
            | (Opcode::Xchg, Operand::Register(other), Operand::Register(AX)) => self.put(&[0x90 | other.encoding()]),
            (Opcode::Arithmetic(kind), _, Operand::Immediate(constant)) => {
                let extends = size == Size::Word && fits_signed_byte(constant);
                if is_accumulator(first) && !extends {
                    self.put(&[(kind as u8) << 3 | 4 | wide]);
                } else {
                    self.modrm(0x80 | u8::from(extends) << 1 | wide, kind as u8, first);
                }
                self.immediate(constant, if extends { Size::Byte } else { size });
            }
            (Opcode::Arithmetic(kind), ..) => self.two_way((kind as u8) << 3 | wide, first, second),
            (Opcode::Test, _, Operand::Immediate(constant)) => {
                if is_accumulator(first) {
                    self.put(&[0xA8 | wide])
                } else {
                    self.modrm(0xF6 | wide, 0, first)
                }
                self.immediate(constant, size);
            }
            (Opcode::Test | Opcode::Xchg, other, Operand::Register(register))
            | (Opcode::Test | Opcode::Xchg, Operand::Register(register), other) => {
                self.modrm(if opcode == Opcode::Test { 0x84 } else { 0x86 } | wide, register.encoding(), other);
            }
            (Opcode::Inc | Opcode::Dec, ..) => {
                let down = u8::from(opcode == Opcode::Dec);
                match word_register {
                    Some(register) => self.put(&[0x40 | down << 3 | register]),
                    None => self.modrm(0xFE | wide, down, first),
                }
            }
            (Opcode::Not, ..) => self.modrm(0xF6 | wide, 2, first),
            (Opcode::Neg, ..) => self.modrm(0xF6 | wide, 3, first),
            (Opcode::Mul, ..) => self.modrm(0xF6 | wide, 4, first),
            (Opcode::Imul, ..) => self.modrm(0xF6 | wide, 5, first),
            (Opcode::Div, ..) => self.modrm(0xF6 | wide, 6, first),
            (Opcode::Idiv, ..) => self.modrm(0xF6 | wide, 7, first),
            (Opcode::Shift(kind), ..) => {
                self.modrm(0xD0 | u8::from(second == CL.into()) << 1 | wide, kind as u8, first)
            }
            (Opcode::Cbw, ..) => self.put(&[0x98]),
            (Opcode::Cwd, ..) => self.put(&[0x99]),
            (Opcode::Pushf, ..) => self.put(&[PUSHF]),
            (Opcode::Lods, ..) => self.put(&[0xAC | wide]),
            (Opcode::In, ..) => self.put(&[0xEC | wide]),
            (Opcode::Out, ..) => self.put(&[0xEE | wide]),
            (Opcode::Push | Opcode::Pop, ..) => {
                let pops = u8::from(opcode == Opcode::Pop);
                match (first, word_register) {
                    (Operand::Segment(segment), _) => self.put(&[(segment as u8) << 3 | 6 | pops]),
                    (_, Some(register)) => self.put(&[0x50 | pops << 3 | register]),
                    _ if pops == 1 => self.modrm(0x8F, 0, first),
                    _ => self.modrm(0xFF, 6, first),
                }
            }
            (Opcode::Int { .. }, Operand::Immediate(number), _) => self.put(&[0xCD, number.offset as u8]),
            (Opcode::Call(Call { distance: Distance::Near, .. }) | Opcode::Jmp, Operand::Immediate(target), _) => {
                self.put(&[if opcode == Opcode::Jmp { 0xE9 } else { 0xE8 }]);
                self.reference(target, RelocationKind::Relative);
            }
            (Opcode::Call(Call { distance: Distance::Near, .. }), ..) => self.modrm(0xFF, 2, first),
            (Opcode::Jmp | Opcode::Resume, ..) => self.modrm(0xFF, 4, first),
            (Opcode::JmpTable, Operand::Register(index), _) => {
                // Until the table has a symbol, any displacement of two bytes gives the right length.
                let displacement =
                    if let Operand::Immediate(table) = second { table } else { Constant { base: None, offset: 256 } };
                self.modrm(0xFF, 4, Memory { displacement, ..Memory::through(index, 0) }.into());
            }
            (Opcode::Call(Call { distance: Distance::Far, .. }), Operand::Immediate(target), _) => {
                self.put(&[0x9A]);
                self.reference(target, RelocationKind::FarPointer);
                self.put(&[0, 0]);
            }
            (Opcode::Call(Call { distance: Distance::Far, .. }), ..) => self.modrm(0xFF, 3, first),
            (Opcode::Ret(Return { distance, pops }), ..) => {
                let far = u8::from(distance == Distance::Far) << 3;
                match pops {
                    0 => self.put(&[0xC3 | far]),
                    _ => self.put(&[0xC2 | far, pops as u8, (pops >> 8) as u8]),
                }
            }
            (Opcode::Set(condition), Operand::Register(byte), _) => self.set(condition, byte),
            (Opcode::ShiftLoop(shift), ..) => self.shift_loop(shift, first, second),
            (Opcode::Bulk(bulk), ..) => self.bulk(bulk),
            (Opcode::DisableInterrupts, ..) => {
                self.put(&[PUSHF, CLI]);
                self.instruction(&Instruction::word(Opcode::Pop, &[first]));
            }
            // In protected mode, as under Wine, `popf` would leave them disabled.
            (Opcode::RestoreInterrupts, ..) => {
                self.instruction(&Instruction::word(Opcode::Test, &[first, Operand::number(INTERRUPT_FLAG)]));
                self.put(&[short_jump(Condition::Equal), 1, STI]);
            }
            // Passes measure code before `frame` has removed these.
            (Opcode::Barrier, ..) => {}
            _ => unreachable!("{instruction:?} has no encoding"),
        }
    }

    fn mov(&mut self, size: Size, to: Operand, from: Operand) {
        let wide = u8::from(size == Size::Word);
        let accumulator = AX.sized(size);
        match (to, from) {
            (Operand::Segment(segment), _) => self.modrm(0x8E, segment as u8, from),
            (_, Operand::Segment(segment)) => self.modrm(0x8C, segment as u8, to),
            (_, Operand::Immediate(constant)) => {
                match to {
                    Operand::Register(register) => self.put(&[0xB0 | wide << 3 | register.encoding()]),
                    _ => self.modrm(0xC6 | wide, 0, to),
                }
                self.immediate(constant, size);
            }
            (Operand::Register(register), Operand::Memory(memory))
            | (Operand::Memory(memory), Operand::Register(register))
                if register == accumulator && is_direct(memory) =>
            {
                self.opcode(0xA0 | u8::from(to.memory().is_some()) << 1 | wide, memory.into());
                self.immediate(memory.displacement, Size::Word);
            }
            _ => self.two_way(0x88 | wide, to, from),
        }
    }

    fn set(&mut self, condition: Condition, byte: Register) {
        let of = |opcode, operands: &[Operand]| Instruction::new(opcode, Size::Byte, operands);
        if let Condition::Below | Condition::AboveOrEqual = condition {
            self.instruction(&of(Opcode::Arithmetic(crate::machine::Arithmetic::Sbb), &[byte.into(), byte.into()]));
            self.instruction(&of(
                if condition == Condition::Below { Opcode::Neg } else { Opcode::Inc },
                &[byte.into()],
            ));
        } else if crate::machine::RegisterSet::LOW_BYTES.contains(byte) {
            // Nothing carries into the high byte.
            self.mov(Size::Byte, byte.into(), Operand::number(0));
            self.put(&[short_jump(condition.negated()), 1]);
            self.instruction(&Instruction::word(Opcode::Inc, &[byte.whole().into()]));
        } else {
            self.mov(Size::Byte, byte.into(), Operand::number(0));
            self.put(&[short_jump(condition.negated()), 2]);
            self.mov(Size::Byte, byte.into(), Operand::number(1));
        }
    }

    fn shift_loop(&mut self, shift: Shift, low: Operand, high: Operand) {
        let steps = match shift {
            Shift::Left => [(Rotation::Shl, low), (Rotation::Rcl, high)],
            _ => [(shift.into(), high), (Rotation::Rcr, low)],
        };
        let steps = steps.map(|(kind, word)| Instruction::word(Opcode::Shift(kind), &[word, Operand::number(1)]));
        let body = steps.iter().map(length).sum::<usize>() as u8 + 2;
        self.put(&[JCXZ, body]);
        steps.iter().for_each(|step| self.instruction(step));
        self.put(&[LOOP, body.wrapping_neg()]);
    }

    fn bulk(&mut self, bulk: Bulk) {
        let wide = |size| u8::from(size == Size::Word);
        let in_pairs = |step: u8| [SHR_CX, [REP, step | 1], ADC_CX_CX, [REP, step]].concat();
        let string = match bulk {
            Bulk::CopyRows => return self.put(&rows::copy()),
            Bulk::FillRows => return self.put(&rows::fill()),
            Bulk::MaskColumn => return self.put(&rows::mask_column()),
            Bulk::Copy(size) => vec![REP, MOVSB | wide(size)],
            Bulk::CopyFar => vec![REP, MOVSB],
            Bulk::Fill(size) => vec![REP, STOSB | wide(size)],
            Bulk::CopyPairs | Bulk::CopyFarPairs => in_pairs(MOVSB),
            Bulk::FillPairs | Bulk::FillFar => in_pairs(STOSB),
            Bulk::CopyDown | Bulk::CopyFarDown => vec![STD, REP, MOVSB, CLD],
            // The first byte is tested apart, as `repne` would take a count of 65,536 for none.
            Bulk::Search => vec![SCASB, short_jump(Condition::Equal), 3, DEC_CX, REPNE, SCASB, DEC_DI],
            // xor ax,ax; repe cmpsb; je end; sbb ax,ax; or al,1
            Bulk::Compare | Bulk::CompareFar => {
                vec![0x31, 0xC0, REP, CMPSB, short_jump(Condition::Equal), 4, 0x19, 0xC0, 0x0C, 1]
            }
        };
        match bulk {
            // An interrupted 8088 forgets a segment prefix before `rep`, so DS itself changes.
            Bulk::CopyFar | Bulk::CopyFarPairs | Bulk::CopyFarDown | Bulk::CompareFar => {
                self.put(&[PUSH_DS]);
                self.mov(Size::Word, Segment::Extra.into(), AX.into());
                self.mov(Size::Word, Segment::Data.into(), DX.into());
                self.put(&string);
                self.put(&[POP_DS]);
            }
            Bulk::FillFar => {
                self.mov(Size::Word, Segment::Extra.into(), DX.into());
                self.put(&string);
            }
            _ => self.put(&[&[PUSH_DS, POP_ES], &string[..]].concat()),
        }
    }
}
