//! Runs the `routes` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::routes);
