//! Register allocation.
//!
//! Copies are coalesced first. Then variables take registers in the order of how densely they are used. One that gets
//! none is cut into smaller pieces (for its loops, then for runs inside blocks, then for single instructions), and
//! the whole is tried again. What no piece covers lives in the frame, as a memory operand wherever the 8086 has one.

mod check;
mod coalesce;
mod colour;
mod graph;
mod reloads;
mod spill;

use crate::flow::{Flow, PerBlock};
use crate::machine::{Function, Opcode, Operand, PerRegister, Register};

/// Each round makes every failed variable smaller, so real code needs about five.
const MAX_ROUNDS: usize = 64;

/// How far a variable has been cut down.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Extent {
    /// It lies in a loop of this depth; 0 is the function.
    Region(usize),
    /// Part of one block.
    Run,
    /// One instruction and its load or store. It must have a register.
    Instruction,
}

/// Replaces every virtual register, and proves the result right.
pub fn allocate(function: &mut Function) -> Result<(), String> {
    for block in &mut function.blocks {
        block.instructions.iter_mut().zip(0..).for_each(|(instruction, at)| instruction.origin = Some(at));
    }
    let original = function.clone();
    let flow = function.flow();
    let weights = block_weights(function, &flow);
    coalesce::run(function, &flow, &weights);

    let mut extents = PerRegister::new();
    for _ in 0..MAX_ROUNDS {
        extents.resize(function.register_count(), Extent::Region(0));
        let graph = graph::Graph::build(function, &flow, &weights);
        let colouring = colour::colour(&graph, function, &extents, || reloads::find(function, &flow, &weights));
        if colouring.failures.is_empty() {
            assign(function, &colouring.registers);
            return check::verify(&original, function, &flow);
        }
        spill::rewrite(function, &flow, &graph, &colouring.failures, &mut extents)?;
    }
    Err("register allocation did not finish".into())
}

/// Where the `Parameter` instructions of an allocated function receive theirs.
///
/// One that nothing reads is dead on arrival, so a later one may have been given the same register. It then has none.
pub fn parameter_registers(function: &Function) -> Vec<Option<Register>> {
    let parameters = function.instructions().filter(|it| it.opcode == Opcode::Parameter);
    let registers = Vec::from_iter(parameters.filter_map(|it| it.operands[0].register()));
    let is_taken = |at: usize| registers[at + 1..].iter().any(|later| later.units().intersects(registers[at].units()));
    (0..registers.len()).map(|at| (!is_taken(at)).then_some(registers[at])).collect()
}

/// What an instruction costs in each block: its bytes once, and its time as often as it runs.
fn block_weights(function: &Function, flow: &Flow) -> PerBlock<f32> {
    let time_share = function.time_share();
    let frequencies = flow.frequencies(&function.cold_blocks(flow));
    frequencies.into_iter().map(|frequency| 1.0 - time_share + time_share * frequency).collect()
}

fn assign(function: &mut Function, registers: &PerRegister<Option<Register>>) {
    for instruction in function.instructions_mut() {
        for register in instruction.registers_mut() {
            *register = registers[*register].expect("every variable in use has a register");
        }
        for operand in &mut instruction.operands {
            if let Operand::Half(register, half) = *operand {
                *operand = register.half(half).into();
            }
        }
    }
}
