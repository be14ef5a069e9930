//! Runs the `dither` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::dither);
