//! Runs the `poker` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::poker);
