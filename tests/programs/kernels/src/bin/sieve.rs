//! Runs the `sieve` kernel.

#![no_std]
#![no_main]

kernels::program!(sieve);
