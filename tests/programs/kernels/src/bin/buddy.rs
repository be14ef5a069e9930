//! Runs the `buddy` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::buddy);
