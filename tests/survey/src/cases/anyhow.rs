//! Builds chains of errors, prints them, and finds their causes again.

use core::num::ParseIntError;

use anyhow::{Context, Result, ensure};

use crate::input::hidden;

fn hour(time: &str) -> Result<u8> {
    let (hour, _) = time.split_once(':').context("no colon")?;
    let hour = hour.parse().with_context(|| alloc::format!("`{hour}` is no number"))?;
    ensure!(hour < 24, "a day has no hour {hour}");
    Ok(hour)
}

pub fn run() {
    for time in hidden(["06:15", "noon", "x:30", "300:00", "25:00"]) {
        match hour(time).context("cannot read the time") {
            Ok(hour) => println!("{hour}"),
            Err(error) => println!("{error:#} {:?}", error.downcast_ref::<ParseIntError>()),
        }
    }
}
