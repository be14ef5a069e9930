//! The entries of a library. The functions are public only for [`library!`](crate::library!).

use core::ffi::CStr;

use win16_sys::{self as sys, HINSTANCE};

use crate::Ui;
use crate::start::{INSTANCE, die};
use crate::ui::Global;

static IS_LIBRARY: Global<bool> = Global::new(false);

/// Names the functions that a library exports, in place of [`entry!`](crate::entry). Its `.def` file says `LIBRARY`,
/// and lists the same names under `EXPORTS`.
///
/// Each function takes a `&mut Ui` before the parameters that are listed. These and the result may be integers of up
/// to 32 bits, raw pointers, and the handles of [`sys`](crate::sys). A panic ends the program that made the call.
///
/// ```ignore
/// win16::library! {
///     Add = add(amount: u16) -> u32;
/// }
///
/// static TOTAL: Shared<u32> = Shared::new(0);
///
/// fn add(ui: &mut Ui, amount: u16) -> u32 {
///     *TOTAL.get_mut(ui) += u32::from(amount);
///     *TOTAL.get(ui)
/// }
/// ```
#[macro_export]
macro_rules! library {
    ($($name:ident = $($function:ident)::+($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        const _: () = {
            $(const _: () = {
                #[unsafe(export_name = ::core::concat!("callback.", ::core::stringify!($name)))]
                extern "C" fn __win16_export($($parameter: $type),*) $(-> $result)? {
                    let module = ::core::concat!(::core::env!("CARGO_BIN_NAME"), "\0");
                    // SAFETY: the name is the library's. What a function asks of its arguments is up to its caller.
                    unsafe { $crate::library::enter(module, |ui| $($function)::+(ui, $($parameter),*)) }
                }
            };)*

            #[cfg(not(test))]
            #[unsafe(export_name = "runtime.trap")]
            extern "C" fn __win16_trap(code_offset: u16) -> ! {
                $crate::library::stop(::core::concat!("Panic in ", ::core::env!("CARGO_BIN_NAME"), " at \0"), code_offset)
            }

            #[cfg(not(test))]
            #[unsafe(export_name = "runtime.default_stack_overflow")]
            extern "C" fn __win16_stack_overflow(code_offset: u16) -> ! {
                $crate::library::stop(::core::concat!(::core::env!("CARGO_BIN_NAME"), " out of stack \0"), code_offset)
            }

            #[cfg(not(test))]
            $crate::library_hooks!();
        };
    };
}

/// Runs one call from a program.
///
/// # Safety
/// `module` is the library's name, with a NUL after it.
#[inline(always)]
pub unsafe fn enter<R>(module: &str, function: impl FnOnce(&mut Ui) -> R) -> R {
    // SAFETY: the caller has promised the NUL.
    begin(unsafe { CStr::from_bytes_with_nul_unchecked(module.as_bytes()) });
    let result = Ui::enter(function).unwrap_or_else(|| die(c"A library is busy, or has had a panic."));
    // SAFETY: it undoes the lock of `begin`.
    unsafe { sys::UnlockSegment(sys::CURRENT_DATA_SEGMENT) };
    result
}

/// Shows `cause`, up to its NUL, and the address in the library's one code segment. Then the calling program ends.
pub fn stop(cause: &str, code_offset: u16) -> ! {
    crate::start::stop(CStr::from_bytes_until_nul(cause.as_bytes()).unwrap_or_default(), code_offset, 1)
}

fn begin(module: &CStr) {
    // SAFETY: the name ends in NUL.
    unsafe {
        // The caller's stack may be moveable, and far pointers to locals would not follow it.
        sys::LockSegment(sys::CURRENT_DATA_SEGMENT);
        if !IS_LIBRARY.replace(true) {
            INSTANCE.set(sys::GetModuleHandle(module.into()));
        }
    }
}

/// The module's handle, if this is a library.
pub(crate) fn module() -> Option<HINSTANCE> {
    IS_LIBRARY.get().then(|| INSTANCE.get())
}

/// Fails the build of a library. What this crate keeps about windows serves one task, and leads into its stack.
#[inline(always)]
pub(crate) fn forbid() {
    unsafe extern "C" {
        /// Not a function: `cargo win16 build` looks for its calls, and removes them.
        #[link_name = "win16.opens_window"]
        safe fn opens_window();
    }
    // Every library has far pointers.
    if dos::cpu::HAS_FAR_POINTERS {
        opens_window();
    }
}
