//! Runs the `calc` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::calc);
