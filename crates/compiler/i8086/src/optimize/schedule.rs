//! Orders each block's instructions so that few values are alive at once.
//!
//! Instructions with effects keep their order. Any other waits until something needs it, unless running it ends as
//! many lives as it starts. This also puts `i + 1` after the last use of `i`, so both can share a register.

use rustc_hash::FxHashMap;

use crate::word::{Block, Function, Instruction, MemoryAccess, Op, Operand, PerValue, Size, ValueId};

/// Loads that wait past this many others are released, which bounds the work for each store.
const MAX_WAITING_LOADS: usize = 64;

pub fn run(function: &mut Function) {
    let liveness = function.liveness(&function.flow());
    for (block, live_out) in function.blocks.iter_mut().zip(&liveness.live_out) {
        let order = Scheduler::new(block, live_out, &function.sizes).order(block);
        let mut old: Vec<Option<Instruction>> = std::mem::take(&mut block.instructions).into_iter().map(Some).collect();
        block.instructions = order.into_iter().filter_map(|index| old[index].take()).collect();
    }
}

struct Scheduler<'a> {
    instructions: &'a [Instruction],
    sizes: &'a PerValue<Size>,
    makers: FxHashMap<ValueId, usize>,
    /// The instructions that have yet to use each value. `usize::MAX` stands for the exit and later blocks.
    users: FxHashMap<ValueId, Vec<usize>>,
    /// About how many registers each instruction's tree of arguments needs.
    need: Vec<usize>,
    placed: Vec<bool>,
    order: Vec<usize>,
}

impl<'a> Scheduler<'a> {
    fn new(block: &'a Block, live_out: &[ValueId], sizes: &'a PerValue<Size>) -> Self {
        let instructions = &block.instructions[..];
        let (mut makers, mut users) = (FxHashMap::default(), FxHashMap::<ValueId, Vec<usize>>::default());
        let mut need = Vec::new();
        for (index, instruction) in instructions.iter().enumerate() {
            let mut below: Vec<usize> =
                instruction.used_values().filter_map(|it| makers.get(&it)).map(|&it| need[it]).collect();
            below.sort_unstable_by(|a, b| b.cmp(a));
            need.push(below.iter().zip(0..).map(|(need, held)| need + held).max().unwrap_or(1));
            for value in instruction.used_values() {
                let list = users.entry(value).or_default();
                if list.last() != Some(&index) {
                    list.push(index);
                }
            }
            makers.extend(instruction.results.iter().map(|&result| (result, index)));
        }
        for value in block.exit.used_values().chain(live_out.iter().copied()) {
            users.entry(value).or_default().push(usize::MAX);
        }
        Scheduler {
            instructions,
            sizes,
            makers,
            users,
            need,
            placed: vec![false; instructions.len()],
            order: Vec::new(),
        }
    }

    fn order(mut self, block: &Block) -> Vec<usize> {
        let mut waiting_loads: Vec<usize> = Vec::new();
        for (index, instruction) in self.instructions.iter().enumerate() {
            if instruction.op.has_effect() {
                // Its own arguments come last, next to it, where their loads can become its operands.
                let mut due = std::mem::take(&mut waiting_loads);
                waiting_loads = due.extract_if(.., |&mut load| self.is_disjoint(load, instruction)).collect();
                let (others, own): (Vec<usize>, Vec<usize>) =
                    due.into_iter().partition(|&load| self.outlives(load, index));
                others.into_iter().for_each(|load| self.place(load));
                self.place_arguments(index);
                own.into_iter().for_each(|load| self.place(load));
                self.place(index);
            } else if !instruction.op.is_pure() {
                waiting_loads.push(index);
                if waiting_loads.len() > MAX_WAITING_LOADS {
                    self.place(waiting_loads.remove(0));
                }
            } else if self.is_worth_placing(index) {
                self.place(index);
            }
        }
        // What the branch tests comes last, so that it can set the flags.
        let tested: Vec<usize> =
            block.exit.arguments.iter().filter_map(|it| self.makers.get(&it.value()?)).copied().collect();
        let (last, first): (Vec<usize>, Vec<usize>) = (0..self.instructions.len())
            .filter(|&index| !self.placed[index])
            .filter(|&index| self.instructions[index].results.iter().any(|it| self.is_used_after_block(*it)))
            .partition(|index| {
                tested.contains(index) || block.exit.condition_after(&self.instructions[*index]).is_some()
            });
        // A counter's step waits for the other users of the counter, and `place` then runs it unasked.
        let (steps, first): (Vec<usize>, Vec<usize>) = first.into_iter().partition(|&index| self.is_step(index));
        last.iter().for_each(|&index| self.place_arguments(index));
        let (last_steps, last): (Vec<usize>, Vec<usize>) = last.into_iter().partition(|&index| self.is_step(index));
        let loads_tested = last.iter().filter(|&&index| !self.instructions[index].op.is_pure());
        let early: Vec<usize> = loads_tested.filter(|&&load| self.shares_arguments(load, &steps)).copied().collect();
        [first, early, steps, last, last_steps].concat().into_iter().for_each(|index| self.place(index));
        (0..self.instructions.len()).for_each(|index| self.place(index));
        self.order
    }

    fn is_used_after_block(&self, value: ValueId) -> bool {
        self.users.get(&value).is_some_and(|users| users.contains(&usize::MAX))
    }

    fn is_step(&self, index: usize) -> bool {
        matches!(self.instructions[index].op, Op::Alu(_)) && self.instructions[index].used_values().count() == 1
    }

    fn shares_arguments(&self, index: usize, others: &[usize]) -> bool {
        self.instructions[index]
            .used_values()
            .any(|value| others.iter().any(|other| self.users[&value].contains(other)))
    }

    /// Whether nothing up to `effect` uses the load's result.
    fn outlives(&self, load: usize, effect: usize) -> bool {
        self.users.get(&self.instructions[load].results[0]).is_none_or(|users| users.iter().all(|&user| user > effect))
    }

    fn is_disjoint(&self, load: usize, effect: &Instruction) -> bool {
        let load = &self.instructions[load];
        let split = |constant: Operand| match constant {
            Operand::Address(base, offset) => (Some(base), offset),
            other => (None, other.number().unwrap_or(0)),
        };
        let (
            Some(MemoryAccess { address: from, segment: read_segment, .. }),
            Some(MemoryAccess { address: to, stored: Some(_), segment, .. }),
        ) = (load.as_access(), effect.as_access())
        else {
            return false;
        };
        if (from.base, from.index) != (to.base, to.index) || segment.is_some() && segment != read_segment {
            return false;
        }
        let ((read_base, read), (written_base, written)) = (split(from.displacement), split(to.displacement));
        if read_base != written_base {
            return read_base.is_some() && written_base.is_some() && load.used_values().next().is_none();
        }
        written.wrapping_sub(read) >= self.sizes[load.results[0]].bytes() && read.wrapping_sub(written) >= 2
    }

    fn is_ready(&self, value: ValueId) -> bool {
        self.makers.get(&value).is_none_or(|&maker| self.placed[maker])
    }

    fn is_worth_placing(&self, index: usize) -> bool {
        let instruction = &self.instructions[index];
        let ends = instruction.used_values().filter(|value| self.users[value] == [index]).count();
        let can_wait = |value: ValueId| {
            // A load with one user costs no register, if the two run together.
            let maker = &self.instructions[self.makers[&value]];
            !maker.op.is_pure()
                && !maker.op.has_effect()
                && self.users[&value] == [index]
                && maker.used_values().all(|it| self.is_ready(it))
        };
        let waiting = instruction.used_values().filter(|&value| !self.is_ready(value));
        let Some(loads) = waiting.map(|value| can_wait(value).then_some(1)).sum::<Option<usize>>() else {
            return false;
        };
        !self.placed[index]
            && instruction.op.is_pure()
            && ends - loads >= instruction.results.len()
            && !self.feeds_branch(index)
    }

    fn feeds_branch(&self, index: usize) -> bool {
        self.is_step(index)
            && self.instructions[index]
                .results
                .iter()
                .all(|it| self.users.get(it).is_some_and(|it| it[0] == usize::MAX))
    }

    fn unplaced_makers(&self, index: usize) -> Vec<usize> {
        let makers = self.instructions[index].used_values().filter_map(|value| self.makers.get(&value).copied());
        let mut makers: Vec<usize> = makers.filter(|&maker| !self.placed[maker]).collect();
        makers.sort_by_key(|&maker| (std::cmp::Reverse(self.need[maker]), !self.instructions[maker].op.is_pure()));
        makers
    }

    fn place_arguments(&mut self, index: usize) {
        self.unplaced_makers(index).into_iter().for_each(|maker| self.place(maker));
    }

    /// Places an instruction after its arguments. A stack of our own, since unrolled code has very deep trees.
    fn place(&mut self, index: usize) {
        let mut pending = vec![index];
        while let Some(&next) = pending.last() {
            if self.placed[next] {
                pending.pop();
            } else if let Some(&maker) = self.unplaced_makers(next).first() {
                pending.push(maker);
            } else {
                self.placed[next] = true;
                self.order.push(next);
                let instruction = &self.instructions[next];
                for value in instruction.used_values() {
                    self.users.entry(value).or_default().retain(|&user| user != next);
                }
                // A value's last user may now run, if all that it reads has been reached.
                let touched = instruction.used_values().chain(instruction.results.iter().copied());
                let last_users =
                    touched.filter_map(|value| self.users.get(&value).filter(|it| it.len() == 1).map(|it| it[0]));
                let ready = |&user: &usize| self.instructions[user].used_values().all(|value| self.is_ready(value));
                pending.extend(
                    last_users.filter(|&user| user != usize::MAX).filter(ready).filter(|&it| self.is_worth_placing(it)),
                );
            }
        }
    }
}
