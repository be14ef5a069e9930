//! Converts between DOS's dates and the time since 1970. DOS knows no time zone, so its clock is taken as UTC.

use core::time::Duration;

use dos::file::DateTime;

const FIRST_YEAR: u16 = 1980;
/// A folder's entry has seven bits for the year.
const LAST_YEAR: u16 = FIRST_YEAR + 127;
/// From 1970 to 1980.
const DAYS_BEFORE_DOS: u16 = 3652;
const SECONDS_IN_DAY: u64 = 86_400;

fn is_leap(year: u16) -> bool {
    year.is_multiple_of(4) && year != 2100
}

fn days_in_year(year: u16) -> u16 {
    365 + u16::from(is_leap(year))
}

fn days_in_month(year: u16, month: u8) -> u16 {
    match month {
        2 => 28 + u16::from(is_leap(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The time since 1970. A file that has no date counts from the first day of 1980.
pub fn since_1970(time: DateTime) -> Duration {
    let days = DAYS_BEFORE_DOS
        + (FIRST_YEAR..time.year.min(LAST_YEAR)).map(days_in_year).sum::<u16>()
        + (1..time.month).map(|month| days_in_month(time.year, month)).sum::<u16>()
        + u16::from(time.day.saturating_sub(1));
    let minutes = u16::from(time.hour) * 60 + u16::from(time.minute);
    let seconds = u32::from(minutes) * 60 + u32::from(time.second);
    Duration::new(u64::from(days) * SECONDS_IN_DAY + u64::from(seconds), u32::from(time.hundredths) * 10_000_000)
}

/// The date and time, in whole seconds. `None` outside the years that DOS can store.
pub fn date_time(since_1970: Duration) -> Option<DateTime> {
    let mut days = u16::try_from(since_1970.as_secs() / SECONDS_IN_DAY).ok()?.checked_sub(DAYS_BEFORE_DOS)?;
    let (mut year, mut month) = (FIRST_YEAR, 1);
    while let Some(rest) = days.checked_sub(days_in_year(year)) {
        (days, year) = (rest, year + 1);
    }
    while let Some(rest) = days.checked_sub(days_in_month(year, month)) {
        (days, month) = (rest, month + 1);
    }
    let seconds = (since_1970.as_secs() % SECONDS_IN_DAY) as u32;
    let (hour, minute, second) = ((seconds / 3600) as u8, (seconds / 60 % 60) as u8, (seconds % 60) as u8);
    (year <= LAST_YEAR).then_some(DateTime { year, month, day: days as u8 + 1, hour, minute, second, hundredths: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_moments_convert_both_ways() {
        for (seconds, (year, month, day), (hour, minute, second)) in [
            (315_532_800, (1980, 1, 1), (0, 0, 0)),
            (951_868_799, (2000, 2, 29), (23, 59, 59)),
            (1_234_567_890, (2009, 2, 13), (23, 31, 30)),
            (4_107_542_400, (2100, 3, 1), (0, 0, 0)),
            (4_354_819_199, (2107, 12, 31), (23, 59, 59)),
        ] {
            let time = DateTime { year, month, day, hour, minute, second, hundredths: 0 };
            assert_eq!((since_1970(time).as_secs(), date_time(Duration::from_secs(seconds))), (seconds, Some(time)));
        }
    }

    #[test]
    fn times_that_dos_cannot_store_are_refused() {
        for seconds in [0, 315_532_799, 4_354_819_200, u64::MAX] {
            assert_eq!(date_time(Duration::from_secs(seconds)), None);
        }
    }
}
