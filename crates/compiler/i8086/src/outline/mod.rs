//! Turns runs of instructions that recur in a segment into small routines.
//!
//! A call and its return cost 43 clocks on an 8088, so this leaves alone hot functions, the loops whose time
//! counts, and all code built for speed. Only [`preludes`] can be free of that cost.

mod frames;
mod order;
mod preludes;
mod result_flags;
mod runs;

use std::collections::{BTreeMap, BinaryHeap};

use llvm_text::Goal;
use rustc_hash::FxHashMap;

pub use self::result_flags::test_of_result;
use self::runs::{Form, Scan};
use crate::encode;
use crate::flow::BlockId;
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

/// The blocks that may lose code, one after another.
#[derive(Default)]
struct Text {
    instructions: Vec<Instruction>,
    /// Equal instructions have equal numbers. What must stay has none, nor has the gap after each block.
    numbers: Vec<Option<usize>>,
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

impl Candidate {
    fn new(last: &Instruction, length: usize, bytes: usize, form: Form, starts: Vec<usize>) -> Option<Candidate> {
        let is_whole_prologue = matches!(form, Form::Grows(_))
            && last.operands[0] == SP.into()
            && starts.len() * encode::length(last) > bytes + form.overhead();
        let saving = (starts.len() * bytes.saturating_sub(CALL_BYTES)).saturating_sub(bytes + form.overhead());
        (saving > 0).then_some(Candidate { is_whole_prologue, saving, length, bytes, form, starts })
    }
}

impl Text {
    fn of(functions: &Functions) -> Text {
        let (mut text, mut numbers) = (Text::default(), FxHashMap::default());
        for (&symbol, function) in functions {
            let flow = function.flow();
            for id in function.blocks.indices().filter(|&id| function.optimizes_for_size(&flow, id)) {
                let start = text.numbers.len();
                let code = &function.blocks[id].instructions;
                // Of a routine that opens and closes frames, only the epilogue is shared.
                let kept = code.iter().position(|it| function.is_routine && it.is_call()).map_or(0, |call| call + 1);
                for (at, &it) in code.iter().enumerate() {
                    // A shared prologue costs twice the time of another routine.
                    let stays = at < kept
                        || opens_frame(&it, functions)
                        || matches!(it.opcode, Opcode::JmpTable | Opcode::Ret(Return { distance: Distance::Far, .. }))
                        || function.goal == Goal::Size && it.operands[1] == SP.into();
                    let next = numbers.len();
                    text.numbers.push((!stays).then(|| *numbers.entry(key(&it)).or_insert(next)));
                    text.instructions.push(it);
                }
                text.blocks.push((symbol, id, start..text.numbers.len()));
                text.numbers.push(None);
                text.instructions.push(Instruction::word(Opcode::Barrier, &[]));
            }
        }
        text
    }

    /// Starts with all places in one group, and splits each group by the instruction that comes next.
    fn candidates(&self) -> BinaryHeap<Candidate> {
        let mut found = BinaryHeap::new();
        let mut groups = vec![(0, 0, Scan::default(), (0..self.numbers.len()).collect::<Vec<usize>>())];
        while let Some((length, bytes, scan, mut starts)) = groups.pop() {
            starts.retain(|start| self.numbers[start + length].is_some());
            starts.sort_by_key(|start| self.numbers[start + length]);
            let alike = starts.chunk_by(|a, b| self.numbers[a + length] == self.numbers[b + length]);
            for starts in alike.filter(|starts| starts.len() > 1) {
                let last = &self.instructions[starts[0] + length];
                let (length, bytes, mut scan) = (length + 1, bytes + encode::length(last), scan);
                found.extend(
                    scan.step(last).and_then(|form| Candidate::new(last, length, bytes, form, starts.to_vec())),
                );
                groups.extend((length < LONGEST_RUN).then(|| (length, bytes, scan, starts.to_vec())));
            }
        }
        found
    }
}

/// Whether it calls a routine of [`frames`]. That call must stay the first thing in its function.
fn opens_frame(instruction: &Instruction, functions: &Functions) -> bool {
    let is_growing = matches!(instruction.opcode, Opcode::Call(call) if call.leaves > 0);
    let routine = instruction.callee().and_then(|callee| functions.get(&callee)).filter(|it| it.is_routine);
    is_growing && routine.is_some_and(|it| it.blocks[BlockId::ENTRY].instructions.iter().any(Instruction::is_call))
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
        preludes::share(&mut members, symbols);
        needs_static |= share_runs(&mut members, &segment, symbols);
        preludes::share(&mut members, symbols);
        functions.extend(members);
    }
    needs_static
}

fn new_routine(symbols: &mut Symbols) -> SymbolId {
    symbols.supplied(&format!("i8086.shared.{}", symbols.count()))
}

fn share_runs(functions: &mut Functions, segment: &CodeSegment, symbols: &mut Symbols) -> bool {
    let mut needs_static = false;
    for _ in 0..ROUNDS {
        let text = Text::of(functions);
        let mut queue = text.candidates();
        let mut code: Vec<Option<Instruction>> = text.instructions.iter().copied().map(Some).collect();
        let mut moved = vec![false; code.len()];
        while let Some(Candidate { saving, length, bytes, form, mut starts, .. }) = queue.pop() {
            let last = &text.instructions[starts[0] + length - 1];
            let mut free_from = 0;
            starts.retain(|&start| {
                let is_free = start >= free_from && !moved[start..start + length].contains(&true);
                free_from = if is_free { start + length } else { free_from };
                is_free
            });
            let Some(candidate) = Candidate::new(last, length, bytes, form, starts) else { continue };
            // A library has no place for the static.
            if symbols.is_library() && matches!(form, Form::Grows(_)) {
                continue;
            }
            if candidate.saving < saving {
                queue.push(candidate);
                continue;
            }
            let instructions = form.routine(text.instructions[candidate.starts[0]..][..length].to_vec(), || {
                needs_static = true;
                Memory::at(Base::Symbol(symbols.supplied(RETURN_ADDRESS)), 0)
            });
            let routine = new_routine(symbols);
            let function = Function { is_routine: true, segment: segment.clone(), ..Function::straight(instructions) };
            functions.insert(routine, function);
            for start in candidate.starts {
                moved[start..start + length].fill(true);
                code[start..start + length].fill(None);
                code[start] = Some(form.entry(routine).at(crate::lines::of_run(&text.instructions[start..][..length])));
            }
        }
        for (symbol, id, range) in text.blocks {
            let block = &mut functions.get_mut(&symbol).expect("the text came from there").blocks[id];
            block.instructions = code[range].iter().flatten().copied().collect();
        }
    }
    needs_static
}
