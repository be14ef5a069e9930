//! Runs the `cache` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::cache);
