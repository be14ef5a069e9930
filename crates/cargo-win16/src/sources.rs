//! The sources of the runtime crates, which travel inside the binary. `build.rs` lists them.

const ALL: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/runtime.rs"));

/// Each Rust file of a crate: its path there, and its text.
pub fn of(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    ALL.iter().filter(move |(owner, ..)| *owner == name).map(|&(_, path, text)| (path, text))
}
