//! The kernels that are kept aside, to measure the code generator on code that it was not tuned for.
//!
//! Do not read their listings, or choose between optimisations by their figures.

pub mod avl;
pub mod calc;
pub mod dither;
pub mod lexer;
pub mod lzss;
pub mod stock;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 6] = [
    ("calc", calc::run),
    ("stock", stock::run),
    ("lexer", lexer::run),
    ("lzss", lzss::run),
    ("dither", dither::run),
    ("avl", avl::run),
];
