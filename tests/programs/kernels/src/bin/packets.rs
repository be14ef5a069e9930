//! Runs the `packets` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::packets);
