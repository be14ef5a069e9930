//! Runs the `islands` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::islands);
