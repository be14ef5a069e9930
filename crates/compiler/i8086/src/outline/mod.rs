//! Turns runs of instructions that recur in a segment into small routines.
//!
//! A call and its return cost 43 clocks on an 8088, so this leaves alone hot functions, the loops whose time
//! counts, and all code built for speed. Only [`preludes`] can be free of that cost.

mod checks;
mod endings;
mod frames;
mod order;
mod preludes;
mod result_flags;
mod runs;

use std::collections::{BTreeMap, BinaryHeap};

use llvm_text::Goal;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::checks::after_check;
pub use self::result_flags::test_of_result;
use self::runs::{Form, Scan};
use crate::encode;
use crate::fall_through::JUMP_BYTES;
use crate::flow::{BlockId, PerBlock};
use crate::machine::{CodeSegment, Distance, Function, Functions, Instruction, Memory, Opcode, Operand, Return, SP};
use crate::symbols::{SymbolId, Symbols};
use crate::word::{Base, Size};

/// A word of data that the program must have if a routine names it.
pub const RETURN_ADDRESS: &str = "i8086.return_address";
/// The second round finds runs that have calls to the first round's routines in them.
const ROUNDS: u32 = 2;
const LONGEST_RUN: usize = 24;
const CALL_BYTES: usize = 3;

/// What instructions with the same bytes have in common.
type Key = (Opcode, Size, [Operand; 3]);

fn key(instruction: &Instruction) -> Key {
    (instruction.opcode, instruction.size, instruction.operands)
}

/// For each function, the blocks in which a byte is worth a call. Sharing a run leaves the blocks as they are.
struct SmallBlocks(FxHashMap<SymbolId, PerBlock<bool>>);

impl SmallBlocks {
    fn of(functions: &Functions) -> SmallBlocks {
        let of_function = |function: &Function| {
            let flow = function.flow();
            function.blocks.indices().map(|id| function.optimizes_for_size(&flow, id)).collect()
        };
        SmallBlocks(functions.iter().map(|(&symbol, function)| (symbol, of_function(function))).collect())
    }

    fn contains(&self, function: SymbolId, block: BlockId) -> bool {
        self.0.get(&function).is_some_and(|blocks| blocks[block])
    }
}

/// The parts of blocks that may lose code, one after another.
#[derive(Default)]
struct Text {
    instructions: Vec<Instruction>,
    /// Equal instructions have equal numbers. What must stay has none, nor has the gap after each block.
    numbers: Vec<Option<u32>>,
    /// The length of the instructions with each number.
    lengths: Vec<usize>,
    known: FxHashMap<Key, u32>,
    /// The gap after each function's last block. A jump just before it may become needless.
    function_ends: FxHashSet<usize>,
    /// Each part runs to the end of its block.
    blocks: Vec<(SymbolId, BlockId, std::ops::Range<usize>)>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// No routine can call one that grows the stack, so a prologue that pays for its own routine is taken whole.
    is_whole_prologue: bool,
    saving: usize,
    length: usize,
    bytes: usize,
    form: Form,
    starts: Vec<usize>,
}

impl Text {
    fn of(functions: &Functions, small: &SmallBlocks) -> Text {
        let mut text = Text::default();
        for (&symbol, function) in functions {
            for id in function.blocks.indices().filter(|&id| small.contains(symbol, id)) {
                let code = &function.blocks[id].instructions;
                // Of a routine that opens and closes frames, only the epilogue is shared.
                let kept = code.iter().position(|it| function.is_routine && it.is_call()).map_or(0, |call| call + 1);
                text.add(functions, symbol, id, kept);
            }
        }
        text
    }

    /// Adds a block, but for its first `kept` instructions.
    fn add(&mut self, functions: &Functions, symbol: SymbolId, id: BlockId, kept: usize) {
        let (function, start) = (&functions[&symbol], self.numbers.len());
        for it in &function.blocks[id].instructions[kept..] {
            // A shared prologue costs twice the time of another routine.
            let stays = opens_frame(it, functions)
                || matches!(it.opcode, Opcode::JmpTable | Opcode::Ret(Return { distance: Distance::Far, .. }))
                || function.goal == Goal::Size && it.operands[1] == SP.into();
            let new_number = || {
                self.lengths.push(encode::length(it));
                self.lengths.len() as u32 - 1
            };
            self.numbers.push((!stays).then(|| *self.known.entry(key(it)).or_insert_with(new_number)));
            self.instructions.push(*it);
        }
        self.function_ends.extend((id == function.blocks.last_idx()).then_some(self.numbers.len()));
        self.blocks.push((symbol, id, start..self.numbers.len()));
        self.numbers.push(None);
        self.instructions.push(Instruction::word(Opcode::Barrier, &[]));
    }

    fn candidate(&self, length: usize, bytes: usize, form: Form, starts: &[usize]) -> Option<Candidate> {
        let falls = form == Form::Ending && starts.iter().any(|start| self.function_ends.contains(&(start + length)));
        let gain = starts.len() * bytes.saturating_sub(CALL_BYTES) + if falls { JUMP_BYTES } else { 0 };
        let saving = gain.checked_sub(bytes + form.overhead()).filter(|&saving| saving > 0 && bytes > CALL_BYTES)?;
        let last = &self.instructions[starts[0] + length - 1];
        let is_whole_prologue = matches!(form, Form::Grows(_))
            && last.operands[0] == SP.into()
            && starts.len() * encode::length(last) > bytes + form.overhead();
        Some(Candidate { is_whole_prologue, saving, length, bytes, form, starts: starts.to_vec() })
    }

    /// Starts with all places in one group, and splits each group by the instruction that comes next.
    fn candidates(&self) -> BinaryHeap<Candidate> {
        let (mut found, mut all) = (BinaryHeap::new(), Vec::from_iter(0..self.numbers.len()));
        let mut groups = vec![(0, 0, Scan::default(), 0..all.len())];
        while let Some((length, bytes, scan, group)) = groups.pop() {
            let next = |start: &usize| self.numbers[start + length];
            all[group.clone()].sort_by_key(next);
            let mut end = group.start;
            for starts in all[group].chunk_by(|a, b| next(a) == next(b)) {
                end += starts.len();
                let Some(number) = next(&starts[0]).filter(|_| starts.len() > 1) else { continue };
                let (last, mut scan) = (&self.instructions[starts[0] + length], scan);
                let (length, bytes) = (length + 1, bytes + self.lengths[number as usize]);
                found.extend(scan.step(last).and_then(|form| self.candidate(length, bytes, form, starts)));
                groups.extend((length < LONGEST_RUN).then_some((length, bytes, scan, end - starts.len()..end)));
            }
        }
        found
    }
}

/// Whether it calls a routine of [`frames`]. That call must stay the first thing in its function.
fn opens_frame(instruction: &Instruction, functions: &Functions) -> bool {
    let is_growing = matches!(instruction.opcode, Opcode::Call(call) if call.leaves > 0);
    let callee = instruction.callee().filter(|_| is_growing);
    let routine = callee.and_then(|callee| functions.get(&callee)).filter(|it| it.is_routine);
    routine.is_some_and(|it| it.blocks[BlockId::ENTRY].instructions.iter().any(Instruction::is_call))
}

/// The bytes of the return addresses that routines can add to a function's stack.
pub fn most_stack(goal: Goal) -> u32 {
    match goal {
        Goal::Speed => 0,
        Goal::Size => 2 * ROUNDS,
        Goal::MinimumSize => 2 * ROUNDS + 2,
    }
}

/// Returns whether any routine needs [`RETURN_ADDRESS`].
pub fn run(functions: &mut Functions, symbols: &mut Symbols) -> bool {
    let mut segments: BTreeMap<CodeSegment, Functions> = BTreeMap::new();
    for (symbol, function) in std::mem::take(functions) {
        segments.entry(function.segment.clone()).or_default().insert(symbol, function);
    }
    let mut needs_static = false;
    for (segment, mut members) in segments {
        result_flags::move_into_callees(&mut members);
        for (symbol, routine) in frames::share(&mut members, symbols) {
            members.insert(symbol, Function { is_routine: true, segment: segment.clone(), ..routine });
            needs_static = true;
        }
        let small = SmallBlocks::of(&members);
        preludes::share(&mut members, &small, symbols);
        for _ in 0..ROUNDS {
            needs_static |= share_runs(Text::of(&members, &small), |_| true, &mut members, symbols);
        }
        preludes::share(&mut members, &small, symbols);
        endings::share(&mut members, &small, symbols);
        checks::share(&mut members, symbols);
        functions.extend(members);
    }
    needs_static
}

fn new_routine(symbols: &mut Symbols) -> SymbolId {
    symbols.supplied(&format!("i8086.shared.{}", symbols.count()))
}

/// Makes routines of the forms that are `wanted`. Returns whether one needs [`RETURN_ADDRESS`].
fn share_runs(text: Text, wanted: fn(Form) -> bool, functions: &mut Functions, symbols: &mut Symbols) -> bool {
    let Some(segment) = functions.values().next().map(|any| any.segment.clone()) else { return false };
    let (mut queue, mut needs_static) = (text.candidates(), false);
    // A library has no place for the static.
    queue.retain(|it| wanted(it.form) && !(symbols.is_library() && matches!(it.form, Form::Grows(_))));
    let (mut moved, mut entries) = (vec![false; text.numbers.len()], FxHashMap::default());
    while let Some(Candidate { saving, length, bytes, form, mut starts, .. }) = queue.pop() {
        let mut free_from = 0;
        starts.retain(|&start| {
            let is_free = start >= free_from && !moved[start..start + length].contains(&true);
            free_from = if is_free { start + length } else { free_from };
            is_free
        });
        let Some(candidate) = text.candidate(length, bytes, form, &starts) else { continue };
        if candidate.saving < saving {
            queue.push(candidate);
            continue;
        }
        let instructions = form.routine(text.instructions[starts[0]..][..length].to_vec(), || {
            needs_static = true;
            Memory::at(Base::Symbol(symbols.supplied(RETURN_ADDRESS)), 0)
        });
        let routine = new_routine(symbols);
        let function = Function { is_routine: true, segment: segment.clone(), ..Function::straight(instructions) };
        functions.insert(routine, function);
        for start in starts {
            moved[start..start + length].fill(true);
            entries.insert(start, form.entry(routine).at(crate::lines::of_run(&text.instructions[start..][..length])));
        }
    }
    for (symbol, id, range) in text.blocks.into_iter().filter(|(.., range)| moved[range.clone()].contains(&true)) {
        let code = &mut functions.get_mut(&symbol).expect("the text came from there").blocks[id].instructions;
        code.truncate(code.len() - range.len());
        code.extend(range.filter_map(|at| if moved[at] { entries.remove(&at) } else { Some(text.instructions[at]) }));
    }
    needs_static
}
