//! The code segment that a function is in.

use std::sync::Arc;

/// A segment's name, as the linker takes it. The default is the main segment.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CodeSegment(Option<Arc<str>>);

impl CodeSegment {
    pub fn named(name: &str) -> CodeSegment {
        CodeSegment((name != platform::MAIN_SEGMENT).then(|| name.into()))
    }

    pub fn name(&self) -> &str {
        self.0.as_deref().unwrap_or(platform::MAIN_SEGMENT)
    }

    /// One of the segments that this one is cut into, counted from 1.
    pub fn part(&self, number: usize) -> CodeSegment {
        if number == 1 { self.clone() } else { CodeSegment::named(&format!("{}#{number}", self.name())) }
    }
}
