//! Churns the DOS heap, says whether all of it came back, and then asks for too much.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::black_box;

dos::entry!(main);

#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

#[repr(align(64))]
struct Aligned(u8);

/// Takes the whole heap in halving pieces, and counts the pieces and their bytes.
fn capacity() -> (u8, u32) {
    let mut pieces: [Vec<u8>; 13] = Default::default();
    for (piece, size) in
        pieces.iter_mut().zip([0x7000, 0x4000, 0x2000, 0x1000, 2048, 1024, 512, 256, 128, 64, 32, 16, 8])
    {
        let _ = piece.try_reserve_exact(size);
    }
    let taken = black_box(&pieces).iter().filter(|piece| piece.capacity() > 0);
    taken.fold((0, 0), |(count, bytes), piece| (count + 1, bytes + piece.capacity() as u32))
}

fn main() {
    let before = capacity();
    let mut slots: [(Vec<u16>, Option<Box<Aligned>>); 16] = Default::default();
    let mut seed = 1u16;
    for _ in 0..3000 {
        seed = seed.wrapping_mul(25173).wrapping_add(13849);
        let index = seed >> 12;
        let (words, boxed) = &mut slots[usize::from(index)];
        assert!(words.iter().all(|&word| word == index), "a block was overwritten");
        assert!(
            boxed.as_deref().is_none_or(|it| it.0 == 7 && black_box(core::ptr::from_ref(it)).addr().is_multiple_of(64))
        );
        words.resize(usize::from(seed >> 3 & 255), index);
        words.shrink_to_fit();
        *boxed = (seed & 0x800 == 0).then(|| Box::new(Aligned(7)));
    }
    drop(slots);
    dos::println!("{} {}", before.1 > 40_000, capacity() == before);
    dos::println!("{}", black_box([(); 3].map(|()| alloc::vec![1u8; 30_000])).len());
}
