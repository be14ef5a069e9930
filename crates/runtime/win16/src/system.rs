//! The program's surroundings: its command line and path, the clock, the screen, free memory and WIN.INI.

use core::ffi::CStr;

use win16_sys::{self as sys, HINSTANCE, POINT};

use crate::ansi::Ansi;
pub use crate::profile::{announce_profile_change, profile_keys, set_profile_number};
use crate::start::{COMMAND_LINE, INSTANCE, PREVIOUS_INSTANCE};
use crate::ui::Global;
use crate::{Error, Point, Result, Size, Text};

/// This instance's handle, for calls into [`sys`].
pub fn instance() -> HINSTANCE {
    INSTANCE.get()
}

/// Whether no other instance of the program was running when this one started.
pub fn is_first_instance() -> bool {
    PREVIOUS_INSTANCE.get().is_null()
}

/// What followed the program's name on its command line: at most 127 characters.
///
/// Read it before any file search: DOS uses the same memory for those that bring no buffer of their own.
pub fn command_line<const N: usize>() -> Text<N> {
    let mut text = Text::new();
    let line = COMMAND_LINE.get();
    // SAFETY: the line lies in the last 127 bytes of the program's PSP, which never moves.
    let bytes = (0..127).map(|index| unsafe { dos::cpu::far_load8(line.segment(), line.offset() + index) });
    for byte in bytes.take_while(|&byte| byte != 0 && byte != b'\r').skip_while(|&byte| byte == b' ') {
        text.push_byte(byte);
    }
    text
}

/// A buffer that holds any DOS path.
pub type Path = Text<128>;

/// The full path of the program's file.
pub fn program_path() -> Path {
    // SAFETY: Windows writes no more than `room` bytes, and a NUL.
    Text::filled(|buffer, room| unsafe { sys::GetModuleFileName(INSTANCE.get(), buffer, room - 1) })
}

/// The full path of `name` in the program's own folder.
pub fn path_beside_program(name: &CStr) -> Path {
    let mut path = program_path();
    let folder = path.to_bytes().iter().rposition(|&byte| byte == b'\\' || byte == b':').map_or(0, |end| end + 1);
    path.truncate(folder).push_bytes(name.to_bytes());
    path
}

/// The major and minor version of Windows. 1.03 and 1.04 both give (1, 3).
pub fn version() -> (u8, u8) {
    // SAFETY: it takes no argument.
    unsafe { sys::GetVersion() }.to_le_bytes().into()
}

/// From now on a fault of the drive makes the calls of [`file`](crate::file) fail with its cause, and Windows shows no
/// box of its own. On Windows 3 and Wine this does nothing.
pub fn fail_on_drive_faults() {
    if version().0 < 3 {
        dos::critical_error::fail();
    }
}

/// The milliseconds since Windows started, in steps of 55.
pub fn milliseconds() -> u32 {
    // SAFETY: it takes no argument.
    unsafe { sys::GetCurrentTime() }
}

/// Loads all the program's code, and keeps Windows from discarding it. The program then needs its disk no more for
/// that, which matters if the disk is a floppy. On Windows 3 and Wine this does nothing.
///
/// # Errors
/// If that would leave fewer than `spare` bytes free. Some of the code may then still be discarded.
pub fn keep_code(spare: u32) -> Result<()> {
    if version().0 >= 3 {
        return Ok(());
    }
    // SAFETY: Windows takes an instance's handle in place of a name.
    let program = unsafe { sys::GetModuleHandle(sys::MAKEINTRESOURCE(instance().0)) };
    keep_code_of(program, spare)?;
    library().map_or(Ok(()), |library| keep_code_of(library, spare))
}

/// The module that holds the code which the program shares with others, if they were built together.
pub(crate) fn library() -> Option<HINSTANCE> {
    static LIBRARY: Global<HINSTANCE> = Global::new(HINSTANCE::NULL);
    unsafe extern "C" {
        static __library_name: core::ffi::c_char;
    }
    let name = &raw const __library_name;
    // SAFETY: the linker makes it a string that ends in NUL. Programs in the large model have no such library.
    unsafe {
        if dos::cpu::HAS_FAR_POINTERS || *name == 0 {
            return None;
        }
        if LIBRARY.get().is_null() {
            LIBRARY.set(sys::GetModuleHandle(CStr::from_ptr(name).into()));
        }
    }
    Some(LIBRARY.get())
}

/// The offsets in a module's header of the data segment's number, and of the count of segments.
const DATA_SEGMENT: u16 = 0x0E;
const SEGMENT_COUNT: u16 = 0x1C;

fn keep_code_of(HINSTANCE(module): HINSTANCE, spare: u32) -> Result<()> {
    // SAFETY: in real mode a module's handle is the segment of its header, and GetCodeHandle takes that handle with a
    // segment's number in place of an address.
    unsafe {
        let has_data = dos::cpu::far_load16(module, DATA_SEGMENT) != 0;
        // A data segment is the last.
        let count = dos::cpu::far_load16(module, SEGMENT_COUNT) - u16::from(has_data);
        (1..count + 1).try_for_each(|number| {
            let load = || sys::GetCodeHandle(sys::Far::from_bits(u32::from(module) << 16 | u32::from(number)));
            let code = load();
            Error::OutOfMemory.unless(!code.is_null())?;
            if sys::GlobalFlags(code) & sys::GMEM_DISCARDABLE != 0 {
                Error::OutOfMemory.unless(has_memory(sys::GlobalSize(code).saturating_add(spare)))?;
                // That test may itself have discarded the segment.
                Error::OutOfMemory.unless(!load().is_null())?;
                make_ordinary(code);
            }
            Ok(())
        })
    }
}

/// Turns a discardable code segment into an ordinary moveable block.
///
/// Windows reserves the top of memory for the code that it must load, its own included, and ends if that does not fit.
/// It goes by a mark in each block's header, which `GlobalReAlloc` leaves. A block that kept the mark would stay at
/// the top, and use up the reserve.
///
/// # Safety
/// `code` must be loaded, and Windows older than 3.0.
unsafe fn make_ordinary(code: sys::HANDLE) {
    /// The offset of the flags in the paragraph before a block.
    const FLAGS: u16 = 5;
    const DISCARDABLE_CODE: u8 = 0x08;
    // SAFETY: nothing moves until the header has been changed, and Windows repairs what points into code that moves.
    unsafe {
        sys::GlobalReAlloc(code, 0, sys::GMEM_MODIFY | sys::GMEM_MOVEABLE);
        let header = sys::HIWORD(sys::GlobalHandle(code.0)) - 1;
        dos::cpu::far_store8(header, FLAGS, dos::cpu::far_load8(header, FLAGS) & !DISCARDABLE_CODE);
        // This moves it down, before another block can take the room.
        sys::GlobalCompact(sys::GlobalSize(code));
    }
}

/// The size of the largest block that could be allocated now. Finding it out compacts memory.
pub fn free_memory() -> u32 {
    // SAFETY: no pointer is passed.
    unsafe { sys::GlobalCompact(0) }
}

/// Whether a block of `bytes` could be allocated now. It is quick while memory is plentiful, since nothing has to move.
pub fn has_memory(bytes: u32) -> bool {
    // SAFETY: no pointer is passed, and only a block that was allocated is freed.
    unsafe {
        let block = sys::GlobalAlloc(sys::GMEM_MOVEABLE, bytes.max(1));
        if block.is_null() {
            return false;
        }
        // In real mode Windows drops the bits of a size from a megabyte up.
        let size = sys::GlobalSize(block);
        sys::GlobalFree(block);
        size >= bytes
    }
}

fn metric(index: i16) -> i16 {
    // SAFETY: every caller passes an `SM_` constant.
    unsafe { sys::GetSystemMetrics(index) }
}

/// The size of the screen.
pub fn screen_size() -> Size {
    Size::new(metric(sys::SM_CXSCREEN), metric(sys::SM_CYSCREEN))
}

/// The size at which icons are drawn.
pub fn icon_size() -> Size {
    Size::new(metric(sys::SM_CXICON), metric(sys::SM_CYICON))
}

/// Whether there is a mouse.
pub fn has_mouse() -> bool {
    metric(sys::SM_MOUSEPRESENT) != 0
}

/// Where the mouse pointer is on the screen.
pub fn mouse_position() -> Point {
    let mut point = POINT::default();
    // SAFETY: Windows fills the point.
    unsafe { sys::GetCursorPos((&mut point).into()) };
    point.into()
}

/// The number that WIN.INI gives for `key` in `section`, or `default`. A negative number reads as 0.
pub fn profile_number(section: &CStr, key: &CStr, default: u16) -> u16 {
    // SAFETY: the strings end in NUL.
    unsafe { sys::GetProfileInt(section.into(), key.into(), default) }
}

/// As much as fits of the text that WIN.INI gives for `key` in `section`, or of `default`.
pub fn profile_text<const N: usize>(section: &CStr, key: &CStr, default: &CStr) -> Text<N> {
    // SAFETY: the strings end in NUL, and Windows writes no more than `room` bytes.
    Text::filled(|buffer, room| unsafe {
        sys::GetProfileString(section.into(), key.into(), Ansi::new(default).as_far(), buffer, room)
    })
}

/// Sets `key` in `section` of WIN.INI. Text that would start another line or entry there is refused.
pub fn set_profile_text(section: &CStr, key: &CStr, value: &CStr) -> Result<()> {
    let plain = |text: &CStr, marks: &[u8]| text.to_bytes().iter().all(|byte| *byte >= b' ' && !marks.contains(byte));
    Error::InvalidArgument.unless(plain(section, b"]") && plain(key, b"[=") && plain(value, b""))?;
    let (original, value) = (value, Ansi::new(value));
    Error::OutOfMemory.unless(!value.has_lost(original))?;
    // SAFETY: the strings end in NUL.
    Error::Unavailable.unless(unsafe { sys::WriteProfileString(section.into(), key.into(), value.as_far()) } != 0)
}
