//! Checks besides scenarios: other people's readers on our files, and the mouse driver on real Windows.

mod pointer;
mod readers;

pub use pointer::pointer_is_exact;
pub use readers::{inspect_floppy, inspect_library, inspect_program};
