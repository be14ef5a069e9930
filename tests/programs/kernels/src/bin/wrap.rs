//! Runs the `wrap` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::wrap);
