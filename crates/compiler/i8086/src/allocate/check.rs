//! Proves an allocation right, without trusting the allocator's analyses.
//!
//! It runs the allocated code on names instead of numbers. Each byte of each register and frame slot holds the set of
//! variables whose current value is there. Every instruction must find its original operands where it looks for them.

use index_vec::index_vec;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::convention::PARAMETER_REGISTERS;
use crate::flow::{BlockId, Flow, PerBlock};
use crate::liveness::Accesses;
use crate::machine::{Function, Instruction, Opcode, Operand, Register, RegisterSet};
use crate::word::{Base, Half, Size, SlotId};

/// One byte of a register or of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Byte {
    Register(Register, u16),
    Slot(SlotId, u16),
    Argument(u16),
}

type Bytes = SmallVec<[Byte; 2]>;

/// For each byte of the original's variables, the bytes that hold it. Real registers are variables too.
#[derive(Clone, Default)]
struct State(FxHashMap<Byte, Bytes>);

fn bytes(operand: Operand, size: Size) -> Bytes {
    let each = |byte: &dyn Fn(u16) -> Byte| (0..size.bytes()).map(byte).collect();
    match operand {
        Operand::Register(register) if !register.is_virtual() && size == Size::Byte => {
            smallvec![Byte::Register(register.whole(), (register.whole().half(Half::High) == register).into())]
        }
        Operand::Register(register) => each(&|at| Byte::Register(register, at)),
        Operand::Half(register, half) => smallvec![Byte::Register(register, half as u16)],
        Operand::Memory(memory) => match (memory.displacement.base, memory.displacement.offset) {
            (Some(Base::Spill(slot)), offset) => each(&|at| Byte::Slot(slot, offset + at)),
            (Some(Base::Arguments), offset) => each(&|at| Byte::Argument(offset + at)),
            _ => Bytes::new(),
        },
        _ => Bytes::new(),
    }
}

fn real_bytes(registers: RegisterSet) -> Bytes {
    registers.iter().flat_map(|register| bytes(register.into(), register.size())).collect()
}

pub fn verify(original: &Function, allocated: &Function, flow: &Flow) -> Result<(), String> {
    // Liveness only keeps the states small: a name that is dropped too early makes the check fail, never pass.
    let mut accesses = Accesses::new(original.register_count());
    for &id in &flow.order {
        for instruction in &original.blocks[id].instructions {
            let [reads, writes] = &instruction.reads_and_writes();
            reads.iter().for_each(|&register| accesses.read(id, register));
            writes.iter().for_each(|&register| accesses.write(id, register));
        }
    }
    let liveness = accesses.solve(flow);

    let mut entry = State::default();
    let arguments =
        original.instructions().flat_map(|it| it.accesses()).flat_map(|(memory, size, _)| bytes(memory.into(), size));
    for byte in real_bytes(PARAMETER_REGISTERS).into_iter().chain(arguments) {
        entry.0.insert(byte, smallvec![byte]);
    }
    let mut states: PerBlock<Option<State>> = index_vec![None; original.blocks.len()];
    states[BlockId::ENTRY] = Some(entry);
    let mut stale: PerBlock<bool> = states.indices().map(|id| id == BlockId::ENTRY).collect();
    while stale.contains(&true) {
        for &id in &flow.order {
            let Some(mut state) = states[id].as_ref().filter(|_| std::mem::take(&mut stale[id])).cloned() else {
                continue;
            };
            let (before, after) = (&original.blocks[id].instructions, &allocated.blocks[id].instructions);
            state.run(before, after, &liveness.live_out[id]).map_err(|fault| format!("in block {id}, {fault}"))?;
            for &next in &flow.successors[id] {
                let count = |state: &State| state.0.values().map(Bytes::len).sum::<usize>();
                let before = states[next].as_ref().map(count);
                let met = states[next].get_or_insert_with(|| state.clone());
                met.0.retain(|name, places| {
                    places
                        .retain(|place| before.is_none() || state.0.get(name).is_some_and(|here| here.contains(place)));
                    !places.is_empty() && !matches!(name, Byte::Register(it, _) if !liveness.is_live_in(next, *it))
                });
                stale[next] |= before != Some(count(met));
            }
        }
    }
    Ok(())
}

impl State {
    fn run(
        &mut self,
        original: &[Instruction],
        allocated: &[Instruction],
        live_out: &[Register],
    ) -> Result<(), String> {
        if !allocated.iter().filter_map(|instruction| instruction.origin).eq(0..original.len() as u32) {
            return Err("instructions were lost or reordered".into());
        }
        let last_mentions: FxHashMap<Register, usize> = original
            .iter()
            .enumerate()
            .flat_map(|(at, it)| it.mentions().map(move |mention| (mention.register, at)))
            .collect();
        for instruction in allocated {
            if instruction
                .mentions()
                .any(|it| it.register.is_virtual() || it.allowed.is_some_and(|allowed| !allowed.contains(it.register)))
            {
                return Err(format!("a register does not suit {instruction:?}"));
            }
            let place = |at: usize| bytes(instruction.operands[at], instruction.size);
            match instruction.origin.map(|at| at as usize) {
                Some(at) => {
                    self.step(&original[at], instruction)
                        .map_err(|name| format!("instruction {at} does not find {name:?}"))?;
                    let is_dead = |it: &Register| {
                        it.is_virtual() && last_mentions[it] == at && live_out.binary_search(it).is_err()
                    };
                    for dead in original[at].mentions().map(|mention| mention.register).filter(is_dead) {
                        (0..2).for_each(|byte| drop(self.0.remove(&Byte::Register(dead, byte))));
                    }
                }
                None if instruction.opcode == Opcode::Mov => self.copy(&place(0), &place(1)),
                None => return Err(format!("{instruction:?} was added")),
            }
        }
        Ok(())
    }

    fn copy(&mut self, to: &[Byte], from: &[Byte]) {
        if to.is_empty() || to == from {
            return;
        }
        for places in self.0.values_mut().filter(|places| places.iter().any(|it| to.contains(it) || from.contains(it)))
        {
            let gained: Bytes =
                to.iter().zip(from).filter(|(_, from)| places.contains(from)).map(|(&to, _)| to).collect();
            places.retain(|place| !to.contains(place));
            places.extend(gained);
        }
    }

    fn expect(&self, names: Bytes, places: Bytes) -> Result<(), Byte> {
        let is_missing = |&(at, name): &(usize, &Byte)| {
            !self.0.get(name).zip(places.get(at)).is_some_and(|(all, it)| all.contains(it))
        };
        names.iter().enumerate().find(is_missing).map_or(Ok(()), |(_, &name)| Err(name))
    }

    fn step(&mut self, original: &Instruction, allocated: &Instruction) -> Result<(), Byte> {
        let sides = |at: usize| [original, allocated].map(|it| bytes(it.operands[at], original.operand_size(at)));
        // BP as a source stands for any value.
        for at in (0..3).filter(|&at| original.operands[at] != crate::machine::BP.into()) {
            if let Operand::Memory(_) = original.operands[at] {
                let mut addresses = allocated.operands[at].registers();
                for register in original.operands[at].registers() {
                    let place = addresses.next().map_or(Operand::None, Operand::Register);
                    self.expect(bytes(register.into(), Size::Word), bytes(place, Size::Word))?;
                }
            }
            if original.role(at).reads() && original.opcode != Opcode::Lea {
                let [names, places] = sides(at);
                self.expect(names, places)?;
            }
        }
        self.expect(real_bytes(original.implicit_reads), real_bytes(allocated.implicit_reads))?;

        let mut written: Vec<(Byte, Bytes)> = Vec::new();
        if original.opcode == Opcode::Mov && !sides(1)[0].is_empty() {
            // The new name is wherever the old one is.
            let ([to_names, to], [from_names, from]) = (sides(0), sides(1));
            self.copy(&to, &from);
            written.extend(to_names.into_iter().zip(from_names.iter().map(|name| self.0[name].clone())));
        } else {
            let explicit = (0..3).filter(|&at| original.role(at).writes()).map(sides);
            for [names, places] in
                explicit.chain([[real_bytes(original.implicit_writes), real_bytes(allocated.implicit_writes)]])
            {
                self.copy(&places, &[]);
                written.extend(names.into_iter().zip(places.into_iter().map(|place| smallvec![place])));
            }
        }
        self.0.extend(written);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{AL, AX, Arithmetic, BX, Block, CX, Call, DX, Exit, Memory, SI};

    fn variables() -> [Register; 2] {
        [16, 17].map(index_vec::Idx::from_usize)
    }

    /// Sets `a` and `b`, calls something that spoils CX, and then adds `b` to what `a` points at, for ever.
    fn code(a: Register, b: Operand) -> Function {
        let call =
            Instruction::word(Opcode::Call(Call::PLAIN), &[]).implicit(RegisterSet::NONE, RegisterSet::of(&[CX]));
        let start = vec![
            Instruction::mov(Size::Word, a, Operand::number(1)),
            Instruction::mov(Size::Word, b, Operand::number(2)),
        ];
        let add = Instruction::word(Opcode::Arithmetic(Arithmetic::Add), &[Memory::through(a, 0).into(), b]);
        let mut blocks =
            [start, vec![add, call]].map(|instructions| Block { instructions, exit: Exit::Jump(BlockId::new(1)) });
        for block in &mut blocks {
            block.instructions.iter_mut().zip(0..).for_each(|(instruction, at)| instruction.origin = Some(at));
        }
        let mut function = Function { blocks: blocks.into_iter().collect(), ..Function::default() };
        assert_eq!(variables(), [(); 2].map(|()| function.new_register(Size::Word)));
        function
    }

    fn check(allocated: &Function) -> Result<(), String> {
        let [a, b] = variables();
        verify(&code(a, b.into()), allocated, &allocated.flow())
    }

    #[test]
    fn accepts_registers_and_slots() {
        assert_eq!(check(&code(SI, DX.into())), Ok(()));
        assert_eq!(check(&code(BX, Memory::at(Base::Spill(SlotId::new(0)), 0).into())), Ok(()));
    }

    #[test]
    fn refuses_two_values_in_one_register() {
        assert!(check(&code(BX, BX.into())).unwrap_err().contains("does not find"));
    }

    #[test]
    fn refuses_a_value_that_is_spoiled_on_the_way_round_a_loop() {
        assert!(check(&code(SI, CX.into())).unwrap_err().contains("does not find"));
    }

    #[test]
    fn refuses_a_register_that_cannot_address_memory() {
        assert!(check(&code(AX, DX.into())).unwrap_err().contains("does not suit"));
    }

    #[test]
    fn refuses_an_added_move_into_half_of_a_live_register() {
        let mut allocated = code(SI, AX.into());
        allocated.blocks[BlockId::ENTRY].instructions.push(Instruction::mov(Size::Byte, AL, crate::machine::CL));
        assert!(check(&allocated).unwrap_err().contains("does not find"));
    }
}
