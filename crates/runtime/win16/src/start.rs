//! Start-up and sudden ends. The functions are public only for [`entry!`](crate::entry).

use core::ffi::CStr;
use core::fmt::Write;
use core::panic::PanicInfo;

use dos::cpu::{self, Registers};
use win16_sys::{self as sys, Far, HINSTANCE, HWND, LPSTR};

use crate::text::hex_digits;
use crate::ui::Global;
use crate::{MessageBox, Result, Symbol, Text, Ui};

pub(crate) static INSTANCE: Global<HINSTANCE> = Global::new(HINSTANCE::NULL);
pub(crate) static PREVIOUS_INSTANCE: Global<HINSTANCE> = Global::new(HINSTANCE::NULL);
pub(crate) static COMMAND_LINE: Global<LPSTR> = Global::new(Far::NULL);
pub(crate) static SHOW_COMMAND: Global<i16> = Global::new(0);

/// Names the program's main function, a `fn(&mut Ui)` that returns `()` or [`Result<()>`](crate::Result).
///
/// It also sets what a panic does. A debug build shows the message, file and line; a release build shows the code
/// address, which `cargo win16 where` turns into a line. So does a stack overflow. Then the program ends.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        $crate::entry_for_tests!($main);

        #[cfg(not(test))]
        const _: () = {
            // Of programs that are built together, all but the first are *joined* to that, and use its handlers.
            #[cfg_attr(not(win16_joined), unsafe(export_name = "start.windows"))]
            #[cfg_attr(win16_joined, unsafe(export_name = ::core::concat!("start.windows.", ::core::env!("CARGO_CRATE_NAME"))))]
            extern "C" fn __win16_start(instance: u16, previous: u16, command_line: u32, show: u16) -> u8 {
                let main = $main;
                // SAFETY: the code generator calls this once, straight after InitTask.
                unsafe { $crate::start::start(instance, previous, command_line, show, main) }
            }

            #[cfg(not(win16_joined))]
            #[unsafe(export_name = "runtime.trap")]
            extern "C" fn __win16_trap(code_offset: u16) -> ! {
                $crate::start::trap(code_offset)
            }

            #[cfg(not(win16_joined))]
            #[unsafe(export_name = "runtime.far_trap")]
            extern "C" fn __win16_far_trap(code_offset: u16, segment: u16) -> ! {
                $crate::start::stop(c"Panic at ", code_offset, segment)
            }

            #[cfg(not(win16_joined))]
            #[unsafe(export_name = "runtime.default_stack_overflow")]
            extern "C" fn __win16_stack_overflow(code_offset: u16, segment: u16) -> ! {
                $crate::start::stop(c"Stack overflow at ", code_offset, segment)
            }

            #[cfg(not(win16_joined))]
            $crate::library_hooks!();
        };
    };
}

/// What `core` needs of a program.
#[cfg(not(dos_std))]
#[doc(hidden)]
#[macro_export]
macro_rules! library_hooks {
    () => {
        #[panic_handler]
        fn __win16_panic(info: &::core::panic::PanicInfo<'_>) -> ! {
            $crate::start::panic(info)
        }
    };
}

/// Declares each numeric `#define` of the program's `.rc` file and its headers as a `u16` constant.
///
/// Put it in a module of its own: `mod ids { win16::resource_ids!(); }`.
#[macro_export]
macro_rules! resource_ids {
    () => {
        #[allow(dead_code, missing_docs, non_upper_case_globals)]
        mod __resource_ids {
            // `cargo win16` sets the variable. rust-analyzer cannot expand `env!` if that is given a message.
            ::core::include!(::core::env!("WIN16_RESOURCE_IDS"));
        }
        #[allow(unused_imports)]
        pub use __resource_ids::*;
    };
}

/// What a main function may return.
#[diagnostic::on_unimplemented(message = "a main function returns `()` or `win16::Result<()>`, not `{Self}`")]
pub trait Termination {
    /// Tells the user of a failure, and gives the DOS exit code.
    fn report(self, ui: &mut Ui) -> u8;
}

impl Termination for () {
    #[inline]
    fn report(self, _: &mut Ui) -> u8 {
        0
    }
}

impl Termination for Result<()> {
    fn report(self, ui: &mut Ui) -> u8 {
        let Err(error) = self else { return 0 };
        MessageBox::new(c"Error", error.message()).symbol(Symbol::Exclamation).show(ui);
        1
    }
}

/// # Safety
/// Call it once, with what InitTask returned.
#[inline]
pub unsafe fn start<T: Termination>(
    instance: u16,
    previous: u16,
    command_line: u32,
    show: u16,
    main: impl FnOnce(&mut Ui) -> T,
) -> u8 {
    const FAILED: u8 = 0xFF;
    INSTANCE.set(HINSTANCE(instance));
    PREVIOUS_INSTANCE.set(HINSTANCE(previous));
    COMMAND_LINE.set(Far::from_bits(command_line));
    SHOW_COMMAND.set(show as i16);
    // SAFETY: this is the order that Windows asks for.
    unsafe {
        sys::WaitEvent(sys::HANDLE::NULL);
        if sys::InitApp(HINSTANCE(instance)) == 0 {
            return FAILED;
        }
        // Never undone: far pointers to statics and to the stack stay good only while the data segment stays put.
        sys::LockSegment(sys::CURRENT_DATA_SEGMENT);
    }
    if cpu::HAS_FAR_POINTERS && previous != 0 && is_single_instance() {
        alert(c"This program can run only once at a time.");
        return FAILED;
    }
    let code = Ui::enter(|ui| main(ui).report(ui)).unwrap_or(FAILED);
    if crate::glyphs::was_used() {
        crate::glyphs::shut_down();
    }
    code
}

/// Whether the program has statics outside its data segment that a second instance would have to share.
#[inline(always)]
fn is_single_instance() -> bool {
    unsafe extern "C" {
        static __single_instance: u8;
    }
    // The linker gives this name a number in place of an address.
    (&raw const __single_instance).addr() as u16 != 0
}

#[inline]
pub fn trap(code_offset: u16) -> ! {
    static TEXT: Global<[u8; 14]> = Global::new(*b"Panic at 0000\0");
    // SAFETY: nothing else uses the text, and hexadecimal digits leave its one NUL at the end.
    let text = unsafe {
        let text = &mut *TEXT.as_ptr();
        hex_digits(code_offset, &mut text[9..13]);
        CStr::from_bytes_with_nul_unchecked(text)
    };
    die(text)
}

/// Shows `cause` and the address as the map has it. Shares no code with [`trap`], so that a program which needs only
/// that one is no larger for it.
pub fn stop(cause: &CStr, code_offset: u16, mut segment: u16) -> ! {
    static STOPPING: Global<bool> = Global::new(false);
    // The box calls back, and on a tiny stack that overflows again.
    if !STOPPING.replace(true) {
        // Written backwards, up to the NUL.
        let mut text = [0u8; 32];
        let mut start = text.len() - 1;
        let mut prepend = |letter: u8| {
            start = start.saturating_sub(1);
            text[start % 32] = letter;
        };
        (0..4).for_each(|digit| prepend(b"0123456789ABCDEF"[usize::from(code_offset >> (4 * digit)) % 16]));
        prepend(b':');
        while segment > 0 {
            prepend(b'0' + (segment % 10) as u8);
            segment /= 10;
        }
        cause.to_bytes().iter().rev().copied().for_each(prepend);
        Ui::seize();
        // SAFETY: the last byte is left alone, and no other from `start` on is NUL.
        alert(unsafe { CStr::from_bytes_with_nul_unchecked(&text[start % 32..]) });
    }
    exit()
}

pub fn panic(info: &PanicInfo<'_>) -> ! {
    // A static, because little stack may be left.
    static TEXT: Global<Text<200>> = Global::new(Text::new());
    static PANICKING: Global<bool> = Global::new(false);
    Ui::seize();
    if PANICKING.replace(true) {
        die(c"Panic while panicking");
    }
    // SAFETY: the flag lets only one call get here.
    let text = unsafe { &mut *TEXT.as_ptr() };
    if let Some(location) = info.location() {
        text.push_str(location.file()).push_byte(b':').push_u32(location.line()).push(c": ");
    }
    // A message that does not fit is still worth showing.
    let _ = write!(text, "{}", info.message());
    // A box has one line, so a long message takes several.
    for part in text.to_bytes().chunks(MessageBox::LONGEST_LINE) {
        alert(Text::<72>::new().push_bytes(part));
    }
    exit()
}

#[inline]
pub(crate) fn die(text: &CStr) -> ! {
    Ui::seize();
    alert(text);
    exit()
}

#[inline(always)]
pub(crate) fn alert(text: &CStr) {
    // SAFETY: the text ends in NUL, and a null caption reads "Error!".
    unsafe { sys::MessageBox(HWND::NULL, text.into(), Far::NULL, sys::MB_ICONEXCLAMATION | sys::MB_SYSTEMMODAL) };
}

#[inline(always)]
fn exit() -> ! {
    // SAFETY: function 4Ch does not return.
    unsafe {
        cpu::interrupt_21(&mut Registers { ax: 0x4CFF, ..Registers::default() });
        core::hint::unreachable_unchecked()
    }
}
