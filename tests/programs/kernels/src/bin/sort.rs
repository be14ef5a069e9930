//! Runs the `sort` kernel.

#![no_std]
#![no_main]

kernels::program!(sort);
