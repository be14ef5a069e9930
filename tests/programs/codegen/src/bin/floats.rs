//! Prints the `floats` suite.

#![no_std]
#![no_main]

codegen_cases::program!(floats);
