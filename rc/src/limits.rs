//! The limits that `docs/rc.md` states. They bound the time and memory that any input can take.

/// Bytes of script and headers, counting a file each time it is included.
pub const TOTAL_TEXT: usize = 4 << 20;
/// Tokens in that text.
pub const TOKENS: usize = 500_000;
pub const INCLUDES: usize = 1000;
/// Of includes, of conditionals, of parentheses and of macro calls, each.
pub const NESTING: usize = 64;
pub const MACRO_PARAMETERS: usize = 64;
/// Bytes of tokens that macros may produce and be handed, counting each as at least [`LEAST_TOKEN`].
pub const EXPANSION: usize = 1 << 20;
pub const LEAST_TOKEN: usize = 4;
/// Bytes in one file that a resource is made from.
pub const DATA_FILE: usize = 8 << 20;
/// Bytes in all of them, and also pixels in all images.
pub const TOTAL_DATA: usize = 16 << 20;
/// Pixels in one image.
pub const PIXELS: usize = 1 << 20;
pub const RESOURCES: usize = 4096;
/// Bytes in a string that has line breaks. Microsoft's RC takes fewer.
pub const BROKEN_STRING: usize = 1024;
/// Characters in a name, or in a string table's string: each is stored after a length byte.
pub const COUNTED_TEXT: usize = 255;
