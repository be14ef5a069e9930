//! Runs the `league` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::league);
