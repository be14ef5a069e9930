//! The word form: SSA in which every value is one byte or one word, and every operation is close to an instruction.
//!
//! Blocks take parameters instead of phis. Flags are never a value: an operation that needs a carry holds all the
//! words that the carry runs through.

mod builder;
mod compare_rules;
mod order;
mod rules;

pub use builder::Builder;
pub use compare_rules::evaluate;
use index_vec::{IndexVec, define_index_type, index_vec};
use llvm_text::{Goal, Position};
pub use order::Orders;

use crate::condition::Condition;
use crate::flow::{BlockId, Flow, PerBlock};
use crate::liveness::{Accesses, Liveness};
use crate::symbols::SymbolId;

define_index_type! {
    pub struct ValueId = u32;
}

define_index_type! {
    /// A word of the frame that the register allocator keeps a value in.
    pub struct SlotId = u32;
}

/// Something for each value of a function.
pub type PerValue<T> = IndexVec<ValueId, T>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Byte,
    Word,
}

impl Size {
    pub fn bytes(self) -> u16 {
        if self == Size::Byte { 1 } else { 2 }
    }

    pub fn bits(self) -> u16 {
        8 * self.bytes()
    }

    pub fn mask(self) -> u16 {
        u16::MAX >> (16 - self.bits())
    }

    pub fn sign_bit(self) -> u16 {
        1 << (self.bits() - 1)
    }

    pub fn signed(self, value: u16) -> i16 {
        if self == Size::Byte { (value as i8).into() } else { value as i16 }
    }

    pub fn constant(self, value: u16) -> Operand {
        if self == Size::Byte { Operand::Byte(value as u8) } else { Operand::Word(value) }
    }
}

/// Something with an address that is fixed only later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Base {
    Symbol(SymbolId),
    /// The end of the function's local variables: their offsets are negative.
    Locals,
    /// The part of the frame that passes wide values to and from other functions.
    Scratch,
    /// The arguments that came on the stack.
    Arguments,
    Spill(SlotId),
    /// BP itself, once the frame is laid out.
    Frame,
}

impl Base {
    pub fn is_in_frame(self) -> bool {
        !matches!(self, Base::Symbol(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Value(ValueId),
    Byte(u8),
    Word(u16),
    Address(Base, u16),
    Undefined(Size),
}

pub const ZERO: Operand = Operand::Word(0);
pub const FALSE: Operand = Operand::Byte(0);
pub const TRUE: Operand = Operand::Byte(1);

impl Operand {
    pub fn value(self) -> Option<ValueId> {
        if let Operand::Value(value) = self { Some(value) } else { None }
    }

    pub fn number(self) -> Option<u16> {
        match self {
            Operand::Byte(byte) => Some(byte.into()),
            Operand::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is_zero(self) -> bool {
        self.number() == Some(0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Alu {
    Add,
    Sub,
    And,
    Or,
    Xor,
}

impl Alu {
    pub fn apply(self, a: u16, b: u16) -> u16 {
        match self {
            Alu::Add => a.wrapping_add(b),
            Alu::Sub => a.wrapping_sub(b),
            Alu::And => a & b,
            Alu::Or => a | b,
            Alu::Xor => a ^ b,
        }
    }

    pub fn is_bitwise(self) -> bool {
        !matches!(self, Alu::Add | Alu::Sub)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Shift {
    Left,
    Right,
    Arithmetic,
    RotateLeft,
    RotateRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Half {
    Low,
    High,
}

/// A condition on the flags that `alu` leaves. Its arguments are the left words, then the right words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub alu: Alu,
    pub condition: Condition,
}

impl Test {
    pub const fn compare(condition: Condition) -> Test {
        Test { alu: Alu::Sub, condition }
    }

    pub fn negated(self) -> Test {
        Test { condition: self.condition.negated(), ..self }
    }
}

/// How a load or store reaches memory. [`Instruction::as_access`] names its arguments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub volatile: bool,
    pub far: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Near(SymbolId),
    /// A helper that touches no memory.
    Pure(SymbolId),
    /// Far, with the Pascal convention. The arguments are words in the order of their pushes.
    Import(SymbolId),
    /// Through a pointer.
    Indirect,
}

/// The parts of a call.
pub struct Call<'a> {
    pub target: Target,
    /// For [`Target::Indirect`].
    pub pointer: Option<Operand>,
    pub arguments: &'a [Operand],
}

/// The sum of three words. Until the pass `addressing`, `base` is any operand and `index` is zero.
#[derive(Clone, Copy, PartialEq)]
pub struct Address {
    /// With an index, this is the one for BX.
    pub base: Operand,
    pub index: Operand,
    /// A constant.
    pub displacement: Operand,
}

/// The parts of a load or store.
#[derive(Clone, Copy)]
pub struct MemoryAccess {
    pub address: Address,
    /// `None` for a load.
    pub stored: Option<Operand>,
    /// `None` for the data segment.
    pub segment: Option<Operand>,
    pub volatile: bool,
}

impl Address {
    pub fn new(base: Operand, offset: u16) -> Address {
        Address { base, index: ZERO, displacement: Operand::Word(offset) }
    }
}

impl MemoryAccess {
    /// The operation and its arguments.
    pub fn encode(self) -> (Op, Vec<Operand>) {
        let access = Access { volatile: self.volatile, far: self.segment.is_some() };
        let Address { base, index, displacement } = self.address;
        let arguments = [base, index, displacement].into_iter().chain(self.stored).chain(self.segment);
        (if self.stored.is_some() { Op::Store(access) } else { Op::Load(access) }, arguments.collect())
    }
}

/// A string instruction with its set-up. The last argument counts units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bulk {
    /// To, from.
    Copy(Size),
    /// To, from; counts bytes, and moves them in pairs.
    CopyPairs,
    /// The last bytes of to and from.
    CopyDown,
    /// To, value.
    Fill(Size),
    /// To, the byte in both halves; counts bytes, and stores them in pairs.
    FillPairs,
    /// Left, right; gives -1, 0 or 1.
    Compare,
    /// From, the byte; gives the address of the first that equals it, or else of the last. A count of 0 is 65,536.
    Search,
    /// To, from, to's segment, from's segment.
    CopyFar,
    /// The same, in pairs.
    CopyFarPairs,
    /// The same, from the last bytes of to and from.
    CopyFarDown,
    /// To, the byte in both halves, to's segment; counts bytes, and stores them in pairs.
    FillFar,
    /// Right, left, right's segment, left's segment; gives -1, 0 or 1.
    CompareFar,
    /// To, from, their segment, the gap after a row of to and of from; counts bytes in its low half and rows in its high.
    CopyRows,
    /// To, two bytes that take turns, each in both halves, to's segment, the gap after a row; counts as the last does.
    FillRows,
    /// To, the bits to keep, two bytes that take turns to invert the rest, to's segment, the step to the next row.
    MaskColumn,
}

impl Bulk {
    pub const ALL: [Bulk; 17] = {
        use Bulk::*;
        use Size::{Byte, Word};
        [
            Copy(Byte),
            Copy(Word),
            CopyPairs,
            CopyDown,
            Fill(Byte),
            Fill(Word),
            FillPairs,
            Compare,
            Search,
            CopyFar,
            CopyFarPairs,
            CopyFarDown,
            FillFar,
            CompareFar,
            CopyRows,
            FillRows,
            MaskColumn,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Bulk::Copy(Size::Byte) => "copy_bytes",
            Bulk::Copy(Size::Word) => "copy_words",
            Bulk::CopyPairs => "copy_pairs",
            Bulk::CopyDown => "copy_down",
            Bulk::Fill(Size::Byte) => "fill_bytes",
            Bulk::Fill(Size::Word) => "fill_words",
            Bulk::FillPairs => "fill_pairs",
            Bulk::Compare => "compare_bytes",
            Bulk::Search => "search_bytes",
            Bulk::CopyFar => "copy_far",
            Bulk::CopyFarPairs => "copy_far_pairs",
            Bulk::CopyFarDown => "copy_far_down",
            Bulk::FillFar => "fill_far",
            Bulk::CompareFar => "compare_far",
            Bulk::CopyRows => "copy_rows",
            Bulk::FillRows => "fill_rows",
            Bulk::MaskColumn => "mask_column",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Left words, then right words; only sums and differences have more than one of each.
    Alu(Alu),
    /// Applies a byte to one half of a word.
    AluOnHalf(Alu, Half),
    /// The words from the lowest, then a byte that counts bits. Only one word can rotate.
    Shift(Shift),
    /// Two bytes give a word. Two words give the low and, if it is asked for, the high word.
    Multiply {
        signed: bool,
    },
    /// A word by a byte, or two words by a word; gives the quotient and the remainder.
    Divide {
        signed: bool,
    },
    Half(Half),
    /// A word from its low and high bytes.
    Pack,
    SignExtend,
    /// Gives the byte 0 or 1.
    Test(Test),
    /// The second argument if the first is not zero, or else the third.
    Select,
    CodeSegment,
    DataSegment,
    Load(Access),
    Store(Access),
    Bulk(Bulk),
    Call(Target),
    /// No access to memory moves across it.
    Barrier,
    /// Gives the flags as they were. It is a barrier too, and so is the next.
    DisableInterrupts,
    /// Enables them again, if they are enabled in these flags.
    RestoreInterrupts,
}

impl Op {
    /// Whether it must run even if its results are unused. Nothing that reads memory moves across it.
    pub fn has_effect(self) -> bool {
        match self {
            Op::Load(access) => access.volatile,
            Op::Call(target) => !matches!(target, Target::Pure(_)),
            Op::Store(_) | Op::Bulk(_) | Op::Barrier | Op::DisableInterrupts | Op::RestoreInterrupts => true,
            _ => false,
        }
    }

    /// Whether its results follow from its arguments alone.
    pub fn is_pure(self) -> bool {
        !self.has_effect() && !matches!(self, Op::Load(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub op: Op,
    /// In one list, for the passes that treat all alike. Others ask for [`Self::as_call`] or [`Self::as_access`].
    pub arguments: Vec<Operand>,
    pub results: Vec<ValueId>,
    pub position: Position,
}

impl Instruction {
    /// It has no place in the source, and so gets that of its neighbours.
    pub fn new(op: Op, arguments: Vec<Operand>, results: Vec<ValueId>) -> Instruction {
        Instruction { op, arguments, results, position: Position::Unknown }
    }

    /// `None` if it is no call, or lacks its pointer.
    pub fn as_call(&self) -> Option<Call<'_>> {
        let Op::Call(target) = self.op else { return None };
        let (pointer, arguments) = match target {
            Target::Indirect => self.arguments.split_last().map(|(&pointer, rest)| (Some(pointer), rest))?,
            _ => (None, &self.arguments[..]),
        };
        Some(Call { target, pointer, arguments })
    }

    /// `None` if it is no load or store, or has the wrong number of arguments.
    pub fn as_access(&self) -> Option<MemoryAccess> {
        let (Op::Load(access) | Op::Store(access)) = self.op else { return None };
        let (&[base, index, displacement], rest) = self.arguments.split_first_chunk()?;
        let (stored, segment) = match (self.op, access.far, rest) {
            (Op::Load(_), false, []) => (None, None),
            (Op::Load(_), true, &[segment]) => (None, Some(segment)),
            (Op::Store(_), false, &[stored]) => (Some(stored), None),
            (Op::Store(_), true, &[stored, segment]) => (Some(stored), Some(segment)),
            _ => return None,
        };
        let address = Address { base, index, displacement };
        Some(MemoryAccess { address, stored, segment, volatile: access.volatile })
    }

    /// Whether it subtracts two words from zero. That is done with `neg`, which leaves other flags than `sub`.
    pub fn negates_pair(&self) -> bool {
        self.op == Op::Alu(Alu::Sub) && matches!(self.arguments[..], [ZERO, ZERO, _, _])
    }

    /// Of a load or store.
    pub fn set_address(&mut self, address: Address) {
        self.arguments[..3].copy_from_slice(&[address.base, address.index, address.displacement]);
    }
    pub fn used_values(&self) -> impl Iterator<Item = ValueId> {
        self.arguments.iter().filter_map(|argument| argument.value())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub target: BlockId,
    pub arguments: Vec<Operand>,
}

impl Edge {
    pub fn to(target: BlockId) -> Edge {
        Edge { target, arguments: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ExitKind {
    Jump,
    /// Takes the first edge if the test holds.
    Branch(Test),
    /// Takes the edge whose index is half the argument.
    Table,
    Return,
    Trap,
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exit {
    pub kind: ExitKind,
    pub arguments: Vec<Operand>,
    pub edges: Vec<Edge>,
    pub position: Position,
}

impl Exit {
    pub fn jump(edge: Edge) -> Exit {
        Exit { kind: ExitKind::Jump, edges: vec![edge], ..Exit::default() }
    }

    pub fn branch(test: Test, arguments: Vec<Operand>, taken: Edge, otherwise: Edge) -> Exit {
        Exit { kind: ExitKind::Branch(test), arguments, edges: vec![taken, otherwise], ..Exit::default() }
    }

    /// Branches on a byte that is not zero.
    pub fn branch_if(flag: Operand, taken: Edge, otherwise: Edge) -> Exit {
        Exit::branch(Test::compare(Condition::NotEqual), vec![flag, FALSE], taken, otherwise)
    }

    /// The condition that decides this branch, on the flags that the instruction leaves.
    pub fn condition_after(&self, instruction: &Instruction) -> Option<Condition> {
        let ExitKind::Branch(Test { alu, condition }) = self.kind else { return None };
        let carry_if = |set: Condition| if condition == set { Condition::Below } else { Condition::AboveOrEqual };
        match (instruction.op, &instruction.arguments[..], alu, &self.arguments[..]) {
            _ if instruction.negates_pair() => None,
            (Op::Alu(done), operands, Alu::Add | Alu::Sub, tested) if done == alu && operands == tested => {
                Some(condition)
            }
            // The bit that is tested is the one that falls out.
            (Op::Shift(Shift::Left), [.., top, Operand::Byte(1)], Alu::Sub, [tested, zero])
                if top == tested
                    && zero.is_zero()
                    && matches!(condition, Condition::Negative | Condition::NotNegative) =>
            {
                Some(carry_if(Condition::Negative))
            }
            (Op::Shift(Shift::Right | Shift::Arithmetic), [bottom, .., Operand::Byte(1)], Alu::And, [tested, mask])
                if bottom == tested && mask.number() == Some(1) && condition.is_equality() =>
            {
                Some(carry_if(Condition::NotEqual))
            }
            _ => None,
        }
    }

    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.arguments.iter().chain(self.edges.iter().flat_map(|edge| &edge.arguments)).copied()
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.arguments.iter_mut().chain(self.edges.iter_mut().flat_map(|edge| &mut edge.arguments))
    }

    pub fn used_values(&self) -> impl Iterator<Item = ValueId> {
        self.operands().filter_map(Operand::value)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub parameters: Vec<ValueId>,
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
}

impl Block {
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.instructions.iter().flat_map(|instruction| &instruction.arguments).copied().chain(self.exit.operands())
    }

    pub fn used_values(&self) -> impl Iterator<Item = ValueId> {
        self.instructions.iter().flat_map(Instruction::used_values).chain(self.exit.used_values())
    }

    pub fn defined_values(&self) -> impl Iterator<Item = ValueId> {
        self.parameters.iter().chain(self.instructions.iter().flat_map(|instruction| &instruction.results)).copied()
    }

    pub fn operands_mut(&mut self) -> impl Iterator<Item = &mut Operand> {
        self.instructions.iter_mut().flat_map(|instruction| &mut instruction.arguments).chain(self.exit.operands_mut())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// The entry's parameters are the function's.
    pub blocks: PerBlock<Block>,
    pub sizes: PerValue<Size>,
    pub goal: Goal,
    /// Whether loops that only compute call it, so that its time counts although it is built for size.
    pub is_hot: bool,
    pub locals_size: u16,
    pub scratch_size: u16,
}

impl Function {
    pub fn new_value(&mut self, size: Size) -> ValueId {
        self.sizes.push(size)
    }

    pub fn add_block(&mut self, block: Block) -> BlockId {
        self.blocks.push(block)
    }

    pub fn size(&self, operand: Operand) -> Size {
        match operand {
            Operand::Value(value) => self.sizes[value],
            Operand::Byte(_) => Size::Byte,
            Operand::Word(_) | Operand::Address(..) => Size::Word,
            Operand::Undefined(size) => size,
        }
    }

    pub fn flow(&self) -> Flow {
        Flow::new(self.blocks.iter().map(|block| block.exit.edges.iter().map(|edge| edge.target).collect()).collect())
    }

    pub fn cold_blocks(&self, flow: &Flow) -> PerBlock<bool> {
        flow.cold_blocks(|block| self.blocks[block].exit.kind != ExitKind::Return)
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    pub fn use_counts(&self) -> PerValue<u32> {
        let mut counts: PerValue<u32> = index_vec![0; self.sizes.len()];
        self.blocks.iter().flat_map(Block::used_values).for_each(|value| counts[value] += 1);
        counts
    }

    pub fn liveness(&self, flow: &Flow) -> Liveness<ValueId> {
        let mut accesses = Accesses::new(self.sizes.len());
        for &id in &flow.order {
            // In SSA, a value that a block both writes and reads is written first.
            self.blocks[id].defined_values().for_each(|value| accesses.write(id, value));
            self.blocks[id].used_values().for_each(|value| accesses.read(id, value));
        }
        accesses.solve(flow)
    }

    /// For each value, the block that defines it.
    pub fn homes(&self) -> PerValue<BlockId> {
        let mut homes: PerValue<BlockId> = index_vec![BlockId::ENTRY; self.sizes.len()];
        for (id, block) in self.blocks.iter_enumerated() {
            block.defined_values().for_each(|value| homes[value] = id);
        }
        homes
    }

    /// For each value that is an instruction's only result, a copy of that instruction.
    pub fn definitions(&self) -> PerValue<Option<Instruction>> {
        let mut definitions: PerValue<Option<Instruction>> = index_vec![None; self.sizes.len()];
        for instruction in self.instructions().filter(|instruction| instruction.results.len() == 1) {
            definitions[instruction.results[0]] = Some(instruction.clone());
        }
        definitions
    }

    /// Puts an empty block on an edge. The arguments move to that block's jump.
    pub fn split_edge(&mut self, from: BlockId, index: usize) -> BlockId {
        let middle = self.blocks.next_idx();
        let edge = std::mem::replace(&mut self.blocks[from].exit.edges[index], Edge::to(middle));
        self.add_block(Block { exit: Exit::jump(edge), ..Block::default() })
    }
}
