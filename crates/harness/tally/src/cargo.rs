//! Counts the tests that Cargo runs.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use harness_common::{Error, Result};
use host_tools::start_failure;

use crate::{Outcome, Tally};

/// Runs a `cargo test` command, showing its output and counting each of its tests.
pub fn cargo_tests(command: &mut Command, tally: &mut Tally) -> Result<()> {
    let mut cargo = command.stdout(Stdio::piped()).spawn().map_err(|cause| start_failure(command, cause))?;
    let mut explained = false;
    for line in BufReader::new(cargo.stdout.take().expect("piped above")).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        println!("{line}");
        if let Some((name, outcome)) = test_line(&line) {
            explained |= matches!(outcome, Outcome::Failed(_));
            tally.count(name, &outcome);
        }
    }
    let status = cargo.wait().map_err(|cause| Error::tool("cargo", cause))?;
    if !status.success() && !explained {
        tally.record("cargo test", Err(status));
    }
    Ok(())
}

fn test_line(line: &str) -> Option<(&str, Outcome)> {
    let (name, verdict) = line.strip_prefix("test ")?.split_once(" ... ")?;
    let outcome = match verdict.split([',', ' ']).next()? {
        "ok" => Outcome::Passed,
        "FAILED" => Outcome::Failed(String::new()),
        "ignored" => Outcome::Skipped(String::new()),
        _ => return None,
    };
    Some((name, outcome))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargo_s_lines_are_tallied_and_an_ignored_test_is_skipped() {
        let output = "running 3 tests\ntest a::b ... ok\ntest src/lib.rs - f (line 3) ... FAILED\n\
                      test c ... ignored, needs disks\ntest result: FAILED. 1 passed; 1 failed; 1 ignored";
        let mut tally = Tally::default();
        output.lines().filter_map(test_line).for_each(|(name, outcome)| tally.count(name, &outcome));
        assert_eq!(tally.to_string(), "failed: src/lib.rs - f (line 3)\n1 passed, 1 failed, 1 skipped");
    }
}
