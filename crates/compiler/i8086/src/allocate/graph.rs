//! What the allocator knows about each variable: whom it conflicts with, where it may go, and what it is worth.

use index_vec::index_vec;

use crate::flow::{Flow, PerBlock};
use crate::liveness::{Accesses, Liveness};
use crate::machine::{
    AX, Arithmetic, CX, Function, Instruction, Memory, Mention, Opcode, Operand, PerRegister, Register, RegisterSet,
    Role,
};
use crate::word::{Half, Size};

/// How a variable's register should relate to another's, to save a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Same,
    HalfOf(Half),
    Contains(Half),
}

impl Relation {
    pub fn holds(self, own: Register, other: Register) -> bool {
        match self {
            Relation::Same => own == other,
            Relation::HalfOf(half) => other.has_halves() && other.half(half) == own,
            Relation::Contains(half) => own.has_halves() && own.half(half) == other,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Affinity {
    pub other: Register,
    pub relation: Relation,
    pub weight: f32,
}

#[derive(Clone, Default)]
pub struct Node {
    pub is_used: bool,
    /// Variables that are alive where this one is written, or the other way round. Sorted.
    pub neighbours: Vec<Register>,
    /// The registers that suit every instruction that names it.
    pub class: RegisterSet,
    /// Real registers that are in use during its life.
    pub taken: RegisterSet,
    pub affinities: Vec<Affinity>,
    /// What living in the frame would cost, in weighted moves.
    pub spill_cost: f32,
    /// What a copy at each instruction that restricts its class would cost.
    pub relax_cost: f32,
    /// The weighted number of instructions in its life.
    pub length: f32,
}

impl Node {
    pub fn available(&self) -> RegisterSet {
        self.class - self.taken
    }
}

pub struct Graph {
    pub nodes: PerRegister<Node>,
    pub liveness: Liveness<Register>,
}

impl Graph {
    /// It has no costs and no affinities.
    pub fn of_conflicts(function: &Function, flow: &Flow, weights: &PerBlock<f32>) -> Graph {
        let count = function.register_count();
        let mut accesses = Accesses::new(count);
        for &id in &flow.order {
            for instruction in &function.blocks[id].instructions {
                let [reads, writes] = &instruction.reads_and_writes();
                reads.iter().filter(|it| it.is_virtual()).for_each(|&it| accesses.read(id, it));
                writes.iter().filter(|it| it.is_virtual()).for_each(|&it| accesses.write(id, it));
            }
        }
        let mut graph = Graph { nodes: index_vec![Node::default(); count], liveness: accesses.solve(flow) };
        for (node, variable) in graph.nodes.iter_mut().zip(&function.variables) {
            node.class = RegisterSet::all(variable.size);
        }
        for &id in &flow.order {
            let mut live: Vec<Register> = graph.liveness.live_out[id].clone();
            for instruction in function.blocks[id].instructions.iter().rev() {
                graph.add_conflicts(instruction, &mut live, weights[id]);
            }
        }
        for node in &mut graph.nodes {
            node.neighbours.sort_unstable();
            node.neighbours.dedup();
        }
        graph
    }

    pub fn build(function: &Function, flow: &Flow, weights: &PerBlock<f32>) -> Graph {
        let mut graph = Graph::of_conflicts(function, flow, weights);
        for &id in &flow.order {
            for instruction in function.blocks[id].instructions.iter().rev() {
                instruction.for_each_mention(|mention| graph.add_cost(function, instruction, mention, weights[id]));
                graph.add_affinities(instruction, weights[id]);
            }
        }
        for &id in &flow.order {
            // `loop` counts in CX.
            if let [.., step, test] = &function.blocks[id].instructions[..]
                && (step.opcode, step.size) == (Opcode::Arithmetic(Arithmetic::Add), Size::Word)
                && step.operands[1] == Operand::number(u16::MAX)
                && test.operands[..2] == [step.operands[0], Operand::number(0)]
            {
                graph.relate(step.operands[0], CX.into(), 0.5 * weights[id]);
            }
        }
        for parameter in function.instructions().take_while(|it| it.opcode == Opcode::Parameter) {
            let wish = parameter.operands[0].register().and_then(|it| function.variables[it].wish);
            if let Some((real, callers)) = wish {
                graph.relate(parameter.operands[0], real.into(), 0.5 * f32::from(callers));
            }
        }
        graph
    }

    /// Steps `live` back over the instruction.
    fn add_conflicts(&mut self, instruction: &Instruction, live: &mut Vec<Register>, weight: f32) {
        // A copy's two sides hold one value, so they may share a register.
        let source = instruction.as_copy().map(|(_, from)| from);
        let [reads, writes] = &instruction.reads_and_writes();
        for written in writes {
            if !live.contains(written) {
                live.push(*written);
            }
        }
        for &written in writes {
            for &other in live.iter().filter(|&&other| other != written && Some(other) != source) {
                self.note_conflict(written, other);
                self.note_conflict(other, written);
            }
        }
        live.retain(|register| {
            self.nodes[*register].length += weight;
            !writes.contains(register)
        });
        for read in reads {
            if !live.contains(read) {
                live.push(*read);
            }
        }
        instruction.for_each_mention(|mention| {
            let node = &mut self.nodes[mention.register];
            node.class = mention.allowed.map_or(node.class, |allowed| node.class & allowed);
        });
    }

    fn note_conflict(&mut self, own: Register, other: Register) {
        let node = &mut self.nodes[own];
        match (own.is_virtual(), other.is_virtual()) {
            (true, true) => node.neighbours.push(other),
            (true, false) => node.taken = node.taken | other.overlapping(),
            _ => {}
        }
    }

    fn add_cost(&mut self, function: &Function, instruction: &Instruction, mention: Mention, weight: f32) {
        if mention.register.is_virtual() {
            let node = &mut self.nodes[mention.register];
            node.is_used = true;
            if mention.allowed.is_some() {
                node.relax_cost += weight;
            }
            let home = function.variables[mention.register].home.map(Operand::Memory);
            let is_address = instruction.operands[mention.operand].memory().is_some();
            let folds = !is_address && instruction.accepts_memory(mention.operand, Memory::default());
            let is_move = instruction.opcode == Opcode::Mov;
            node.spill_cost += weight
                * match (folds, mention.role) {
                    _ if instruction.opcode == Opcode::Undefined
                        || is_move && instruction.operands[0] == instruction.operands[1] =>
                    {
                        0.0
                    }
                    // The load or store of a piece goes away with the piece.
                    _ if is_move && home.is_some_and(|home| instruction.operands.contains(&home)) => -1.5,
                    (true, Role::Modify) => 1.5,
                    (true, _) => 1.0,
                    (false, Role::Modify) => 3.5,
                    (false, _) => 1.75,
                };
        }
    }

    fn add_affinities(&mut self, instruction: &Instruction, weight: f32) {
        let [first, second, third] = instruction.operands;
        match instruction.opcode {
            Opcode::Mov => self.relate(first, second, weight),
            Opcode::Pack => {
                for (half, byte) in [(Half::Low, second), (Half::High, third)] {
                    match (first.half(half), byte) {
                        // Crossed halves still do best in one register, where they are exchanged.
                        (Some(Operand::Half(word, _)), Operand::Half(from, other)) if other != half => {
                            self.add_affinity(word, from, Relation::Same, Relation::Same, 0.1 * weight);
                        }
                        (own, _) => self.relate(own.unwrap_or_default(), byte, weight),
                    }
                }
            }
            _ => {}
        }
        // The accumulator has shorter forms for immediates and for variables at fixed addresses.
        let is_direct =
            |operand: Operand| operand.memory().is_some_and(|it| !it.has_registers() && !it.displacement.is_in_frame());
        let shorter = match instruction.opcode {
            Opcode::Mov if is_direct(first) => second,
            Opcode::Mov if is_direct(second) => first,
            Opcode::Arithmetic(_) | Opcode::Test if matches!(second, Operand::Immediate(_)) => first,
            _ => return,
        };
        self.relate(shorter, AX.sized(instruction.size).into(), 0.15 * weight);
    }

    fn relate(&mut self, a: Operand, b: Operand, weight: f32) {
        match (a, b) {
            (Operand::Register(a), Operand::Register(b)) => {
                self.add_affinity(a, b, Relation::Same, Relation::Same, weight)
            }
            (Operand::Half(a, half), Operand::Half(b, other)) if half == other => {
                self.add_affinity(a, b, Relation::Same, Relation::Same, weight);
            }
            (Operand::Register(byte), Operand::Half(word, half))
            | (Operand::Half(word, half), Operand::Register(byte)) => {
                self.add_affinity(byte, word, Relation::HalfOf(half), Relation::Contains(half), weight);
            }
            _ => {}
        }
    }

    fn add_affinity(&mut self, a: Register, b: Register, forward: Relation, backward: Relation, weight: f32) {
        for (own, other, relation) in [(a, b, forward), (b, a, backward)] {
            if own.is_virtual() && own != other {
                self.nodes[own].affinities.push(Affinity { other, relation, weight });
            }
        }
    }
}
