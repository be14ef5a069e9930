//! How the program's own functions call each other.
//!
//! Results come back in AX, DX, BX and CX. SI, DI and BP are preserved; ES is not. Arguments that are not in registers
//! are pushed last first, and the callee pops them. A function that may be called from unknown places takes its first
//! four parts in AX, DX, BX and CX. Any other is compiled before its callers, chooses the registers that suit it, and
//! tells them which it leaves alone.

use crate::machine::{AX, BX, CX, DX, Register, RegisterSet};
use crate::word::Size;

pub const RESULTS: [Register; crate::legalize::MAX_RESULT_PARTS] = [AX, DX, BX, CX];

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
}
