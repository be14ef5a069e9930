//! Runs the `adpcm` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::adpcm);
