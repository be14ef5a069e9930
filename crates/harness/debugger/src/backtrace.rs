//! Finds the calls that were in progress at a breakpoint.
//!
//! The chain of saved BPs leads through the program and through Windows. It passes over functions without a frame,
//! for which the `.DBG` file says how far above SP the return address lies.

use std::collections::HashMap;

use debug_file::{Address, Place, ReturnAddress, Symbol};
use iced_x86::Register;

use crate::code::Fault;
use crate::origins::{self, Origin};
use crate::{Dump, Module, code};

/// A function of a known program that was running, or waiting for a call.
#[derive(Clone)]
pub struct Frame<'a> {
    pub module: &'a str,
    pub function: &'a str,
    /// Of the instruction.
    pub address: Address,
    pub origins: Vec<Origin>,
    /// The import that it has called, through which the frames before it were called back.
    pub import: Option<&'a str>,
}

/// The innermost comes first.
pub fn of<'a>(dump: &Dump, modules: &'a [Module]) -> Vec<Frame<'a>> {
    let mut frames: Vec<Frame> = Vec::new();
    // A recursion has the same few addresses thousands of times.
    let mut known = HashMap::new();
    for (module, inside, after) in walk(dump, modules).unwrap_or_default() {
        let Some(function) = module.file.function_at(inside) else { continue };
        let called =
            Vec::from_iter(frames.iter().rev().take(2).take_while(|it| it.module == module.name).map(|it| it.address));
        let is_at_trap = matches!(&frames[..], [only] if Fault::begun_by(only.function) == Some(Fault::Trap));
        let own = known.entry((module.name, inside, called.clone())).or_insert_with(|| {
            let instruction = code::instruction_at(&module.file, inside).unwrap_or_default();
            let skipped =
                code::callee(&module.file, function, &instruction).and_then(|it| left_by_jump(module, it, &called));
            let address = inside.with_offset(instruction.ip16());
            let origins = origins::of(&module.file, address, (is_at_trap && skipped.is_none()).then_some(dump));
            let import = after.and_then(|after| module.file.import_before(after));
            let frame = Frame { module: module.name, function: function.name, address, origins, import };
            Vec::from_iter(skipped.into_iter().chain([frame]))
        });
        frames.extend_from_slice(own);
    }
    frames
}

/// The frame of `callee`, if it has jumped to another function and so left no trace on the stack.
///
/// `called` has the last two frames, since the routine for a shared prologue may lie between.
fn left_by_jump<'a>(module: &'a Module, callee: Symbol<'a>, called: &[Address]) -> Option<Frame<'a>> {
    let file = &module.file;
    let callee = code::past_routines(file, callee);
    let running = Vec::from_iter(called.iter().filter_map(|&address| file.function_at(address)));
    running.first().filter(|&&last| last != callee)?;
    let runs = |next: Option<Symbol<'a>>| next.is_some_and(|it| running.contains(&code::past_routines(file, it)));
    let own = code::instructions(callee);
    let by_jump = own.iter().filter(|it| !it.is_call_near() && runs(code::callee(file, callee, it)));
    let at_end = own.last().filter(|_| runs(code::successor(file, callee)));
    let jumps = Vec::from_iter(by_jump.chain(at_end).map(|it| callee.address.with_offset(it.ip16())));
    let mut origins = Vec::from_iter(jumps.iter().flat_map(|&jump| origins::of(file, jump, None)));
    if origins.is_empty() {
        let declared = file.places(callee.address).pop()?;
        origins.push(vec![Place { line: 0, column: 0, ..declared }]);
    }
    let address = jumps.first().copied().unwrap_or(callee.address);
    Some(Frame { module: module.name, function: callee.name, address, origins, import: None })
}

/// For each frame in a known program: an address within its instruction, and the address after that if it is a call.
fn walk<'a, 'm>(dump: &Dump, modules: &'a [Module<'m>]) -> Option<Vec<(&'a Module<'m>, Address, Option<Address>)>> {
    let segments = Vec::from_iter(modules.iter().flat_map(|module| {
        let fixed =
            |(it, code): (debug_file::Segment, _)| (it.number, code::fixed_bytes(&module.file, it.number, code));
        module.file.segments().map(fixed).map(move |(number, bytes)| (module, number, bytes))
    }));
    // Windows moves segments, so each is known by its code.
    let identify = |cs: u16| {
        let is_there = |bytes: &[Option<u8>]| {
            let memory = dump.bytes(cs, 0);
            bytes.iter().any(Option::is_some)
                && memory.len() >= bytes.len()
                && bytes.iter().zip(memory).all(|(own, &seen)| own.is_none_or(|it| it == seen))
        };
        let matches = segments.iter().filter(|(.., bytes)| is_there(bytes));
        matches.max_by_key(|(.., bytes)| bytes.iter().flatten().count())
    };

    let [mut cs, mut ip, mut sp, mut bp] =
        [Register::CS, Register::EIP, Register::SP, Register::BP].map(|it| dump.register(it));
    let (mut frames, mut known) = (Vec::new(), HashMap::new());
    while let (Some(segment), Some(offset), Some(top), Some(frame)) = (cs, ip, sp, bp.map(|bp| bp & !1)) {
        let rule = match *known.entry(segment).or_insert_with(|| identify(segment)) {
            Some(&(module, segment, _)) => {
                let after = Some(Address { segment, offset }).filter(|_| !frames.is_empty());
                let inside = Address { segment, offset: offset.wrapping_sub(after.is_some().into()) };
                frames.push((module, inside, after));
                module
                    .file
                    .return_address(inside)
                    .filter(|_| module.file.function_at(inside).is_some_and(|it| !it.name.starts_with("_start")))
            }
            None if frames.is_empty() => return None,
            // An odd saved BP marks a far frame.
            None => dump.on_stack(frame).map(|saved| (ReturnAddress::InFrame, saved % 2 == 1)),
        };
        let Some((place, is_far)) = rule else { break };
        let slot = match place {
            ReturnAddress::AboveSp(bytes) => top.checked_add(bytes),
            ReturnAddress::InFrame => {
                bp = dump.on_stack(frame);
                frame.checked_add(2).filter(|_| frame >= top)
            }
        };
        let Some(slot) = slot else { break };
        ip = dump.on_stack(slot);
        cs = if is_far { dump.on_stack(slot.wrapping_add(2)) } else { cs };
        sp = slot.checked_add(if is_far { 4 } else { 2 });
    }
    Some(frames)
}
