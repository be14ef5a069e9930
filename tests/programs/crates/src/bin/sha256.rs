//! Prints the `sha256` case.

#![no_std]
#![no_main]

crate_cases::program!(sha256);
