//! The passes, in the order in which they run.

use std::ops::RangeInclusive;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// One step of the code generator. `docs/code-generator.md` says what each does and what it promises to the next.
///
/// It is written and parsed as its name, such as `stack-check`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Pass {
    /// From LLVM's form to the word form.
    Legalize,
    Simplify,
    Selects,
    Counters,
    Combine,
    Addressing,
    Sink,
    Schedule,
    /// From the word form to the machine form.
    Select,
    Allocate,
    Copies,
    Shortcuts,
    Frame,
    Branches,
    Peephole,
    Layout,
    /// The first that sees the whole program, with its stubs.
    Forward,
    StackCheck,
    Segments,
    Outline,
    /// From the machine form to bytes.
    Assemble,
}

impl Pass {
    /// Every pass, in order.
    pub fn all() -> impl Iterator<Item = Pass> {
        Pass::VARIANTS.iter().copied()
    }

    /// As `--dump-after` takes it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The pass that takes this one's result.
    pub fn next(self) -> Option<Pass> {
        Pass::all().find(|&other| other > self)
    }

    pub(crate) fn previous(self) -> Option<Pass> {
        Pass::all().take_while(|&other| other < self).last()
    }

    pub(crate) fn each(range: RangeInclusive<Pass>) -> impl Iterator<Item = Pass> {
        Pass::all().filter(move |pass| range.contains(pass))
    }
}
