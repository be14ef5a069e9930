//! Reads a program's finished code.

use debug_file::{Address, DebugFile, Symbol};
use iced_x86::{Decoder, DecoderOptions, FlowControl, Instruction, OpKind};

/// The code generator's routines for a panic without a message. Each segment may have a copy, with a longer name.
const TRAPS: [&str; 2] = ["i8086.trap", "i8086.far_trap"];
const OVERFLOW: &str = "i8086.stack_overflow";
/// How the names of the routines that functions share begin.
pub const SHARED: &str = "i8086.shared.";
/// The most steps from one function to another that are followed.
const DEPTH: u8 = 16;
/// Where Rust's library begins to end a program.
const LIBRARY: [(&str, Fault); 7] = [
    ("core::panicking::panic_fmt", Fault::Panic),
    ("core::panicking::panic_nounwind_fmt", Fault::Panic),
    ("std::panicking::begin_panic", Fault::Panic),
    ("alloc::alloc::handle_alloc_error", Fault::OutOfMemory),
    ("std::alloc::default_alloc_error_hook", Fault::OutOfMemory),
    ("std::alloc::rust_oom", Fault::OutOfMemory),
    ("std::process::abort", Fault::Abort),
];

/// Why a program ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Trap,
    Panic,
    OutOfMemory,
    Abort,
    StackOverflow,
}

impl Fault {
    /// What a call to this function, or to one that is declared in it, means.
    pub fn begun_by(function: &str) -> Option<Fault> {
        let stubs = TRAPS.map(|name| (name, Fault::Trap)).into_iter().chain([(OVERFLOW, Fault::StackOverflow)]);
        let is_named =
            |name: &str| function.strip_prefix(name).is_some_and(|it| it.is_empty() || it.starts_with(['.', ':']));
        stubs.chain(LIBRARY).find(|(name, _)| is_named(name) && !is_veneer(function)).map(|(_, fault)| fault)
    }
}

pub fn is_veneer(function: &str) -> bool {
    function.ends_with(".far")
}

/// Whether the code generator made the function, so that it means nothing to whoever wrote the program.
pub fn is_generated(function: &str) -> bool {
    function.starts_with("i8086.") || function.starts_with("_start") || is_veneer(function)
}

pub fn instructions(function: Symbol) -> Vec<Instruction> {
    Decoder::with_ip(16, function.code, function.address.offset.into(), DecoderOptions::NONE).into_iter().collect()
}

/// Whether the loader writes an address into it.
pub fn is_relocated(instruction: &Instruction) -> bool {
    instruction.op0_kind() == OpKind::FarBranch16
}

/// Where a near call or jump by name leads.
pub fn target(instruction: &Instruction) -> Option<u16> {
    (instruction.op0_kind() == OpKind::NearBranch16).then(|| instruction.near_branch16())
}

/// The function that an instruction of `user` calls or jumps to, unless that is `user` itself.
pub fn callee<'a>(file: &DebugFile<'a>, user: Symbol, instruction: &Instruction) -> Option<Symbol<'a>> {
    file.function_at(user.address.with_offset(target(instruction)?)).filter(|callee| callee.address != user.address)
}

/// The instruction that holds the byte at this address.
pub fn instruction_at(file: &DebugFile, address: Address) -> Option<Instruction> {
    instructions(file.function_at(address)?).into_iter().rfind(|it| it.ip16() <= address.offset)
}

/// The function that this one runs on into, in place of a last jump to it.
pub fn successor<'a>(file: &DebugFile<'a>, function: Symbol) -> Option<Symbol<'a>> {
    successor_within(file, function, DEPTH)
}

fn successor_within<'a>(file: &DebugFile<'a>, function: Symbol, depth: u8) -> Option<Symbol<'a>> {
    let code = instructions(function);
    let last = code.last()?;
    let is_jumped_to = code.iter().any(|it| it.is_jcc_short() && target(it) == Some(last.next_ip16()));
    let is_reached = is_jumped_to || goes_on_within(file, function, last, depth);
    file.function_at(function.address.with_offset(last.next_ip16())).filter(|_| is_reached)
}

/// Whether the instruction after this one of `user` can run next.
pub fn goes_on(file: &DebugFile, user: Symbol, instruction: &Instruction) -> bool {
    goes_on_within(file, user, instruction, DEPTH)
}

fn goes_on_within(file: &DebugFile, user: Symbol, instruction: &Instruction, depth: u8) -> bool {
    match instruction.flow_control() {
        FlowControl::UnconditionalBranch | FlowControl::IndirectBranch | FlowControl::Return => false,
        FlowControl::Call => callee(file, user, instruction).is_none_or(|callee| can_return(file, callee, depth)),
        _ => true,
    }
}

fn can_return(file: &DebugFile, function: Symbol, depth: u8) -> bool {
    if Fault::begun_by(function.name).is_some() {
        return false;
    }
    let Some(depth) = depth.checked_sub(1) else { return true };
    let leads_back = |next: Option<Symbol>| next.is_some_and(|next| can_return(file, next, depth));
    instructions(function).iter().any(|instruction| match instruction.flow_control() {
        FlowControl::Return | FlowControl::IndirectBranch => true,
        FlowControl::UnconditionalBranch => leads_back(callee(file, function, instruction)),
        _ => false,
    }) || leads_back(successor_within(file, function, depth))
}

/// The first function that is no shared routine, on the way on from this one.
pub fn past_routines<'a, 'f: 'a>(file: &DebugFile<'f>, function: Symbol<'a>) -> Symbol<'a> {
    let onwards = |&routine: &Symbol<'a>| -> Option<Symbol<'a>> {
        routine.name.starts_with(SHARED).then_some(())?;
        let jump = instructions(routine).pop().filter(Instruction::is_jmp_near);
        jump.and_then(|jump| callee(file, routine, &jump)).or_else(|| successor(file, routine))
    };
    std::iter::successors(Some(function), onwards).take(DEPTH.into()).last().unwrap_or(function)
}

/// Each byte of a segment, unless it may be another in memory.
pub fn fixed_bytes(file: &DebugFile, number: u16, code: &[u8]) -> Vec<Option<u8>> {
    let mut bytes = vec![None; code.len()];
    let functions = file.functions().iter().filter(|function| function.address.segment == number);
    // The others may have a breakpoint.
    for &function in functions.filter(|function| Fault::begun_by(function.name).is_none()) {
        for instruction in instructions(function).iter().filter(|it| !is_relocated(it)) {
            let own = bytes.iter_mut().zip(code).skip(instruction.ip16().into()).take(instruction.len());
            own.for_each(|(byte, &value)| *byte = Some(value));
        }
    }
    bytes
}
