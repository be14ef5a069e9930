//! Rewrites the calls and addresses of a program that has several code segments.
//!
//! A call to another segment goes to a *veneer* there, a far function that calls the near one. A function pointer
//! that cannot stay near becomes the address of a far pointer to the veneer, in the data segment. A function that is
//! no larger than what a veneer would cost is copied to its callers' segments.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::near_pointers::{self, Member};
use super::{Context, most_bytes, undisturbed};
use crate::convention::Location;
use crate::machine::{
    BP, BX, Call, CodeSegment, Distance, Function, Functions, Instruction, Memory, Opcode, Operand, Register,
    RegisterSet, SI, SP, Segment,
};
use crate::object_file::{Item, RelocationKind};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Base, Size};
use crate::{encode, references};

/// The most bytes that a call gains.
pub const CALL_GROWTH: usize = 4;
/// A veneer, with its row in the table of entries and one relocation.
const MOST_COPIED_BYTES: usize = 26;

/// The most stack that a call gains, if it pushes this many bytes of arguments.
pub fn most_stack(pops: u16) -> u32 {
    18 + 2 * u32::from(pops)
}

/// The most bytes that a function can add to its segment: its own, its veneer, and the routines that it needs there.
pub fn most_room(symbol: SymbolId, functions: &Functions, context: &Context) -> usize {
    let forwarder = |pops: u16| 20 + 2 * usize::from(pops);
    let function = &functions[&symbol];
    let named = function.instructions().flat_map(|it| it.callee().into_iter().chain(it.addresses()));
    let copied: BTreeSet<SymbolId> = named.filter(|&other| is_copied(other, functions, context)).collect();
    let through_pointers = function.instructions().filter_map(|instruction| match instruction.opcode {
        Opcode::Call(Call { pops: pops @ 1.., .. }) if instruction.callee().is_none() => Some(forwarder(pops)),
        _ => None,
    });
    let routines = copied.iter().map(|other| most_bytes(&functions[other])).chain(through_pointers);
    most_bytes(function) + forwarder(argument_bytes(symbol, function, context)) + routines.sum::<usize>()
}

/// Whether each segment that uses the function gets a copy.
pub fn is_copied(symbol: SymbolId, functions: &Functions, context: &Context) -> bool {
    let is_small = |function: &Function| {
        let mut bytes = 2 * (function.blocks.len() - 1);
        function.instructions().all(|instruction| {
            bytes += encode::length(instruction);
            bytes <= MOST_COPIED_BYTES && !instruction.leaves_function() && instruction.addresses().next().is_none()
        })
    };
    // A callback's address is CS and an offset, unless code moves.
    let is_stub =
        context.local_stubs.contains(&symbol) || !context.wanted.moves() && context.callbacks.contains(&symbol);
    functions
        .get(&symbol)
        .is_some_and(|function| is_stub || context.wanted.forced_size != Some(0) && is_small(function))
}

/// The bytes of arguments that a function takes on the stack.
fn argument_bytes(symbol: SymbolId, function: &Function, context: &Context) -> u16 {
    // A function that never returns has no instruction that shows it.
    match context.conventions.get(&symbol) {
        Some(convention) => 2 * convention.parameters.iter().filter(|(_, at)| *at == Location::Stack).count() as u16,
        None => (function.instructions())
            .find_map(|it| if let Opcode::Ret(ret) = it.opcode { Some(ret.pops) } else { None })
            .unwrap_or(0),
    }
}

pub fn rewrite(functions: &mut Functions, statics: &mut Vec<Item>, symbols: &mut Symbols, context: &Context) {
    if BTreeSet::from_iter(functions.values().map(|function| &function.segment)).len() < 2 {
        return;
    }
    let originals = std::mem::take(functions);
    let pending = originals.iter().rev().map(|(&symbol, function)| (symbol, function.clone())).collect();
    let undisturbed = undisturbed::find(&originals, context.wanted);
    let mut rewriter = Rewriter { originals: &originals, undisturbed, done: functions, pending, symbols, context };

    let mut pointees = references::taken_addresses(&originals, statics);
    pointees.retain(|symbol| !context.callbacks.contains(symbol));
    let near = near_pointers::find(&originals, &pointees, context);
    let mut pointers = FxHashMap::default();
    for symbol in pointees {
        let mut pointer = symbol;
        if !near.contains(&Member::Pointee(symbol)) {
            pointer = rewriter.symbols.derived(symbol, "pointer");
            statics.push(Item::far_pointer(pointer, rewriter.veneer(symbol)));
        }
        pointers.insert(symbol, pointer);
    }
    for relocation in statics.iter_mut().flat_map(|item| &mut item.relocations) {
        if let (RelocationKind::Offset, Some(&pointer)) = (relocation.kind, pointers.get(&relocation.symbol)) {
            relocation.symbol = pointer;
        }
    }
    while let Some((symbol, mut function)) = rewriter.pending.pop() {
        for block in &mut function.blocks {
            for mut instruction in std::mem::take(&mut block.instructions) {
                for address in instruction.addresses_mut().filter(|address| originals.contains_key(address)) {
                    *address =
                        pointers.get(address).copied().unwrap_or_else(|| rewriter.near(*address, &function.segment));
                }
                match instruction.words_through_pointer() {
                    Some(words) if near.contains(&Member::Calls(symbol, words)) => block.instructions.push(instruction),
                    _ => block.instructions.extend(rewriter.call(instruction, &function.segment)),
                }
            }
        }
        rewriter.done.insert(symbol, function);
    }
}

struct Rewriter<'a, 's> {
    originals: &'a Functions,
    undisturbed: FxHashSet<SymbolId>,
    done: &'a mut Functions,
    pending: Vec<(SymbolId, Function)>,
    symbols: &'a mut Symbols<'s>,
    context: &'a Context<'a>,
}

impl Rewriter<'_, '_> {
    /// The segment's copy of the function, if that is one to be copied. Otherwise the function.
    fn near(&mut self, symbol: SymbolId, segment: &CodeSegment) -> SymbolId {
        let original = &self.originals[&symbol];
        if original.segment == *segment || !is_copied(symbol, self.originals, self.context) {
            return symbol;
        }
        let copy = self.symbols.derived(symbol, &format!("in.{}", segment.name()));
        self.done.entry(copy).or_insert_with(|| {
            self.pending.push((copy, Function { segment: segment.clone(), ..original.clone() }));
            // Holds its place until it is rewritten.
            Function::default()
        });
        copy
    }

    /// What takes the place of an instruction, which is itself unless it calls out of the segment.
    fn call(&mut self, mut instruction: Instruction, segment: &CodeSegment) -> Vec<Instruction> {
        let (pops, after) = match instruction.opcode {
            Opcode::Call(Call { distance: Distance::Near, pops, .. }) => (pops, None),
            Opcode::Jmp => (0, Some(Instruction::ret(Distance::Near, 0))),
            _ => return vec![instruction],
        };
        let far =
            Instruction { opcode: Opcode::Call(Call { distance: Distance::Far, pops, leaves: 0 }), ..instruction };
        let code = match instruction.callee() {
            None => self.call_pointer(far, pops, segment),
            Some(callee) if !self.originals.contains_key(&callee) => return vec![instruction],
            Some(callee) => {
                let callee = self.context.traps.filter(|&(trap, _)| trap == callee).map_or(callee, |(_, far)| far);
                let near = self.near(callee, segment);
                if near != callee || self.originals[&callee].segment == *segment {
                    instruction.operands[0] = Operand::symbol(near);
                    return vec![instruction];
                }
                vec![far.with_operand(Operand::symbol(self.veneer(callee)))]
            }
        };
        code.into_iter().chain(after).collect()
    }

    /// The pointer must get into a register that can address memory, and that holds no argument.
    fn call_pointer(&mut self, call: Instruction, pops: u16, segment: &CodeSegment) -> Vec<Instruction> {
        let pointer = call.operands[0];
        let through = |register: Register| call.with_operand(Memory::through(register, 0).into());
        match pointer.register() {
            Some(register) if RegisterSet::POINTERS.contains(register) => vec![through(register)],
            _ if !call.implicit_reads.units().intersects(BX.units()) => vec![mov(BX, pointer), through(BX)],
            _ if pops == 0 => vec![push(SI), mov(SI, pointer), through(SI), pop(SI)],
            // A saved SI would lie between the callee and its arguments, so a routine pushes them again.
            _ => {
                let routine = self.symbols.supplied(&format!("i8086.call_pointer.{pops}.in.{}", segment.name()));
                self.done.entry(routine).or_insert_with(|| {
                    let mut code = vec![push(BP), mov(BP, SP), push(SI), mov(SI, Memory::at(Base::Frame, 4))];
                    code.extend(push_again(pops));
                    code.extend([through(SI), pop(SI), pop(BP), Instruction::ret(Distance::Near, pops + 2)]);
                    Function { segment: segment.clone(), ..Function::straight(code) }
                });
                let near = Instruction::call(Distance::Near, Operand::symbol(routine), pops + 2);
                vec![push(pointer), near.implicit(call.implicit_reads, call.implicit_writes)]
            }
        }
    }

    /// It changes no register, so the function keeps its convention.
    ///
    /// A system that moves code must find the caller's return address. The odd saved BP shows it one, and it may keep
    /// a word of its own where DS is saved.
    fn veneer(&mut self, symbol: SymbolId) -> SymbolId {
        let (veneer, function) = (self.symbols.derived(symbol, "far"), &self.originals[&symbol]);
        self.done.entry(veneer).or_insert_with(|| {
            let pops = argument_bytes(symbol, function, self.context);
            let step = |opcode| Instruction::word(opcode, &[BP.into()]);
            let (before, after) = match (self.context.wanted.moves() && !self.undisturbed.contains(&symbol), pops) {
                (true, _) => (
                    vec![step(Opcode::Inc), push(BP), mov(BP, SP), push(Segment::Data)],
                    vec![pop(Segment::Data), pop(BP), step(Opcode::Dec)],
                ),
                (false, 0) => (Vec::new(), Vec::new()),
                (false, _) => (vec![push(BP), mov(BP, SP)], vec![pop(BP)]),
            };
            let call = Instruction::call(Distance::Near, Operand::symbol(symbol), pops);
            let call = call.implicit(RegisterSet::NONE, function.clobbers());
            let code = before.into_iter().chain(push_again(pops)).chain([call]).chain(after);
            let code = code.chain([Instruction::ret(Distance::Far, pops)]).collect();
            Function { segment: function.segment.clone(), spoils: function.spoils, ..Function::straight(code) }
        });
        veneer
    }
}

/// Copies the arguments that lie above the saved BP and two more words.
fn push_again(bytes: u16) -> impl Iterator<Item = Instruction> {
    (0..bytes).step_by(2).rev().map(|offset| push(Memory::at(Base::Frame, 6 + offset)))
}

fn push(operand: impl Into<Operand>) -> Instruction {
    Instruction::word(Opcode::Push, &[operand.into()])
}

fn pop(operand: impl Into<Operand>) -> Instruction {
    Instruction::word(Opcode::Pop, &[operand.into()])
}

fn mov(to: Register, from: impl Into<Operand>) -> Instruction {
    Instruction::mov(Size::Word, to, from)
}
