//! Follows the flags and ES, which no register allocation protects.
//!
//! A flag counts as set only by an instruction that the code generator emits for that flag's sake. So `inc`, which
//! stands for an `add`, loses the carry, although the processor would keep an older one.

use super::{Facts, Rule, Violation, follow_paths, require};
use crate::condition::Condition;
use crate::flow::Flow;
use crate::machine::{Arithmetic, Block, CX, Exit, Function, Instruction, Opcode, Operand, Rotation, Segment};

const NONE: u8 = 0;
const CARRY: u8 = 1;
/// Zero and sign.
const RESULT: u8 = 2;
const OVERFLOW: u8 = 4;
const ALL: u8 = CARRY | RESULT | OVERFLOW;

#[derive(Clone, PartialEq)]
struct Known {
    flags: u8,
    extra_segment: bool,
}

pub fn check(function: &Function, flow: &Flow) -> Result<(), Violation> {
    follow_paths(function, flow, Known { flags: NONE, extra_segment: false })
}

fn needed_for(condition: Condition) -> u8 {
    use Condition::*;
    match condition {
        Overflow | NoOverflow => OVERFLOW,
        Below | AboveOrEqual => CARRY,
        Equal | NotEqual | Negative | NotNegative => RESULT,
        BelowOrEqual | Above => CARRY | RESULT,
        Less | GreaterOrEqual | LessOrEqual | Greater => RESULT | OVERFLOW,
    }
}

/// The flags that mean something after the instruction, or `None` if it leaves them all alone.
fn set_by(instruction: &Instruction) -> Option<u8> {
    use Opcode::*;
    let [first, second, _] = instruction.operands;
    Some(match instruction.opcode {
        // It stands for a move of zero.
        Arithmetic(self::Arithmetic::Xor) if first == second => NONE,
        Arithmetic(_) | Test | Neg | Int { .. } => ALL,
        Inc | Dec => RESULT | OVERFLOW,
        // CL may be zero.
        Shift(_) if second != Operand::number(1) => NONE,
        Shift(Rotation::Shl | Rotation::Shr | Rotation::Sar) => ALL,
        Shift(_) => CARRY | OVERFLOW,
        Mul | Imul | Div | Idiv | Call(_) | Jmp | Resume | Ret(_) | Set(_) | ShiftLoop(_) | Bulk(_) => NONE,
        DisableInterrupts | RestoreInterrupts => NONE,
        Mov | Lea | Xchg | Not | Cbw | Cwd | Push | Pop | Pushf | Lods | In | Out | JmpTable => return None,
        Pack | Parameter | Undefined | Barrier => return None,
    })
}

impl Facts for Known {
    fn step(&mut self, instruction: &Instruction) -> Result<(), Rule> {
        let needed = match instruction.opcode {
            Opcode::Arithmetic(Arithmetic::Adc | Arithmetic::Sbb) | Opcode::Shift(Rotation::Rcl | Rotation::Rcr) => {
                CARRY
            }
            Opcode::Set(condition) => needed_for(condition),
            Opcode::Pushf => ALL,
            _ => NONE,
        };
        require(needed & !self.flags == NONE, Rule::Flags)?;
        require(self.extra_segment || instruction.accesses().all(|(memory, ..)| !memory.far), Rule::ExtraSegment)?;
        self.flags = set_by(instruction).unwrap_or(self.flags);
        match instruction.opcode {
            Opcode::Mov | Opcode::Pop if instruction.operands[0] == Segment::Extra.into() => self.extra_segment = true,
            Opcode::Call(_) | Opcode::Int { .. } | Opcode::Bulk(_) => self.extra_segment = false,
            _ => {}
        }
        Ok(())
    }

    fn leave(&mut self, block: &Block) -> Result<(), Rule> {
        let Exit::Branch(condition, _) = block.exit else { return Ok(()) };
        require(needed_for(condition) & !self.flags == NONE, Rule::Flags)?;
        // These may be assembled as `loop`, which sets no flag.
        if condition.is_equality() && block.instructions.last() == Some(&Instruction::word(Opcode::Dec, &[CX.into()])) {
            self.flags = NONE;
        }
        Ok(())
    }

    fn meet(&mut self, other: &Known) -> Result<(), Rule> {
        self.flags &= other.flags;
        self.extra_segment &= other.extra_segment;
        Ok(())
    }
}
