//! Stands in the released folder of a crate that has moved, for those who depend on it by that path.

pub use moved::*;
