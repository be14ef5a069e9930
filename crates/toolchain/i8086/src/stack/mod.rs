//! Keeps the stack off the statics: by proof where the calls have a bound, and by a check where they have none.
//!
//! [`pointers`] finds what the calls through pointers can reach, and [`graph`] measures each function.
//! Then [`check`] chooses and adds the checks, and [`depth`] advises on the stack's size.

mod check;
mod depth;
mod graph;
mod pointers;

pub use check::{CHECK_BYTES, add_checks};
pub use depth::{StackUse, find_use};
pub use graph::{CallGraph, Knowledge};
pub use pointers::PointerCalls;
