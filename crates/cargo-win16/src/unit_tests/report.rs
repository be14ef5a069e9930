//! Writes about tests in the words of `cargo test`, which people and tools know how to read.

use std::time::Duration;

use tally::Outcome;

use super::list::Test;

pub struct Finished<'a> {
    pub test: &'a Test,
    pub outcome: Outcome,
    /// Its standard output, and then its standard error.
    pub output: Vec<u8>,
}

impl Finished<'_> {
    pub fn line(&self) -> String {
        let name = &self.test.name;
        let mode = if self.test.expected_panic.is_some() { " - should panic" } else { "" };
        match &self.outcome {
            Outcome::Passed => format!("test {name}{mode} ... ok"),
            Outcome::Skipped(reason) if reason.is_empty() => format!("test {name} ... ignored"),
            Outcome::Skipped(reason) => format!("test {name} ... ignored, {reason}"),
            _ => format!("test {name}{mode} ... FAILED"),
        }
    }

    fn details(&self) -> String {
        let mut text = String::from_utf8_lossy(&self.output).replace("\r\n", "\n");
        if let Outcome::Failed(note) = &self.outcome
            && !note.is_empty()
        {
            text += &format!("{}note: {note}\n", if text.is_empty() || text.ends_with('\n') { "" } else { "\n" });
        }
        if text.is_empty() { text } else { format!("---- {} stdout ----\n{text}\n", self.test.name) }
    }
}

fn counted(count: usize) -> String {
    format!("{count} test{}", if count == 1 { "" } else { "s" })
}

pub fn list(tests: &[&Test]) -> String {
    let rows = String::from_iter(tests.iter().map(|test| format!("{}: test\n", test.name)));
    format!("{rows}\n{}, 0 benchmarks\n", counted(tests.len()))
}

pub fn heading(count: usize) -> String {
    format!("\nrunning {}\n", counted(count))
}

pub fn summary(all: &[Finished], filtered_out: usize, shows_successes: bool, time: Duration) -> String {
    let passed = Vec::from_iter(all.iter().filter(|it| it.outcome == Outcome::Passed));
    let failed = Vec::from_iter(all.iter().filter(|it| matches!(it.outcome, Outcome::Failed(_))));
    let section = |title: &str, tests: &[&Finished]| {
        let details = String::from_iter(tests.iter().map(|it| it.details()));
        let names = String::from_iter(tests.iter().map(|it| format!("    {}\n", it.test.name)));
        if tests.is_empty() { String::new() } else { format!("\n{title}:\n\n{details}\n{title}:\n{names}") }
    };
    format!(
        "{}{}\ntest result: {}. {} passed; {} failed; {} ignored; 0 measured; {filtered_out} filtered out; \
         finished in {:.2}s\n\n",
        section("successes", if shows_successes { &passed } else { &[] }),
        section("failures", &failed),
        if failed.is_empty() { "ok" } else { "FAILED" },
        passed.len(),
        failed.len(),
        all.len() - passed.len() - failed.len(),
        time.as_secs_f64()
    )
}
