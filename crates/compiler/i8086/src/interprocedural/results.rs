//! Returns small structs and enums in registers, where rustc passes a pointer to the place for them.
//!
//! The function gets a variable in place of the pointer, and loads its result from there. Each caller stores what comes
//! back. `legalize` then keeps those variables out of memory altogether.
//!
//! All functions whose calls are in view start as candidates. One drops out if it hands its pointer to a function that
//! is none, or if its callers need the result in memory anyway. That repeats until nothing changes, so functions that
//! call each other, as those of a parser do, change together.

use std::collections::BTreeMap;

use llvm_text::{Definition, Function, Instruction, Module, Operation, SymbolId, Type, Value, ValueKind};

use super::{beside, callee, taken_addresses};
use crate::legalize::{MAX_RESULT_PARTS, MAX_SCALAR_BYTES};
use crate::memory::uses::{Point, Use, Uses};

/// The offset and the type of each piece of a result.
type Parts = Vec<(u16, Type)>;
type Candidates = BTreeMap<SymbolId, Shape>;

/// One bit for each byte of a result.
#[derive(Clone, Copy, Default, PartialEq)]
struct Shape {
    used: u32,
    starts_word: u32,
}

impl Shape {
    /// Neighbouring bytes share a register only if there are too few registers.
    fn parts(self) -> Option<Parts> {
        let cut = |starts_word: u32| {
            let (mut parts, mut rest) = (Parts::new(), self.used);
            while rest != 0 {
                let at = rest.trailing_zeros();
                let bytes = 1 + (starts_word >> at & 1);
                parts.push((at as u16, Type::Int(8 * bytes)));
                rest &= u32::MAX << (at + bytes);
            }
            parts
        };
        let pairs = self.used & self.used >> 1 & !(self.starts_word >> 1);
        let mut choices = [self.starts_word, self.starts_word | pairs].into_iter().map(cut);
        choices.find(|parts| (1..=MAX_RESULT_PARTS).contains(&parts.len()))
    }
}

pub fn return_in_registers(module: &mut Module) {
    let parts: BTreeMap<SymbolId, Parts> =
        choose(module).into_iter().filter_map(|(symbol, shape)| Some((symbol, shape.parts()?))).collect();
    for (id, symbol) in module.symbols.iter_mut().enumerate() {
        let Definition::Function(function) = &mut symbol.definition else { continue };
        let pointer = parts.get(&id).map(|parts| (replace_pointer(function, parts), parts));
        for block in 0..function.blocks.len() {
            for instruction in std::mem::take(&mut function.blocks[block].instructions) {
                let mut writer = Writer { function, block, original: &instruction };
                match (&instruction.operation, &pointer, callee(&instruction.operation).and_then(|it| parts.get(&it))) {
                    (Operation::Return(_), Some((variable, parts)), _) => writer.hand_back(variable, parts),
                    (.., Some(parts)) => writer.receive(parts),
                    _ => function.blocks[block].instructions.push(instruction),
                }
            }
        }
    }
}

fn choose(module: &Module) -> Candidates {
    let taken = taken_addresses(module);
    let functions = || module.symbols.iter().enumerate().filter_map(|(id, it)| Some((id, it.function()?)));
    let is_candidate = |&(id, function): &(SymbolId, &Function)| {
        let bytes =
            function.parameters.first().filter(|it| it.attributes.no_alias).and_then(|it| it.attributes.result_bytes);
        let is_in_view = !module.symbols[id].external && !taken.contains(&id);
        is_in_view && function.result == Type::Void && bytes.is_some_and(|bytes| bytes <= MAX_SCALAR_BYTES)
    };
    let mut candidates: Candidates = functions().filter(is_candidate).map(|(id, _)| (id, Shape::default())).collect();

    let (mut uses, mut calls) = (BTreeMap::new(), BTreeMap::<SymbolId, Vec<(SymbolId, Point)>>::new());
    let concerns = |symbol: Option<SymbolId>| symbol.filter(|symbol| candidates.contains_key(symbol));
    for (id, function) in functions() {
        if concerns(Some(id)).is_some() || function.operations().any(|it| concerns(callee(it)).is_some()) {
            let own = Uses::find(function, module);
            for point in own.points() {
                concerns(callee(own.operation(point))).inspect(|&it| calls.entry(it).or_default().push((id, point)));
            }
            uses.insert(id, own);
        }
    }
    // Shapes only grow, so one that is too large stays so. Whether one pays is asked once all have settled.
    let mut is_settled = false;
    loop {
        let next = candidates.keys().filter_map(|&id| {
            let shape = shape_of(&uses[&id], &candidates)?;
            let gain = |parts: Parts| {
                let gain = |&(caller, point)| {
                    gain_at_call(&uses[&caller], point, candidates.contains_key(&caller), &candidates, parts.len())
                };
                Some(calls.get(&id)?.iter().map(gain).sum::<Option<i32>>()? + 3 + 2 * parts.len() as i32)
            };
            (!is_settled || shape.parts().and_then(gain).is_some_and(|gain| gain > 0)).then_some((id, shape))
        });
        let next: Candidates = next.collect();
        if is_settled && next == candidates {
            return candidates;
        }
        (is_settled, candidates) = (next == candidates, next);
    }
}

/// The candidate that the instruction calls, if it passes this root only as the place for the result.
fn filler(uses: &Uses, point: Point, root: usize, candidates: &Candidates) -> Option<Shape> {
    let operation @ Operation::Call { arguments, .. } = uses.operation(point) else { return None };
    let mut others = arguments.iter().skip(1).filter_map(|argument| uses.pointer(&argument.value));
    candidates.get(&callee(operation)?).copied().filter(|_| others.all(|other| other.root != root))
}

fn shape_of(uses: &Uses, candidates: &Candidates) -> Option<Shape> {
    let size = uses.function.parameters[0].attributes.result_bytes?;
    uses.uses[0].iter().try_fold(Shape::default(), |Shape { used, starts_word }, (point, kind)| {
        let (start, more) = match kind {
            Use::Access(bytes) if bytes.end <= size => {
                let used = (1 << bytes.len()) - 1;
                (bytes.start, Shape { used, starts_word: used >> 1 & 0x55 })
            }
            Use::Passed(bytes) if bytes.end <= size => (bytes.start, filler(uses, *point, 0, candidates)?),
            _ => return None,
        };
        Some(Shape { used: used | more.used << start, starts_word: starts_word | more.starts_word << start })
    })
}

/// In bytes of code. `None` if the call does not agree with its callee.
fn gain_at_call(uses: &Uses, point: Point, is_candidate: bool, candidates: &Candidates, parts: usize) -> Option<i32> {
    let Operation::Call { result: Type::Void, arguments, .. } = uses.operation(point) else { return None };
    let place = &arguments.first().filter(|it| it.value.ty.is_pointer())?.value;
    let stays_in_registers = uses.pointer(place).is_some_and(|pointer| {
        let is_plain = |(point, kind): &(Point, Use)| match kind {
            Use::Passed(_) => filler(uses, *point, pointer.root, candidates).is_some(),
            other => other.suits_scalar(),
        };
        let is_small = uses.sizes[pointer.root].map_or(is_candidate && pointer.root == 0, |it| it <= MAX_SCALAR_BYTES);
        is_small && uses.uses[pointer.root].iter().all(is_plain)
    });
    // Each call is spared a `lea`, and then a load of each part, or else needs a store.
    Some(3 + parts as i32 * if stays_in_registers { 1 } else { -3 })
}

/// Makes the first parameter a variable, which it returns.
fn replace_pointer(function: &mut Function, parts: &Parts) -> Value {
    function.result = type_of(parts);
    let (parameter, last) = (function.parameters.remove(0), function.local_count - 1);
    let renumber = |local: &mut usize| *local = local.checked_sub(1).unwrap_or(last);
    for instruction in function.blocks.iter_mut().flat_map(|block| &mut block.instructions) {
        instruction.result.iter_mut().for_each(renumber);
        instruction.operation.for_each_operand_mut(&mut |value| {
            if let ValueKind::Local(local) = &mut value.kind {
                renumber(local);
            }
        });
    }
    let operation = Operation::Alloca { size: parameter.attributes.result_bytes.unwrap_or(0), align: 2 };
    let entry = &mut function.blocks[0].instructions;
    entry.insert(0, beside(&entry[0], Some(last), operation));
    Value { ty: parameter.ty, kind: ValueKind::Local(last) }
}

fn type_of(parts: &Parts) -> Type {
    Type::Struct { packed: false, fields: parts.iter().map(|(_, ty)| ty.clone()).collect() }
}

/// Writes what stands in place of one instruction.
struct Writer<'a> {
    function: &'a mut Function,
    block: usize,
    original: &'a Instruction,
}

impl Writer<'_> {
    fn add(&mut self, ty: Type, operation: Operation) -> Value {
        let local = self.function.local_count;
        self.function.local_count += 1;
        let result = (ty != Type::Void).then_some(local);
        self.function.blocks[self.block].instructions.push(beside(self.original, result, operation));
        Value { ty, kind: ValueKind::Local(local) }
    }

    fn address(&mut self, base: &Value, offset: u16) -> Value {
        self.add(base.ty.clone(), Operation::Offset { base: base.clone(), offset, scaled: Vec::new() })
    }

    fn hand_back(&mut self, variable: &Value, parts: &Parts) {
        let mut aggregate = Value { ty: type_of(parts), kind: ValueKind::Undefined };
        for ((offset, ty), index) in parts.iter().zip(0..) {
            let address = self.address(variable, *offset);
            let member = self.add(ty.clone(), Operation::Load { ty: ty.clone(), address, volatile: false });
            aggregate = self.add(type_of(parts), Operation::Insert { aggregate, member, path: vec![index] });
        }
        self.add(Type::Void, Operation::Return(Some(aggregate)));
    }

    fn receive(&mut self, parts: &Parts) {
        let Operation::Call { callee, mut arguments, .. } = self.original.operation.clone() else { return };
        let place = arguments.remove(0).value;
        let whole = self.add(type_of(parts), Operation::Call { result: type_of(parts), callee, arguments });
        for ((offset, ty), index) in parts.iter().zip(0..) {
            let value = self.add(ty.clone(), Operation::Extract(whole.clone(), vec![index]));
            let address = self.address(&place, *offset);
            self.add(Type::Void, Operation::Store { value, address, volatile: false });
        }
    }
}
