//! Instruction selection for arithmetic and tests.

use llvm_text::Goal;

use super::Selector;
use crate::machine::{
    AH, AL, AX, Arithmetic, CL, CX, DX, Instruction, Memory, Opcode, Operand, Register, RegisterSet, Rotation,
};
use crate::word::{self, Alu, Op, Shift, Size, Test, ValueId};

impl Selector<'_> {
    /// How well an argument suits being overwritten by the instruction's result.
    fn expendability(&self, argument: word::Operand, instruction: &word::Instruction) -> u8 {
        let Some(value) = argument.value() else { return 0 };
        let last_user = |value: ValueId| self.last_users.get(&value).copied().flatten();
        let load = self.makers.get(&value).filter(|maker| matches!(maker.op, Op::Load(_)) && self.uses[value] == 1);
        if let Some(load) = load {
            let store = last_user(instruction.results[0]).filter(|user| matches!(user.op, Op::Store(_)));
            let address = |it: &word::Instruction| it.as_access().map(|access| access.address);
            // Otherwise the load does better as a memory operand.
            return if store.and_then(address) == address(load) { 6 } else { 2 };
        }
        match self.places[value] {
            // Both go to one parameter, on different paths.
            _ if self.destinations[value].is_some()
                && self.destinations[value] == self.destinations[instruction.results[0]] =>
            {
                6
            }
            _ if !last_user(value).is_some_and(|user| std::ptr::eq(user, instruction)) => 1,
            _ if self.destinations[instruction.results[0]] == Some(value) => 6,
            Operand::Register(register) if self.function.variables[register].is_merge => 5,
            Operand::Register(_) => 4,
            _ => 3,
        }
    }

    pub(super) fn alu(&mut self, alu: Alu, instruction: &word::Instruction) {
        let (mut a, mut b) = instruction.arguments.split_at(instruction.results.len());
        let size = self.size(a[0]);
        if alu != Alu::Sub && self.expendability(b[0], instruction) > self.expendability(a[0], instruction) {
            (a, b) = (b, a);
        }
        let unary = match (alu, a, b) {
            (Alu::Sub, [zero], &[operand]) if zero.is_zero() => Some((Opcode::Neg, operand)),
            (Alu::Xor, &[operand], [ones]) if ones.number() == Some(size.mask()) => Some((Opcode::Not, operand)),
            _ => None,
        };
        let registers = if let Some((opcode, operand)) = unary {
            let register = self.copy(operand);
            self.emit(opcode, size, &[register.into()]);
            vec![register]
        } else if instruction.negates_pair() {
            let [low, high] = [b[0], b[1]].map(|word| self.copy(word));
            [high, low].into_iter().for_each(|register| self.emit(Opcode::Neg, size, &[register.into()]));
            self.emit(Opcode::Arithmetic(Arithmetic::Sbb), size, &[high.into(), Operand::number(0)]);
            vec![low, high]
        } else if let (Alu::Add, &[word::Operand::Value(_)], &[word::Operand::Address(base, offset)]) = (alu, a, b)
            && base.is_in_frame()
        {
            // One `lea` with the index in it would need SI or DI.
            let register = self.function.new_register(size);
            self.emit(Opcode::Lea, size, &[register.into(), Memory::at(base, offset).into()]);
            let index = self.source(a[0]);
            self.emit(Opcode::Arithmetic(Arithmetic::Add), size, &[register.into(), index]);
            vec![register]
        } else {
            self.chain(alu, a, b)
        };
        instruction.results.iter().zip(registers).for_each(|(&result, register)| self.places[result] = register.into());
    }

    /// Only moves stand between the steps, and they leave the carry alone.
    fn chain(&mut self, alu: Alu, a: &[word::Operand], b: &[word::Operand]) -> Vec<Register> {
        (0..a.len()).map(|at| self.step(Arithmetic::of(alu, at > 0), a[at], b[at])).collect()
    }

    fn step(&mut self, arithmetic: Arithmetic, a: word::Operand, b: word::Operand) -> Register {
        let (register, source) = (self.copy(a), self.source(b));
        self.emit(Opcode::Arithmetic(arithmetic), self.size(a), &[register.into(), source]);
        register
    }

    pub(super) fn set_flags(&mut self, test: Test, arguments: &[word::Operand]) {
        let (a, b) = arguments.split_at(arguments.len() / 2);
        let opcode = match test.alu {
            Alu::Sub => Opcode::Arithmetic(Arithmetic::Cmp),
            Alu::And => Opcode::Test,
            alu => return drop(self.chain(alu, a, b)),
        };
        let operands = [self.held(a[0]), self.source(b[0])];
        self.emit(opcode, self.size(a[0]), &operands);
        for (&a, &b) in a.iter().zip(b).skip(1) {
            self.step(Arithmetic::Sbb, a, b);
        }
    }

    pub(super) fn shift(&mut self, mut shift: Shift, arguments: &[word::Operand], results: &[ValueId]) {
        let (words, count) = (&arguments[..results.len()], arguments[results.len()]);
        let size = self.size(words[0]);
        let mut bits = count.number();
        if (shift, bits, words.len(), size) == (Shift::Arithmetic, Some(15), 1, Size::Word) {
            return self.extend_sign(Opcode::Cwd, words[0], results);
        }
        if shift == Shift::RotateLeft && bits > Some(size.bits() / 2) {
            (shift, bits) = (Shift::RotateRight, bits.map(|bits| size.bits() - bits));
        }
        let registers: Vec<Operand> = words.iter().map(|&word| self.copy(word).into()).collect();
        results.iter().zip(&registers).for_each(|(&result, &register)| self.places[result] = register);
        // A step takes 2 bytes and, to fetch them, 8 clocks. Through CL it takes 4 bytes and 16 + 4n clocks.
        let most_steps = if self.source.goal == Goal::MinimumSize { 2 } else { 3 };
        match (bits, &registers[..]) {
            (Some(bits), _) if bits <= most_steps || registers.len() > 1 => {
                (0..bits).for_each(|_| self.shift_once(shift, size, &registers));
            }
            (_, &[register]) => {
                self.assign(CL, bits.map_or(count, |bits| Size::Byte.constant(bits)));
                self.emit(Opcode::Shift(shift.into()), size, &[register, CL.into()]);
            }
            _ => {
                self.emit(Opcode::Pack, Size::Word, &[CX.into(), self.place(count), Operand::number(0)]);
                let counter = RegisterSet::of(&[CX]);
                self.code.push(Instruction::word(Opcode::ShiftLoop(shift), &registers).implicit(counter, counter));
            }
        }
    }

    fn shift_once(&mut self, shift: Shift, size: Size, registers: &[Operand]) {
        for at in 0..registers.len() {
            let (register, carried) = match shift {
                Shift::Left => (registers[at], Rotation::Rcl),
                _ => (registers[registers.len() - 1 - at], Rotation::Rcr),
            };
            self.emit(
                Opcode::Shift(if at == 0 { shift.into() } else { carried }),
                size,
                &[register, Operand::number(1)],
            );
        }
    }

    pub(super) fn extend_sign(&mut self, opcode: Opcode, operand: word::Operand, results: &[ValueId]) {
        let (from, to) = if opcode == Opcode::Cbw { (AL, AX) } else { (AX, DX) };
        self.assign(from, operand);
        self.code.push(Instruction::word(opcode, &[]).implicit(RegisterSet::of(&[from]), RegisterSet::of(&[to])));
        self.collect(results, &[to]);
    }

    pub(super) fn multiply(&mut self, signed: bool, instruction: &word::Instruction) {
        let (mut a, mut b) = (instruction.arguments[0], instruction.arguments[1]);
        if b.value().is_none() || self.expendability(b, instruction) > self.expendability(a, instruction) {
            (a, b) = (b, a);
        }
        let size = self.size(a);
        let factor = self.held(b);
        self.assign(AX.sized(size), a);
        let product = if size == Size::Byte { &[AX][..] } else { &[AX, DX] };
        let multiply = Instruction::new(if signed { Opcode::Imul } else { Opcode::Mul }, size, &[factor]);
        self.code.push(multiply.implicit(RegisterSet::of(&[AX.sized(size)]), RegisterSet::of(product)));
        self.collect(&instruction.results, product);
    }

    pub(super) fn divide(&mut self, signed: bool, arguments: &[word::Operand], results: &[ValueId]) {
        let (&divisor, dividend) = arguments.split_last().expect("a division has a divisor");
        let (size, divisor) = (self.size(divisor), self.held(divisor));
        let inputs = &[AX, DX][..dividend.len()];
        inputs.iter().zip(dividend).for_each(|(&register, &word)| self.assign(register, word));
        let outputs = if size == Size::Byte { [AL, AH] } else { [AX, DX] };
        let divide = Instruction::new(if signed { Opcode::Idiv } else { Opcode::Div }, size, &[divisor]);
        self.code.push(divide.implicit(RegisterSet::of(inputs), RegisterSet::of(&outputs)));
        self.collect(results, &outputs);
    }
}
