//! Runs the `rotate` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::rotate);
