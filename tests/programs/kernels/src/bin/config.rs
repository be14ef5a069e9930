//! Runs the `config` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::config);
