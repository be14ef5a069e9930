//! What differs between DOS and Windows. One `std` serves both, so the program's start-up code defines these:
//! `sysroot/start.rs` for DOS, and `win16::entry!` for Windows.

use crate::alloc::GlobalAlloc;
use crate::fmt::Arguments;

unsafe extern "Rust" {
    #[link_name = "std.heap"]
    pub safe fn heap() -> &'static dyn GlobalAlloc;

    /// Whether the standard handles may be used. In Windows they would write over the desktop.
    #[link_name = "std.has_console"]
    pub safe fn has_console() -> bool;

    /// Shows why a program without a console is about to end.
    #[link_name = "std.alert"]
    pub safe fn alert(message: Arguments<'_>);

    /// Copies the path of the EXE, and returns its length. That is 0 if the system does not tell.
    #[link_name = "std.program_path"]
    pub safe fn program_path(buffer: &mut [u8; 128]) -> usize;
}
