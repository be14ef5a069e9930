//! Parses dates, counts with them, and formats them.

use chrono::{DateTime, Datelike, Months, TimeDelta};

use crate::input::hidden;

pub fn run() {
    for input in hidden(["1985-11-20T09:30:00-08:00", "2024-01-31T23:59:59.25+05:45", "1900-02-29T00:00:00Z"]) {
        match DateTime::parse_from_rfc3339(input) {
            Ok(time) => {
                let later = time + Months::new(1) + TimeDelta::hours(10_000);
                println!("{} {:?} {}", time.timestamp(), time.iso_week(), later.to_utc().format("%A %e %B %Y, %T%.3f"));
            }
            Err(error) => println!("{error}"),
        }
    }
}
