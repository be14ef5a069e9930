//! The structures of Windows' NE files and of resources, for those who write them and those who read them.

pub mod exports;
mod fault;
mod module;
pub mod raw;
pub mod read;
pub mod res;
mod resource;

pub use fault::{Fault, Setting};
pub use module::{DataInstances, EntryName, Export, Import, ModuleInfo, ModuleKind, SegmentOptions, Stub, base_name};
pub use resource::{Resource, ResourceId};
