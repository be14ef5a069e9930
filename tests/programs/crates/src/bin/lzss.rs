//! Prints the `lzss` case.

#![no_std]
#![no_main]

crate_cases::program!(lzss);
