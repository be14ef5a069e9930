//! Finds the lines behind code that several share, such as the one trap of a function.

use std::collections::BTreeSet;

use debug_file::{Address, DebugFile, Place};
use iced_x86::FlowControl;

use crate::{Dump, code, flags, setters};

/// What an address stands for: a place, and then that of each call through which it was inlined.
pub type Origin = Vec<Place>;

/// One origin, or those of all the code that leads to a shared address. None if it is in no function.
///
/// If only jumps have run since this address's own code was reached, `dump` shows which of them were taken.
pub fn of(file: &DebugFile, address: Address, dump: Option<&Dump>) -> Vec<Origin> {
    let own = file.places(address);
    let Some(function) = file.function_at(address) else { return Vec::new() };
    let is_shared = |places: &Origin| matches!(&places[..], [Place { line: 0, .. }]);
    if !is_shared(&own) || own[0].file.is_empty() {
        return vec![own];
    }
    let code = code::instructions(function);
    let Some(start) = code.iter().rposition(|it| it.ip16() <= address.offset) else { return vec![own] };
    let (mut found, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![(start, dump)]);
    while let Some((reached, dump)) = pending.pop() {
        let jumps_here = |&from: &usize| {
            code[from].flow_control() != FlowControl::Call && code::target(&code[from]) == Some(code[reached].ip16())
        };
        let falls_here = reached.checked_sub(1).filter(|&from| code::goes_on(file, function, &code[from]));
        let mut edges = Vec::from_iter((0..code.len()).filter(jumps_here).map(|from| (from, true)));
        edges.extend(falls_here.map(|from| (from, false)));
        if edges.is_empty() && reached > 0 {
            edges.extend((0..code.len()).filter(|&from| code[from].is_jmp_near_indirect()).map(|from| (from, true)));
        }
        for (from, is_taken) in edges {
            let instruction = &code[from];
            let is_jump = instruction.is_jcc_short() || instruction.is_jmp_short_or_near();
            let is_possible = |dump: &Dump| match is_jump {
                true => dump.flags().and_then(|it| flags::holds(instruction.condition_code(), it)) != Some(!is_taken),
                false => (setters::after(file, address, &code, from).iter())
                    .any(|setter| setter.is_none_or(|it| flags::may_be_left_by(&it, dump))),
            };
            if !dump.is_none_or(is_possible) || !seen.insert((from, dump.is_some())) {
                continue;
            }
            if is_jump || is_shared(&file.places(address.with_offset(instruction.ip16()))) {
                pending.push((from, dump.filter(|_| is_jump)));
            } else {
                found.insert(instruction.ip16());
            }
        }
    }
    let mut origins: Vec<Origin> = Vec::new();
    for places in found.into_iter().map(|offset| file.places(address.with_offset(offset))) {
        origins.extend((!origins.contains(&places)).then_some(places));
    }
    if origins.is_empty() { vec![own] } else { origins }
}
