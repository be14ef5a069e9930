//! Keeps the stack off the statics: by proof where the calls have a bound, and by a check where they have none.
//!
//! [`graph`] measures each function, [`check`] chooses and adds the checks, and [`depth`] advises on the stack's size,
//! from the calls that [`contexts`] finds possible.

mod check;
mod contexts;
mod depth;
mod graph;

pub use check::{CHECK_BYTES, Limit, add_checks};
pub use contexts::unfold;
pub use depth::{StackUse, find_use};
pub use graph::{CallGraph, Knowledge};
