//! Runs the `search` kernel.

#![no_std]
#![no_main]

kernels::program!(search);
