//! Prints the `atomics` suite.

#![no_std]
#![no_main]

codegen_cases::program!(atomics);
