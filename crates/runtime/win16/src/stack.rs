//! The size of the stack.

unsafe extern "C" {
    /// Not a function: `cargo win16 build` looks for a call, and removes it.
    #[link_name = "win16.grows_stack"]
    safe fn announce();
}

/// Has the build raise `STACKSIZE` to what the program's deepest chain of calls takes, where it would only warn.
///
/// This is for a crate whose users cannot know how much stack it needs. The call itself does nothing.
#[inline(always)]
pub fn grow_to_fit() {
    announce();
}
