//! Runs the `json` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::json);
