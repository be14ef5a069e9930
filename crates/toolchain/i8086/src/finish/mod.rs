//! Passes over machine code with real registers, from allocation to the final order of blocks.

mod branches;
mod constants;
mod copies;
mod frame;
mod known_values;
mod layout;
mod live;
mod peephole;
mod slots;
mod tails;

use crate::machine::Function;

/// A pass, and the name of the dump that follows it.
pub type Pass = (&'static str, fn(&mut Function));

pub const PASSES: &[Pass] = &[
    ("copies", |function| {
        copies::expand_pseudo_instructions(function);
        constants::hoist_from_loops(function);
        branches::simplify(function);
        for _ in 0..2 {
            known_values::reuse(function);
            slots::remove_dead_stores(function);
            copies::remove_dead(function);
        }
        constants::hold_in_registers(function);
    }),
    ("frame", |function| {
        slots::share(function);
        frame::build(function);
    }),
    ("branches", |function| {
        branches::simplify(function);
        branches::hoist_short_arms(function);
        tails::merge(function);
        branches::simplify(function);
    }),
    ("peephole", peephole::run),
    ("layout", layout::run),
];
