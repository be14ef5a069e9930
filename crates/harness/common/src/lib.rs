//! What the crates of the harness share: one error, the names of the systems, screenshots, and the host's folders.

mod error;
mod folders;
mod frame;
mod system;

pub use error::{At, Error, Result};
pub use folders::{data_folder, lock_file, remove_folder, replace_file, scratch_folder};
pub use frame::{Frame, Point, Region};
pub use system::{Adapter, Dos, Release, System, Video};
