//! Runs the `pairs` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::pairs);
