//! Its tests share the program with its own start-up code and heap.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

dos::entry!(main);

#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

fn squares(count: usize) -> Vec<usize> {
    (0..count).map(|number| number * number).collect()
}

fn main() {
    dos::println!("{:?}", squares(5));
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::squares;

    #[test]
    fn std_and_the_program_share_one_heap() {
        let before = squares(100);
        // A thread's handle comes from `System`, whatever the global allocator is.
        let thread = std::thread::current();
        assert_eq!((before, thread.id()), (squares(100), std::thread::current().id()));
    }

    #[test]
    #[should_panic(expected = "multiply with overflow")]
    fn a_usize_has_16_bits() {
        squares(257);
    }
}
