//! Folds additions into the 8086's addressing modes.
//!
//! Afterwards the address of a load or store is: a value or zero, a second value or zero, and a constant. With two
//! values, the first is the one for BX.

use crate::flow::{BlockId, Flow};
use crate::word::{Alu, Function, Instruction, Op, Operand, ValueId, ZERO};

struct Sums {
    definitions: Vec<Option<Instruction>>,
    /// For a value that only ever becomes an address, the number of accesses through it.
    accesses: Vec<Option<u32>>,
    homes: Vec<BlockId>,
    flow: Flow,
}

fn is_access(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Load(_) | Op::Store(_))
}

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let sums = Sums {
        definitions: function.definitions(),
        accesses: accesses(function, &flow),
        homes: function.homes(),
        flow,
    };
    let mut pairings = vec![0usize; function.sizes.len()];
    for (id, block) in function.blocks.iter_mut().enumerate() {
        for access in block.instructions.iter_mut().filter(|instruction| is_access(instruction)) {
            let address = sums.fold(access.arguments[0], access.arguments[2], id);
            if let [Operand::Value(a), Operand::Value(b), _] = address {
                [a, b].into_iter().for_each(|value| pairings[value] += 1 + 8 * sums.flow.loop_depth(id));
            }
            access.arguments[..3].copy_from_slice(&address);
        }
    }
    // Only BX has byte halves, and only BX pairs with both other registers. It does not survive calls.
    let claim_on_bx = |value: ValueId| {
        let from_bytes = sums.definitions[value].as_ref().is_some_and(|source| source.op == Op::Pack);
        (from_bytes, pairings[value], value)
    };
    for access in function.blocks.iter_mut().flat_map(|block| &mut block.instructions).filter(|it| is_access(it)) {
        if let [Operand::Value(a), Operand::Value(b), ..] = access.arguments[..]
            && claim_on_bx(b) > claim_on_bx(a)
        {
            access.arguments.swap(0, 1);
        }
    }
}

fn accesses(function: &Function, flow: &Flow) -> Vec<Option<u32>> {
    let mut counts = vec![Some(0); function.sizes.len()];
    for block in flow.order.iter().rev().map(|&id| &function.blocks[id]) {
        block.exit.used_values().for_each(|value| counts[value] = None);
        for instruction in block.instructions.iter().rev() {
            for (at, argument) in instruction.arguments.iter().enumerate() {
                let Some(value) = argument.value() else { continue };
                let more = match (instruction.op, &instruction.results[..]) {
                    (Op::Alu(Alu::Add), &[sum]) => counts[sum],
                    _ => (at == 0 && is_access(instruction)).then_some(1),
                };
                counts[value] = counts[value].zip(more).map(|(count, more)| count + more);
            }
        }
    }
    counts
}

fn add_constants(a: Operand, b: Operand) -> Option<Operand> {
    match (a, b) {
        (Operand::Word(a), Operand::Word(b)) => Some(Operand::Word(a.wrapping_add(b))),
        (Operand::Address(base, a), Operand::Word(b)) | (Operand::Word(a), Operand::Address(base, b)) => {
            Some(Operand::Address(base, a.wrapping_add(b)))
        }
        (Operand::Undefined(_), other) => Some(other),
        _ => None,
    }
}

impl Sums {
    /// The two sides of a sum that would disappear if every access took it apart.
    fn sides(&self, operand: Operand) -> Option<(Operand, Operand, u32)> {
        let value = operand.value()?;
        let sum = self.definitions[value].as_ref().filter(|source| source.op == Op::Alu(Alu::Add))?;
        Some((sum.arguments[0], sum.arguments[1], self.accesses[value]?))
    }

    /// Moves constant terms of `term` into `constant`.
    fn peel(&self, mut term: Operand, constant: &mut Operand) -> Operand {
        loop {
            let (rest, added) = self.sides(term).map_or((ZERO, term), |(rest, added, _)| (rest, added));
            match add_constants(added, *constant) {
                Some(sum) if term != ZERO => (term, *constant) = (rest, sum),
                _ => return term,
            }
        }
    }

    fn fold(&self, address: Operand, mut constant: Operand, block: BlockId) -> [Operand; 3] {
        let term = self.peel(address, &mut constant);
        let in_frame = |constant: Operand| matches!(constant, Operand::Address(base, _) if base.is_in_frame());
        if let (Operand::Value(sum), Some((a @ Operand::Value(_), b @ Operand::Value(_), ..=2))) =
            (term, self.sides(term))
            && self.flow.innermost_loop[self.homes[sum]] == self.flow.innermost_loop[block]
        {
            let mut both = constant;
            let (a, b) = (self.peel(a, &mut both), self.peel(b, &mut both));
            // BP cannot join two other registers.
            if !in_frame(both) && a != b {
                return [a, b, both];
            }
        }
        [term, ZERO, constant]
    }
}
