//! What a debugger needs of the finished code: each instruction's place in the source, and its return address.
//!
//! An instruction takes its [`Position`] along when a pass copies or moves it, and one that a pass makes gets its
//! neighbour's here. So a pass need only mind positions where it merges code from several places.

use index_vec::index_vec;
use llvm_text::Position;

use crate::encode;
use crate::flow::{BlockId, PerBlock};
use crate::machine::{BP, Distance, Function, Functions, Instruction, Opcode, Return, SP};
use crate::object_file::{Item, RelocationKind};
use crate::outline::after_check;
use crate::symbols::Symbols;
use crate::verify::stack::growth;
use crate::word::{self, ExitKind};

/// One function of the object.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionLines {
    /// Its name in the object.
    pub symbol: String,
    /// Its length in bytes.
    pub size: usize,
    /// Whether its return address has a segment.
    pub is_far: bool,
    /// In order. Each holds up to the next.
    pub rows: Vec<Row>,
    /// The offset after each call to an import, and the import.
    pub imports: Vec<(u16, String)>,
}

/// What holds when an instruction is about to run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Row {
    /// From the start of the function.
    pub offset: u16,
    /// It is unknown only where the function begins, and in a routine that several functions share.
    pub position: Position,
    /// Where the return address is.
    pub return_address: ReturnAddress,
}

/// Where a function's return address is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReturnAddress {
    /// So many bytes above SP. BP is still the caller's.
    AboveSp(u16),
    /// Above the caller's BP, at which BP points.
    InFrame,
    /// Not on the stack.
    Lost,
}

use ReturnAddress::{AboveSp, InFrame, Lost};

/// All traps of a function will be merged into one. So each hands its position to the branch that leads to it.
pub fn note_traps(function: &mut word::Function) {
    let flow = function.flow();
    for &id in &flow.order {
        let block = &function.blocks[id];
        if let (ExitKind::Trap, &[from]) = (block.exit.kind, &flow.predecessors[id][..]) {
            function.blocks[from].exit.position = block.exit.position.or(function.blocks[from].exit.position);
        }
    }
}

/// For the instruction that stands in for a run. A backtrace can only meet the run in a call.
pub fn of_run(run: &[Instruction]) -> Position {
    let leaving = run.iter().filter(|it| it.leaves_function());
    leaving.chain(run.iter().rev()).fold(Position::Unknown, |first, it| first.or(it.position))
}

pub fn of_program(items: &[Item], functions: &Functions, symbols: &Symbols) -> Vec<FunctionLines> {
    let of_item = |item: &Item| {
        let function = functions.get(&item.symbol)?;
        let returns_far = |it: &Instruction| matches!(it.opcode, Opcode::Ret(Return { distance: Distance::Far, .. }));
        let far = item.relocations.iter().filter(|it| it.kind == RelocationKind::FarPointer);
        let imports = far.filter(|it| symbols.is_import(symbols.name(it.symbol)));
        Some(FunctionLines {
            symbol: symbols.name(item.symbol).into(),
            size: item.bytes.len(),
            is_far: function.instructions().any(returns_far),
            rows: rows(function, item, functions),
            imports: imports.map(|it| (it.at as u16 + 4, symbols.name(it.symbol).into())).collect(),
        })
    };
    items.iter().filter_map(of_item).collect()
}

fn rows(function: &Function, item: &Item, functions: &Functions) -> Vec<Row> {
    let mut rows = Vec::new();
    let at_starts = return_addresses(function, functions);
    for (id, block) in function.blocks.iter_enumerated() {
        let end = item.blocks.get(id.index() + 1).copied().unwrap_or(item.bytes.len());
        let first = block.instructions.iter().fold(Position::Unknown, |first, it| first.or(it.position));
        let mut position = if id == BlockId::ENTRY { Position::Unknown } else { first.or(Position::Merged) };
        let (mut offset, mut return_address) = (item.blocks[id.index()], at_starts[id]);
        // The last row is for the block's jumps.
        for (at, instruction) in block.instructions.iter().map(Some).chain([None]).enumerate() {
            if function.is_routine {
                return_address = before_rest(&block.instructions[at..], functions);
            } else if let Some(instruction) = instruction {
                position = instruction.position.or(position);
            }
            rows.extend((offset < end).then_some(Row { offset: offset as u16, position, return_address }));
            // Its length depends on the table, which it does not name yet.
            let Some(instruction) = instruction.filter(|it| it.opcode != Opcode::JmpTable) else { break };
            (offset, return_address) =
                (offset + encode::length(instruction), after(return_address, instruction, functions));
        }
    }
    rows
}

/// At the start of each block.
fn return_addresses(function: &Function, functions: &Functions) -> PerBlock<ReturnAddress> {
    let mut at_starts: PerBlock<_> = index_vec![AboveSp(0); function.blocks.len()];
    for id in function.order() {
        let block = &function.blocks[id];
        let at_end = block.instructions.iter().fold(at_starts[id], |before, it| after(before, it, functions));
        block.exit.targets().iter().for_each(|&target| at_starts[target] = at_end);
    }
    at_starts
}

fn routine<'a>(instruction: &Instruction, functions: &'a Functions) -> Option<&'a [Instruction]> {
    let instruction = after_check(*instruction, functions).unwrap_or(*instruction);
    let callee = functions.get(&instruction.callee()?).filter(|callee| callee.is_routine)?;
    Some(&callee.blocks[BlockId::ENTRY].instructions)
}

fn pops_bp(instruction: &Instruction) -> bool {
    instruction.opcode == Opcode::Pop && instruction.operands[0] == BP.into()
}

fn moved(bytes: u16, growth: Option<i32>) -> ReturnAddress {
    growth.and_then(|growth| u16::try_from(i32::from(bytes) + growth).ok()).map_or(Lost, AboveSp)
}

fn after(before: ReturnAddress, instruction: &Instruction, functions: &Functions) -> ReturnAddress {
    match (before, routine(instruction, functions)) {
        // A shared prologue begins by taking its own return address off the stack.
        (_, Some([_, prologue @ .., last])) if last.opcode == Opcode::Resume => {
            prologue.iter().fold(before, |before, it| after(before, it, functions))
        }
        // So does one that goes on to call the rest of the function.
        (_, Some([first, ..])) if first.opcode == Opcode::Pop && instruction.is_call() => InFrame,
        (AboveSp(2), _) if instruction.as_copy() == Some((BP, SP)) => InFrame,
        (AboveSp(bytes), _) => moved(bytes, growth(instruction)),
        (InFrame, _) if pops_bp(instruction) => AboveSp(0),
        _ => before,
    }
}

/// A routine may be entered in the middle of a function, so only the rest of it shows how the stack stands.
fn before_rest(rest: &[Instruction], functions: &Functions) -> ReturnAddress {
    rest.iter().rev().fold(AboveSp(0), |later, instruction| match (later, routine(instruction, functions)) {
        (_, Some(ending)) if instruction.opcode == Opcode::Jmp => before_rest(ending, functions),
        _ if instruction.opcode == Opcode::Resume => Lost,
        _ if pops_bp(instruction) => InFrame,
        (InFrame, _) if instruction.as_copy() == Some((BP, SP)) => AboveSp(2),
        (AboveSp(bytes), _) => moved(bytes, growth(instruction).map(|growth| -growth)),
        _ => later,
    })
}
