//! Runs the `gametree` kernel.

#![no_std]
#![no_main]

kernels::program!(gametree);
