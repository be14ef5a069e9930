//! Puts a breakpoint in each function with which a fault begins.

use boot::monitor::{Breakpoint, LONGEST_DISPLACED};
use debug_file::{DebugFile, Symbol};
use iced_x86::FlowControl;

use crate::code::{self, Fault};

const INT_3: u8 = 0xCC;

/// A copy of `exe` with breakpoints, which are added to `table`.
pub fn set(file: &DebugFile, exe: &[u8], table: &mut Vec<Breakpoint>) -> Vec<u8> {
    let mut copy = exe.to_vec();
    for &function in file.functions().iter().filter(|function| Fault::begun_by(function.name).is_some()) {
        let segment = file.segments().find(|(segment, _)| segment.number == function.address.segment);
        let (Some(breakpoint), Some((segment, _))) = (choose(function), segment) else { continue };
        // The monitor knows a breakpoint by its offset alone.
        let is_usable = table.iter().all(|other| other.offset != breakpoint.offset || *other == breakpoint);
        if let Some(byte) = copy.get_mut(segment.file_offset + usize::from(breakpoint.offset)).filter(|_| is_usable) {
            *byte = INT_3;
            table.push(breakpoint);
        }
    }
    copy
}

/// The first instruction that the monitor can run in its own segment, if no branch comes before it.
fn choose(function: Symbol) -> Option<Breakpoint> {
    let instructions = code::instructions(function);
    let mut straight =
        instructions.iter().take_while(|it| matches!(it.flow_control(), FlowControl::Next | FlowControl::Call));
    let names_cs =
        |it: &iced_x86::Instruction| (0..it.op_count()).any(|at| it.op_register(at) == iced_x86::Register::CS);
    let chosen =
        straight.find(|it| it.flow_control() == FlowControl::Next && it.len() <= LONGEST_DISPLACED && !names_cs(it))?;
    let displaced = function.code[usize::from(chosen.ip16() - function.address.offset)..][..chosen.len()].to_vec();
    Some(Breakpoint { offset: chosen.ip16(), displaced })
}
