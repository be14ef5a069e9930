//! The platform layer of Rust's `std` for DOS and Windows. `cargo win16` compiles it into a sysroot.
//!
//! | Folder | Holds |
//! |---|---|
//! | `src` | This crate: the rules that call neither DOS nor `std`, and so are tested on the host |
//! | `sys` | The module `std::sys::dos`, which is compiled as a part of `std` |
//! | `sysroot` | The crates beside `std`: the start of a DOS program, and `test` |

#![no_std]

extern crate alloc;

pub mod arguments;
pub mod calendar;
pub mod names;
