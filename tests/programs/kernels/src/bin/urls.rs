//! Runs the `urls` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::urls);
