//! Runs the `crc32` kernel.

#![no_std]
#![no_main]

kernels::program!(crc32);
