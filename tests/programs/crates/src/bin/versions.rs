//! Prints the `versions` case.

#![no_std]
#![no_main]

crate_cases::program!(versions);
