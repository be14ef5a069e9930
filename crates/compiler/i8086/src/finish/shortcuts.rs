//! Saves jumps and repeated code around branches.

use super::live;
use crate::condition::Condition;
use crate::machine::{Arithmetic, Exit, Function, Instruction, Memory, Opcode, Operand};

/// How far into a block a common instruction is looked for.
const REACH: usize = 6;

/// Lets a block that has just set a variable skip the test of it. A loop that must run once then starts with its body.
pub fn skip_decided_tests(function: &mut Function) {
    let sets = live::analyse(function);
    for id in function.blocks.indices() {
        let Exit::Jump(next) = function.blocks[id].exit else { continue };
        let next = &function.blocks[next];
        let (Some((test, steps @ ([] | [_]))), Exit::Branch(condition, targets)) =
            (next.instructions.split_last(), &next.exit)
        else {
            continue;
        };
        let (Opcode::Arithmetic(Arithmetic::Cmp), Some(limit)) = (test.opcode, test.operands[1].as_number()) else {
            continue;
        };
        let Some((at, value)) = last_constant(&function.blocks[id].instructions, test) else { continue };
        // A counter may be stepped before it is tested, if it can start one step further on.
        let is_unread = |it: &Instruction| !changes_what_is_read(&steps[0], it);
        let value = match steps {
            [step]
                if step.opcode == Opcode::Arithmetic(Arithmetic::Add)
                    && (step.operands[0], step.size) == (test.operands[0], test.size)
                    && step.operands[0].memory().is_none_or(Memory::is_private)
                    && function.blocks[id].instructions[at + 1..].iter().all(is_unread)
                    && let Some(step) = step.operands[1].as_number() =>
            {
                value.wrapping_add(step)
            }
            [] => value,
            _ => continue,
        };
        let (value, limit) = (value & test.size.mask(), limit & test.size.mask());
        let holds = match condition {
            Condition::Equal => value == limit,
            Condition::NotEqual => value != limit,
            Condition::Below => value < limit,
            Condition::AboveOrEqual => value >= limit,
            Condition::Above => value > limit,
            Condition::BelowOrEqual => value <= limit,
            _ => continue,
        };
        let target = targets[usize::from(!holds)];
        if !sets.at_start[target].flags && !test.is_opaque() {
            function.blocks[id].instructions[at].operands[1] = Operand::number(value);
            function.blocks[id].exit = Exit::Jump(target);
        }
    }
}

/// The number that the code leaves in what `test` compares, after the index of the move that puts it there.
fn last_constant(code: &[Instruction], test: &Instruction) -> Option<(usize, u16)> {
    let (at, setter) = code.iter().enumerate().rfind(|(_, it)| changes_what_is_read(it, test))?;
    let is_whole = setter.opcode == Opcode::Mov && setter.operands[0] == test.operands[0] && setter.size == test.size;
    Some((at, setter.operands[1].as_number().filter(|_| is_whole)?))
}

pub fn changes_what_is_read(writer: &Instruction, reader: &Instruction) -> bool {
    let named = reader.named_units();
    writer.written_units().intersects(named)
        || reader.accesses().any(|(memory, size, _)| memory.far || writer.disturbs(memory, size, false))
}

/// Does a move that both sides of a branch begin with before the branch.
pub fn hoist_common_moves(function: &mut Function) {
    let flow = function.flow();
    for &id in flow.order.iter().rev() {
        let Exit::Branch(_, sides) = function.blocks[id].exit else { continue };
        if sides.iter().any(|&side| flow.predecessors[side].len() > 1) {
            continue;
        }
        let first_place = |code: &[Instruction], wanted: &Instruction| {
            let at = code.iter().take(REACH).position(|it| it == wanted)?;
            let commutes = |it: &Instruction| !changes_what_is_read(it, wanted) && !changes_what_is_read(wanted, it);
            code[..at].iter().all(|it| !it.is_opaque() && commutes(it)).then_some(at)
        };
        loop {
            let [left, right] = sides.map(|side| &function.blocks[side].instructions[..]);
            let is_far = |operand: &Operand| operand.memory().is_some_and(|memory| memory.far);
            let mut moves = left.iter().take(REACH).filter(|it| it.only_assigns() && !it.operands.iter().any(is_far));
            let Some((common, places)) =
                moves.find_map(|it| Some((*it, [first_place(left, it)?, first_place(right, it)?])))
            else {
                break;
            };
            for (side, at) in sides.into_iter().zip(places) {
                function.blocks[side].instructions.remove(at);
            }
            function.blocks[id].instructions.push(common);
        }
    }
}
