//! Runs the `lexer` kernel.

#![no_std]
#![no_main]

kernels::program!(tuning::lexer);
