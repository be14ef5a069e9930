//! What a test program says of its tests. `crates/runtime/dos-std/sysroot/test.rs` is the other side.

use std::time::Duration;

use anyhow::{Result, ensure};
use machine::Launch;
use tally::Outcome;

const RETURNED: u8 = 50;
const RETURNED_AN_ERROR: u8 = 1;
const PANICKED: u8 = 101;
const LIST_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Test {
    /// The command line that runs it.
    pub number: usize,
    pub name: String,
    /// Its file, line and column.
    pub place: String,
    /// The reason, which may be empty.
    pub ignored: Option<String>,
    /// What the message of its panic must contain, which may be nothing.
    pub expected_panic: Option<String>,
}

pub fn read(launch: &Launch) -> Result<Vec<Test>> {
    let run = machine::run_dos_with(launch, LIST_TIMEOUT)?;
    let [output, errors] = [&run.output, &run.errors].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(run.exit_code == 0, "the program ended with code {}: {output}{errors}", run.exit_code);
    let fields = Vec::from_iter(output.split_terminator('\0'));
    let (rows, rest) = fields.as_chunks();
    ensure!(rest.is_empty(), "the program printed no list, but {output:?}");
    let option = |field: &str| field.strip_prefix('+').map(String::from);
    let test = |(number, &[name, place, ignored, panic]): (usize, &[&str; 4])| Test {
        number,
        name: name.into(),
        place: place.into(),
        ignored: option(ignored),
        expected_panic: option(panic),
    };
    Ok(rows.iter().enumerate().map(test).collect())
}

impl Test {
    /// A failure's text is a note to add to the test's own output. It is empty if that says it all.
    pub fn judge(&self, exit_code: u8, errors: &[u8]) -> Outcome {
        let errors = String::from_utf8_lossy(errors);
        let message = errors.split_once("thread 'main' panicked at ").and_then(|(_, rest)| rest.split_once(":\n"));
        let message = message.map(|(_, message)| message.strip_suffix('\n').unwrap_or(message));
        Outcome::Failed(match (exit_code, message, &self.expected_panic) {
            (RETURNED, _, None) => return Outcome::Passed,
            (RETURNED, _, Some(_)) => format!("test did not panic as expected at {}", self.place),
            (PANICKED, Some(message), Some(expected)) if message.contains(expected) => return Outcome::Passed,
            (PANICKED, Some(message), Some(expected)) => format!(
                "panic did not contain expected string\n      panic message: {message:?}\n expected substring: {expected:?}"
            ),
            (PANICKED, Some(_), None) => String::new(),
            (RETURNED_AN_ERROR, ..) if errors.contains("Error: ") => String::new(),
            _ => format!("the test ended the program with code {exit_code}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(expected_panic: Option<&str>, exit_code: u8, errors: &str) -> bool {
        let expected_panic = expected_panic.map(String::from);
        let test = Test { number: 0, name: String::new(), place: String::new(), ignored: None, expected_panic };
        test.judge(exit_code, errors.as_bytes()) == Outcome::Passed
    }

    #[test]
    fn only_a_return_or_the_expected_panic_passes() {
        let panic = "noise\nthread 'main' panicked at src/lib.rs:1:2:\ntoo big:\n9\n";
        assert!(
            passes(None, RETURNED, "") && passes(Some(""), PANICKED, panic) && passes(Some("big:\n9"), PANICKED, panic)
        );
        assert!(!passes(None, 0, "") && !passes(None, PANICKED, panic) && !passes(Some(""), RETURNED, ""));
        // Neither the place nor other output is the message, and a stack overflow has none.
        assert!(!passes(Some("lib.rs"), PANICKED, panic) && !passes(Some("noise"), PANICKED, panic));
        assert!(!passes(Some(""), PANICKED, ""));
    }
}
