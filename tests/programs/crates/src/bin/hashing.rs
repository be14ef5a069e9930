//! Prints the `hashing` case.

#![no_std]
#![no_main]

crate_cases::program!(hashing);
