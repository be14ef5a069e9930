//! Passes over the word form. LLVM has done the general work; these clean up after legalisation, turn selects back
//! into branches, and shape the code for a machine with six registers.

mod addressing;
mod branches;
mod combine;
mod counters;
mod dead_code;
mod indexes;
mod offsets;
mod parameters;
mod schedule;
mod selects;
mod simplify;
mod sink;

use crate::word::Function;

/// A pass, and the name of the dump that follows it.
pub type Pass = (&'static str, fn(&mut Function));

pub const PASSES: &[Pass] = &[
    ("simplify", clean_up),
    ("selects", |function| {
        selects::unfold(function);
        selects::split_branches(function);
        clean_up(function);
        selects::expand(function);
        clean_up(function);
    }),
    ("counters", |function| {
        if !function.flow().loops.is_empty() {
            counters::run(function);
            clean_up(function);
        }
    }),
    ("combine", |function| {
        combine::run(function);
        dead_code::remove(function);
    }),
    ("addressing", |function| {
        indexes::share(function);
        addressing::run(function);
        dead_code::remove(function);
    }),
    ("sink", |function| {
        branches::split_edges(function);
        sink::run(function);
        offsets::run(function);
    }),
    ("schedule", schedule::run),
];

/// Each step makes work for the others. A few rounds reach nearly all of it.
fn clean_up(function: &mut Function) {
    for _ in 0..4 {
        let size = |function: &Function| (function.blocks.len(), function.instructions().count());
        let before = size(function);
        simplify::run(function);
        branches::remove_unreachable(function);
        dead_code::remove(function);
        branches::shorten(function);
        parameters::remove_redundant(function);
        dead_code::remove(function);
        if size(function) == before {
            break;
        }
    }
}
