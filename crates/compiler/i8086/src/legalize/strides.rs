//! Steps through an array by the size of its elements, where a loop would multiply an index in each round.
//!
//! The loop gets a second counter, which is the first times that stride. If the first then serves only to end the
//! loop, the second takes that over too, and the first dies. A loop that needs both keeps the multiplication, unless
//! that takes more than a shift and the loop's time counts. An array that is walked backwards gets a pointer.

use llvm_text::{Binary, Function, Instruction, LocalId, Module, Operation, Predicate, Type, Value, ValueKind};

use crate::flow::{BlockId, Flow, LoopId};
use crate::interprocedural::{beside, callee};

/// A block, and an index into its instructions.
type Place = (BlockId, usize);

/// With longer steps, a loop could go round the whole segment and stay within one object.
const LONGEST_STEP: u32 = 1024;

struct Counter {
    region: LoopId,
    /// The phi, and the sum that is its value in the next round.
    names: [LocalId; 2],
    first: Value,
    step: u16,
    entry: BlockId,
    latch: BlockId,
}

struct Reducer<'a> {
    function: &'a mut Function,
    flow: &'a Flow,
    module: &'a Module,
    homes: Vec<Option<Place>>,
    users: Vec<Vec<Place>>,
    /// Each goes before the instruction that now has its place.
    added: Vec<(Place, Instruction)>,
}

pub fn reduce(function: &mut Function, flow: &Flow, module: &Module) {
    if flow.loops.is_empty() {
        return;
    }
    let (mut homes, mut users) = (vec![None; function.local_count], vec![Vec::new(); function.local_count]);
    for &id in &flow.order {
        for (at, instruction) in function.blocks[id.index()].instructions.iter().enumerate() {
            instruction.result.into_iter().for_each(|local| homes[local] = Some((id, at)));
            instruction.operation.for_each_local(&mut |local| users[local].push((id, at)));
        }
    }
    let mut this = Reducer { function, flow, module, homes, users, added: Vec::new() };
    for (index, region) in flow.loops.iter_enumerated() {
        let header = this.function.blocks[region.header.index()].instructions.iter();
        for counter in Vec::from_iter(header.filter_map(|phi| this.counter(index, phi))) {
            this.step_backwards(&counter);
            this.scale(&counter);
        }
    }
    this.added.sort_by_key(|&(place, _)| place);
    for ((id, at), instruction) in this.added.into_iter().rev() {
        function.blocks[id.index()].instructions.insert(at, instruction);
    }
}

fn local(value: &Value) -> Option<LocalId> {
    if let ValueKind::Local(local) = value.kind { Some(local) } else { None }
}

fn word(kind: ValueKind) -> Value {
    Value { ty: Type::Int(16), kind }
}

fn number(number: u16) -> Value {
    word(ValueKind::Bits(vec![number]))
}

impl Counter {
    /// Which of its names the value is.
    fn side(&self, value: &Value) -> Option<usize> {
        self.names.iter().position(|&name| local(value) == Some(name))
    }
}

impl Reducer<'_> {
    fn at(&self, (id, at): Place) -> &Instruction {
        &self.function.blocks[id.index()].instructions[at]
    }

    fn home(&self, value: &Value) -> Option<Place> {
        *self.homes.get(local(value)?)?
    }

    fn defining(&self, value: &Value) -> Option<&Operation> {
        Some(&self.at(self.home(value)?).operation)
    }

    fn is_invariant(&self, value: &Value, region: LoopId) -> bool {
        let mut varies = false;
        let is_inside = |local: LocalId| self.homes[local].is_some_and(|(id, _)| self.flow.is_in_loop(id, region));
        value.for_each_local(&mut |local| varies |= local < self.homes.len() && is_inside(local));
        !varies
    }

    fn counter(&self, region: LoopId, phi: &Instruction) -> Option<Counter> {
        let Operation::Phi(Type::Int(16), inputs) = &phi.operation else { return None };
        let [a, b] = &inputs[..] else { return None };
        let is_inside = |block: usize| self.flow.is_in_loop(block.into(), region);
        let ((first, entry), (next, latch)) = if is_inside(b.1) { (a, b) } else { (b, a) };
        let Operation::Binary(Binary::Add, stepped, step) = self.defining(next)? else { return None };
        (local(stepped) == phi.result && !is_inside(*entry) && self.flow.is_reachable((*entry).into())).then_some(())?;
        let (names, step) = ([phi.result?, local(next)?], step.as_u64()? as u16);
        Some(Counter { region, names, first: first.clone(), step, entry: (*entry).into(), latch: (*latch).into() })
    }

    /// The stride by which this instruction multiplies the counter, if it does nothing else with it.
    fn stride(&self, counter: &Counter, place: Place) -> Option<u16> {
        let Operation::Offset { scaled, .. } = &self.at(place).operation else { return None };
        let mut strides = scaled.iter().filter(|(index, _)| counter.side(index).is_some()).map(|&(_, stride)| stride);
        strides.next().filter(|&stride| stride > 1 && strides.next().is_none())
    }

    /// Gives a pointer of its own to an array that is walked from its end, by the counter's complement.
    fn step_backwards(&mut self, counter: &Counter) -> Option<()> {
        let [phi, next] = counter.names;
        let is_complement = |place: &Place| matches!(&self.at(*place).operation, Operation::Binary(Binary::Xor, _, ones) if ones.as_u64() == Some(0xFFFF));
        let complement = self.users[phi].iter().copied().find(is_complement)?;
        let &[place] = &self.users[self.at(complement).result?][..] else { return None };
        let Operation::Offset { base, offset, scaled } = self.at(place).operation.clone() else { return None };
        let [(_, stride)] = scaled[..] else { return None };
        let is_index = local(&scaled[0].0) == self.at(complement).result;
        (is_index && self.flow.is_in_loop(place.0, counter.region) && self.is_invariant(&base, counter.region))
            .then_some(())?;

        let (ty, first) = (base.ty.clone(), !(counter.first.as_u64()? as u16));
        let end = self.function.blocks[counter.entry.index()].instructions.len() - 1;
        let [start, pointer, stepped] =
            [0, 1, 2].map(|at| Value { ty: ty.clone(), kind: ValueKind::Local(self.function.local_count + at) });
        let at = |base: &Value, offset| Operation::Offset { base: base.clone(), offset, scaled: Vec::new() };
        self.add((counter.entry, end), at(&base, offset.wrapping_add(first.wrapping_mul(stride))));
        let inputs = vec![(start, counter.entry.index()), (stepped, counter.latch.index())];
        self.add(self.homes[phi]?, Operation::Phi(ty, inputs));
        self.add(self.homes[next]?, at(&pointer, counter.step.wrapping_mul(stride).wrapping_neg()));
        self.function.blocks[place.0.index()].instructions[place.1].operation = at(&pointer, 0);
        self.users[phi].retain(|&it| it != complement);
        Some(())
    }

    fn scale(&mut self, counter: &Counter) -> Option<()> {
        let homes = counter.names.map(|name| self.homes[name]);
        let mut users = counter.names.map(|name| self.users[name].clone()).concat();
        users.retain(|&place| !homes.contains(&Some(place)));
        let inside = users.iter().filter(|(id, _)| self.flow.is_in_loop(*id, counter.region));
        let stride = inside.filter_map(|&place| self.stride(counter, place)).max()?;
        let (steps, others): (Vec<Place>, Vec<Place>) =
            users.into_iter().partition(|&place| self.stride(counter, place) == Some(stride));
        let test = others.first().and_then(|&test| self.movable_test(counter, test, stride, &steps));
        let is_replaced = others.len() == usize::from(test.is_some());
        let header = self.flow.loops[counter.region].header;
        (is_replaced
            || !stride.is_power_of_two() && self.function.time_counts() && self.flow.is_in_innermost_loop(header))
        .then_some(())?;

        let first = self.times(counter, &counter.first, stride);
        let new = [0, 1].map(|side| word(ValueKind::Local(self.function.local_count + side)));
        let inputs = vec![(first, counter.entry.index()), (new[1].clone(), counter.latch.index())];
        self.add(homes[0]?, Operation::Phi(Type::Int(16), inputs));
        self.add(homes[1]?, Operation::Binary(Binary::Add, new[0].clone(), number(counter.step.wrapping_mul(stride))));
        for (id, at) in steps {
            let Operation::Offset { scaled, .. } = &mut self.function.blocks[id.index()].instructions[at].operation
            else {
                continue;
            };
            for term in scaled {
                counter.side(&term.0).inspect(|&side| *term = (new[side].clone(), 1));
            }
        }
        let ((predicate, side, limit), (id, at)) = (test.filter(|_| is_replaced)?, others[0]);
        let test = Operation::Compare(predicate, new[side].clone(), self.times(counter, &limit, stride));
        self.function.blocks[id.index()].instructions[at].operation = test;
        Some(())
    }

    /// The predicate, the counter's side and the limit of a test that gives the same answers if both are multiplied.
    fn movable_test(
        &self,
        counter: &Counter,
        place: Place,
        stride: u16,
        steps: &[Place],
    ) -> Option<(Predicate, usize, Value)> {
        let Operation::Compare(predicate @ (Predicate::Eq | Predicate::Ne), a, b) = &self.at(place).operation else {
            return None;
        };
        let (side, limit) = counter.side(a).map(|side| (side, b)).or_else(|| Some((counter.side(b)?, a)))?;
        // Only in the loop is an invariant limit sure to be known before it.
        (self.flow.is_in_loop(place.0, counter.region) && self.is_invariant(limit, counter.region)).then_some(())?;

        let (flow, blocks) = (self.flow, &self.flow.loops[counter.region].blocks);
        let is_outside = |id: &BlockId| !flow.is_in_loop(*id, counter.region);
        let mut in_each_round = blocks.iter().filter(|&&id| flow.dominates(id, counter.latch));
        let code = |id: &BlockId| self.function.blocks[id.index()].instructions.iter().map(|it| &it.operation);
        let ends_loop = in_each_round.clone().flat_map(code).any(|operation| {
            matches!(operation, Operation::Branch { condition, if_true, if_false }
                if self.home(condition) == Some(place) && is_outside(&BlockId::new(*if *predicate == Predicate::Eq { if_true } else { if_false })))
        });
        // An even stride loses the counter's top bits, so it must be known that the loop is too short to need them.
        let step = counter.step as i16;
        let is_short = counter.first.as_u64().zip(limit.as_u64()).is_some_and(|(first, limit)| {
            let rounds = (limit as u16).wrapping_sub(first as u16).wrapping_mul(counter.step);
            step.unsigned_abs() == 1 && rounds > 0 && rounds.checked_mul(stride).is_some()
        });
        let is_element = |address: &Value| {
            let bases = std::iter::successors(Some(address), |it| match self.defining(it)? {
                Operation::Offset { base, scaled, .. } if scaled.is_empty() => Some(base),
                _ => None,
            });
            bases.last().and_then(|it| self.home(it)).filter(|home| steps.contains(home)).is_some_and(|home| {
                matches!(&self.at(home).operation, Operation::Offset { base, scaled, .. } if scaled.len() == 1 && self.is_invariant(base, counter.region))
            })
        };
        // A callee could end the program before the loop has left its object.
        let is_call = |operation: &Operation| {
            let is_intrinsic = callee(operation).is_some_and(|it| self.module.symbols[it].name.starts_with("llvm."));
            matches!(operation, Operation::Call { .. }) && !is_intrinsic
        };
        let stays_in_object = u32::from(step.unsigned_abs()) * u32::from(stride) <= LONGEST_STEP
            && !blocks.iter().flat_map(code).any(is_call)
            && blocks.iter().flat_map(|&id| &flow.successors[id]).filter(|id| is_outside(id)).count() == 1
            && in_each_round.any(|id| code(id).any(|operation| {
                matches!(operation, Operation::Load { address, volatile: false, .. } | Operation::Store { address, volatile: false, .. } if is_element(address))
            }));
        (stride % 2 == 1 || ends_loop && (is_short || stays_in_object)).then(|| (*predicate, side, limit.clone()))
    }

    /// Multiplies before the loop. A slice's length is often the distance between its ends, divided by this stride.
    fn times(&mut self, counter: &Counter, value: &Value, stride: u16) -> Value {
        match self.defining(value) {
            Some(Operation::Binary(Binary::ExactUDiv, distance, by)) if by.as_u64() == Some(stride.into()) => {
                distance.clone()
            }
            _ => {
                let end = self.function.blocks[counter.entry.index()].instructions.len() - 1;
                self.add((counter.entry, end), Operation::Binary(Binary::Mul, value.clone(), number(stride)))
            }
        }
    }

    fn add(&mut self, place: Place, operation: Operation) -> Value {
        let result = self.function.local_count;
        self.function.local_count += 1;
        self.added.push((place, beside(self.at(place), Some(result), operation)));
        word(ValueKind::Local(result))
    }
}
