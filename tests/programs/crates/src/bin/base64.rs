//! Prints the `base64` case.

#![no_std]
#![no_main]

crate_cases::program!(base64);
