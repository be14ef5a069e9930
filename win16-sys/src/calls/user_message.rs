//! Messages, timers and hooks.

use crate::*;

imports! {
    /// Gives a task its message queue. Zero means failure.
    "USER" 5 fn InitApp(instance: HINSTANCE) -> BOOL;
    /// Waits for a message, letting other tasks run. Zero means `WM_QUIT`.
    "USER" 108 fn GetMessage(message: Far<MSG>, window: HWND, first: u16, last: u16) -> BOOL;
    /// Fetches a message if one waits; otherwise lets other tasks run.
    "USER" 109 fn PeekMessage(message: Far<MSG>, window: HWND, first: u16, last: u16, remove: BOOL) -> BOOL;
    /// Sleeps until a message waits.
    "USER" 112 fn WaitMessage();
    /// Posts the character message that a key message stands for.
    "USER" 113 fn TranslateMessage(message: Far<MSG>) -> BOOL;
    /// Hands a message to its window procedure.
    "USER" 114 fn DispatchMessage(message: Far<MSG>) -> u32;
    /// Calls a window procedure and returns its reply.
    "USER" 111 fn SendMessage(window: HWND, message: u16, word: u16, long: u32) -> u32;
    /// Queues a message for a window. Zero means that the queue is full.
    "USER" 110 fn PostMessage(window: HWND, message: u16, word: u16, long: u32) -> BOOL;
    /// Queues a message for a task.
    "USER" 116 fn PostAppMessage(task: HANDLE, message: u16, word: u16, long: u32) -> BOOL;
    /// Makes `GetMessage` return zero once the queue is empty.
    "USER" 6 fn PostQuitMessage(exit_code: i16);
    /// Lets the task that sent the current message go on.
    "USER" 115 fn ReplyMessage(reply: u32);
    /// Whether the current message was sent by another task.
    "USER" 192 fn InSendMessage() -> BOOL;
    /// Gives a message its default treatment.
    "USER" 107 fn DefWindowProc(window: HWND, message: u16, word: u16, long: u32) -> u32;
    /// Passes a message to the procedure that a subclass replaced.
    "USER" 122 fn CallWindowProc(procedure: FARPROC, window: HWND, message: u16, word: u16, long: u32) -> u32;
    /// The message number that all programs get for `name`.
    "USER" 118 fn RegisterWindowMessage(name: LPSTR) -> u16;
    /// The mouse position at the last message, packed with x low.
    "USER" 119 fn GetMessagePos() -> u32;
    /// The time of the last message, in 55 ms ticks on Windows 1.x.
    "USER" 120 fn GetMessageTime() -> u32;
    /// The milliseconds since Windows started.
    "USER" 15 fn GetCurrentTime() -> u32;
    /// The time since Windows started: in 55 ms ticks on 1.x, in milliseconds later.
    "USER" 13 fn GetTickCount() -> u32;
    /// Starts one of the system's 16 timers. Zero means failure.
    "USER" 10 fn SetTimer(window: HWND, id: u16, milliseconds: u16, callback: FARPROC) -> u16;
    /// Stops a timer.
    "USER" 12 fn KillTimer(window: HWND, id: u16) -> BOOL;
    /// Installs a `WH_` hook, and returns the one before.
    "USER" 121 fn SetWindowsHook(kind: i16, callback: FARPROC) -> FARPROC;
    /// Offers a message to the `WH_MSGFILTER` hook.
    "USER" 123 fn CallMsgFilter(message: Far<MSG>, code: i16) -> BOOL;
    /// Loads an accelerator table. It hangs if there is none.
    "USER" 177 fn LoadAccelerators(instance: HINSTANCE, name: LPSTR) -> HACCEL;
    /// Sends the command that a key stands for, and tells whether it did.
    "USER" 178 fn TranslateAccelerator(window: HWND, table: HACCEL, message: Far<MSG>) -> i16;
}
