//! The kernels that the code generator may be tuned on.

pub mod avl;
pub mod bounce;
pub mod cache;
pub mod calc;
pub mod config;
pub mod dates;
pub mod dither;
pub mod huffman;
pub mod json;
pub mod league;
pub mod lexer;
pub mod lzss;
pub mod lzw;
pub mod markup;
pub mod packbits;
pub mod packets;
pub mod raycast;
pub mod rooms;
pub mod rotate;
pub mod routes;
pub mod shapes;
pub mod stock;
pub mod symbols;
pub mod terminal;
pub mod trie;
pub mod weather;
pub mod wrap;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 27] = [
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
    ("json", json::run),
    ("dates", dates::run),
    ("league", league::run),
    ("rooms", rooms::run),
    ("markup", markup::run),
    ("lzw", lzw::run),
    ("raycast", raycast::run),
    ("trie", trie::run),
    ("cache", cache::run),
];
