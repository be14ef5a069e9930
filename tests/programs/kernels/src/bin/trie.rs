//! Runs the `trie` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::trie);
