//! The kernels that the code generator may be tuned on.

pub mod avl;
pub mod bounce;
pub mod calc;
pub mod config;
pub mod dither;
pub mod huffman;
pub mod lexer;
pub mod lzss;
pub mod packbits;
pub mod packets;
pub mod rotate;
pub mod routes;
pub mod shapes;
pub mod stock;
pub mod symbols;
pub mod terminal;
pub mod weather;
pub mod wrap;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 18] = [
    ("config", config::run),
    ("packets", packets::run),
    ("bounce", bounce::run),
    ("weather", weather::run),
    ("terminal", terminal::run),
    ("wrap", wrap::run),
    ("huffman", huffman::run),
    ("packbits", packbits::run),
    ("rotate", rotate::run),
    ("shapes", shapes::run),
    ("routes", routes::run),
    ("symbols", symbols::run),
    ("calc", calc::run),
    ("stock", stock::run),
    ("lexer", lexer::run),
    ("lzss", lzss::run),
    ("dither", dither::run),
    ("avl", avl::run),
];
