//! An allocator for `alloc` in DOS programs.

#[doc(hidden)]
pub mod far;
mod holes;

use core::alloc::{GlobalAlloc, Layout};

use self::far::{FarHeap, Segments};
use self::holes::{GRAIN, Hole};
use crate::cpu::{HAS_FAR_POINTERS, Registers, interrupt_21};
use crate::interrupt::refuse_memory_in_handler;

/// First fit, joining neighbours as they are freed. Blocks have no header.
///
/// In the small model it has the part of the data segment above the stack. In the large model it has all the memory
/// that DOS has free, and one block can have up to 65,520 bytes.
///
/// A program opts in with `#[global_allocator] static HEAP: dos::heap::Heap = dos::heap::Heap;`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heap;

static FAR: FarHeap<DosMemory> = FarHeap::new();

// SAFETY: a block is cut out of a list before it is handed out, and is aligned as asked.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        refuse_memory_in_handler();
        // SAFETY: there is one thread.
        unsafe { if HAS_FAR_POINTERS { FAR.alloc(layout) } else { holes::take(near_holes(), layout) } }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        refuse_memory_in_handler();
        // SAFETY: the caller gives back a block of this heap.
        unsafe {
            if HAS_FAR_POINTERS { FAR.dealloc(block, layout) } else { holes::give_back(&raw mut HEAD, block, layout) }
        }
    }

    #[cfg(target_pointer_width = "32")]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        refuse_memory_in_handler();
        // SAFETY: the caller's promises are the same.
        unsafe { FAR.realloc(block, layout, size) }
    }
}

/// Heads the small model's list. Its size says whether the heap has been set up.
static mut HEAD: Hole = Hole::EMPTY;

/// # Safety
/// Nothing else may be using the list.
#[inline(always)]
unsafe fn near_holes() -> *mut Hole {
    unsafe extern "C" {
        static mut __heap_start: u8;
    }
    /// Rust forbids an object that ends at the very end of the address space.
    const END: usize = usize::MAX - (GRAIN - 1);
    let head = &raw mut HEAD;
    // SAFETY: the linker leaves everything from `__heap_start` on unused.
    unsafe {
        if core::mem::replace(&mut (*head).size, 1) == 0 {
            let start = (&raw mut __heap_start).expose_provenance().min(END).next_multiple_of(GRAIN);
            holes::add(head, start, END - start);
        }
    }
    head
}

struct DosMemory;

impl DosMemory {
    /// Returns AX, unless the call fails.
    fn call(function: u16, segment: u16, bytes: u16) -> Option<u16> {
        let mut registers = Registers { ax: function, bx: bytes.div_ceil(16), es: segment, ..Registers::default() };
        // SAFETY: the callers name only segments that they own.
        unsafe { interrupt_21(&mut registers) };
        (!registers.carry()).then_some(registers.ax)
    }
}

// SAFETY: DOS gives whole paragraphs, which never move.
unsafe impl Segments for DosMemory {
    fn allocate(bytes: u16) -> Option<u16> {
        Self::call(0x4800, 0, bytes)
    }

    unsafe fn resize(segment: u16, old: u16, new: u16) -> bool {
        // When it cannot grow a block as far as asked, DOS still grows it as far as it can.
        Self::call(0x4A00, segment, new).or_else(|| Self::call(0x4A00, segment, old).and(None)).is_some()
    }

    unsafe fn free(segment: u16) {
        Self::call(0x4900, segment, 0);
    }
}
