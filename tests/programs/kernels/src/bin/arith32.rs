//! Runs the `arith32` kernel.

#![no_std]
#![no_main]

kernels::program!(arith32);
