//! Gives a program more stack than its `.def` file says, if it has asked for that with `win16::stack::grow_to_fit`.

use i8086::StackUse;
use llvm_text::Module;
use ne_linker::ModuleInfo;
use platform::System;

use crate::report::stack_needed;

/// The function that does not exist, and that such a program calls.
pub const GROWTH_MARKER: &str = "win16.grows_stack";

/// The deepest chain counts each recursive function once, so this leaves some room for more.
const SPARE_BYTES: u32 = 512;

pub fn may_grow(module: &Module) -> bool {
    module.calls_to(GROWTH_MARKER).next().is_some()
}

/// The size to build with, if that of `definition` is too small and a larger one can be had.
pub fn grown_size(stack: &StackUse, definition: &ModuleInfo) -> Option<u16> {
    let (needed, size) = (stack_needed(stack, System::Windows), definition.effective_stack_size());
    u16::try_from((needed + SPARE_BYTES).next_multiple_of(16)).ok().filter(|_| needed > size.into())
}
