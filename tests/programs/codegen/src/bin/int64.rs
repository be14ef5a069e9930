//! Prints the `int64` suite.

#![no_std]
#![no_main]

codegen_cases::program!(int64);
