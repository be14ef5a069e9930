//! Counts checks, and prints a line for each.

mod cargo;

use std::sync::{Mutex, PoisonError};
use std::{fmt, thread};

use rayon::ThreadPoolBuilder;

pub use self::cargo::cargo_tests;

/// A session mostly waits: DOSBox never runs ahead of the clock, and needs about a third of a core to keep up.
const JOBS_PER_CORE: usize = 3;
/// More sessions at once than this gain little.
const MAX_JOBS: usize = 8;

/// How one check went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It ran and held.
    Passed,
    /// It did not hold, for this reason.
    Failed(String),
    /// It could not run, for this reason.
    Skipped(String),
}

impl<E: fmt::Display> From<Result<(), E>> for Outcome {
    fn from(result: Result<(), E>) -> Self {
        result.map_or_else(|error| Self::Failed(format!("{error:#}")), |()| Self::Passed)
    }
}

/// The checks so far. It displays as `N passed, N failed, N skipped`, below the names of any that failed.
#[derive(Debug, Default)]
pub struct Tally {
    passed: usize,
    failed: Vec<String>,
    skipped: usize,
}

impl Tally {
    /// Counts a check and prints its line.
    pub fn record(&mut self, name: &str, outcome: impl Into<Outcome>) {
        let outcome = outcome.into();
        match &outcome {
            Outcome::Passed => println!("ok       {name}"),
            Outcome::Failed(reason) => println!("FAILED   {name}\n         {}", reason.replace('\n', "\n         ")),
            Outcome::Skipped(reason) => println!("skipped  {name}: {reason}"),
        }
        self.count(name, &outcome);
    }

    /// Does named jobs, several at once, and records each as a check.
    pub fn record_in_parallel<J: Send>(&mut self, jobs: Vec<(String, J)>, work: impl Fn(J) -> Outcome + Sync) {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let pool = match ThreadPoolBuilder::new().num_threads((cores * JOBS_PER_CORE).min(MAX_JOBS)).build() {
            Ok(pool) => pool,
            Err(error) => return self.record("starting the checks", Err(error)),
        };
        let (tally, work) = (&Mutex::new(self), &work);
        pool.scope_fifo(|scope| {
            for (name, job) in jobs {
                scope.spawn_fifo(move |_| {
                    let outcome = work(job);
                    tally.lock().unwrap_or_else(PoisonError::into_inner).record(&name, outcome);
                });
            }
        });
    }

    /// Counts a check that has printed its own line.
    pub fn count(&mut self, name: &str, outcome: &Outcome) {
        match outcome {
            Outcome::Passed => self.passed += 1,
            Outcome::Failed(_) => self.failed.push(name.to_owned()),
            Outcome::Skipped(_) => self.skipped += 1,
        }
    }

    /// Takes over the checks of another tally, such as one that another thread kept.
    pub fn add(&mut self, other: Tally) {
        self.passed += other.passed;
        self.failed.extend(other.failed);
        self.skipped += other.skipped;
    }

    /// Whether nothing has failed.
    pub fn is_success(&self) -> bool {
        self.failed.is_empty()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.failed.iter().try_for_each(|name| writeln!(formatter, "failed: {name}"))?;
        write!(formatter, "{} passed, {} failed, {} skipped", self.passed, self.failed.len(), self.skipped)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn jobs_run_side_by_side_and_each_is_counted() {
        let outcomes = [Outcome::Failed("why".into()), Outcome::Skipped("why".into())];
        let (mut tally, both_started) = (Tally::default(), Barrier::new(2));
        tally.record("alone", Outcome::Passed);
        tally.record_in_parallel(["a", "b"].map(String::from).into_iter().zip(outcomes).collect(), |outcome| {
            both_started.wait();
            outcome
        });
        assert_eq!(tally.to_string(), "failed: a\n1 passed, 1 failed, 1 skipped");
        assert!(!tally.is_success());

        let mut sum = Tally::default();
        sum.record("another", Outcome::Passed);
        sum.add(tally);
        assert_eq!(sum.to_string(), "failed: a\n2 passed, 1 failed, 1 skipped");
    }
}
