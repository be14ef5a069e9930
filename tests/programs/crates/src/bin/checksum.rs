//! Prints the `checksum` case.

#![no_std]
#![no_main]

crate_cases::program!(checksum);
