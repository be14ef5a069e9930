//! Prints the `siphash` case.

#![no_std]
#![no_main]

crate_cases::program!(siphash);
