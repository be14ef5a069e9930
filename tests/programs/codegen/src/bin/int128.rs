//! Prints the `int128` suite.

#![no_std]
#![no_main]

codegen_cases::program!(int128);
