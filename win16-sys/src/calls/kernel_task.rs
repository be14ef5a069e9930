//! Tasks, modules and start-up.

use crate::*;

imports! {
    /// Takes the event that started a task. A program calls it once, with null, before `InitApp`.
    "KERNEL" 30 fn WaitEvent(task: HANDLE) -> BOOL;
    /// The major version in the low byte and the minor one in the high byte.
    "KERNEL" 3 fn GetVersion() -> u16;
    /// The running task.
    "KERNEL" 36 fn GetCurrentTask() -> HANDLE;
    /// Adds `change` to a task's priority; lower runs first.
    "KERNEL" 32 fn SetPriority(task: HANDLE, change: i16) -> i16;
    /// Lets other tasks run. A task that has windows uses `PeekMessage` instead.
    "KERNEL" 29 fn Yield() -> BOOL;
    /// Reports `code` on the debugging terminal, or ends Windows.
    "KERNEL" 1 fn FatalExit(code: i16);
    /// Saves the registers and returns 0; returns again after `Throw`. Rust cannot express a second return.
    "KERNEL" 55 fn Catch(state: Far<CATCHBUF>) -> i16;
    /// Makes the `Catch` that filled `state` return `result`.
    "KERNEL" 56 fn Throw(state: Far<CATCHBUF>, result: i16);
    /// The code segment that holds a procedure, loaded if need be.
    "KERNEL" 93 fn GetCodeHandle(procedure: FARPROC) -> HANDLE;
    /// The loaded module of that name, or null.
    "KERNEL" 47 fn GetModuleHandle(name: LPSTR) -> HINSTANCE;
    /// How many users a module has.
    "KERNEL" 48 fn GetModuleUsage(instance: HINSTANCE) -> i16;
    /// Copies the full path of a module's file, and returns its length.
    "KERNEL" 49 fn GetModuleFileName(instance: HINSTANCE, buffer: LPSTR, size: i16) -> i16;
    /// Copies bytes from another instance's data segment to the same offset in this one.
    "KERNEL" 54 fn GetInstanceData(instance: HINSTANCE, offset: u16, count: i16) -> i16;
    /// The address of an export, by name or ordinal.
    "KERNEL" 50 fn GetProcAddress(instance: HINSTANCE, name: LPSTR) -> FARPROC;
    /// Makes a thunk that enters a procedure with an instance's data segment in AX.
    "KERNEL" 51 fn MakeProcInstance(procedure: FARPROC, instance: HINSTANCE) -> FARPROC;
    /// Frees a thunk from `MakeProcInstance`.
    "KERNEL" 52 fn FreeProcInstance(thunk: FARPROC);
    /// Loads a library. A result below 32 is an error code.
    "KERNEL" 95 fn LoadLibrary(path: LPSTR) -> HINSTANCE;
    /// Gives up one use of a library.
    "KERNEL" 96 fn FreeLibrary(instance: HINSTANCE) -> HANDLE;
}
