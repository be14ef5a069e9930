//! The allocator that a program has unless it declares another.

use super::system::heap;
use crate::alloc::{GlobalAlloc, Layout, System};

/// The heap of DOS or of Windows.
pub struct SystemHeap;

macro_rules! forward {
    ($(#[$attribute:meta])* $name:ty => $alloc:expr, $dealloc:expr, $realloc:expr) => {
        // SAFETY: each call is passed on with the caller's promises.
        $(#[$attribute])*
        unsafe impl GlobalAlloc for $name {
            #[inline]
            unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                unsafe { $alloc(layout) }
            }

            #[inline]
            unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
                unsafe { $dealloc(block, layout) }
            }

            #[inline]
            unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
                unsafe { $realloc(block, layout, size) }
            }
        }
    };
}

forward! {
    SystemHeap =>
    |layout| heap().alloc(layout),
    |block, layout| heap().dealloc(block, layout),
    |block, layout, size| heap().realloc(block, layout, size)
}

#[cfg(target_pointer_width = "32")]
forward! {
    #[stable(feature = "alloc_system_type", since = "1.28.0")]
    System =>
    |layout| SystemHeap.alloc(layout),
    |block, layout| SystemHeap.dealloc(block, layout),
    |block, layout, size| SystemHeap.realloc(block, layout, size)
}

// The small model has room for one heap only. A program's own `dos::heap::Heap` would claim the same bytes as ours.
#[cfg(target_pointer_width = "16")]
forward! {
    #[stable(feature = "alloc_system_type", since = "1.28.0")]
    System => crate::alloc::alloc, crate::alloc::dealloc, crate::alloc::realloc
}
