//! Runs the `utf8` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::utf8);
