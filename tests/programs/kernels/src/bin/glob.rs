//! Runs the `glob` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::glob);
