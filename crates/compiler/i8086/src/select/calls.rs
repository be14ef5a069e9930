//! Instruction selection for what takes its operands in set places: calls, returns and string instructions.

use super::Selector;
use crate::convention::{Convention, Location, RESULTS};
use crate::error::Unsupported;
use crate::flow::BlockId;
use crate::machine::{Distance, Instruction, Memory, Opcode, Operand, Register, RegisterSet, bulk_registers};
use crate::word::{self, Base, Bulk, Size, Target, ValueId};

impl Selector<'_> {
    pub(super) fn receive_parameters(&mut self) -> Vec<(Size, Option<Location>)> {
        let values = &self.source.blocks[BlockId::ENTRY].parameters;
        let (mut in_registers, mut from_stack) = (0, Vec::new());
        let mut parameters = Vec::new();
        for (at, &value) in values.iter().enumerate() {
            let size = self.source.sizes[value];
            let register = self.register(word::Operand::Value(value));
            let has_room =
                in_registers < if size == Size::Byte { RegisterSet::LOW_BYTES } else { RegisterSet::WORDS }.len();
            let location = match &self.context.own {
                None if self.uses[value] == 0 => Some(Location::Unused),
                None if has_room => None,
                None => Some(Location::Stack),
                Some(own) => Some(own.parameters[at].1),
            };
            match location {
                None => {
                    in_registers += 1;
                    let wish = (self.context.wish)(at);
                    self.function.variables[register].wish = wish.filter(|(real, _)| real.size() == size);
                    self.emit(Opcode::Parameter, size, &[register.into()]);
                }
                Some(Location::Register(real)) => self.code.push(Instruction::mov(size, register, real)),
                Some(Location::Stack) => {
                    let home = Memory::at(Base::Arguments, self.stack_parameter_bytes);
                    self.stack_parameter_bytes += 2;
                    self.function.variables[register].home = Some(home);
                    from_stack.push(Instruction::mov(size, register, home));
                }
                Some(Location::Unused) => {}
            }
            parameters.push((size, location));
        }
        self.code.extend(from_stack);
        parameters
    }

    /// Loads real registers. Those that can address memory come last, so that the others can be loaded through them.
    fn set_registers(&mut self, pairs: impl IntoIterator<Item = (Register, word::Operand)>) -> RegisterSet {
        let mut pairs: Vec<_> = pairs.into_iter().collect();
        let is_late = |register: Register| RegisterSet::POINTERS.contains(register.whole());
        // Constants need no register, so they wait while values leave theirs. Numbers are last, where they and
        // the call are likeliest to recur together.
        pairs.sort_by_key(|&(register, from)| {
            (from.value().is_none(), from.number().is_some(), is_late(register).then_some(register.whole()))
        });
        pairs.iter().for_each(|&(register, from)| self.assign(register, from));
        pairs.into_iter().map(|(register, _)| register).collect()
    }

    fn push(&mut self, operand: word::Operand) {
        let word = match self.place(operand) {
            // Any register will do.
            _ if matches!(operand, word::Operand::Undefined(_)) => crate::machine::BP.into(),
            segment @ Operand::Segment(_) => segment,
            Operand::Half(register, word::Half::Low) => register.into(),
            Operand::Immediate(_) if self.size(operand) == Size::Byte => {
                self.copy(word::Operand::Word(operand.number().unwrap_or(0))).into()
            }
            byte if self.size(operand) == Size::Byte => {
                let word = self.function.new_register(Size::Word).into();
                self.emit(Opcode::Pack, Size::Word, &[word, byte, Operand::None]);
                word
            }
            _ => self.register(operand).into(),
        };
        self.emit(Opcode::Push, Size::Word, &[word]);
    }

    pub(super) fn call(&mut self, call: word::Call, results: &[ValueId]) -> Result<(), Unsupported> {
        let mut arguments = call.arguments;
        let mut pushed = 0;
        let (distance, callee, known) = match call.target {
            Target::Near(symbol) | Target::Pure(symbol) => {
                (Distance::Near, Operand::symbol(symbol), self.context.conventions.get(&symbol))
            }
            Target::Import(symbol) => {
                pushed = arguments.len();
                std::mem::take(&mut arguments).iter().for_each(|&word| self.push(word));
                (Distance::Far, Operand::symbol(symbol), None)
            }
            Target::Indirect => (Distance::Near, self.held(call.pointer.expect("it is indirect")), None),
        };
        let sizes: Vec<Size> = arguments.iter().map(|&argument| self.size(argument)).collect();
        let convention = known.cloned().unwrap_or_else(|| Convention::standard(sizes.iter().copied()));
        if !convention.parameters.iter().map(|&(size, _)| size).eq(sizes) {
            return Err(Unsupported::new("a call whose arguments differ from the function's parameters"));
        }
        let mut in_registers = Vec::new();
        for (&(_, location), &argument) in convention.parameters.iter().zip(arguments).rev() {
            match location {
                Location::Register(register) => in_registers.insert(0, (register, argument)),
                Location::Stack => self.push(argument),
                Location::Unused => {}
            }
        }
        let reads = self.set_registers(in_registers);
        let returned: Vec<Register> =
            results.iter().zip(RESULTS).map(|(&it, real)| real.sized(self.source.sizes[it])).collect();
        pushed += convention.parameters.iter().filter(|(_, location)| *location == Location::Stack).count();
        let call = Instruction::call(distance, callee, 2 * pushed as u16);
        self.code.push(call.implicit(reads, convention.clobbers | RegisterSet::of(&returned)));
        self.collect(results, &returned);
        Ok(())
    }

    pub(super) fn return_with(&mut self, results: &[word::Operand]) {
        let pairs: Vec<_> =
            results.iter().zip(RESULTS).map(|(&result, real)| (real.sized(self.size(result)), result)).collect();
        let reads = self.set_registers(pairs);
        self.code.push(Instruction::ret(Distance::Near, self.stack_parameter_bytes).implicit(reads, RegisterSet::NONE));
    }

    pub(super) fn trap(&mut self) {
        self.code.push(Instruction::plain_call(self.context.trap));
    }

    pub(super) fn bulk(&mut self, bulk: Bulk, arguments: &[word::Operand], results: &[ValueId]) {
        let (inputs, outputs) = bulk_registers(bulk);
        self.set_registers(inputs.iter().copied().zip(arguments.iter().copied()));
        self.code.push(Instruction::bulk(bulk));
        self.collect(results, outputs);
    }
}
