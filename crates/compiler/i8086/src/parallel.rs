//! Runs jobs on all the host's cores, with results that do not depend on which finishes first.
//!
//! The threads are our own. In a shared pool, a thread that waits here could take up a job of the caller's that needs a
//! lock which the caller holds.

use std::collections::BinaryHeap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::thread;

/// Less work than this does not pay for another thread.
const COST_PER_THREAD: usize = 1000;
/// That of a main thread.
const STACK_BYTES: usize = 8 << 20;

pub struct Job<I> {
    pub input: I,
    /// About how many instructions it has to work on.
    pub cost: usize,
    /// The places of the earlier jobs whose results it reads.
    pub needs: Vec<usize>,
}

struct Queue<I> {
    /// The input of each job that has not begun, and how many of its needs are unfinished.
    waiting: Vec<(Option<I>, usize)>,
    /// The job that holds up the most work comes first.
    ready: BinaryHeap<(usize, usize)>,
    /// How many jobs are yet to begin.
    left: usize,
}

/// The result of each job. `work` is given its input, and the results of its `needs`.
pub fn run<I: Send, T: Send + Sync>(jobs: Vec<Job<I>>, work: impl Fn(I, &[&T]) -> T + Sync) -> Vec<T> {
    let useful = jobs.iter().map(|job| job.cost).sum::<usize>() / COST_PER_THREAD;
    run_on(if useful > 1 { thread::available_parallelism().map_or(1, usize::from).min(useful) } else { 1 }, jobs, work)
}

fn run_on<I: Send, T: Send + Sync>(threads: usize, jobs: Vec<Job<I>>, work: impl Fn(I, &[&T]) -> T + Sync) -> Vec<T> {
    let (mut users, mut urgency) = (vec![Vec::new(); jobs.len()], vec![0; jobs.len()]);
    for (place, job) in jobs.iter().enumerate().rev() {
        assert!(job.needs.iter().all(|&need| need < place), "a job needs a later one");
        urgency[place] = job.cost + users[place].iter().map(|&user| urgency[user]).max().unwrap_or(0);
        job.needs.iter().for_each(|&need| users[need].push(place));
    }
    let (waiting, needs): (Vec<_>, Vec<_>) =
        jobs.into_iter().map(|job| ((Some(job.input), job.needs.len()), job.needs)).unzip();
    let ready = (0..needs.len()).filter(|&place| needs[place].is_empty()).map(|it| (urgency[it], it)).collect();
    let (queue, changed) = (Mutex::new(Queue { waiting, ready, left: needs.len() }), Condvar::new());
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let results = Vec::from_iter(needs.iter().map(|_| OnceLock::new()));

    let take = || {
        let queue = changed.wait_while(lock(), |queue| queue.left > 0 && queue.ready.is_empty());
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        queue.left = queue.left.checked_sub(1)?;
        let (_, place) = queue.ready.pop()?;
        Some((place, queue.waiting[place].0.take()?))
    };
    let serve = || {
        while let Some((place, input)) = take() {
            let given = Vec::from_iter(needs[place].iter().map(|&need| results[need].wait()));
            let outcome = catch_unwind(AssertUnwindSafe(|| _ = results[place].set(work(input, &given))));
            let mut queue = lock();
            if let Err(panic) = outcome {
                // The other threads would wait for ever.
                queue.left = 0;
                changed.notify_all();
                resume_unwind(panic);
            }
            for &user in &users[place] {
                queue.waiting[user].1 -= 1;
                if queue.waiting[user].1 == 0 {
                    queue.ready.push((urgency[user], user));
                }
            }
            changed.notify_all();
        }
    };
    thread::scope(|scope| {
        // If the system has no thread to give, those that there are do all the work.
        (1..threads).for_each(|_| drop(thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve)));
        serve();
    });
    results.into_iter().map(|result| result.into_inner().expect("every job has run")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each needs those whose numbers divide its own.
    fn jobs() -> Vec<Job<usize>> {
        let divisors = |number: usize| (1..number).filter(|&it| number.is_multiple_of(it)).collect();
        (0..300).map(|number| Job { input: number, cost: number % 7, needs: divisors(number) }).collect()
    }

    #[test]
    fn a_job_gets_what_it_needs_on_any_number_of_threads() {
        let work = |number: usize, given: &[&usize]| given.iter().fold(number, |sum, &&it| (3 * sum + it) % 9973);
        let mut expected = Vec::new();
        for Job { input, needs, .. } in jobs() {
            expected.push(work(input, &Vec::from_iter(needs.iter().map(|&need| &expected[need]))));
        }
        for threads in [1, 2, 5] {
            assert_eq!(run_on(threads, jobs(), work), expected);
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_leaves_no_thread_waiting() {
        run_on(3, jobs(), |number, _| assert_ne!(number, 1));
    }
}
