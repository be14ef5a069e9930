//! Folds additions into the 8086's addressing modes.
//!
//! Afterwards the address of a load or store is: a value or zero, a second value or zero, and a constant. With two
//! values, the first is the one for BX.

use index_vec::index_vec;

use crate::flow::Flow;
use crate::word::{Address, Alu, Function, Instruction, MemoryAccess, Op, Operand, PerValue, ValueId, ZERO};

/// Beyond two accesses, one register that holds a sum serves better than two that do not.
const FEW_ACCESSES: f32 = 2.6;

/// How often each value is used, for each time that it is computed.
pub struct Uses {
    /// As an address, directly or through sums.
    accesses: PerValue<f32>,
    /// In any other way, and in how many places.
    others: PerValue<(f32, u32)>,
    escapes: PerValue<bool>,
}

struct Sums {
    definitions: PerValue<Option<Instruction>>,
    uses: Uses,
    flow: Flow,
}

fn is_access(instruction: &Instruction) -> bool {
    matches!(instruction.op, Op::Load(_) | Op::Store(_))
}

pub fn run(function: &mut Function) {
    let flow = function.flow();
    let sums = Sums { definitions: function.definitions(), uses: Uses::find(function, &flow), flow };
    let mut pairs: Vec<(usize, &mut Instruction, Address)> = Vec::new();
    let mut pairings: PerValue<_> = index_vec![0usize; function.sizes.len()];
    for (id, block) in function.blocks.iter_mut_enumerated() {
        for access in &mut block.instructions {
            let Some(MemoryAccess { address, .. }) = access.as_access() else { continue };
            let address = sums.fold(address.base, address.displacement);
            access.set_address(address);
            if let (Operand::Value(a), Operand::Value(b)) = (address.base, address.index) {
                let depth = sums.flow.loop_depth(id);
                [a, b].into_iter().for_each(|value| pairings[value] += 1 + 8 * depth);
                pairs.push((depth, access, address));
            }
        }
    }
    // A value keeps the side that it has in its busiest access. Otherwise BX goes to what is made of bytes, or to
    // what pairs with the most others.
    pairs.sort_by_key(|&(depth, ..)| std::cmp::Reverse(depth));
    let mut sides: PerValue<_> = index_vec![0; function.sizes.len()];
    for (_, access, address) in pairs {
        let claim_on_bx = |term: Operand| {
            let value = term.value()?;
            let from_bytes = sums.definitions[value].as_ref().is_some_and(|source| source.op == Op::Pack);
            Some((sides[value], from_bytes, pairings[value], value))
        };
        if claim_on_bx(address.index) > claim_on_bx(address.base) {
            access.set_address(Address { base: address.index, index: address.base, ..address });
        }
        for (value, side) in access.used_values().zip([1, -1]) {
            sides[value] = if sides[value] == 0 { side } else { sides[value] };
        }
    }
}

impl Uses {
    pub fn find(function: &Function, flow: &Flow) -> Uses {
        let (frequency, homes) = (flow.frequencies(&function.cold_blocks(flow)), function.homes());
        let count = function.sizes.len();
        let mut uses = Uses {
            accesses: index_vec![0.0; count],
            others: index_vec![(0.0, 0); count],
            escapes: index_vec![false; count],
        };
        for &id in flow.order.iter().rev() {
            let block = &function.blocks[id];
            let note = |uses: &mut Uses, value: ValueId, accesses: f32, others: (f32, u32)| {
                let share = frequency[id] / frequency[homes[value]].max(f32::MIN_POSITIVE);
                uses.accesses[value] += share * accesses;
                uses.others[value] = (uses.others[value].0 + share * others.0, uses.others[value].1 + others.1.min(1));
                uses.escapes[value] |= flow.is_exit(homes[value], id);
            };
            block.exit.used_values().for_each(|value| note(&mut uses, value, 0.0, (1.0, 1)));
            for edge in block.exit.edges.iter().filter(|edge| flow.is_exit(id, edge.target)) {
                edge.arguments.iter().filter_map(|it| it.value()).for_each(|value| uses.escapes[value] = true);
            }
            for instruction in block.instructions.iter().rev() {
                for (at, value) in
                    instruction.arguments.iter().enumerate().filter_map(|(at, it)| Some((at, it.value()?)))
                {
                    let (accesses, others) = match (instruction.op, &instruction.results[..]) {
                        (Op::Alu(Alu::Add), &[sum]) => (uses.accesses[sum], uses.others[sum]),
                        _ if at == 0 && is_access(instruction) => (1.0, (0.0, 0)),
                        _ => (0.0, (1.0, 1)),
                    };
                    note(&mut uses, value, accesses, others);
                }
            }
        }
        uses
    }

    /// Whether all its uses but `known` ones are in addresses.
    pub fn only_addresses(&self, value: ValueId, known: u32) -> bool {
        self.others[value].1 == known
    }

    /// Whether it is used only in addresses, and in too few to be worth a register.
    pub fn is_brief_address(&self, value: ValueId) -> bool {
        self.only_addresses(value, 0) && self.accesses[value] < FEW_ACCESSES
    }

    pub fn escapes_its_loop(&self, value: ValueId) -> bool {
        self.escapes[value]
    }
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
    /// The two sides of a sum that would seldom be computed if every access took it apart, and those accesses.
    fn sides(&self, operand: Operand) -> Option<(Operand, Operand, f32)> {
        let value = operand.value().filter(|&value| self.uses.others[value].0 < 0.3)?;
        let sum = self.definitions[value].as_ref().filter(|source| source.op == Op::Alu(Alu::Add))?;
        Some((sum.arguments[0], sum.arguments[1], self.uses.accesses[value]))
    }

    /// Moves constant terms of `term` into `constant`. An address in the frame brings BP with it.
    fn peel(&self, mut term: Operand, constant: &mut Operand, bp_allowed: bool) -> Operand {
        loop {
            let (rest, added) = self.sides(term).map_or((ZERO, term), |(rest, added, _)| (rest, added));
            match add_constants(added, *constant) {
                Some(sum) if term != ZERO && (bp_allowed || !is_in_frame(sum)) => (term, *constant) = (rest, sum),
                _ => return term,
            }
        }
    }

    fn fold(&self, address: Operand, mut constant: Operand) -> Address {
        let term = self.peel(address, &mut constant, true);
        if let Some((a @ Operand::Value(_), b @ Operand::Value(_), ..FEW_ACCESSES)) = self.sides(term)
            && !is_in_frame(constant)
        {
            let mut both = constant;
            let (a, b) = (self.peel(a, &mut both, false), self.peel(b, &mut both, false));
            if a != b {
                return Address { base: a, index: b, displacement: both };
            }
        }
        Address { base: term, index: ZERO, displacement: constant }
    }
}

fn is_in_frame(constant: Operand) -> bool {
    matches!(constant, Operand::Address(base, _) if base.is_in_frame())
}
