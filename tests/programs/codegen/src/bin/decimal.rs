//! Prints the `decimal` suite.

#![no_std]
#![no_main]

codegen_cases::program!(decimal);
