//! Prints the `numbers` case.

#![no_std]
#![no_main]

crate_cases::program!(numbers);
