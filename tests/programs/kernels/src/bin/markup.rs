//! Runs the `markup` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::markup);
