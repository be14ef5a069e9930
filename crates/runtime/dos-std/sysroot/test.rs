//! The crate `test`, in whose types `rustc --test` lists a crate's tests.
//!
//! Nothing unwinds, so each run of the program does one test, whose number is its command line. Without a number it
//! lists them. `cargo-win16/src/unit_tests/list.rs` reads that list, and knows the exit codes.

use std::process::{self, ExitCode, Termination};

/// It is not 0, so that a test which ends the program does not pass.
const RETURNED: i32 = 50;

pub struct TestDescAndFn {
    pub desc: TestDesc,
    pub testfn: StaticTestFn,
}

pub struct TestDesc {
    pub name: StaticTestName,
    pub ignore: bool,
    pub ignore_message: Option<&'static str>,
    pub should_panic: ShouldPanic,
    pub source_file: &'static str,
    pub start_line: usize,
    pub start_col: usize,
    pub end_line: usize,
    pub end_col: usize,
    pub compile_fail: bool,
    pub no_run: bool,
    pub test_type: TestType,
}

pub struct StaticTestName(pub &'static str);

/// It returns whether the test's result was a success.
pub struct StaticTestFn(pub fn() -> bool);

pub enum ShouldPanic {
    No,
    Yes,
    YesWithMessage(&'static str),
}

pub enum TestType {
    UnitTest,
    IntegrationTest,
    Unknown,
}

pub fn assert_test_result(result: impl Termination) -> bool {
    result.report() == ExitCode::SUCCESS
}

pub fn test_main_static_abort(tests: &[&TestDescAndFn]) {
    let mut buffer = [0; 127];
    let digits = dos::process::command_line(&mut buffer);
    if digits.is_empty() {
        return tests.iter().for_each(|test| list(&test.desc));
    }
    let number = digits.iter().fold(0, |number, digit| number * 10 + usize::from(digit - b'0'));
    process::exit(if (tests[number].testfn.0)() { RETURNED } else { 1 })
}

/// Each field ends in a NUL. An option is empty, or has `+` before its text.
fn list(test: &TestDesc) {
    let expected_panic = match test.should_panic {
        ShouldPanic::No => None,
        ShouldPanic::Yes => Some(""),
        ShouldPanic::YesWithMessage(message) => Some(message),
    };
    print!("{}\0{}:{}:{}\0", test.name.0, test.source_file, test.start_line, test.start_col);
    for option in [test.ignore.then_some(test.ignore_message.unwrap_or("")), expected_panic] {
        print!("{}{}\0", if option.is_some() { "+" } else { "" }, option.unwrap_or(""));
    }
}
