//! The machine form: 8086 instructions, first on virtual registers and then on real ones.

mod code_segment;
mod instruction;
mod operand;
mod register;

pub use code_segment::CodeSegment;
use index_vec::index_vec;
pub use instruction::*;
use llvm_text::Goal;
pub use operand::*;
pub use register::*;

use crate::condition::Condition;
use crate::flow::{BlockId, Flow, PerBlock};
use crate::symbols::SymbolId;
use crate::word::{Size, SlotId};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Exit {
    Jump(BlockId),
    /// To the first block if the condition holds.
    Branch(Condition, [BlockId; 2]),
    /// The last instruction is a `JmpTable`.
    Table(Vec<BlockId>),
    /// The last instruction does not come back, or the block is never reached.
    #[default]
    End,
}

impl Exit {
    pub fn targets(&self) -> &[BlockId] {
        match self {
            Exit::Jump(target) => std::slice::from_ref(target),
            Exit::Branch(_, targets) => targets,
            Exit::Table(targets) => targets,
            Exit::End => &[],
        }
    }

    pub fn targets_mut(&mut self) -> &mut [BlockId] {
        match self {
            Exit::Jump(target) => std::slice::from_mut(target),
            Exit::Branch(_, targets) => targets,
            Exit::Table(targets) => targets,
            Exit::End => &mut [],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    pub exit: Exit,
}

impl Block {
    pub fn returns(&self) -> bool {
        self.instructions.last().is_some_and(|last| matches!(last.opcode, Opcode::Ret(_) | Opcode::Jmp))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub size: Size,
    /// Where it lives when it has no register.
    pub home: Option<Memory>,
    /// Several paths give it a value.
    pub is_merge: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub blocks: PerBlock<Block>,
    /// The entries of the real registers only hold the place.
    pub variables: PerRegister<Variable>,
    pub goal: Goal,
    pub locals_size: u16,
    pub scratch_size: u16,
    pub spill_slots: usize,
    /// It is a run of instructions that other functions share, and follows no convention.
    pub is_routine: bool,
    pub segment: CodeSegment,
}

pub type Functions = std::collections::BTreeMap<SymbolId, Function>;

impl Function {
    /// One block.
    pub fn straight(instructions: Vec<Instruction>) -> Function {
        Function { blocks: index_vec![Block { instructions, exit: Exit::End }], ..Function::default() }
    }

    pub fn new_register(&mut self, size: Size) -> Register {
        let variable = Variable { size, home: None, is_merge: false };
        self.variables.resize(self.variables.len().max(REAL_REGISTERS) + 1, variable);
        self.variables.last_idx()
    }

    pub fn new_slot(&mut self) -> SlotId {
        self.spill_slots += 1;
        SlotId::new(self.spill_slots - 1)
    }

    pub fn register_count(&self) -> usize {
        self.variables.len().max(REAL_REGISTERS)
    }

    pub fn flow(&self) -> Flow {
        Flow::new(self.blocks.iter().map(|block| block.exit.targets().to_vec()).collect())
    }

    pub fn cold_blocks(&self, flow: &Flow) -> PerBlock<bool> {
        let can_return = self.blocks.iter().any(Block::returns);
        flow.cold_blocks(|block| can_return && !self.blocks[block].returns())
    }

    /// Whether a byte saved in this block is worth a jump or a few more instructions.
    pub fn optimizes_for_size(&self, flow: &Flow, block: BlockId) -> bool {
        match self.goal {
            Goal::Speed => false,
            Goal::Size => flow.loop_depth(block) == 0,
            Goal::MinimumSize => !flow.is_in_innermost_loop(block),
        }
    }

    /// After allocation, as units.
    pub fn written_registers(&self) -> RegisterSet {
        self.instructions().flat_map(Instruction::writes).collect::<RegisterSet>().units()
    }

    /// What its callers lose, as units. What a path that never returns does to the registers does not matter to them.
    pub fn clobbers(&self) -> RegisterSet {
        let cold = self.cold_blocks(&self.flow());
        let returning =
            self.blocks.iter().zip(cold).filter(|(_, cold)| !cold).flat_map(|(block, _)| &block.instructions);
        returning.flat_map(Instruction::writes).collect::<RegisterSet>().units() & RegisterSet::BYTES
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.blocks.iter_mut().flat_map(|block| &mut block.instructions)
    }
}
