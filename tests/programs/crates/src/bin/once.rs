//! Prints the `once` case.

#![no_std]
#![no_main]

crate_cases::program!(once);
