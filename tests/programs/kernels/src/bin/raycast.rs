//! Runs the `raycast` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::raycast);
