//! How a linker says which part of a [`ModuleInfo`](crate::ModuleInfo) is at fault, so that whoever read that part from
//! a file can point at its line.

use std::fmt::Display;

/// A setting of a module that cannot be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting<'a> {
    /// An export that names no single symbol.
    Export {
        /// The name that others would see.
        name: &'a str,
        /// The symbol that was looked for.
        symbol: &'a str,
    },
    /// A stack that is too large for the data segment.
    StackSize {
        /// The largest that fits.
        at_most: u64,
    },
    /// A heap that is too large for the data segment.
    HeapSize {
        /// The largest that fits.
        at_most: u64,
    },
    /// A stub that is not a DOS program.
    Stub,
    /// The options of the segment with this upper-case name, which holds no code.
    Segment(&'a str),
}

/// An error or a warning of a link.
pub trait Fault: Display {
    /// The setting that causes it, if changing that one is enough.
    fn setting(&self) -> Option<Setting<'_>>;
}

impl<F: Fault> Fault for &F {
    fn setting(&self) -> Option<Setting<'_>> {
        F::setting(self)
    }
}
