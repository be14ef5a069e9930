//! Runs the `stock` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::stock);
