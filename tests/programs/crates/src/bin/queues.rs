//! Prints the `queues` case.

#![no_std]
#![no_main]

crate_cases::program!(queues);
