//! Prints the `int8` suite.

#![no_std]
#![no_main]

codegen_cases::program!(int8);
