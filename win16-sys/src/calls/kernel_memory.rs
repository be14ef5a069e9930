//! The global heap, the local heap and resources.

use crate::*;

imports! {
    /// Allocates a block with `GMEM_` flags, or returns null.
    "KERNEL" 15 fn GlobalAlloc(flags: u16, bytes: u32) -> HANDLE;
    /// Resizes a block or changes its flags. Size 0 with `GMEM_MOVEABLE` discards it.
    "KERNEL" 16 fn GlobalReAlloc(block: HANDLE, bytes: u32, flags: u16) -> HANDLE;
    /// Frees a block, and returns null on success.
    "KERNEL" 17 fn GlobalFree(block: HANDLE) -> HANDLE;
    /// Pins a block and returns its address, or null if it was discarded.
    "KERNEL" 18 fn GlobalLock(block: HANDLE) -> LPSTR;
    /// Undoes one lock, and tells whether any is left.
    "KERNEL" 19 fn GlobalUnlock(block: HANDLE) -> BOOL;
    /// The real size of a block.
    "KERNEL" 20 fn GlobalSize(block: HANDLE) -> u32;
    /// The handle (low half) and the segment (high half) of the block at `segment`.
    "KERNEL" 21 fn GlobalHandle(segment: u16) -> u32;
    /// A block's lock count and `GMEM_` state.
    "KERNEL" 22 fn GlobalFlags(block: HANDLE) -> u16;
    /// Moves and discards blocks until `wanted` bytes are free, and returns the largest free size.
    "KERNEL" 25 fn GlobalCompact(wanted: u32) -> u32;
    /// Pins a segment, such as `CURRENT_DATA_SEGMENT`.
    "KERNEL" 23 fn LockSegment(segment: u16) -> HANDLE;
    /// Undoes one `LockSegment`.
    "KERNEL" 24 fn UnlockSegment(segment: u16) -> HANDLE;
    /// Makes a local heap between two offsets of a segment.
    "KERNEL" 4 fn LocalInit(segment: u16, start: u16, end: u16) -> BOOL;
    /// Allocates from the data segment's heap with `LMEM_` flags, or returns null.
    "KERNEL" 5 fn LocalAlloc(flags: u16, bytes: u16) -> HANDLE;
    /// Resizes a local block or changes its flags.
    "KERNEL" 6 fn LocalReAlloc(block: HANDLE, bytes: u16, flags: u16) -> HANDLE;
    /// Frees a local block, and returns null on success.
    "KERNEL" 7 fn LocalFree(block: HANDLE) -> HANDLE;
    /// Pins a local block and returns its offset.
    "KERNEL" 8 fn LocalLock(block: HANDLE) -> u16;
    /// Undoes one lock of a local block.
    "KERNEL" 9 fn LocalUnlock(block: HANDLE) -> BOOL;
    /// The real size of a local block.
    "KERNEL" 10 fn LocalSize(block: HANDLE) -> u16;
    /// The handle of the local block at `offset`.
    "KERNEL" 11 fn LocalHandle(offset: u16) -> HANDLE;
    /// A local block's lock count and `LMEM_` state.
    "KERNEL" 12 fn LocalFlags(block: HANDLE) -> u16;
    /// Compacts the local heap, and returns the largest free size.
    "KERNEL" 13 fn LocalCompact(wanted: u16) -> u16;
    /// Sets the procedure that hears `LNOTIFY_` events, and returns the one before.
    "KERNEL" 14 fn LocalNotify(callback: FARPROC) -> FARPROC;
    /// Looks a resource up, or returns null.
    "KERNEL" 60 fn FindResource(instance: HINSTANCE, name: LPSTR, kind: LPSTR) -> HANDLE;
    /// Gives the memory block of a resource that was found.
    "KERNEL" 61 fn LoadResource(instance: HINSTANCE, found: HANDLE) -> HANDLE;
    /// Loads a resource if need be, pins it and returns its address. `GlobalUnlock` undoes it.
    "KERNEL" 62 fn LockResource(block: HANDLE) -> LPSTR;
    /// Gives up one use of a loaded resource.
    "KERNEL" 63 fn FreeResource(block: HANDLE) -> BOOL;
    /// The size of a resource, rounded up to the file's alignment.
    "KERNEL" 65 fn SizeofResource(instance: HINSTANCE, found: HANDLE) -> u16;
    /// Opens the module's file at a resource, and returns the DOS handle or -1.
    "KERNEL" 64 fn AccessResource(instance: HINSTANCE, found: HANDLE) -> i16;
    /// Allocates a block for a resource; size 0 means its own size.
    "KERNEL" 66 fn AllocResource(instance: HINSTANCE, found: HANDLE, bytes: u32) -> HANDLE;
    /// Sets the procedure that loads resources of one type.
    "KERNEL" 67 fn SetResourceHandler(instance: HINSTANCE, kind: LPSTR, callback: FARPROC) -> FARPROC;
}
