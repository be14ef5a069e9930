//! Runs one case. A DOS build has only one, and the host's has them all: it runs the one named, or else lists them.

#![cfg_attr(target_os = "dos", no_std, no_main)]

extern crate alloc;
#[cfg(target_os = "dos")]
#[macro_use]
extern crate dos;

mod cases;
#[allow(dead_code, reason = "a DOS build has one case, which uses only some of it")]
mod input;

#[cfg(target_os = "dos")]
#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

#[cfg(target_os = "dos")]
dos::entry!(main);

#[cfg(target_os = "dos")]
fn main() {
    cases::ALL.iter().for_each(|(_, run)| run());
}

#[cfg(not(target_os = "dos"))]
fn main() {
    let Some(wanted) = std::env::args().nth(1) else {
        return cases::ALL.iter().for_each(|(name, _)| println!("{name}"));
    };
    let (_, run) = cases::ALL.iter().find(|(name, _)| *name == wanted).expect("there is no such case");
    run();
}
