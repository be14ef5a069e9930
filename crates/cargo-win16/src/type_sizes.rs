//! Names a type that no segment can hold. With 32-bit pointers rustc itself allows 2 GB.

use anyhow::{Result, bail};

/// Makes rustc print the size of each type that it lays out for a crate.
pub const FLAG: &str = "-Zprint-type-sizes";
const MOST_BYTES: u64 = 65_520;

/// `printed` is rustc's standard output.
pub fn check(printed: &str) -> Result<()> {
    let types = printed.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("print-type-size type: `")?.rsplit_once("`: ")?;
        Some((name.to_owned(), rest.split_once(" bytes")?.0.parse().ok()?))
    });
    complaint(types).map_or(Ok(()), |complaint| bail!(complaint))
}

/// The same for a type that only a dependency lays out. `ir` has debug information.
pub fn find_in(ir: &str) -> Option<String> {
    complaint(llvm_text::type_sizes(ir).into_iter())
}

fn complaint(types: impl Iterator<Item = (String, u64)>) -> Option<String> {
    let oversized = types.filter(|&(_, bytes)| bytes > MOST_BYTES);
    // Whatever wraps the culprit is at least as large, and has a longer name.
    let (bytes, _, name) = oversized.map(|(name, bytes)| (bytes, name.len(), name)).min()?;
    Some(format!(
        "the type `{name}` takes {bytes} bytes, but one value must fit a segment, which holds {MOST_BYTES}; \
         divide it into parts, each in a `Box` or a static of its own"
    ))
}
