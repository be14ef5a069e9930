//! Derives errors, and follows them to their sources.

use alloc::string::ToString;
use core::error::Error;
use core::num::ParseIntError;

use crate::input::hidden;

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("that is no number")]
    Number(#[from] ParseIntError),
    #[error("{cars:>5} cars are more than {most:#x}")]
    Full { cars: u32, most: u32 },
}

fn load(input: &str) -> Result<u32, Fault> {
    let (cars, most) = (input.parse()?, 40);
    if cars > most { Err(Fault::Full { cars, most }) } else { Ok(cars) }
}

pub fn run() {
    for input in hidden(["31", "410", "many", "99999999999"]) {
        match load(input) {
            Ok(cars) => println!("{cars}"),
            Err(fault) => println!("{fault}: {:?}", fault.source().map(ToString::to_string)),
        }
    }
}
