//! Runs the `weather` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::weather);
