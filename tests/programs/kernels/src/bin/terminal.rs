//! Runs the `terminal` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::terminal);
