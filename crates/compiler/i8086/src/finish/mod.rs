//! Passes over machine code with real registers, from allocation to the final order of blocks.

mod arrivals;
mod branches;
mod constants;
mod copies;
mod forwarding;
mod frame;
mod indexes;
mod known_values;
mod layout;
mod live;
mod peephole;
mod placement;
mod renaming;
pub mod saves;
mod shortcuts;
mod slots;
mod tails;
mod updates;

use llvm_text::Goal;

use crate::Pass;
use crate::machine::Function;

/// Runs one of this module's passes.
pub fn run(pass: Pass, function: &mut Function) {
    match pass {
        Pass::Copies => {
            copies::expand_pseudo_instructions(function);
            constants::hoist_from_loops(function);
            branches::simplify(function);
            (0..2).for_each(|_| drop_needless_moves(function));
            updates::fold(function);
        }
        Pass::Shortcuts => {
            if function.goal != Goal::Speed {
                branches::simplify(function);
                shortcuts::skip_decided_tests(function);
                branches::simplify(function);
                tails::merge(function);
                shortcuts::hoist_common_moves(function);
                branches::hoist_short_arms(function);
                branches::simplify(function);
                drop_needless_moves(function);
            }
            constants::hold_in_registers(function);
        }
        Pass::Frame => frame::run(function),
        Pass::Branches => {
            branches::simplify(function);
            branches::hoist_short_arms(function);
            tails::merge(function);
            branches::simplify(function);
        }
        Pass::Peephole => {
            indexes::run(function);
            if function.is_hot && indexes::add_bases_to_indexes(function) {
                constants::hoist_from_loops(function);
            }
            peephole::run(function);
        }
        Pass::Layout => layout::run(function),
        _ => unreachable!("`{pass}` belongs to another module"),
    }
}

fn drop_needless_moves(function: &mut Function) {
    known_values::reuse(function);
    renaming::run(function);
    forwarding::run(function);
    slots::remove_dead_stores(function);
    copies::remove_dead(function);
}
