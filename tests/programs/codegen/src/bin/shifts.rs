//! Prints the `shifts` suite.

#![no_std]
#![no_main]

codegen_cases::program!(shifts);
