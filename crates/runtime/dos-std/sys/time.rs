//! The clocks. Both come from DOS's, which ticks every 55 ms.

use dos::file::DateTime;

use crate::sync::nonpoison::Mutex;
use crate::time::Duration;

pub fn since_1970() -> Duration {
    dos_std::calendar::since_1970(DateTime::now())
}

/// A time that never goes back, even if the user sets the clock, or DOS misses a midnight.
pub fn monotonic() -> Duration {
    struct Clock {
        last_reading: Duration,
        total: Duration,
    }
    static CLOCK: Mutex<Clock> = Mutex::new(Clock { last_reading: Duration::ZERO, total: Duration::ZERO });
    let (mut clock, reading) = (CLOCK.lock(), since_1970());
    *clock = Clock { last_reading: reading, total: clock.total + reading.saturating_sub(clock.last_reading) };
    clock.total
}

pub fn sleep(duration: Duration) {
    if duration.is_zero() {
        return;
    }
    // Part of this tick has gone already, so counting starts with the next.
    let called = monotonic();
    let start = crate::iter::repeat_with(monotonic).find(|&now| now > called).unwrap_or(called);
    while monotonic() - start < duration {}
}
