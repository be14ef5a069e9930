//! Runs the `crc16` kernel.

#![no_std]
#![no_main]

kernels::program!(crc16);
