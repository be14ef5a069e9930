//! Links 8086 objects into Windows NE and DOS MZ programs.
//!
//! # Objects
//!
//! An [`Object`] is a relocatable little-endian ELF32 file for `EM_386`, with addends in place. Sections named
//! `.text*` hold code; `.rodata*`, `.data*` and `.bss*` form the data segment, DGROUP. Only sections that the entry
//! symbol `_start` or an export can reach are kept. Nothing lies at offset 0 of a program's `_TEXT`, or below offset 16
//! of DGROUP.
//!
//! A section named `.text@SEGMENT.anything` belongs to the code segment `SEGMENT`, in any letter case, and all other
//! code to `_TEXT`. `SEGMENT#2`, `SEGMENT#3` and so on are further segments with the options of `SEGMENT`. A segment
//! exists only if it keeps a section. `_TEXT` is numbered first, then the other code segments in the order of their
//! first kept sections, and DGROUP last.
//!
//! A section whose name ends in `.far` is a *veneer*: a far function that is only called with DS at DGROUP. If a program's
//! `_TEXT` is fixed and preloaded, the veneers of a moveable segment that is loaded on call share one entry.
//!
//! A section named `.rodata@far.anything`, or the same with `.data` or `.bss`, lies outside DGROUP. Such sections are
//! packed into fixed segments `FAR_CONST`, `FAR_DATA` and `FAR_BSS`, with `#2` and so on for more. They are numbered
//! between the code and DGROUP. All instances of a Windows program share them. A section named `.rodata@code.anything`
//! lies in `_TEXT`.
//!
//! | Relocation | Value |
//! |---|---|
//! | `R_386_16` | The symbol's offset in its segment, plus the addend |
//! | `R_386_PC16` | The same, less the offset of the site, which must be in that segment |
//! | `R_386_32` | A far pointer: offset, then segment. For moveable code it points to an entry, which jumps there |
//! | `R_386_NONE` | None. At the very end of code, it says that the code runs on into the symbol, which must come next |
//!
//! An undefined symbol such as `USER.1` or `USER.MessageBox` is an import, reached by `R_386_32`. It must be one of
//! the [`exports`] of Windows 1.03, or be declared in [`ModuleInfo::imports`]. If a fixed, preloaded `_TEXT` has an
//! import, a `call far` to it from another segment goes through a jump there, so that Windows looks it up only once.
//!
//! The linker defines `__bss_start` and `__bss_end` (both even; the second is the stack's lower limit), and for DOS
//! `__heap_start` (the top of the stack). All constants, and nothing that can change, lie from `__rodata_start` to
//! `__rodata_end`. `__segment_number`, reached by `R_386_16`, is the number of the segment that holds the reference.
//! `__single_instance` is 1 if the far data can change or points into DGROUP, so that instances cannot share it, or else 0.
//!
//! # Programs that share code
//!
//! For [`link_together`], a section named `.text@PROGRAM/SEGMENT.anything` lies in the program that reaches it, and all
//! other code in the library. The library cannot refer to a program's code, but it can to statics, of which each program
//! has its own copy. The constants among those are stored in the library, and so are the strings that all programs have.
//! In the library, `__segment_number` is 1,000 more than the segment's number. `__library_name` is the
//! library's name with a NUL after it, and in any other link an empty string.
//!
//! The same input always gives the same bytes.

mod compat;
mod error;
mod link;

pub use compat::*;
pub use error::{Item, LinkError, Undefined, Warning};
pub use link::{
    DosOptions, Linked, LinkedTogether, Member, Object, SMALLEST_SAFE_STACK, Segment, Symbol, link_dos, link_together,
    link_windows,
};
