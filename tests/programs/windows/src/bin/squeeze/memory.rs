//! Takes and overwrites all memory, which throws out whatever code can be discarded.

use win16::{FarBytesMut, sys};

/// `cli`, `hlt`: a jump into overwritten memory stops the machine.
const POISON: [u8; 2] = [0xFA, 0xF4];

/// Tells whether the code of DialogBox was discarded.
pub fn squeeze() -> bool {
    const DIALOG_BOX: u16 = 87;
    // SAFETY: only blocks allocated here are written to, and each is freed once.
    unsafe {
        let user = sys::GetModuleHandle(c"USER".into());
        let code = sys::GetCodeHandle(sys::GetProcAddress(user, sys::MAKEINTRESOURCE(DIALOG_BOX)));
        let place = || sys::HIWORD(sys::GlobalHandle(code.0));
        let before = place();

        sys::GlobalCompact(0x10_0000);
        let mut taken = [sys::HANDLE::NULL; 96];
        let mut size = 0x8000u16;
        for handle in &mut taken {
            while handle.is_null() && size >= 32 {
                *handle = sys::GlobalAlloc(sys::GMEM_MOVEABLE, size.into());
                size >>= u8::from(handle.is_null());
            }
        }
        let taken = taken.iter().copied().filter(|handle| !handle.is_null());
        for handle in taken.clone() {
            let mut bytes = FarBytesMut::from_raw_parts(sys::GlobalLock(handle), sys::GlobalSize(handle) as usize);
            let poison = [POISON; 8];
            (0..).step_by(16).find(|&at| bytes.write(at, poison.as_flattened()).is_none());
            sys::GlobalUnlock(handle);
        }
        // Windows keeps a reserve for code, which only other code can take.
        let gdi = sys::GetModuleHandle(c"GDI".into());
        let others = (12..DIALOG_BOX).chain(104..=116).chain(118..=193).map(|ordinal| (user, ordinal));
        for (module, ordinal) in others.chain((1..=58).chain(60..=106).map(|ordinal| (gdi, ordinal))) {
            if place() != 0 {
                sys::GetCodeHandle(sys::GetProcAddress(module, sys::MAKEINTRESOURCE(ordinal)));
            }
        }
        let evicted = before != 0 && size < 32 && place() == 0;
        taken.for_each(|handle| _ = sys::GlobalFree(handle));
        evicted
    }
}
