//! The large model's heap, with its blocks put in turn at the very start and at the very end of a segment.
//!
//! In real mode many segments overlap at each byte, so a block can be given another address without being moved.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr::with_exposed_provenance_mut;
use core::sync::atomic::{AtomicBool, Ordering};

use dos::heap::Heap;

const PARAGRAPH: usize = 16;
/// No object reaches beyond this offset.
const END: usize = 0xFFF0;
/// A larger block is left as the heap gives it, which is at offset 0.
const MOST_BYTES: usize = 2048;

struct SegmentEnds;

#[global_allocator]
static HEAP: SegmentEnds = SegmentEnds;

static IS_TURN_OF_END: AtomicBool = AtomicBool::new(false);

/// Whole paragraphs, after one that holds the heap's own address for them.
fn padded(layout: Layout) -> Option<Layout> {
    let is_placed = layout.size() <= MOST_BYTES && layout.align() <= PARAGRAPH;
    is_placed.then(|| Layout::from_size_align(PARAGRAPH + layout.size(), PARAGRAPH).unwrap().pad_to_align())
}

fn paragraph_of(pointer: *mut u8) -> usize {
    (pointer.expose_provenance() >> 16) + (pointer.addr() & 0xFFFF) / PARAGRAPH
}

// SAFETY: each block lies within one of the heap's, and is aligned because its size is rounded up to its alignment.
unsafe impl GlobalAlloc for SegmentEnds {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: neither layout is empty.
        let block = unsafe { Heap.alloc(padded(layout).unwrap_or(layout)) };
        let Some(padded) = padded(layout).filter(|_| !block.is_null()) else { return block };
        // SAFETY: the first paragraph is ours.
        unsafe { block.cast::<*mut u8>().write(block) };
        let ending_segment = (paragraph_of(block) + padded.size() / PARAGRAPH).checked_sub(END / PARAGRAPH);
        with_exposed_provenance_mut(match ending_segment {
            Some(segment) if IS_TURN_OF_END.fetch_not(Ordering::Relaxed) => {
                segment << 16 | (END - layout.pad_to_align().size())
            }
            _ => (paragraph_of(block) + 1) << 16,
        })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let header = with_exposed_provenance_mut::<*mut u8>((paragraph_of(block) - 1) << 16);
        // SAFETY: `alloc` has written the header of each block that it placed.
        unsafe {
            match padded(layout) {
                Some(padded) => Heap.dealloc(header.read(), padded),
                None => Heap.dealloc(block, layout),
            }
        }
    }
}
