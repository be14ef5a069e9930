//! Prints the `logging` case.

#![no_std]
#![no_main]

crate_cases::program!(logging);
