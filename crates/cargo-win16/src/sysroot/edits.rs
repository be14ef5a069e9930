//! The changes to a copy of Rust's library, most of which make `std` use our module `sys::dos`.
//!
//! Each names its place by a few words. They suit exactly one release of Rust, as the code generator does.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use Edit::*;

enum Edit {
    /// Gives the file's `cfg_select!` a first arm that holds this.
    Arm(&'static str),
    /// Puts a statement at the start of the function whose head begins so.
    Before(&'static str, &'static str),
    /// Replaces the first words by the second, wherever they stand.
    Swap(&'static str, &'static str),
    /// Replaces the whole file.
    Whole(&'static str),
    /// Adds to its end.
    Append(&'static str),
}

const NO_HANDLER: &str = "dos::interrupt::refuse_memory_in_handler();";

/// The files are below `std/src`.
const IN_STD: &[(&str, Edit)] = &[
    ("sys/mod.rs", Append("pub mod dos;")),
    ("sys/alloc/mod.rs", Arm("")),
    ("sys/args/mod.rs", Arm("pub use crate::sys::dos::args::*;")),
    ("sys/env/mod.rs", Arm("pub use crate::sys::dos::env::*;")),
    ("sys/env_consts.rs", Whole("pub use crate::sys::dos::consts::os;")),
    ("sys/fs/mod.rs", Arm("use crate::sys::dos::fs as imp;")),
    ("sys/io/error/mod.rs", Arm("pub use crate::sys::dos::error::*;")),
    ("sys/io/is_terminal/unsupported.rs", Whole("pub use crate::sys::dos::stdio::is_terminal;")),
    ("sys/pal/unsupported/os.rs", Whole("pub use crate::sys::dos::os::*;")),
    ("sys/path/mod.rs", Arm("pub use crate::sys::dos::path::*;")),
    ("sys/random/mod.rs", Arm("pub use crate::sys::dos::random::*;")),
    ("sys/stdio/mod.rs", Arm("pub use crate::sys::dos::stdio::*;")),
    // Time, and the one thread. That other system has only one too.
    ("sys/thread_local/mod.rs", Swap("\"vexos\"", "\"dos\"")),
    ("sys/thread/unsupported.rs", Before("fn sleep(", "return crate::sys::dos::time::sleep(_dur);")),
    ("sys/thread/unsupported.rs", Before("fn available_parallelism(", "return Ok(NonZero::<usize>::MIN);")),
    ("sys/time/unsupported.rs", Before("fn now() -> Instant", "return Self(crate::sys::dos::time::monotonic());")),
    ("sys/time/unsupported.rs", Before("fn now() -> SystemTime", "return Self(crate::sys::dos::time::since_1970());")),
    // With one thread these guard nothing, so an interrupt handler must keep out.
    ("sys/sync/mutex/no_threads.rs", Before("pub fn lock(", NO_HANDLER)),
    ("sys/sync/mutex/no_threads.rs", Before("pub fn try_lock(", NO_HANDLER)),
    ("sys/sync/rwlock/no_threads.rs", Before("pub fn read(", NO_HANDLER)),
    ("sys/sync/rwlock/no_threads.rs", Before("pub fn try_read(", NO_HANDLER)),
    ("sys/sync/rwlock/no_threads.rs", Before("pub fn write(", NO_HANDLER)),
    ("sys/sync/rwlock/no_threads.rs", Before("pub fn try_write(", NO_HANDLER)),
    ("sys/sync/once/no_threads.rs", Before("pub fn call(", NO_HANDLER)),
    ("sys/thread_local/no_threads.rs", Before("pub fn get(&self)", NO_HANDLER)),
    ("sys/thread_local/no_threads.rs", Before("pub fn set(&self", NO_HANDLER)),
    ("thread/local.rs", Before("pub fn try_with<", NO_HANDLER)),
    ("thread/local.rs", Before("fn initialize_with<", NO_HANDLER)),
    // It may read a `OnceLock`, whose value must therefore be whole before the lock says so.
    (
        "sys/sync/once/no_threads.rs",
        Before("fn drop(", "core::sync::atomic::compiler_fence(core::sync::atomic::Ordering::Release);"),
    ),
    // Printing, without the heap and without locks.
    ("io/stdio.rs", Swap(" LineWriter,", "")),
    ("io/stdio.rs", Append("use crate::sys::stdio::Unbuffered as LineWriter;")),
    ("io/stdio.rs", Before("fn _print(", "return stdio::print(args);")),
    ("io/stdio.rs", Before("fn _eprint(", "return stdio::print_error(args);")),
    ("io/stdio.rs", Before("fn attempt_print_to_stderr(", "return stdio::print_error(args);")),
    // The start and the end. With one thread, cleaning up needs no guard.
    ("rt.rs", Before("fn cleanup(", "return sys::stdio::flush_at_exit();")),
    ("sys/exit.rs", Before("pub fn exit(", "dos::process::exit(code as u8);")),
    ("sys/pal/unsupported/common.rs", Before("fn abort_internal(", "crate::sys::dos::panic::abort();")),
    ("panicking.rs", Swap("#[used(compiler)]", "")),
    ("panicking.rs", Before("pub fn panic_handler(", "crate::sys::dos::panic::end_unless_hooked(info);")),
    ("panicking.rs", Before("pub fn set_hook(", "crate::sys::dos::panic::note_hook();")),
    ("panicking.rs", Before("pub fn update_hook<", "crate::sys::dos::panic::note_hook();")),
    ("panicking.rs", Before("fn rust_panic(msg", "crate::sys::dos::panic::end();")),
    (
        "panicking.rs",
        Before(
            "fn default_hook(",
            "return crate::sys::dos::panic::report(info.location().unwrap(), &payload_as_str(info.payload()));",
        ),
    ),
    (
        "alloc.rs",
        Before(
            "fn default_alloc_error_hook(",
            "return crate::sys::dos::panic::report_failed_allocation(layout.size());",
        ),
    ),
    // A backtrace is always empty, so a program that uses `anyhow` need not carry the code that would print one.
    ("backtrace.rs", Before("fn create(", "return Backtrace { inner: Inner::Unsupported };")),
    ("backtrace.rs", Swap("=> &**c,", "=> if true { unreachable!() } else { &**c },")),
    // `sys/alloc.rs` of our layer says why the default allocator is not `System`.
    ("alloc.rs", Swap("Layout, System};", "Layout}; use crate::sys::dos::SystemHeap as System;")),
    // For the small model: two constants that it never uses, and the buffers of that other small system.
    ("sys/alloc/mod.rs", Swap("panic!(\"add a value for MIN_ALIGN\")", "1")),
    ("sys/thread/unsupported.rs", Swap("64 * 1024", "0")),
    ("sys/io/mod.rs", Swap("target_os = \"espidf\"", "target_pointer_width = \"16\"")),
];

/// The files are below `alloc/src`.
const IN_ALLOC: &[(&str, Edit)] = &[(
    "raw_vec/mod.rs",
    // A `Vec` of 32 KB cannot double, but it can still grow to fill a segment.
    Swap(
        "self.cap.as_inner() * 2",
        "cmp::min(self.cap.as_inner() * 2, 0xFFF0u16.checked_div(elem_layout.size() as u16).unwrap_or(0).into())",
    ),
)];

impl Edit {
    /// `None` if the text lacks the place. No line moves, so a panic in `std` names the line of Rust's own source.
    fn apply(&self, text: &str) -> Option<String> {
        let after_brace = |words: &str, addition: &str| {
            let start = text.find(words)?;
            let (before, after) = text.split_at(start + text[start..].find('{')? + 1);
            Some(format!("{before} {addition}{after}"))
        };
        match *self {
            Arm(items) => after_brace("cfg_select! {", &format!("target_os = \"dos\" => {{ {items} }}")),
            Before(head, statement) => after_brace(head, statement),
            Swap(old, new) => text.contains(old).then(|| text.replace(old, new)),
            Whole(items) => Some(items.into()),
            Append(items) => Some(format!("{text}{items}\n")),
        }
    }
}

/// `library` is the copy.
pub fn apply_all(library: &Path) -> Result<()> {
    for (folder, edits) in [("std/src", IN_STD), ("alloc/src", IN_ALLOC)] {
        for (name, edit) in edits {
            let path = library.join(folder).join(name);
            let text = fs::read_to_string(&path).with_context(|| format!("cannot read {folder}/{name}"))?;
            let edited = edit.apply(&text).with_context(|| format!("{folder}/{name} is not as that release has it"))?;
            fs::write(path, edited)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_moves_no_line_and_fails_without_its_place() {
        let text = "cfg_select! {\n_ => {}\n}\nfn f(a: u8) -> u8 {\na\n}\n";
        assert!(Arm("use x;").apply(text).unwrap().starts_with("cfg_select! { target_os = \"dos\" => { use x; }\n_"));
        assert!(Before("fn f(", "g();").apply(text).unwrap().ends_with("-> u8 { g();\na\n}\n"));
        assert_eq!([Before("fn g(", ""), Swap("u16", "")].map(|edit| edit.apply(text)), [None, None]);
    }
}
