//! Turns runs of instructions that recur in a segment into small routines.
//!
//! A call and its return cost 43 clocks on an 8088, so this leaves alone every innermost loop and all code built for
//! speed.

mod runs;

use std::collections::{BTreeMap, BinaryHeap};

use llvm_text::Goal;
use rustc_hash::{FxHashMap, FxHashSet};

use self::runs::{Form, Scan};
use crate::encode;
use crate::flow::BlockId;
use crate::machine::{CodeSegment, Distance, Function, Functions, Instruction, Memory, Opcode, Return, SP};
use crate::symbols::{SymbolId, Symbols};
use crate::word::Base;

/// A word of data that the program must have if a routine names it.
pub const RETURN_ADDRESS: &str = "i8086.return_address";
/// The second round finds runs that have calls to the first round's routines in them.
const ROUNDS: u32 = 2;
/// The return addresses that routines can add to a function's stack.
pub const MOST_STACK: u32 = 2 * ROUNDS;
const LONGEST_RUN: usize = 24;
const CALL_BYTES: usize = 3;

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
    saving: usize,
    length: usize,
    bytes: usize,
    form: Form,
    starts: Vec<usize>,
}

impl Candidate {
    fn new(length: usize, bytes: usize, form: Form, starts: Vec<usize>) -> Option<Candidate> {
        let saving = (starts.len() * bytes.saturating_sub(CALL_BYTES)).saturating_sub(bytes + form.overhead());
        (saving > 0).then_some(Candidate { saving, length, bytes, form, starts })
    }
}

/// Functions that loops call are as hot as the loops.
fn hot_functions(functions: &Functions) -> FxHashSet<SymbolId> {
    let mut hot = FxHashSet::default();
    for function in functions.values() {
        let flow = function.flow();
        let looping = flow.order.iter().filter(|&&id| flow.loop_depth(id) > 0);
        hot.extend(looping.flat_map(|&id| &function.blocks[id].instructions).filter_map(Instruction::callee));
    }
    // Only small ones: in a large function, one more call is a small share of the time.
    hot.retain(|symbol| functions.get(symbol).is_some_and(|function| function.instructions().count() < 60));
    hot
}

impl Text {
    fn of(functions: &Functions) -> Text {
        let hot = hot_functions(functions);
        let (mut text, mut numbers) = (Text::default(), FxHashMap::default());
        for (&symbol, function) in functions.iter().filter(|(_, function)| function.goal != Goal::Speed) {
            let (flow, is_hot) = (function.flow(), hot.contains(&symbol));
            let optimizes_for_size = |id: BlockId| match function.goal {
                Goal::MinimumSize => !flow.is_in_innermost_loop(id),
                _ => flow.loop_depth(id) == 0 && !is_hot,
            };
            for id in function.blocks.indices().filter(|&id| optimizes_for_size(id)) {
                let start = text.numbers.len();
                for &it in &function.blocks[id].instructions {
                    // A shared prologue costs twice the time of another routine.
                    let stays =
                        matches!(it.opcode, Opcode::JmpTable | Opcode::Ret(Return { distance: Distance::Far, .. }))
                            || (is_hot || function.goal == Goal::Size) && it.operands[1] == SP.into();
                    let next = numbers.len();
                    text.numbers
                        .push((!stays).then(|| *numbers.entry((it.opcode, it.size, it.operands)).or_insert(next)));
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
                found.extend(scan.step(last).and_then(|form| Candidate::new(length, bytes, form, starts.to_vec())));
                groups.extend((length < LONGEST_RUN).then(|| (length, bytes, scan, starts.to_vec())));
            }
        }
        found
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
        needs_static |= share_runs(&mut members, &segment, symbols);
        functions.extend(members);
    }
    needs_static
}

fn share_runs(functions: &mut Functions, segment: &CodeSegment, symbols: &mut Symbols) -> bool {
    let mut needs_static = false;
    for _ in 0..ROUNDS {
        let text = Text::of(functions);
        let mut queue = text.candidates();
        let mut code: Vec<Option<Instruction>> = text.instructions.iter().copied().map(Some).collect();
        let mut moved = vec![false; code.len()];
        while let Some(Candidate { saving, length, bytes, form, mut starts }) = queue.pop() {
            let mut free_from = 0;
            starts.retain(|&start| {
                let is_free = start >= free_from && !moved[start..start + length].contains(&true);
                free_from = if is_free { start + length } else { free_from };
                is_free
            });
            let Some(candidate) = Candidate::new(length, bytes, form, starts) else { continue };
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
            let routine = symbols.supplied(&format!("i8086.shared.{}", symbols.count()));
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
