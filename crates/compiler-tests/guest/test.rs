//! Stands in for the crate `test`: the types in which `rustc --test` lists the tests, and a DOS program that runs some.

#![no_std]

#[cfg(target_pointer_width = "32")]
mod segment_ends;

use dos::console::write_bytes;

/// The host reads the fields up to `ignore`.
#[repr(C)]
pub struct TestDescAndFn {
    pub testfn: StaticTestFn,
    pub desc: TestDesc,
}

#[repr(C)]
pub struct TestDesc {
    pub name: StaticTestName,
    pub should_panic: ShouldPanic,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub compile_fail: bool,
    pub no_run: bool,
    pub test_type: TestType,
}

pub struct StaticTestFn(pub fn());
pub struct StaticTestName(pub &'static str);
pub struct ShouldPanic(bool);

/// rustc writes these as the cases of an enum. A release build has no messages to compare.
#[allow(non_snake_case, non_upper_case_globals)]
impl ShouldPanic {
    pub const No: Self = ShouldPanic(false);
    pub const Yes: Self = ShouldPanic(true);

    pub const fn YesWithMessage(_: &str) -> Self {
        Self::Yes
    }
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub trait TestResult {
    fn is_success(self) -> bool;
}

impl TestResult for () {
    fn is_success(self) -> bool {
        true
    }
}

impl<E> TestResult for Result<(), E> {
    fn is_success(self) -> bool {
        self.is_ok()
    }
}

pub fn assert_test_result(result: impl TestResult) {
    assert!(result.is_success());
}

unsafe extern "C" {
    /// Never defined: the host finds all the tests through the call.
    #[link_name = "tests.list"]
    safe fn list(tests: *const &TestDescAndFn);

    /// Defined by the host: the first of the tests to run. A null follows the last.
    #[link_name = "tests.chosen"]
    static CHOSEN: [Option<fn()>; 0];
}

pub fn test_main_static_abort(tests: &[&TestDescAndFn]) {
    list(tests.as_ptr());
}

#[cfg(target_pointer_width = "16")]
#[global_allocator]
static HEAP: dos::heap::Heap = dos::heap::Heap;

static mut STARTED: usize = 0;

/// Prints a line for each test that has not yet started.
#[unsafe(export_name = "start.dos")]
extern "C" fn run_the_rest() -> ! {
    // SAFETY: there is one thread, and the count stops at the null.
    while let Some(test) = unsafe { (&raw const CHOSEN).cast::<Option<fn()>>().add(STARTED).read() } {
        // SAFETY: as above.
        unsafe { STARTED += 1 };
        test();
        write_bytes(b"returned\n");
    }
    dos::process::exit(0)
}

/// What the test held on the stack and the heap is never given back.
#[unsafe(export_name = "runtime.trap")]
extern "C" fn trap() -> ! {
    write_bytes(b"panicked\n");
    run_the_rest()
}

#[unsafe(export_name = "runtime.stack_overflow")]
extern "C" fn stack_overflow() -> ! {
    write_bytes(b"overflowed its stack\n");
    dos::process::exit(1)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    trap()
}
