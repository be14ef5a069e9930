//! Released names that now live in `ne-format`.

pub use ne_format::{DataInstances, EntryName, Export, Import, ModuleInfo, ModuleKind, SegmentOptions, Stub};
pub use ne_format::{Resource, ResourceId, exports, read};
