//! Safe Rust for Windows 1.03.
//!
//! ```no_run
//! use win16::{App, Class, Dc, Message, MessageBox, Point, Rect, Shared, Text, Ui, Window};
//!
//! struct Counter {
//!     clicks: Shared<u16>,
//! }
//!
//! impl App for Counter {
//!     fn message(&self, ui: &mut Ui, window: Window, message: Message) {
//!         if let Message::MouseDown(_) = message {
//!             *self.clicks.get_mut(ui) += 1;
//!             window.invalidate_all();
//!             MessageBox::new(c"Counter", c"Ouch!").owner(window).show(ui);
//!         }
//!     }
//!
//!     fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, _: Rect) {
//!         dc.text(Point::new(8, 8), Text::<16>::new().push(c"Clicks: ").push_number(*self.clicks.get(ui)));
//!     }
//! }
//!
//! // With `#![no_std]`, `#![no_main]` and `win16::entry!(start);`
//! fn start(ui: &mut Ui) -> win16::Result<()> {
//!     Class::new(c"Counter").run(ui, c"Click me", &Counter { clicks: Shared::new(0) })
//! }
//! ```
//!
//! # Re-entrancy
//!
//! Windows calls a program back from inside its own calls: the message box above repaints the window while
//! `message` is still running. So handlers take `&self`, and what changes lives in a [`Shared`] cell, which opens
//! only with the [`Ui`] token. Every call that can run a handler takes `&mut Ui` too, so the compiler refuses a
//! borrow that is held across one. `Cell` works as well.
//!
//! # Larger programs
//!
//! [`Class::open`] gives each window its own [`App`]. See also [`control`], [`wm`] for the remaining messages,
//! [`ScrollBar`], [`FileDialog`], [`clipboard`] and [`mod@print`].
//!
//! # Handles
//!
//! Windows 1.x checks no argument. Here a [`Window`] that has been destroyed ignores every call, even when a new one
//! has its handle, and any handler may destroy any window. GDI objects and memory free themselves when dropped. A
//! missing resource fails the build if its id is a constant where it is loaded, and is otherwise an [`Error`].
//!
//! # Text
//!
//! The screen has the ANSI character set, which is close to Latin-1. A literal such as `c"café"` is converted from
//! UTF-8 wherever it is shown or added to a [`Text`], and a character beyond Latin-1 becomes `?`. A literal that is not
//! UTF-8, such as `c"caf\xE9"`, and all text that is made while the program runs, are taken to be ANSI already.
//! With [`glyphs`], a program can show the other characters too.

#![no_std]

mod ansi;
mod app;
mod caret;
mod charset;
mod class;
pub mod clipboard;
pub mod control;
#[doc(hidden)]
pub mod debug;
mod destruction;
mod dialog;
mod error;
mod file_dialog;
mod flags;
#[cfg(any(dos_std, not(target_os = "dos")))]
#[doc(hidden)]
pub mod for_std;
pub mod gdi;
mod geometry;
pub mod glyphs;
mod heap;
mod identity;
pub mod language;
#[doc(hidden)]
pub mod library;
mod memory;
mod menu;
mod message;
mod message_box;
mod modal;
mod panel;
pub mod path;
mod pointer;
pub mod print;
mod profile;
mod resource;
mod scroll;
mod serial;
mod sound;
pub mod stack;
#[doc(hidden)]
pub mod start;
pub mod system;
mod text;
mod tree;
mod ui;
mod window;
mod window_state;
pub mod wm;

#[doc(hidden)]
pub use dos::entry_for_tests;
pub use dos::far::{FarBytes, FarBytesMut, Rows};
pub use dos::file;
pub use win16_sys as sys;

pub use app::{App, CloseReason};
pub use class::{Class, Place, Style};
pub use control::{Edit, ListBox};
pub use dialog::{CANCEL, Dialog, DialogMessage, OK};
pub use error::{Error, Result};
pub use file_dialog::FileDialog;
pub use gdi::Dc;
pub use geometry::{Point, Rect, Size};
pub use heap::Heap;
pub use memory::{GlobalBlock, Locked};
pub use menu::Menu;
pub use message::{Button, Key, Message, Mouse, SizeKind};
pub use message_box::{Answer, Buttons, MessageBox, Symbol};
pub use resource::{Cursor, Icon, Resource, keep_strings};
pub use scroll::{Axis, Scroll, ScrollBar};
pub use serial::{SerialError, SerialPort};
pub use sound::{Speaker, beep};
pub use start::Termination;
pub use text::Text;
pub use ui::{Shared, Ui};
pub use window::Window;
pub use window_state::WindowState;
