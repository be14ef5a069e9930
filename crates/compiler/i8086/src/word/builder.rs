//! Appends instructions to a function, simplifying each and reusing an equal one that dominates it.

use llvm_text::Position;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Alu, Function, Half, Instruction, MemoryAccess, Op, Operand, PerValue, Shift, Size, Test, ValueId};
use crate::condition::Condition;
use crate::flow::{BlockId, Flow};

/// An operation, its arguments and the number of its results.
type Computation = (Op, SmallVec<[Operand; 4]>, usize);
type Values = SmallVec<[ValueId; 2]>;

pub struct Builder {
    pub function: Function,
    pub block: BlockId,
    /// Where in the source the next instructions come from.
    pub position: Position,
    /// Without it, instructions are reused only inside a block.
    pub flow: Option<Flow>,
    /// The words of which nothing but halves are used. Only there can working on the halves replace the whole.
    pub only_halved: FxHashSet<ValueId>,
    /// Where each value was made: its block and the instruction's index.
    places: PerValue<Option<(BlockId, usize)>>,
    possible_ones: PerValue<u16>,
    known: FxHashMap<Computation, SmallVec<[(BlockId, Values); 1]>>,
}

impl Builder {
    pub fn new(function: Function, flow: Option<Flow>) -> Builder {
        let (only_halved, places, possible_ones, known) = Default::default();
        Builder {
            function,
            block: BlockId::ENTRY,
            position: Position::Unknown,
            flow,
            only_halved,
            places,
            possible_ones,
            known,
        }
    }

    pub fn size(&self, operand: Operand) -> Size {
        self.function.size(operand)
    }

    pub fn emit(&mut self, op: Op, mut arguments: Vec<Operand>, results: &[Size]) -> Vec<Operand> {
        if op.is_pure() {
            if !matches!(op, Op::Select | Op::Pack | Op::Half(_)) {
                for argument in &mut arguments {
                    if let Operand::Undefined(size) = *argument {
                        *argument = size.constant(0);
                    }
                }
            }
            if let Some(simpler) = self.simplify(op, &arguments, results.len()) {
                return simpler;
            }
        }
        let key = op.is_pure().then(|| (op, SmallVec::from_slice(&arguments), results.len()));
        let available = |home: BlockId| match &self.flow {
            Some(flow) => flow.dominates(home, self.block),
            None => home == self.block,
        };
        let candidates = key.as_ref().and_then(|key| self.known.get(key)).map_or(&[][..], SmallVec::as_slice);
        if let Some((_, values)) = candidates.iter().rev().take(8).find(|(home, _)| available(*home)) {
            return values.iter().map(|&value| Operand::Value(value)).collect();
        }

        let values: Vec<ValueId> = results.iter().map(|&size| self.function.new_value(size)).collect();
        if let Some(key) = key {
            self.known.entry(key).or_default().push((self.block, Values::from_slice(&values)));
        }
        for (index, &value) in values.iter().enumerate() {
            self.set_possible_ones(value, self.ones_of(op, &arguments, index, values.len()));
            self.places.resize(self.function.sizes.len(), None);
            self.places[value] = Some((self.block, self.function.blocks[self.block].instructions.len()));
        }
        let operands = values.iter().map(|&value| Operand::Value(value)).collect();
        let instruction = Instruction { op, arguments, results: values, position: self.position };
        self.function.blocks[self.block].instructions.push(instruction);
        operands
    }

    pub fn emit_one(&mut self, op: Op, arguments: Vec<Operand>, size: Size) -> Operand {
        self.emit(op, arguments, &[size])[0]
    }

    /// A load has one result, and a store none.
    pub fn access(&mut self, access: MemoryAccess, results: &[Size]) -> Vec<Operand> {
        let (op, arguments) = access.encode();
        self.emit(op, arguments, results)
    }

    /// The instruction that has `operand` among its results.
    pub fn source(&self, operand: Operand) -> Option<&Instruction> {
        let (block, index) = (*self.places.get(operand.value()?)?)?;
        Some(&self.function.blocks[block].instructions[index])
    }

    /// The arguments of `op`, if `operand` is its only result.
    pub fn made_by<const N: usize>(&self, operand: Operand, op: Op) -> Option<[Operand; N]> {
        let source = self.source(operand).filter(|source| source.op == op && source.results.len() == 1)?;
        source.arguments.as_slice().try_into().ok()
    }

    /// A mask outside which every bit of the operand is zero.
    pub fn possible_ones(&self, operand: Operand) -> u16 {
        let known = operand.number().or_else(|| self.possible_ones.get(operand.value()?).copied());
        known.unwrap_or(u16::MAX) & self.size(operand).mask()
    }

    pub fn set_possible_ones(&mut self, value: ValueId, ones: u16) {
        self.possible_ones.resize(self.function.sizes.len(), u16::MAX);
        self.possible_ones[value] = ones;
    }

    fn ones_of(&self, op: Op, arguments: &[Operand], index: usize, count: usize) -> u16 {
        let ones = |at: usize| self.possible_ones(arguments[at]);
        let up_to = |maximum: u32| u16::MAX.checked_shr(maximum.leading_zeros().saturating_sub(16)).unwrap_or(0);
        let aligned = |zeros: u32| u16::MAX.checked_shl(zeros).unwrap_or(0);
        match (op, count) {
            (Op::Alu(Alu::And), 1) => ones(0) & ones(1),
            (Op::Alu(Alu::Or | Alu::Xor), 1) => ones(0) | ones(1),
            (Op::Alu(Alu::Add), 1) => {
                up_to(u32::from(ones(0)) + u32::from(ones(1))) & aligned((ones(0) | ones(1)).trailing_zeros())
            }
            (Op::Alu(Alu::Sub), 1) if let Some(from) = arguments[0].number().filter(|&from| from >= ones(1)) => {
                up_to(from.into())
            }
            (Op::Shift(shift), 1) => match (shift, arguments[1].number()) {
                (Shift::Left, Some(bits @ ..16)) => ones(0) << bits,
                (Shift::Right, Some(bits @ ..16)) => ones(0) >> bits,
                (Shift::Right, None) => up_to(ones(0).into()),
                _ => u16::MAX,
            },
            (Op::Multiply { signed: false }, _) if index == 0 => up_to(u32::from(ones(0)) * u32::from(ones(1))),
            (Op::Multiply { signed: false }, _) => up_to((u32::from(ones(0)) * u32::from(ones(1))) >> 16),
            (Op::Divide { signed: false }, _) if index == 1 => up_to(ones(arguments.len() - 1).into()),
            (Op::Half(Half::Low), _) => ones(0),
            (Op::Half(Half::High), _) => ones(0) >> 8,
            (Op::Pack, _) => ones(0) | ones(1) << 8,
            (Op::Test(_), _) => 1,
            (Op::Select, _) => ones(1) | ones(2),
            _ => u16::MAX,
        }
    }

    pub fn alu(&mut self, alu: Alu, a: Operand, b: Operand) -> Operand {
        self.emit_one(Op::Alu(alu), vec![a, b], self.size(a))
    }

    /// The same operation with a number on the right.
    pub fn alu_with(&mut self, alu: Alu, a: Operand, number: u16) -> Operand {
        self.alu(alu, a, self.size(a).constant(number))
    }

    pub fn wide_alu(&mut self, alu: Alu, a: &[Operand], b: &[Operand]) -> Vec<Operand> {
        if alu.is_bitwise() || a.len() <= 1 {
            return a.iter().zip(b).map(|(&a, &b)| self.alu(alu, a, b)).collect();
        }
        self.emit(Op::Alu(alu), [a, b].concat(), &vec![Size::Word; a.len()])
    }

    pub fn shift(&mut self, shift: Shift, a: Operand, bits: u16) -> Operand {
        self.wide_shift(shift, &[a], Operand::Byte(bits as u8))[0]
    }

    pub fn wide_shift(&mut self, shift: Shift, words: &[Operand], bits: Operand) -> Vec<Operand> {
        self.emit(Op::Shift(shift), [words, &[bits]].concat(), &vec![self.size(words[0]); words.len()])
    }

    /// Every bit a copy of the sign bit.
    pub fn sign(&mut self, a: Operand) -> Operand {
        self.shift(Shift::Arithmetic, a, self.size(a).bits() - 1)
    }

    pub fn multiply(&mut self, a: Operand, b: Operand) -> Operand {
        self.emit_one(Op::Multiply { signed: false }, vec![a, b], Size::Word)
    }

    pub fn half(&mut self, half: Half, word: Operand) -> Operand {
        self.emit_one(Op::Half(half), vec![word], Size::Byte)
    }

    pub fn pack(&mut self, low: Operand, high: Operand) -> Operand {
        self.emit_one(Op::Pack, vec![low, high], Size::Word)
    }

    pub fn widen(&mut self, a: Operand, signed: bool) -> Operand {
        match self.size(a) {
            Size::Word => a,
            Size::Byte if signed => self.emit_one(Op::SignExtend, vec![a], Size::Word),
            Size::Byte => self.pack(a, Operand::Byte(0)),
        }
    }

    pub fn low_byte(&mut self, a: Operand) -> Operand {
        if self.size(a) == Size::Byte { a } else { self.half(Half::Low, a) }
    }

    pub fn test(&mut self, test: Test, a: &[Operand], b: &[Operand]) -> Operand {
        self.emit_one(Op::Test(test), [a, b].concat(), Size::Byte)
    }

    pub fn compare(&mut self, condition: Condition, a: Operand, b: Operand) -> Operand {
        self.test(Test::compare(condition), &[a], &[b])
    }

    pub fn compare_with(&mut self, condition: Condition, a: Operand, number: u16) -> Operand {
        self.compare(condition, a, self.size(a).constant(number))
    }

    pub fn select(&mut self, flag: Operand, if_true: Operand, if_false: Operand) -> Operand {
        self.emit_one(Op::Select, vec![flag, if_true, if_false], self.size(if_true))
    }

    pub fn wide_select(&mut self, flag: Operand, if_true: &[Operand], if_false: &[Operand]) -> Vec<Operand> {
        if_true.iter().zip(if_false).map(|(&a, &b)| self.select(flag, a, b)).collect()
    }
}
