//! Runs the `symbols` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::symbols);
