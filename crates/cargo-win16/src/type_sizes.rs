//! Refuses a type that no segment can hold. With 32-bit pointers rustc allows 2 GB, but it can list its types' sizes.

use anyhow::{Result, bail};

/// Makes rustc print the list.
pub const FLAG: &str = "-Zprint-type-sizes";
const MOST_BYTES: u64 = 65_520;

/// `printed` is rustc's standard output.
pub fn check(printed: &str) -> Result<()> {
    let types = printed.lines().filter_map(|line| {
        let (name, rest) = line.strip_prefix("print-type-size type: `")?.rsplit_once("`: ")?;
        Some((rest.split_once(" bytes")?.0.parse::<u64>().ok()?, name))
    });
    // Whatever wraps the culprit is at least as large, and has a longer name.
    match types.filter(|&(bytes, _)| bytes > MOST_BYTES).min_by_key(|&(bytes, name)| (bytes, name.len())) {
        Some((bytes, name)) => bail!(
            "the type `{name}` takes {bytes} bytes, but one value must fit a segment, which holds {MOST_BYTES}; \
             divide it into parts, each in a `Box` or a static of its own"
        ),
        None => Ok(()),
    }
}
