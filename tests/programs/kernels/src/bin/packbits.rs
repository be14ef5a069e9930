//! Runs the `packbits` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::packbits);
