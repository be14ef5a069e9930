//! The harness under the one name that its first release had. The code is in the crates of `crates/harness`.

mod compat;

pub use compat::*;
