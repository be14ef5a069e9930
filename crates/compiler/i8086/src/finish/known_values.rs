//! Tracks what each register is known to equal, to drop repeated loads and to use a register for a longer operand.

use index_vec::index_vec;

use crate::condition::Condition;
use crate::flow::{BlockId, PerBlock};
use crate::machine::{
    Arithmetic, Block, Exit, Function, Instruction, Opcode, Operand, Register, RegisterSet, Role, Segment,
};
use crate::word::{Half, Size};

const MAX_FACTS: usize = 32;

/// `holder` has what `opcode holder, source` would give it.
#[derive(Clone, Copy, PartialEq)]
struct Fact {
    holder: Operand,
    opcode: Opcode,
    source: Operand,
    size: Size,
}

#[derive(Clone, Default, PartialEq)]
struct Facts(Vec<Fact>);

pub fn reuse(function: &mut Function) {
    let flow = function.flow();
    let mut at_start: PerBlock<Option<Facts>> = index_vec![None; function.blocks.len()];
    at_start[BlockId::ENTRY] = Some(Facts::default());
    let mut stale: PerBlock<bool> = at_start.indices().map(|id| id == BlockId::ENTRY).collect();
    while stale.contains(&true) {
        for &id in &flow.order {
            let Some(mut facts) = std::mem::take(&mut stale[id]).then(|| at_start[id].clone()).flatten() else {
                continue;
            };
            function.blocks[id].instructions.iter().for_each(|instruction| facts.step(instruction));
            for &next in &flow.successors[id] {
                let mut facts = facts.clone();
                facts.0.extend(equality(&function.blocks[id], next).filter(|fact| !facts.0.contains(fact)));
                let count = at_start[next].as_ref().map(|known| known.0.len());
                let known = at_start[next].get_or_insert_with(|| facts.clone());
                known.0.retain(|fact| facts.0.contains(fact));
                stale[next] |= count != Some(known.0.len());
            }
        }
    }
    for (block, facts) in function.blocks.iter_mut().zip(at_start) {
        let mut facts = facts.unwrap_or_default();
        let mut updated = None;
        block.instructions.retain_mut(|instruction| {
            let original = *instruction;
            let needed = !facts.is_redundant(&original);
            // The flags of the update will serve for such a test.
            let [first, second, _] = original.operands;
            if (original.opcode, Some(first), second.as_number())
                != (Opcode::Arithmetic(Arithmetic::Cmp), updated, Some(0))
            {
                facts.shorten(instruction);
            }
            updated = (original.role(0) == Role::Modify).then_some(first);
            facts.shorten_to_half(instruction);
            facts.step(&original);
            needed
        });
    }
}

/// What is known on the way to `next`, if the block leads there because a comparison found its operands equal.
fn equality(block: &Block, next: BlockId) -> Option<Fact> {
    let (Exit::Branch(condition @ (Condition::Equal | Condition::NotEqual), targets), Some(last)) =
        (&block.exit, block.instructions.last())
    else {
        return None;
    };
    let is_equal = targets[usize::from(*condition == Condition::Equal)] != next;
    let fact = assignment(&Instruction { opcode: Opcode::Mov, ..*last }).filter(is_trackable);
    fact.filter(|_| is_equal && last.opcode == Opcode::Arithmetic(Arithmetic::Cmp))
}

/// What a move or `lea` establishes.
fn assignment(instruction: &Instruction) -> Option<Fact> {
    let [to, from, _] = instruction.operands;
    let (holder, source) = if to.memory().is_some() { (from, to) } else { (to, from) };
    let is_holder = holder.register().is_some() || holder == Segment::Extra.into();
    (matches!(instruction.opcode, Opcode::Mov | Opcode::Lea) && is_holder && !instruction.is_opaque()).then_some(Fact {
        holder,
        opcode: instruction.opcode,
        source,
        size: instruction.size,
    })
}

impl Facts {
    /// The operands that are known to have this value, whole or as a half of theirs.
    fn holders(&self, opcode: Opcode, source: Operand, size: Size) -> impl Iterator<Item = Operand> {
        self.0.iter().filter(move |fact| fact.opcode == opcode).filter_map(move |fact| {
            if fact.size == size {
                return (fact.source == source).then_some(fact.holder);
            }
            let mut halves =
                [Half::Low, Half::High].into_iter().filter(|_| size == Size::Byte && opcode == Opcode::Mov);
            halves.find(|&half| fact.source.half(half) == Some(source)).and_then(|half| fact.holder.half(half))
        })
    }

    fn is_redundant(&self, instruction: &Instruction) -> bool {
        assignment(instruction)
            .is_some_and(|new| self.holders(new.opcode, new.source, new.size).any(|it| it == new.holder))
    }

    /// A move of a word, one half of which is there already, needs only the other.
    fn shorten_to_half(&self, instruction: &mut Instruction) {
        let [to, from, _] = instruction.operands;
        if (instruction.opcode, instruction.size) != (Opcode::Mov, Size::Word)
            || from.as_number().is_none_or(|it| it == 0)
        {
            return;
        }
        for (known, other) in [(Half::High, Half::Low), (Half::Low, Half::High)] {
            if let (Some(holder @ Operand::Register(_)), Some(byte)) = (to.half(known), from.half(known))
                && self.holders(Opcode::Mov, byte, Size::Byte).any(|it| it == holder)
                && let (Some(to), Some(from)) = (to.half(other), from.half(other))
            {
                return *instruction = Instruction::mov(Size::Byte, to, from);
            }
        }
    }

    fn shorten(&self, instruction: &mut Instruction) {
        let opcode = if instruction.opcode == Opcode::Lea { Opcode::Lea } else { Opcode::Mov };
        for at in 0..2 {
            let worthwhile = match (instruction.operands[at], instruction.opcode) {
                (Operand::Memory(memory), _) => !memory.volatile && instruction.role(at) == Role::Read,
                (Operand::Immediate(_), Opcode::Mov | Opcode::Arithmetic(Arithmetic::Cmp))
                    if instruction.operands[0].memory().is_some() =>
                {
                    true
                }
                // These have short forms of their own, and a constant keeps no register waiting.
                (number, _) if matches!(number.as_number(), Some(0 | 1 | 2 | 0xFFFF)) => false,
                (Operand::Immediate(_), Opcode::Mov | Opcode::Arithmetic(_) | Opcode::Test) => {
                    instruction.size == Size::Word
                }
                _ => false,
            };
            let mut registers =
                self.holders(opcode, instruction.operands[at], instruction.size).filter_map(Operand::register);
            if let Some(register) = registers.next().filter(|_| worthwhile) {
                instruction.operands[at] = register.into();
                if opcode == Opcode::Lea {
                    instruction.opcode = Opcode::Mov;
                }
            }
        }
    }

    fn step(&mut self, instruction: &Instruction) {
        if self.is_redundant(instruction) {
            return;
        }
        let new = assignment(instruction);
        // A byte that is written leaves the other half of its word as it was.
        if let Some(byte) = new.and_then(|new| new.holder.register()).filter(|it| it.size() == Size::Byte) {
            let kept = if byte.whole().half(Half::Low) == byte { Half::High } else { Half::Low };
            for fact in
                self.0.iter_mut().filter(|it| it.holder == byte.whole().into() && it.source.as_number().is_some())
            {
                if let (Some(holder), Some(source), true) =
                    (fact.holder.half(kept), fact.source.half(kept), instruction.operands[0] == byte.into())
                {
                    *fact = Fact { holder, source, size: Size::Byte, ..*fact };
                }
            }
        }
        let mut gained: Vec<Fact> = Vec::new();
        if let Some(new) = new {
            gained.push(new);
            if let Operand::Register(_) = new.source {
                gained.push(Fact { holder: new.source, source: new.holder, ..new });
                let inherited = self.0.iter().filter(|fact| fact.holder == new.source);
                gained.extend(inherited.map(|&fact| Fact { holder: new.holder, ..fact }));
            }
        }
        let written = instruction.written_units();
        let changes_es = instruction.writes_es();
        let is_spoiled = |operand: Operand| {
            operand.units().intersects(written)
                || changes_es && (operand == Segment::Extra.into() || operand.memory().is_some_and(|memory| memory.far))
        };
        self.0.retain(|fact| {
            let memory = fact.source.memory().filter(|_| fact.opcode == Opcode::Mov);
            !is_spoiled(fact.holder)
                && !is_spoiled(fact.source)
                && !memory.is_some_and(|it| instruction.disturbs(it, fact.size, false))
        });
        // `mov bx, [bx]` says nothing about the new BX.
        let is_own = |fact: &Fact| new.is_some_and(|new| fact.source == new.holder && fact.holder == new.source);
        gained
            .retain(|fact| (is_own(fact) || !is_spoiled(fact.source)) && is_trackable(fact) && !self.0.contains(fact));
        self.0.extend(gained);
        self.0.drain(..self.0.len().saturating_sub(MAX_FACTS));
    }
}

/// Pushes move SP without naming it.
fn is_trackable(fact: &Fact) -> bool {
    let is_special = |register: Register| !RegisterSet::WORDS.contains(register.whole());
    !fact.holder.registers().chain(fact.source.registers()).any(is_special)
}
