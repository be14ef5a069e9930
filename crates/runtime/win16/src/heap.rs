//! An allocator for `alloc`, over Windows' heaps.

use core::alloc::{GlobalAlloc, Layout};
use core::ptr;

use dos::cpu::HAS_FAR_POINTERS;
use dos::heap::far::{FarHeap, Segments};
use win16_sys as sys;

/// In the small model it allocates from the local heap, whose size is HEAPSIZE in the `.def` file. Edit controls use that
/// heap too. In the large model it takes fixed blocks from the global heap, of 16 KB for small values or one for each
/// large value, and gives them back when they are empty. One value can have up to 65,520 bytes.
///
/// A program opts in with `#[global_allocator] static HEAP: win16::Heap = win16::Heap;`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heap;

/// Windows aligns every block this much. One that needs more has its handle in the word before it.
const NATURAL_ALIGN: usize = 2;

// SAFETY: a fixed local block never moves, and its handle is its address.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if HAS_FAR_POINTERS {
            // SAFETY: the caller's promises are the same.
            return unsafe { FAR.alloc(layout) };
        }
        let extra = if layout.align() > NATURAL_ALIGN { layout.align() } else { 0 };
        // SAFETY: the call takes only numbers. `Layout` keeps their sum within 16 bits.
        let handle = unsafe { sys::LocalAlloc(sys::LMEM_FIXED, (layout.size() + extra) as u16) };
        if extra == 0 || handle.0 == 0 {
            return ptr::with_exposed_provenance_mut(handle.0.into());
        }
        let block: *mut u16 = ptr::with_exposed_provenance_mut((usize::from(handle.0) + extra) & extra.wrapping_neg());
        // SAFETY: both addresses are even, so at least one word of the allocation lies before the block.
        unsafe { block.sub(1).write(handle.0) };
        block.cast()
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if HAS_FAR_POINTERS {
            // SAFETY: the caller's promises are the same.
            return unsafe { FAR.dealloc(block, layout) };
        }
        let address = block.expose_provenance();
        // SAFETY: the caller gives back a block that `alloc` made with this layout.
        unsafe {
            let stored = || ptr::with_exposed_provenance::<u16>(address - 2).read();
            sys::LocalFree(sys::HANDLE(if layout.align() > NATURAL_ALIGN { stored() } else { address as u16 }));
        }
    }
}

static FAR: FarHeap<GlobalMemory> = FarHeap::new();

struct GlobalMemory;

// SAFETY: a fixed block starts a segment, and never moves.
unsafe impl Segments for GlobalMemory {
    fn allocate(bytes: u16) -> Option<u16> {
        /// On Windows 3 and Wine, a block with this flag belongs to the module that asks for it, and not to the task.
        const GMEM_DDESHARE: u16 = 0x2000;
        /// In real mode, where the paragraph before a block names its owner.
        const OWNER: u16 = 1;
        // A library's blocks must outlast the program whose call made them.
        let library = crate::library::module().map(|module| (module, crate::system::version().0));
        let flags = if let Some((_, 3..)) = library { GMEM_DDESHARE } else { sys::GMEM_FIXED };
        // SAFETY: the call takes only numbers.
        let handle = unsafe { sys::GlobalAlloc(flags, bytes.into()) };
        // SAFETY: the block exists. In protected mode its handle need not be its selector.
        let segment = (!handle.is_null()).then(|| unsafe { sys::GlobalLock(handle) }.segment())?;
        if let Some((module, ..3)) = library {
            // SAFETY: the block is new, and Windows frees those that a module owns when it frees the module.
            unsafe { dos::cpu::far_store16(segment - 1, OWNER, module.0) };
        }
        Some(segment)
    }

    /// `win16::Heap` moves a block to grow it, and so never asks.
    unsafe fn resize(_: u16, _: u16, _: u16) -> bool {
        false
    }

    unsafe fn free(segment: u16) {
        // SAFETY: the caller owns the block.
        unsafe { sys::GlobalFree(sys::HANDLE(sys::GlobalHandle(segment) as u16)) };
    }
}
