//! Prints the `int32` suite.

#![no_std]
#![no_main]

codegen_cases::program!(int32);
