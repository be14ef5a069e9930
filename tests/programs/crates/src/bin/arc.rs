//! Prints the `arc` case.

#![no_std]
#![no_main]

crate_cases::program!(arc);
