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
use crate::flow::{BlockId, Flow, Neighbours, PerBlock, reverse_postorder};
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
    /// For a parameter: the register in which its callers are likeliest to have it, and how many of them.
    pub wish: Option<(Register, u16)>,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub blocks: PerBlock<Block>,
    /// The entries of the real registers only hold the place.
    pub variables: PerRegister<Variable>,
    pub goal: Goal,
    /// As in the word form.
    pub is_hot: bool,
    /// Those of AX to DX that its epilogue restores.
    pub restores: RegisterSet,
    /// Those of SI and DI that it need not preserve, since no caller minds.
    pub spoils: RegisterSet,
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
        let variable = Variable { size, home: None, is_merge: false, wish: None };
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
        Flow::new(self.blocks.iter().map(|block| Neighbours::from_slice(block.exit.targets())).collect())
    }

    /// The reachable blocks, in reverse postorder.
    pub fn order(&self) -> Vec<BlockId> {
        reverse_postorder(self.blocks.len(), |id| self.blocks[id].exit.targets().iter().copied())
    }

    /// Keeps these blocks, in this order.
    pub fn reorder(&mut self, order: &[BlockId]) {
        let mut numbers: PerBlock<BlockId> = index_vec![BlockId::ENTRY; self.blocks.len()];
        order.iter().enumerate().for_each(|(number, &id)| numbers[id] = BlockId::new(number));
        self.blocks = order.iter().map(|&id| std::mem::take(&mut self.blocks[id])).collect();
        for target in self.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()) {
            *target = numbers[*target];
        }
    }

    pub fn drop_unreachable_blocks(&mut self) {
        let mut reachable = self.order();
        reachable.sort_unstable();
        self.reorder(&reachable);
    }

    pub fn cold_blocks(&self, flow: &Flow) -> PerBlock<bool> {
        let can_return = self.blocks.iter().any(Block::returns);
        flow.cold_blocks(|block| can_return && !self.blocks[block].returns())
    }

    /// Whether a byte saved in this block is worth a jump or a few more instructions.
    pub fn optimizes_for_size(&self, flow: &Flow, block: BlockId) -> bool {
        let has_call = |&id: &BlockId| self.blocks[id].instructions.iter().any(Instruction::is_call);
        let loop_calls = || flow.innermost_loop[block].is_some_and(|it| flow.loops[it].blocks.iter().any(has_call));
        match self.goal {
            _ if self.is_hot => false,
            Goal::Speed => false,
            Goal::Size => flow.loop_depth(block) == 0,
            Goal::MinimumSize => !flow.is_in_innermost_loop(block) || loop_calls(),
        }
    }

    /// How much one run of an instruction counts against its bytes, which count for the rest of 1.
    pub fn time_share(&self) -> f32 {
        match self.goal {
            Goal::Speed => 0.98,
            _ if self.is_hot => 0.5,
            Goal::Size => 0.3,
            Goal::MinimumSize => 0.01,
        }
    }

    /// After allocation, as units.
    pub fn written_registers(&self) -> RegisterSet {
        self.instructions().fold(RegisterSet::NONE, |written, it| written | it.written_units())
    }

    /// What its callers lose, as units.
    pub fn clobbers(&self) -> RegisterSet {
        (self.written_before_return() - self.restores.units()) & RegisterSet::BYTES | self.spoils
    }

    /// As units. What a path that never returns does to the registers does not matter to the callers.
    pub fn written_before_return(&self) -> RegisterSet {
        let cold = self.cold_blocks(&self.flow());
        let returning =
            self.blocks.iter().zip(cold).filter(|(_, cold)| !cold).flat_map(|(block, _)| &block.instructions);
        returning.fold(RegisterSet::NONE, |written, it| written | it.written_units())
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    pub fn instructions_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.blocks.iter_mut().flat_map(|block| &mut block.instructions)
    }
}
