//! Runs the `json` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::json);
