//! Runs the `fill` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::fill);
