//! How the program's own functions call each other.
//!
//! Results come back in AX, DX, BX and CX. SI, DI and BP are preserved; ES is not. Arguments that are not in registers
//! are pushed last first, and the callee pops them. A function that may be called from unknown places takes its first
//! four parts in AX, DX, BX and CX. Any other is compiled before its callers, chooses the registers that suit it, and
//! tells them which it leaves alone. Only in a cycle of calls must one function's registers be settled beforehand.
//! Once all callers are known, a function may stop preserving what none of them needs.

use crate::flow::BlockId;
use crate::machine::{AX, BX, CX, DX, Register, RegisterSet, SI};
use crate::word::{Function, Operand, Size};

pub const RESULTS: [Register; crate::legalize::MAX_RESULT_PARTS] = [AX, DX, BX, CX];
/// Where parameters can arrive in a function that does not choose.
pub const PARAMETER_REGISTERS: RegisterSet = RegisterSet::of(&[AX, DX, BX, CX, SI]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Location {
    Register(Register),
    /// One word, also for a byte.
    Stack,
    Unused,
}

#[derive(Clone, Debug)]
pub struct Convention {
    pub parameters: Vec<(Size, Location)>,
    /// As units.
    pub clobbers: RegisterSet,
}

impl Convention {
    pub fn standard(sizes: impl IntoIterator<Item = Size>) -> Convention {
        let locate = |(at, size)| {
            (size, RESULTS.get(at).map_or(Location::Stack, |it: &Register| Location::Register(it.sized(size))))
        };
        Convention { parameters: sizes.into_iter().enumerate().map(locate).collect(), clobbers: RegisterSet::BYTES }
    }

    /// For a function that is called before it is compiled. A first parameter that it passes on, as a method does
    /// `self`, comes in SI. That can address memory and outlasts a call, so it stays there all the way down.
    pub fn recursive(function: &Function) -> Convention {
        let first = function.blocks[BlockId::ENTRY].parameters.first().filter(|&&it| function.sizes[it] == Size::Word);
        let mut calls = function.instructions().filter_map(|it| it.as_call());
        let is_passed_on =
            first.is_some_and(|&it| calls.any(|call| call.arguments.first() == Some(&Operand::Value(it))));
        let mut convention = Convention::standard(parameter_sizes(function).skip(is_passed_on.into()));
        convention.parameters.splice(..0, is_passed_on.then_some((Size::Word, Location::Register(SI))));
        convention
    }
}

pub fn parameter_sizes(function: &Function) -> impl Iterator<Item = Size> {
    function.blocks[BlockId::ENTRY].parameters.iter().map(|&it| function.sizes[it])
}
