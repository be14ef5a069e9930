//! Prints the `portable` case.

#![no_std]
#![no_main]

crate_cases::program!(portable);
