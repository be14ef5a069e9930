//! The kernels that are kept aside, to measure the code generator on code that it was not tuned for.
//!
//! Do not read their listings, or choose between optimisations by their figures.

pub mod cache;
pub mod dates;
pub mod json;
pub mod league;
pub mod lzw;
pub mod markup;
pub mod raycast;
pub mod rooms;
pub mod trie;

/// Each kernel's name and function.
pub const ALL: [(&str, crate::Kernel); 9] = [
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
