//! Runs the `bytecode` kernel.

#![no_std]
#![no_main]

kernels::program!(bytecode);
