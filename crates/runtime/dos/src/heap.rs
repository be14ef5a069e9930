//! An allocator for `alloc` in DOS programs, over the part of the data segment above the stack.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr;

/// Sizes and addresses are multiples of this, so any free piece can hold a [`Hole`].
const GRAIN: usize = size_of::<Hole>();
/// Rust forbids an object that ends at the very end of the address space.
const END: usize = usize::MAX - (GRAIN - 1);

/// Free memory, in a list ordered by address.
struct Hole {
    size: usize,
    next: *mut Hole,
}

/// Heads the list. Its size says whether the heap has been set up.
static mut HEAD: Hole = Hole { size: 0, next: ptr::null_mut() };

unsafe extern "C" {
    static mut __heap_start: u8;
}

/// First fit, joining neighbours as they are freed. Blocks have no header.
///
/// A program opts in with `#[global_allocator] static HEAP: dos::heap::Heap = dos::heap::Heap;`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heap;

/// # Safety
/// The bytes must be unused, inside the heap, and on the grain.
unsafe fn release(start: usize, size: usize) {
    if size == 0 {
        return;
    }
    // SAFETY: there is one thread, and the list holds only free memory.
    unsafe {
        let mut before = &raw mut HEAD;
        while !(*before).next.is_null() && (*before).next.addr() < start {
            before = (*before).next;
        }
        let mut hole = Hole { size, next: (*before).next };
        if hole.next.addr() == start + size {
            hole = Hole { size: size + (*hole.next).size, next: (*hole.next).next };
        }
        if before != &raw mut HEAD && before.addr() + (*before).size == start {
            before.write(Hole { size: (*before).size + hole.size, next: hole.next });
        } else {
            (*before).next = ptr::with_exposed_provenance_mut(start);
            (*before).next.write(hole);
        }
    }
}

// SAFETY: a block is cut out of the list before it is handed out, and is aligned as asked.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let size = layout.size().next_multiple_of(GRAIN);
        // SAFETY: as for `release`. The linker leaves everything from `__heap_start` on unused.
        unsafe {
            let mut before = &raw mut HEAD;
            if core::mem::replace(&mut (*before).size, 1) == 0 {
                let start = (&raw mut __heap_start).expose_provenance().min(END).next_multiple_of(GRAIN);
                release(start, END - start);
            }
            while let Some(&Hole { size: room, next }) = (*before).next.as_ref() {
                let hole = (*before).next.addr();
                let padding = hole.wrapping_neg() & (layout.align() - 1);
                if let Some(rest) = room.checked_sub(padding).and_then(|room| room.checked_sub(size)) {
                    (*before).next = next;
                    release(hole, padding);
                    release(hole + padding + size, rest);
                    return ptr::with_exposed_provenance_mut(hole + padding);
                }
                before = (*before).next;
            }
        }
        ptr::null_mut()
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives back a block of this heap.
        unsafe { release(block.expose_provenance(), layout.size().next_multiple_of(GRAIN)) }
    }
}
