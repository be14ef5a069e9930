//! Runs the `dates` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::dates);
