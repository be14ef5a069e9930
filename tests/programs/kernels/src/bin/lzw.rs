//! Runs the `lzw` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::lzw);
