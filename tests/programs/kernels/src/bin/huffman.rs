//! Runs the `huffman` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::huffman);
