//! The kernels that are kept aside, to measure the code generator on code that it was not tuned for.
//!
//! Do not read their listings, or choose between optimisations by their figures.

pub mod fill;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 1] = [("fill", fill::run)];
