//! Prints the `locks` case.

#![no_std]
#![no_main]

crate_cases::program!(locks);
