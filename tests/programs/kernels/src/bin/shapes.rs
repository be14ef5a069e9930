//! Runs the `shapes` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::shapes);
