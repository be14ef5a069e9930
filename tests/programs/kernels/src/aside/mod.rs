//! The kernels that are kept aside, to measure the code generator on code that it was not tuned for.
//!
//! Do not read their listings, or choose between optimisations by their figures.

pub mod adpcm;
pub mod buddy;
pub mod chess;
pub mod fill;
pub mod fractal;
pub mod glob;
pub mod hexfile;
pub mod islands;
pub mod pairs;
pub mod payroll;
pub mod poker;
pub mod spell;
pub mod urls;
pub mod utf8;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 14] = [
    ("chess", chess::run),
    ("hexfile", hexfile::run),
    ("urls", urls::run),
    ("poker", poker::run),
    ("payroll", payroll::run),
    ("glob", glob::run),
    ("utf8", utf8::run),
    ("spell", spell::run),
    ("adpcm", adpcm::run),
    ("pairs", pairs::run),
    ("fill", fill::run),
    ("fractal", fractal::run),
    ("islands", islands::run),
    ("buddy", buddy::run),
];
