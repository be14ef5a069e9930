//! Runs the `chess` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::chess);
