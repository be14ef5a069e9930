//! Runs the `fractal` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::fractal);
