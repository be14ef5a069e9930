//! The large model's heap, over segments that a system hands out. It is public only for the `win16` crate.
//!
//! A large block is a segment of its own. Small ones share *arenas*, each a segment with a header and a list of its
//! holes. An arena goes back to the system when it is empty, unless it is the only one.

use core::alloc::Layout;
use core::cell::Cell;
use core::marker::PhantomData;
use core::ptr;

use super::holes::{self, GRAIN, Hole};

/// No object may reach the end of its segment.
const MOST_BYTES: usize = 0xFFF0;
const ARENA_BYTES: u16 = 0x4000;
/// A larger block would leave too much of an arena unused.
const MOST_SHARING_BYTES: usize = ARENA_BYTES as usize / 8;
const HEADER_BYTES: usize = size_of::<Arena>().next_multiple_of(GRAIN);

/// Where segments come from.
///
/// # Safety
/// A segment must have the bytes that were asked for from offset 0 on, and stay where it is until it is freed.
pub unsafe trait Segments {
    /// A new segment, if there is memory for it.
    fn allocate(bytes: u16) -> Option<u16>;

    /// Changes a segment's size, if that can be done where it is.
    ///
    /// # Safety
    /// The caller must own the segment, whose size is `old`.
    unsafe fn resize(segment: u16, old: u16, new: u16) -> bool;

    /// Gives a segment back.
    ///
    /// # Safety
    /// The caller must own it, and not use it again.
    unsafe fn free(segment: u16);
}

/// It lies at offset 0.
struct Arena {
    /// Its size counts the blocks that are in use.
    holes: Hole,
    next: *mut Arena,
}

/// The methods are those of `GlobalAlloc`, with the same promises.
pub struct FarHeap<S> {
    first: Cell<*mut Arena>,
    segments: PhantomData<S>,
}

// SAFETY: there is one thread, and no interrupt handler allocates.
unsafe impl<S> Sync for FarHeap<S> {}

fn start_of<T>(segment: u16) -> *mut T {
    ptr::with_exposed_provenance_mut((u32::from(segment) << 16) as usize)
}

fn segment_of<T>(pointer: *mut T) -> u16 {
    (pointer.expose_provenance() as u32 >> 16) as u16
}

/// Offset 0 has any alignment that a segment can offer.
fn has_own_segment(size: usize, align: usize) -> bool {
    size.max(align) > MOST_SHARING_BYTES
}

impl<S: Segments> FarHeap<S> {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self { first: Cell::new(ptr::null_mut()), segments: PhantomData }
    }

    pub unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if has_own_segment(layout.size(), layout.align()) {
            let fits = layout.size().max(layout.align() / 2) <= MOST_BYTES;
            return fits.then(|| S::allocate(layout.size() as u16)).flatten().map_or(ptr::null_mut(), start_of);
        }
        let mut link = self.first.as_ptr();
        // SAFETY: each link leads to an arena of this heap, or is null.
        unsafe {
            while !(*link).is_null() || Self::add_arena(link, layout) {
                let arena = *link;
                let block = holes::take(&raw mut (*arena).holes, layout);
                if !block.is_null() {
                    (*arena).holes.size += 1;
                    // The next block is likely to fit here too.
                    *link = (*arena).next;
                    (*arena).next = self.first.replace(arena);
                    return block;
                }
                link = &raw mut (*arena).next;
            }
        }
        ptr::null_mut()
    }

    /// When memory is short, it makes do with a smaller arena. That always has room for `layout`.
    unsafe fn add_arena(link: *mut *mut Arena, layout: Layout) -> bool {
        let least = (HEADER_BYTES + GRAIN + layout.size() + layout.align()) as u16;
        let mut bytes = ARENA_BYTES;
        while bytes >= least {
            if let Some(arena) = S::allocate(bytes).map(start_of::<Arena>) {
                // SAFETY: the segment is new, and the caller's link is the last.
                unsafe {
                    arena.write(Arena { holes: Hole::EMPTY, next: ptr::null_mut() });
                    holes::add(&raw mut (*arena).holes, arena.addr() + HEADER_BYTES, usize::from(bytes) - HEADER_BYTES);
                    *link = arena;
                }
                return true;
            }
            bytes /= 2;
        }
        false
    }

    pub unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let (segment, mut link) = (segment_of(block), self.first.as_ptr());
        let arena = start_of::<Arena>(segment);
        // SAFETY: the block is a segment of its own, or lies in one of this heap's arenas.
        unsafe {
            if !has_own_segment(layout.size(), layout.align()) {
                holes::give_back(&raw mut (*arena).holes, block, layout);
                (*arena).holes.size -= 1;
                if (*arena).holes.size > 0 || (**link).next.is_null() {
                    return;
                }
                while *link != arena {
                    link = &raw mut (**link).next;
                }
                *link = (*arena).next;
            }
            S::free(segment);
        }
    }

    pub unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let is_large = |size| has_own_segment(size, layout.align()) && size <= MOST_BYTES;
        // SAFETY: the caller owns the block, and promises that the new size suits its alignment.
        unsafe {
            if is_large(layout.size())
                && is_large(size)
                && S::resize(segment_of(block), layout.size() as u16, size as u16)
            {
                return block;
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}
