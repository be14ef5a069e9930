//! The procedure that stands in front of a window's own, and what its roles share. It runs no handler of the program itself.

use win16_sys::{self as sys, Far, HANDLE, HWND, MAKEINTRESOURCE, PAINTSTRUCT, RECT};

use super::line::{self, Line};
use super::{Coded, controls, frame, list};
use crate::message::Raw;
use crate::{Dc, Rect, Text, identity};

/// A window that exists for as long as this is used: one that is being adopted, or that has a message in hand.
#[derive(Clone, Copy)]
pub(super) struct Adopted(pub(super) HWND);

/// A word that is kept with a window. It starts as 0.
#[derive(Clone, Copy)]
pub(super) enum Property {
    /// The block that holds the text of a button or caption. Windows is given spaces of the same width.
    Label = 1,
    /// One more than the index of a list's selected item.
    Selection,
    /// The index of the first item that a list shows.
    Top,
    /// Its [`Role`], until it is destroyed.
    Role,
}

/// What is painted for a window.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Frame = 1,
    Label,
    Button,
    List,
}

impl Adopted {
    /// Puts our procedure in front of the window's.
    pub(super) fn subclass(self, role: Role) {
        self.set(Property::Role, role as u16);
        // SAFETY: the window exists, and the address is that of a window procedure.
        unsafe { sys::SetWindowLong(self.0, sys::GWL_WNDPROC, procedure_address()) };
    }

    /// Passes a message to the procedure of the window's class.
    ///
    /// # Safety
    /// The parameters must suit the message.
    pub(super) unsafe fn forward(self, Raw { id, word, long }: Raw) -> u32 {
        if id == sys::WM_DESTROY {
            self.store_label(&[]);
            for property in [Property::Selection, Property::Top, Property::Role] {
                self.set(property, 0);
            }
        }
        // SAFETY: the window exists, and the caller vouches for the message.
        unsafe {
            sys::CallWindowProc(Far::from_bits(sys::GetClassLong(self.0, sys::GCL_WNDPROC)), self.0, id, word, long)
        }
    }

    /// The same, for a message without parameters.
    pub(super) fn ask(self, id: u16) -> u16 {
        // SAFETY: every caller's message carries no pointer.
        unsafe { self.forward(Raw { id, word: 0, long: 0 }) as u16 }
    }

    /// Whether the window is on the screen. A message that was passed on may have destroyed it.
    pub(super) fn is_shown(self) -> bool {
        // SAFETY: the window exists.
        identity::is_window(self.0) && unsafe { sys::IsWindowVisible(self.0) } != 0
    }

    pub(super) fn style(self) -> u32 {
        // SAFETY: the window exists.
        unsafe { sys::GetWindowLong(self.0, sys::GWL_STYLE) }
    }

    pub(super) fn client_rect(self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle.
        unsafe { sys::GetClientRect(self.0, (&mut rect).into()) };
        rect.into()
    }

    pub(super) fn screen_rect(self) -> Rect {
        let mut rect = RECT::default();
        // SAFETY: Windows fills the rectangle.
        unsafe { sys::GetWindowRect(self.0, (&mut rect).into()) };
        rect.into()
    }

    pub(super) fn invalidate(self) {
        // SAFETY: the window exists.
        unsafe { sys::InvalidateRect(self.0, Far::NULL, sys::TRUE) };
    }

    /// Answers WM_PAINT.
    pub(super) fn paint(self, paint: &dyn Fn(&Dc)) -> u32 {
        let mut state = PAINTSTRUCT::default();
        // SAFETY: this is the window's WM_PAINT, and the DC is used only until EndPaint.
        unsafe {
            paint(&Dc::from_raw(sys::BeginPaint(self.0, (&mut state).into())));
            sys::EndPaint(self.0, (&state).into());
        }
        0
    }

    /// Draws now, in the client area or on the `whole` window.
    pub(super) fn draw(self, whole: bool, draw: &dyn Fn(&Dc)) {
        // SAFETY: the window exists, and the DC is used only until it is released.
        unsafe {
            let dc = if whole { sys::GetWindowDC(self.0) } else { sys::GetDC(self.0) };
            if !dc.is_null() {
                sys::HideCaret(self.0);
                draw(&Dc::from_raw(dc));
                sys::ShowCaret(self.0);
                sys::ReleaseDC(self.0, dc);
            }
        }
    }

    pub(super) fn get(self, property: Property) -> u16 {
        // SAFETY: the window exists, and the name is a number.
        unsafe { sys::GetProp(self.0, MAKEINTRESOURCE(property as u16)) }.0
    }

    pub(super) fn set(self, property: Property, value: u16) {
        let name = MAKEINTRESOURCE(property as u16);
        // SAFETY: the window exists, and the name is a number.
        unsafe {
            sys::RemoveProp(self.0, name);
            if value != 0 {
                sys::SetProp(self.0, name, HANDLE(value));
            }
        }
    }

    /// The text that Windows has for the window.
    pub(super) fn own_text(self) -> Coded {
        // SAFETY: Windows writes no more than `room` bytes.
        Text::filled(|buffer, room| unsafe {
            self.forward(Raw { id: sys::WM_GETTEXT, word: room as u16, long: buffer.to_bits() })
        })
    }

    pub(super) fn set_own_text(self, text: &Coded) {
        // SAFETY: the text ends in NUL.
        unsafe { self.forward(Raw { id: sys::WM_SETTEXT, word: 0, long: Far::from(&**text).to_bits() }) };
    }

    /// Whether its text has glyphs.
    pub(super) fn has_label(self) -> bool {
        self.get(Property::Label) != 0
    }

    /// Empty, unless the text has glyphs.
    pub(super) fn label(self) -> Coded {
        match HANDLE(self.get(Property::Label)) {
            HANDLE::NULL => Coded::new(),
            // SAFETY: the block holds a string. Its lock ends after the copy.
            block => unsafe { (read(sys::GlobalLock(block)), sys::GlobalUnlock(block)).0 },
        }
    }

    fn store_label(self, text: &[u8]) {
        // SAFETY: the old block is the window's own, and the new one has room for the text and a NUL.
        unsafe {
            let (old, mut block) = (HANDLE(self.get(Property::Label)), HANDLE::NULL);
            if !old.is_null() {
                sys::GlobalFree(old);
            }
            if super::has_codes(text) {
                block = sys::GlobalAlloc(sys::GHND, text.len() as u32 + 1);
            }
            if !block.is_null() {
                _ = crate::FarBytesMut::from_raw_parts(sys::GlobalLock(block), text.len()).write(0, text);
                sys::GlobalUnlock(block);
            }
            self.set(Property::Label, block.0);
        }
    }

    /// Gives a button or caption its text, which has `room` pixels.
    pub(super) fn set_label(self, text: &Coded, room: i16) {
        self.store_label(text.to_bytes());
        if !super::has_codes(text.to_bytes()) {
            return self.set_own_text(text);
        }
        let (mut spaces, cell) = (Coded::new(), line::metrics().cell.width.max(1));
        for _ in 0..(Line::within(text.to_bytes(), room).width() + cell - 1) / cell {
            spaces.push_byte(b' ');
        }
        self.set_own_text(&spaces);
    }

    /// # Safety
    /// `text` must end in NUL.
    #[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
    unsafe fn set_far_label(self, text: Far<u8>, room: i16) {
        // SAFETY: the caller vouches for the text.
        self.set_label(&unsafe { read(text) }, room);
    }

    /// Answers the message that sets a label, and passes the rest on.
    ///
    /// # Safety
    /// The parameters must suit the message.
    pub(super) unsafe fn forward_with_label(self, raw: Raw, room: fn(Self) -> i16) -> u32 {
        // SAFETY: the caller vouches for the string and the buffer.
        unsafe {
            match raw.id {
                sys::WM_SETTEXT if raw.long != 0 => self.set_far_label(Far::from_bits(raw.long), room(self)),
                _ => return self.forward(raw),
            }
        }
        1
    }
}

/// # Safety
/// `text` must end in NUL.
unsafe fn read(text: Far<u8>) -> Coded {
    let mut copy = Coded::new();
    // SAFETY: the reading stops at the NUL.
    let bytes = (0..).map(|index| unsafe { dos::cpu::far_load8(text.segment(), text.offset() + index) });
    bytes.take_while(|&byte| byte != 0).for_each(|byte| _ = copy.push_byte(byte));
    copy
}

unsafe extern "C" {
    #[link_name = "i8086.far_address.Win16GlyphProc"]
    safe fn procedure_address() -> u32;
}

#[unsafe(export_name = "callback.Win16GlyphProc")]
extern "C" fn procedure(window: HWND, id: u16, word: u16, long: u32) -> u32 {
    let (window, raw) = (Adopted(window), Raw { id, word, long });
    // SAFETY: the message comes from Windows.
    unsafe {
        match window.get(Property::Role) {
            role if role == Role::Frame as u16 => frame::frame_message(window, raw),
            role if role == Role::Label as u16 => controls::label_message(window, raw),
            role if role == Role::Button as u16 => controls::button_message(window, raw),
            role if role == Role::List as u16 => list::list_message(window, raw),
            _ => window.forward(raw),
        }
    }
}
