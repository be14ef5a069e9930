//! Looks into the heaps of Windows 1.x, where leaks show.

use core::ffi::CStr;

use win16::sys::{self, HANDLE};

/// How many moveable blocks are in use in the local heap of one of Windows' modules.
pub fn moveable_blocks(module: &CStr) -> u16 {
    const HEAP: u16 = 6;
    const FIRST_BLOCK: u16 = 6;
    const MOVEABLE_AND_IN_USE: u16 = 3;
    // SAFETY: the module's data is locked while it is read.
    unsafe {
        let data = HANDLE(sys::LoadLibrary(module.into()).0);
        let start = sys::GlobalLock(data);
        let word = |offset| start.byte_add(offset).cast::<u16>().read();
        // A block starts with its flags and the offset of the next. The last one points at itself.
        let (mut block, mut count) = (word(word(HEAP) + FIRST_BLOCK), 0);
        while word(block + 2) > block {
            count += u16::from(word(block) & MOVEABLE_AND_IN_USE == MOVEABLE_AND_IN_USE);
            block = word(block + 2);
        }
        sys::GlobalUnlock(data);
        count
    }
}
