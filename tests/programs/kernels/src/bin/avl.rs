//! Runs the `avl` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::avl);
