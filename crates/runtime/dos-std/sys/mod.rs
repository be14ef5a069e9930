//! What `std` needs of DOS. `cargo-win16/src/sysroot/edits.rs` points the rest of `std` here.

mod alloc;
pub mod args;
pub mod consts;
pub mod env;
pub mod error;
pub mod fs;
pub mod os;
pub mod panic;
pub mod path;
pub mod random;
pub mod stdio;
mod system;
pub mod time;

pub use self::alloc::SystemHeap;
