//! Prints the `language` suite.

#![no_std]
#![no_main]

codegen_cases::program!(language);
