//! Passes over the word form. LLVM has done the general work; these clean up after legalisation, turn selects back
//! into branches, and shape the code for a machine with six registers.

mod addressing;
mod branches;
mod choices;
mod combine;
mod counters;
mod dead_code;
mod fills;
mod frame_sums;
mod indexes;
mod offsets;
mod pairs;
mod parameters;
mod schedule;
mod selects;
mod simplify;
mod sink;
mod strings;
mod twins;

use crate::Pass;
use crate::word::{Function, Op};

/// Runs one of this module's passes.
pub fn run(pass: Pass, function: &mut Function) {
    match pass {
        Pass::Simplify => clean_up(function),
        Pass::Selects => {
            let has_selects = |function: &Function| function.instructions().any(|it| it.op == Op::Select);
            selects::share(function);
            choices::unify(function);
            choices::flatten(function);
            selects::unfold(function);
            if has_selects(function) {
                selects::split_branches(function);
                clean_up(function);
            }
            if has_selects(function) {
                selects::expand(function);
                clean_up(function);
            }
        }
        Pass::Counters => {
            if !function.flow().loops.is_empty() {
                counters::add_preheaders(function);
                if twins::merge(function) {
                    clean_up(function);
                    counters::add_preheaders(function);
                }
                if strings::replace_loops(function) {
                    clean_up(function);
                    counters::add_preheaders(function);
                }
                counters::run(function);
                clean_up(function);
            }
        }
        Pass::Combine => {
            if frame_sums::reassociate(function) {
                clean_up(function);
            }
            fills::join(function);
            combine::run(function);
            dead_code::remove(function);
        }
        Pass::Addressing => {
            indexes::share(function);
            addressing::run(function);
            dead_code::remove(function);
            pairs::run(function);
        }
        Pass::Sink => {
            branches::split_edges(function);
            sink::run(function);
            offsets::run(function);
        }
        Pass::Schedule => schedule::run(function),
        _ => unreachable!("`{pass}` belongs to another module"),
    }
}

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
