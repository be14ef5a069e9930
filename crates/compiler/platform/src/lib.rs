//! What the code generator must know about the system that a program runs on.
//!
//! A [`Platform`] says it in the processor's terms, so the code generator needs no knowledge of any system.
//! [`System::describe`] makes one for Windows or DOS, from the names of a program's symbols.

mod system;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use system::System;

/// The code segment of every function that has no reason to be in another.
pub const MAIN_SEGMENT: &str = "_TEXT";

/// How one program meets its system. Every string is the name of a symbol.
///
/// The default describes code that the system neither calls nor is called by.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Platform {
    /// How the program begins and ends.
    pub start: Option<Start>,
    /// The same for more programs, which are built together with that one. Code that only one of them reaches is then
    /// in segments whose names [say so](Segments::of_program).
    pub other_starts: Vec<Start>,
    /// The functions that the system calls.
    pub callbacks: Vec<Callback>,
    /// The system's routines. They are far, and take their arguments in Pascal order.
    pub imports: BTreeSet<String>,
    /// Those of them that are expected to call back. This only affects the advice on the size of the stack.
    pub imports_calling_back: BTreeSet<String>,
    /// The software interrupts that return with the flags still on the stack.
    pub interrupts_leaving_flags: Vec<u8>,
    /// Functions that do not exist. Their calls only tell the build something, and generate no code.
    pub markers: Vec<String>,
    /// `fn(code_offset: u16) -> !`, where traps go. Without one, the linker must supply `i8086.trap`.
    pub trap_handler: Option<String>,
    /// If set, the stack is checked wherever it cannot be proved to be large enough.
    pub stack_check: Option<StackCheck>,
    /// How the code is divided.
    pub segments: Segments,
    /// With far pointers: which statics may lie outside the data segment.
    pub data: Data,
    /// The exports that the link needs besides the start, in any letter case. `None` stands for all of them.
    pub used_exports: Option<Vec<String>>,
    /// Set if the code is a library, which needs far pointers.
    pub library: Option<Library>,
}

/// Code that runs on its caller's stack. The stack's segment serves as its data segment, so it keeps no static there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Library {
    /// The word at this offset of that segment holds the lowest address that the stack may reach.
    pub stack_limit_at: u16,
}

impl Library {
    /// A library of Windows. InitTask notes the limit in every program.
    pub const WINDOWS: Library = Library { stack_limit_at: 0x0A };
}

impl Platform {
    /// The start of each program.
    pub fn starts(&self) -> impl Iterator<Item = &Start> {
        self.start.iter().chain(&self.other_starts)
    }
}

/// What matters to a program with far pointers, whose data may take many segments.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Data {
    /// The bytes of the data segment that the stack and the system's own heap take. Statics get the rest.
    pub reserved: u32,
    /// The statics that must be in the data segment, whatever their size.
    pub near_statics: BTreeSet<String>,
    /// Whether a segment register may be given any number. In protected mode, one that names no segment is a fault.
    pub any_segment_loads: bool,
}

/// How the code is divided among segments. By default it takes as few as it can.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Segments {
    /// The segment that each of these functions must be in. Its name has no dot, and no `#`.
    pub functions: BTreeMap<String, String>,
    /// Whether the system may move the segments of these names, or discard them and load them again.
    pub moveable: BTreeMap<String, bool>,
    /// The same for any other segment.
    pub others_moveable: bool,
    /// Cuts the code into segments of at most this many bytes, or one function, to test far calls.
    pub forced_size: Option<u16>,
    /// The symbol whose value is the number of the segment that names it.
    pub number: Option<String>,
    /// `fn(code_offset: u16, segment: u16) -> !`, where traps go instead if there are several segments.
    pub trap_handler: Option<String>,
}

impl Segments {
    /// The name of the segment that holds one program's own share of `segment`. Programs are counted from 0.
    pub fn of_program(program: usize, segment: &str) -> String {
        format!("{program}/{segment}")
    }

    /// Whether the system may move or discard the segment. A program's share of one is like the rest, and a later part,
    /// such as `NAME#2`, is like the first.
    pub fn is_moveable(&self, name: &str) -> bool {
        let name = name.split_once('/').map_or(name, |(_, segment)| segment);
        let name = name.split_once('#').map_or(name, |(first, _)| first);
        *self.moveable.get(name).unwrap_or(&self.others_moveable)
    }

    /// Whether it may do so to any.
    pub fn moves(&self) -> bool {
        self.others_moveable || self.moveable.values().any(|&moveable| moveable)
    }
}

/// The code that runs first.
#[derive(Clone, Debug, PartialEq)]
pub struct Start {
    /// The name to give it.
    pub entry: String,
    /// What it does before `main`.
    pub setup: Setup,
    /// The program's own function. It returns the exit code, a byte.
    pub main: String,
    /// The interrupt that ends the program, with the exit code in AL.
    pub exit_interrupt: u8,
    /// What that interrupt takes in AH.
    pub exit_function: u8,
}

/// How a program is made ready to run.
#[derive(Clone, Debug, PartialEq)]
pub enum Setup {
    /// The system does it.
    Call {
        /// Far, and called with the loader's registers. If it returns zero in AX, the program ends at once.
        routine: String,
        /// Where the routine leaves each word of `main`'s arguments.
        arguments: Vec<Register>,
    },
    /// The loader has set only the stack, which lies in the data segment. `main` receives the loader's DS.
    Bare {
        /// The statics that the program must clear.
        zeroed: Range<String>,
    },
}

/// A register in which the system hands over a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Register {
    Ax,
    Bx,
    Cx,
    Dx,
    Si,
    Di,
    Es,
}

/// A far Pascal entry to a function. The system calls it on the program's stack, with any DS.
#[derive(Clone, Debug, PartialEq)]
pub struct Callback {
    /// The name to give the entry.
    pub entry: String,
    /// The program's own function.
    pub function: String,
}

/// The check that a frame fits the stack.
#[derive(Clone, Debug, PartialEq)]
pub struct StackCheck {
    /// The lowest address that the stack may reach.
    pub limit: String,
    /// The bytes above that. If they are not known, the calls from the program's start are taken to fit.
    pub size: Option<u16>,
    /// Whether the stack may be given more than `size` once the code is made.
    pub may_grow: bool,
    /// The bytes that must stay free below each frame, for the system.
    pub reserve: u32,
    /// The bytes that the system is expected to take between a call to it and a callback.
    pub callback_reserve: u32,
    /// `fn(code_offset: u16, segment: u16) -> !`, which is called if a frame would not fit. It may omit `segment`.
    pub handler: String,
    /// `fn(code_offset: u16) -> !`, which takes its place in a program that surely has one code segment.
    pub near_handler: Option<String>,
    /// Where the stack starts afresh, for the handler to run on.
    pub top: StackTop,
}

/// The address at which the stack is empty.
#[derive(Clone, Debug, PartialEq)]
pub enum StackTop {
    /// That of a symbol.
    Symbol(String),
    /// The word at this offset of the data segment holds it.
    StoredAt(u16),
}
