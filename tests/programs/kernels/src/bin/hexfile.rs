//! Runs the `hexfile` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::hexfile);
