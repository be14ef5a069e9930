//! Prints the `http` case.

#![no_std]
#![no_main]

crate_cases::program!(http);
