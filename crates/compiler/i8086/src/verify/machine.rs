//! The verifier of one function in the machine form.

use super::{Place, Rule, Violation, checked_flow, flags, operands, require, stack};
use crate::Pass;
use crate::convention::PARAMETER_REGISTERS;
use crate::flow::{BlockId, Flow};
use crate::liveness::Accesses;
use crate::machine::{BP, Block, Exit, Function, Instruction, Opcode, RegisterSet};

/// `after` is the last pass that has run.
pub fn machine(function: &Function, after: Pass) -> Result<(), Violation> {
    let flow = check_shape(function, after)?;
    if after < Pass::Allocate {
        check_virtual_registers(function, &flow)?;
        check_real_registers(function, &flow)?;
    }
    flags::check(function, &flow)?;
    stack::check(function, &flow, after)
}

/// `check` also gets the instruction's index.
pub fn each_instruction(
    function: &Function,
    block: BlockId,
    mut check: impl FnMut(usize, &Instruction) -> Result<(), Rule>,
) -> Result<(), Violation> {
    function.blocks[block].instructions.iter().enumerate().try_for_each(|(at, instruction)| {
        check(at, instruction)
            .map_err(|rule| Violation::new(rule, block, Place::MachineInstruction(function.clone(), at)))
    })
}

/// The rules that need no knowledge of the paths.
pub fn check_shape(function: &Function, after: Pass) -> Result<Flow, Violation> {
    let successors = function.blocks.iter().map(|block| block.exit.targets().to_vec());
    let flow = checked_flow(successors.collect(), after >= Pass::Layout)?;
    let mut first_return = None;
    for &id in &flow.order {
        let block = &function.blocks[id];
        each_instruction(function, id, |at, instruction| {
            operands::check(function, instruction, after)?;
            match instruction.opcode {
                Opcode::Ret(ret) => require(*first_return.get_or_insert(ret) == ret, Rule::Returns)?,
                Opcode::Parameter => {
                    let follows_its_kind = block.instructions[..at].iter().all(|it| it.opcode == Opcode::Parameter);
                    require(id == BlockId::ENTRY && follows_its_kind, Rule::ParametersFirst)?;
                }
                _ => {}
            }
            require(!jumps_away(instruction) || at + 1 == block.instructions.len(), Rule::BlockEnd)
        })?;
        if !exit_agrees(block) {
            return Err(Violation::new(Rule::BlockEnd, id, Place::MachineExit(block.exit.clone())));
        }
    }
    Ok(flow)
}

fn jumps_away(instruction: &Instruction) -> bool {
    matches!(instruction.opcode, Opcode::Ret(_) | Opcode::Jmp | Opcode::Resume | Opcode::JmpTable)
}

fn exit_agrees(block: &Block) -> bool {
    let last = block.instructions.last().filter(|last| jumps_away(last)).map(|last| last.opcode);
    match block.exit {
        Exit::Table(_) => last == Some(Opcode::JmpTable),
        Exit::End => last != Some(Opcode::JmpTable),
        Exit::Jump(_) | Exit::Branch(..) => last.is_none(),
    }
}

fn check_virtual_registers(function: &Function, flow: &Flow) -> Result<(), Violation> {
    let mut accesses = Accesses::new(function.register_count());
    for &id in &flow.order {
        for instruction in &function.blocks[id].instructions {
            instruction.reads().filter(|it| it.is_virtual()).for_each(|register| accesses.read(id, register));
            instruction.writes().for_each(|register| accesses.write(id, register));
        }
    }
    // One that is alive at the entry has a path to some read with no write on it.
    let liveness = accesses.solve(flow);
    let Some(&unwritten) = liveness.live_in[BlockId::ENTRY].first() else { return Ok(()) };
    flow.order.iter().filter(|&&id| liveness.is_live_in(id, unwritten)).try_for_each(|&id| {
        each_instruction(function, id, |_, instruction| {
            require(instruction.reads().all(|it| it != unwritten), Rule::Written)
        })
    })
}

/// The allocator follows real registers only inside a block.
fn check_real_registers(function: &Function, flow: &Flow) -> Result<(), Violation> {
    flow.order.iter().try_for_each(|&id| {
        // BP as a source stands for any value.
        let mut set = BP.units() | if id == BlockId::ENTRY { PARAMETER_REGISTERS.units() } else { RegisterSet::NONE };
        each_instruction(function, id, |_, instruction| {
            let read: RegisterSet = instruction.reads().filter(|it| !it.is_virtual()).collect();
            require((read.units() - set).is_empty(), Rule::LocalRealRegisters)?;
            set = set | instruction.writes().filter(|it| !it.is_virtual()).collect::<RegisterSet>().units();
            Ok(())
        })
    })
}
