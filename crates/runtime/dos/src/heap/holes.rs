//! A list of free memory, ordered by address. It is headed by a [`Hole`] that is not free itself.

use core::alloc::Layout;
use core::ptr;

/// Sizes and addresses are multiples of this, so any free piece can hold a [`Hole`].
pub const GRAIN: usize = size_of::<Hole>();

pub struct Hole {
    pub size: usize,
    pub next: *mut Hole,
}

impl Hole {
    pub const EMPTY: Hole = Hole { size: 0, next: ptr::null_mut() };
}

/// # Safety
/// The bytes must be unused and on the grain, and nothing else may be using the list.
pub unsafe fn add(head: *mut Hole, start: usize, size: usize) {
    if size == 0 {
        return;
    }
    // SAFETY: the list holds only free memory.
    unsafe {
        let mut before = head;
        while !(*before).next.is_null() && (*before).next.addr() < start {
            before = (*before).next;
        }
        let mut hole = Hole { size, next: (*before).next };
        if hole.next.addr() == start + size {
            hole = Hole { size: size + (*hole.next).size, next: (*hole.next).next };
        }
        if before != head && before.addr() + (*before).size == start {
            before.write(Hole { size: (*before).size + hole.size, next: hole.next });
        } else {
            (*before).next = ptr::with_exposed_provenance_mut(start);
            (*before).next.write(hole);
        }
    }
}

/// Cuts a block out of the first hole that has room. Null if none has.
///
/// # Safety
/// Nothing else may be using the list.
#[inline(always)]
pub unsafe fn take(head: *mut Hole, layout: Layout) -> *mut u8 {
    let size = layout.size().next_multiple_of(GRAIN);
    let mut before = head;
    // SAFETY: the list holds only free memory, and the pieces that go back are parts of one hole.
    unsafe {
        while let Some(&Hole { size: room, next }) = (*before).next.as_ref() {
            let hole = (*before).next.addr();
            let padding = hole.wrapping_neg() & (layout.align() - 1);
            if let Some(rest) = room.checked_sub(padding).and_then(|room| room.checked_sub(size)) {
                (*before).next = next;
                add(head, hole, padding);
                add(head, hole + padding + size, rest);
                return ptr::with_exposed_provenance_mut(hole + padding);
            }
            before = (*before).next;
        }
    }
    ptr::null_mut()
}

/// # Safety
/// [`take`] must have given the block, from this list and for this layout.
#[inline(always)]
pub unsafe fn give_back(head: *mut Hole, block: *mut u8, layout: Layout) {
    // SAFETY: passed on to the caller.
    unsafe { add(head, block.expose_provenance(), layout.size().next_multiple_of(GRAIN)) }
}
