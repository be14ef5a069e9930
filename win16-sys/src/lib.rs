//! Raw bindings to Windows 1.03: the documented calls of KERNEL, USER, GDI and SOUND, under their C names.
//!
//! The calls are far Pascal, so they take only integers and wrappers around one:
//!
//! - A pointer is a [`Far`], made with `.into()` from a reference, a slice or a `&CStr`.
//! - A POINT by value is a `u32` with x in the low half.
//! - A callback is a function exported as `callback.NAME`. Its address is the result of a function declared with the
//!   link name `i8086.far_address.NAME`. It needs neither an export nor `MakeProcInstance`.
//!
//! Windows 1.x checks no argument, and may call any of the program's window procedures from inside a call.

#![no_std]
#![allow(non_snake_case, non_upper_case_globals, clippy::upper_case_acronyms)]

mod calls;
mod constants;
mod handles;
mod structures;
#[cfg(test)]
mod tests;

pub use calls::*;
pub use constants::*;
pub use dos::far::Far;
pub use handles::*;
pub use structures::*;
