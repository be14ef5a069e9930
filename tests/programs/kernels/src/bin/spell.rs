//! Runs the `spell` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::spell);
