//! Turns loads with one use into memory operands, and load-modify-store into one instruction.

use index_vec::index_vec;

use crate::machine::{Function, Instruction, Memory, Opcode, Operand, PerRegister, Register, Role};
use crate::word::Size;

/// How far down a block a load's user is looked for.
const REACH: usize = 48;

pub fn fold_memory_operands(function: &mut Function) {
    remove_unused_assignments(function);
    let mentions = count_mentions(function);
    for block in &mut function.blocks {
        let mut code: Vec<Option<Instruction>> = block.instructions.iter().copied().map(Some).collect();
        for fold in [fold_load, fold_update] {
            for at in 0..code.len() {
                let Some(load @ Instruction { opcode: Opcode::Mov, .. }) = code[at] else { continue };
                if let [Operand::Register(register), Operand::Memory(memory), _] = load.operands
                    && register.is_virtual()
                    && let Some((_, rest)) = code[at..].split_first_mut()
                    && fold(&Load { register, memory, size: load.size, mentions: mentions[register] }, rest).is_some()
                {
                    code[at] = None;
                }
            }
        }
        block.instructions = code.into_iter().flatten().collect();
    }
}

fn count_mentions(function: &Function) -> PerRegister<u32> {
    let mut counts: PerRegister<u32> = index_vec![0; function.register_count()];
    function.instructions().flat_map(Instruction::mentions).for_each(|mention| counts[mention.register] += 1);
    counts
}

/// Results and parameters that nothing reads, and arguments that the callee does not take.
fn remove_unused_assignments(function: &mut Function) {
    let mut mentions = count_mentions(function);
    for block in function.blocks.iter_mut().rev() {
        block.instructions.reverse();
        block.instructions.retain(|instruction| {
            let is_unused = |register: Register| register.is_virtual() && mentions[register] == 1;
            let dead = instruction.only_assigns() && instruction.operands[0].register().is_some_and(is_unused);
            instruction.mentions().filter(|_| dead).for_each(|mention| mentions[mention.register] -= 1);
            !dead
        });
        block.instructions.reverse();
    }
}

struct Load {
    register: Register,
    memory: Memory,
    size: Size,
    mentions: u32,
}

impl Load {
    /// The next instruction that names the register, if the memory and its address stay as they are until then.
    fn next_user(&self, code: &[Option<Instruction>], must_be_unread: bool) -> Option<(usize, Instruction)> {
        let address: Vec<Register> = self.memory.registers.into_iter().flatten().collect();
        for (at, instruction) in code.iter().enumerate().take(REACH).filter_map(|(at, it)| Some((at, (*it)?))) {
            if instruction.mentions().any(|mention| mention.register == self.register) {
                return Some((at, instruction));
            }
            if instruction.disturbs(self.memory, self.size, must_be_unread)
                || instruction.writes().any(|it| address.contains(&it))
            {
                break;
            }
        }
        None
    }
}

fn fold_load(load: &Load, code: &mut [Option<Instruction>]) -> Option<()> {
    let (at, mut user) = load.next_user(code, false).filter(|_| load.mentions == 2)?;
    let operand = user.mentions().find(|it| it.register == load.register && it.role == Role::Read)?.operand;
    let memory = match user.operands[operand] {
        Operand::Register(_) => load.memory,
        Operand::Half(_, half) => load.memory.plus(half as u16),
        _ => return None,
    };
    // A volatile load stays one access of its own size.
    let is_whole_source =
        matches!((user.opcode, operand, user.operands[1]), (Opcode::Arithmetic(_), 1, Operand::Register(_)));
    if memory.volatile && !is_whole_source {
        return None;
    }
    // While arguments are being set up, BX may already be taken.
    let among_arguments = user.is_call() || user.operands[0].register().is_some_and(|it| !it.is_virtual());
    if !user.accepts_memory(operand, memory) || among_arguments && memory.registers[1].is_some() {
        return None;
    }
    user.operands[operand] = memory.into();
    code[at] = Some(user);
    Some(())
}

fn fold_update(load: &Load, code: &mut [Option<Instruction>]) -> Option<()> {
    let (first, mut update) = load.next_user(code, false).filter(|_| load.mentions == 3 && !load.memory.volatile)?;
    let (second, store) = load.next_user(&code[first + 1..], true)?;
    let stores_back = store == Instruction::mov(load.size, load.memory, load.register);
    let modifies = update.operands[0] == load.register.into() && update.role(0) == Role::Modify;
    if !(stores_back && modifies && update.accepts_memory(0, load.memory))
        || matches!(update.opcode, Opcode::ShiftLoop(_))
    {
        return None;
    }
    update.operands[0] = load.memory.into();
    (code[first], code[first + 1 + second]) = (Some(update), None);
    Some(())
}
