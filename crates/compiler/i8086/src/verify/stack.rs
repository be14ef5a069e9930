//! Follows the stack, the frame pointer, and the registers that a function must preserve.

use super::{Facts, Rule, Violation, follow_paths, require};
use crate::Pass;
use crate::flow::Flow;
use crate::machine::{Arithmetic, BP, Block, Function, Instruction, Opcode, Operand, RegisterSet, SP, Segment};
use crate::word::Base;

/// What one of the preserved registers held at the entry, plus a number: a far frame saves BP + 1.
#[derive(Clone, Copy, PartialEq)]
struct Original {
    register: Operand,
    added: i32,
}

#[derive(Clone, PartialEq)]
struct Stack {
    /// One that cannot return may give up the stack, or take its return address.
    must_balance: bool,
    must_preserve: bool,
    /// What must be as it was at a return.
    preserved: Vec<Original>,
    /// The bytes below the return address.
    depth: i32,
    /// The depth that BP points at.
    frame: Option<i32>,
    /// What is still in its own register.
    held: Vec<Original>,
    /// What is on the stack, and at which depth.
    saved: Vec<(i32, Original)>,
}

pub fn check(function: &Function, flow: &Flow, after: Pass) -> Result<(), Violation> {
    let at_entry = Stack {
        must_balance: function.blocks.iter().any(Block::returns),
        must_preserve: after >= Pass::Frame,
        depth: 0,
        frame: None,
        preserved: originals(function),
        held: originals(function),
        saved: Vec::new(),
    };
    follow_paths(function, flow, at_entry)
}

fn originals(function: &Function) -> Vec<Original> {
    let general = (RegisterSet::INDEXES - function.spoils) | function.restores;
    let registers = general.iter().chain([BP]).map(Operand::from).chain([Segment::Data.into()]);
    registers.map(|register| Original { register, added: 0 }).collect()
}

/// The bytes that the instruction adds to the stack. `None` if it gives SP a new value.
pub fn growth(instruction: &Instruction) -> Option<i32> {
    let [first, second, _] = instruction.operands;
    match instruction.opcode {
        Opcode::Arithmetic(Arithmetic::Sub) if first == SP.into() => second.as_number().map(i32::from),
        _ if instruction.writes().any(|register| register == SP) => None,
        Opcode::Push | Opcode::Pushf => Some(2),
        Opcode::Pop => Some(-2),
        Opcode::Int { leaves } => Some(leaves.into()),
        Opcode::Call(call) => Some(i32::from(call.leaves) - i32::from(call.pops)),
        _ => Some(0),
    }
}

impl Stack {
    /// The depth at which SP would point at this place in the frame.
    fn depth_at(&self, place: Operand) -> Option<i32> {
        let displacement = place.memory()?.displacement;
        self.frame
            .filter(|_| displacement.base == Some(Base::Frame))
            .map(|it| it - i32::from(displacement.offset as i16))
    }

    fn follow_registers(&mut self, instruction: &Instruction) {
        let first = instruction.operands[0];
        let before = self.held.iter().copied().find(|held| held.register == first);
        let is_written = |register: Operand| {
            instruction.writes().any(|written| !written.is_virtual() && register == written.whole().into())
                || register == first && instruction.role(0).writes()
                || matches!(instruction.opcode, Opcode::Int { .. })
        };
        self.held.retain(|held| !is_written(held.register));
        if is_written(BP.into()) {
            self.frame = (instruction.as_copy() == Some((BP, SP))).then_some(self.depth);
        }
        for (memory, ..) in instruction.accesses().filter(|(memory, _, role)| role.writes() && !memory.has_registers())
        {
            let written = self.depth_at(memory.into()).map(|depth| depth + depth % 2);
            self.saved.retain(|&(depth, _)| Some(depth) != written);
        }
        match instruction.opcode {
            Opcode::Push => self.saved.extend(before.map(|original| (self.depth + 2, original))),
            Opcode::Pop => {
                let top = self.saved.iter().find(|&&(depth, saved)| depth == self.depth && saved.register == first);
                self.held.extend(top.map(|&(_, saved)| saved));
            }
            Opcode::Inc => self.held.extend(before.map(|it| Original { added: it.added + 1, ..it })),
            Opcode::Dec => self.held.extend(before.map(|it| Original { added: it.added - 1, ..it })),
            _ => {}
        }
    }
}

impl Facts for Stack {
    fn step(&mut self, instruction: &Instruction) -> Result<(), Rule> {
        let is_in_frame =
            |operand: &Operand| operand.memory().is_some_and(|it| it.displacement.base == Some(Base::Frame));
        require(self.frame.is_some() || !instruction.operands.iter().any(is_in_frame), Rule::FramePointer)?;
        if matches!(instruction.opcode, Opcode::Ret(_) | Opcode::Jmp) {
            require(self.depth == 0, Rule::StackDepth)?;
            require(
                !self.must_preserve || self.preserved.iter().all(|it| self.held.contains(it)),
                Rule::PreservedRegisters,
            )?;
        }
        let depth = match growth(instruction) {
            Some(bytes) => Some(self.depth + bytes),
            None if instruction.opcode == Opcode::Lea => self.depth_at(instruction.operands[1]),
            None => self.frame.filter(|_| instruction.as_copy() == Some((SP, BP))),
        };
        require(!self.must_balance || depth.is_some_and(|depth| depth >= 0 && depth % 2 == 0), Rule::StackDepth)?;
        self.follow_registers(instruction);
        self.depth = depth.unwrap_or(0);
        self.saved.retain(|&(at, _)| at <= self.depth);
        Ok(())
    }

    fn meet(&mut self, other: &Stack) -> Result<(), Rule> {
        require(self.depth == other.depth, Rule::StackDepth)?;
        self.frame = self.frame.filter(|_| self.frame == other.frame);
        self.held.retain(|held| other.held.contains(held));
        self.saved.retain(|saved| other.saved.contains(saved));
        Ok(())
    }
}
