//! Statistics of a weather station's records, as chains of iterators.

use crate::{mix, next};

#[derive(Clone, Copy, Default)]
struct Day {
    low: i16,
    high: i16,
    rain: u8,
    wind: u8,
}

fn wettest_week(days: &[Day]) -> u16 {
    days.chunks(7).map(|week| week.iter().map(|day| u16::from(day.rain)).sum()).max().unwrap_or(0)
}

fn sharpest_change(days: &[Day]) -> u16 {
    days.windows(2).map(|pair| pair[0].high.abs_diff(pair[1].high)).max().unwrap_or(0)
}

fn longest_drought(days: &[Day]) -> usize {
    days.split(|day| day.rain > 0).map(<[Day]>::len).max().unwrap_or(0)
}

fn last_frost(days: &[Day]) -> Option<usize> {
    days.iter().rposition(|day| day.low < 0)
}

fn warmer_days(days: &[Day], earlier: &[Day]) -> usize {
    days.iter().zip(earlier).filter(|(day, before)| day.low + day.high > before.low + before.high).count()
}

fn wind_before_storm(days: &[Day]) -> u16 {
    days.iter().take_while(|day| day.wind < 62).map(|day| u16::from(day.wind)).sum()
}

/// Makes up a year, and reports on many stretches of it.
pub fn run(mut seed: u16) -> u16 {
    let mut year = [Day::default(); 365];
    for day in &mut year {
        seed = next(seed);
        let low = (seed % 200) as i16 - 20;
        let rain = if seed & 0x300 == 0 { (seed >> 11) as u8 } else { 0 };
        *day = Day { low, high: low + (seed >> 9) as i16, rain, wind: (seed >> 4 & 63) as u8 };
    }
    let mut checksum = 0;
    for start in (0..180).step_by(3) {
        seed = next(seed);
        let days = &year[start..start + 120 + usize::from(seed % 64)];
        let report = [
            wettest_week(days),
            sharpest_change(days),
            longest_drought(days) as u16,
            last_frost(days).map_or(999, |index| index as u16),
            warmer_days(days, &year) as u16,
            wind_before_storm(days),
        ];
        checksum = report.into_iter().fold(checksum, mix);
    }
    checksum
}
