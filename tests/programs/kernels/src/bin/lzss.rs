//! Runs the `lzss` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::lzss);
