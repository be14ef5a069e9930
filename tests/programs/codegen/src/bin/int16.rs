//! Prints the `int16` suite.

#![no_std]
#![no_main]

codegen_cases::program!(int16);
