//! Which runs of instructions can become a routine, and how that routine begins and ends.

use crate::machine::{Arithmetic, BP, Call, Instruction, Memory, Opcode, Operand, Return, SP};
use crate::symbols::SymbolId;
use crate::word::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// It leaves the stack as it found it, so it is called and returns.
    Plain,
    /// Its last instruction is a call, which becomes a jump. The trap finds its caller that way too.
    EndsInCall,
    /// It ends the function, so it is jumped to.
    Ending,
    /// It leaves this many bytes on the stack, as a prologue does. Its return address waits in a static, so it cannot
    /// call anything.
    Grows(u16),
}

/// How far a run has moved the stack, and what else it has done, up to some instruction.
#[derive(Clone, Copy, Default)]
pub struct Scan {
    depth: i32,
    /// It would find a return address in the way: it names SP, or takes what it did not push.
    reaches_below: bool,
    shrinks: bool,
    calls: bool,
}

impl Scan {
    /// Takes in one more instruction, and says what the run can be if it stops there.
    pub fn step(&mut self, instruction: &Instruction) -> Option<Form> {
        let [first, second, _] = instruction.operands;
        let was_level = self.depth == 0;
        let names_sp = instruction.operands.contains(&SP.into());
        self.reaches_below |= names_sp;
        match instruction.opcode {
            Opcode::Push | Opcode::Pushf => self.depth += 2,
            Opcode::Pop => self.depth -= 2,
            Opcode::Arithmetic(Arithmetic::Sub) if first == SP.into() => {
                self.depth += i32::from(second.as_number().unwrap_or(0))
            }
            Opcode::Call(call) => {
                self.depth -= i32::from(call.pops);
                self.calls = true;
                self.reaches_below |= call.leaves > 0;
            }
            Opcode::Int { leaves } => {
                self.calls = true;
                self.reaches_below |= leaves > 0;
            }
            _ => self.shrinks |= names_sp && *instruction != Instruction::mov(Size::Word, BP, SP),
        }
        self.shrinks |= self.depth < 0;
        self.reaches_below |= self.shrinks;
        let is_level = self.depth == 0 && !self.reaches_below;
        match instruction.opcode {
            Opcode::Ret(_) | Opcode::Jmp => Some(Form::Ending),
            Opcode::Call(Call::PLAIN) if is_level && was_level => Some(Form::EndsInCall),
            _ if is_level => Some(Form::Plain),
            _ if self.calls || self.shrinks => None,
            _ => u16::try_from(self.depth).ok().map(Form::Grows),
        }
    }
}

impl Form {
    /// The bytes that the routine has besides the run.
    pub fn overhead(self) -> usize {
        match self {
            Form::EndsInCall | Form::Ending => 0,
            Form::Plain => 1,
            Form::Grows(_) => 8,
        }
    }

    pub fn routine(self, mut run: Vec<Instruction>, return_address: impl FnOnce() -> Memory) -> Vec<Instruction> {
        match self {
            Form::Plain => run.push(Instruction::word(Opcode::Ret(Return::PLAIN), &[])),
            Form::EndsInCall => run.last_mut().into_iter().for_each(|call| call.opcode = Opcode::Jmp),
            Form::Ending => {}
            Form::Grows(_) => {
                let place = [return_address().into()];
                run.insert(0, Instruction::word(Opcode::Pop, &place));
                run.push(Instruction::word(Opcode::Resume, &place));
            }
        }
        run
    }

    /// What stands in place of the run.
    pub fn entry(self, routine: SymbolId) -> Instruction {
        let target = Operand::symbol(routine);
        match self {
            Form::Plain | Form::EndsInCall => Instruction::plain_call(routine),
            Form::Ending => Instruction::word(Opcode::Jmp, &[target]),
            Form::Grows(leaves) => Instruction::word(Opcode::Call(Call { leaves, ..Call::PLAIN }), &[target]),
        }
    }
}
