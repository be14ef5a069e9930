//! Moves loads and stores, while the code is still in LLVM's form and says what each pointer can reach.
//!
//! LLVM loads a value as early as it can, as if there were always a register to keep it in. Here that mostly means a
//! copy to a spill slot, which is six bytes wasted if the value's first home still holds it when it is needed.

mod aliases;
mod copies;
mod reloads;
mod stores;
pub mod temporaries;
pub mod uses;
pub mod zeroes;

use llvm_text::{Function, Goal, LocalId, Module};

use crate::flow::Flow;

/// Pairs of variables that must not share bytes, as one is now used outside its life and within the other's.
pub type Overlaps = Vec<(LocalId, LocalId)>;

/// The blocks and their edges stay as they are, and so do the stores to `scalars`, which will not be in memory.
pub fn run(function: &mut Function, flow: &Flow, module: &Module, scalars: &[LocalId]) -> Overlaps {
    let mut overlaps = Vec::new();
    if function.goal != Goal::Speed {
        stores::run(function, flow, module, scalars, &mut overlaps);
        copies::join(function, flow, module, scalars, &mut overlaps);
        reloads::run(function, flow, module, &mut overlaps);
    }
    overlaps
}
