//! What a program can leave behind in Windows.

use win16::sys;
use windows_programs::moveable_blocks;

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

/// How many pens, brushes, bitmaps, regions and device contexts exist.
pub fn gdi_objects() -> u16 {
    moveable_blocks(c"GDI.EXE")
}
