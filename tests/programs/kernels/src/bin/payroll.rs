//! Runs the `payroll` kernel.

#![no_std]
#![no_main]

kernels::program!(aside::payroll);
