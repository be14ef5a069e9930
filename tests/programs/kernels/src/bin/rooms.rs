//! Runs the `rooms` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::rooms);
