//! What a program can leave behind in Windows.

use win16::sys::{self, HANDLE};

/// Makes the heaps of GDI and USER larger than any game needs. They never shrink, so the free memory would otherwise
/// take a high-water mark for a leak.
pub fn grow_heaps() {
    let objects = gdi_objects();
    // SAFETY: no call takes a pointer, and each handle is freed once, by the call for its kind.
    unsafe {
        let made = [(); 400].map(|()| (sys::CreatePen(0, 1, 0), sys::CreateMenu()));
        assert!(gdi_objects() == objects + made.len() as u16, "the count of objects is wrong");
        for (pen, menu) in made {
            sys::DeleteObject(pen.into());
            sys::DestroyMenu(menu);
        }
    }
}

/// How many pens, brushes, bitmaps, regions and device contexts exist: the moveable blocks in use in GDI's heap.
pub fn gdi_objects() -> u16 {
    const HEAP: u16 = 6;
    const FIRST_BLOCK: u16 = 6;
    const MOVEABLE_AND_IN_USE: u16 = 3;
    // SAFETY: GDI's data is locked while it is read.
    unsafe {
        let data = HANDLE(sys::LoadLibrary(c"GDI.EXE".into()).0);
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
