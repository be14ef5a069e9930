//! The kernels that the code generator may be tuned on.

pub mod bounce;
pub mod config;
pub mod huffman;
pub mod packbits;
pub mod packets;
pub mod rotate;
pub mod routes;
pub mod shapes;
pub mod symbols;
pub mod terminal;
pub mod weather;
pub mod wrap;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 12] = [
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
];
