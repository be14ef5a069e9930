//! Runs the `bounce` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::bounce);
