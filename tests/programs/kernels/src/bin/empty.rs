//! Runs the `empty` kernel.

#![no_std]
#![no_main]

kernels::program!(empty);
