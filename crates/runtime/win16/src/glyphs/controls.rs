//! The labels and buttons of a dialog. A label is painted here. A button paints itself, and its text is added.

use win16_sys::{self as sys, HWND};

use super::line::{self, Line};
use super::subclass::{Adopted, Role};
use super::{list, paragraph};
use crate::gdi::{Align, Color, SystemColor};
use crate::message::Raw;
use crate::{Dc, Point, Rect, Size, language};

/// The bit of BM_GETSTATE's reply for a button that is held down.
const PRESSED: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Label(Align),
    PushButton,
    /// A check box or radio button.
    Choice,
    Group,
    List,
    Other,
}

impl Kind {
    pub(super) fn of(control: Adopted) -> Self {
        let mut class = [0u8; 10];
        // SAFETY: Windows writes no more than the stated room.
        unsafe { sys::GetClassName(control.0, class.as_mut_slice().into(), 9) };
        match (&[class[0] | 0x20, class[1] | 0x20, class[2] | 0x20], control.style() & 0xF) {
            (b"sta", sys::SS_LEFT) => Self::Label(Align::Left),
            (b"sta", sys::SS_CENTER) => Self::Label(Align::Center),
            (b"sta", sys::SS_RIGHT) => Self::Label(Align::Right),
            (b"but", sys::BS_PUSHBUTTON | sys::BS_DEFPUSHBUTTON) => Self::PushButton,
            (b"but", sys::BS_GROUPBOX) => Self::Group,
            (b"but", sys::BS_CHECKBOX..=sys::BS_AUTO3STATE) => Self::Choice,
            (b"lis", _) => Self::List,
            _ => Self::Other,
        }
    }
}

pub(super) fn adopt(handle: HWND) {
    let control = Adopted(handle);
    let translated = || language::translate(control.own_text().to_bytes());
    match Kind::of(control) {
        Kind::Label(_) => {
            control.set_own_text(&translated());
            control.subclass(Role::Label);
        }
        Kind::PushButton | Kind::Choice | Kind::Group => {
            control.set_label(&translated(), button_room(control));
            control.subclass(Role::Button);
        }
        Kind::List => list::adopt(control),
        Kind::Other => {}
    }
}

pub(super) unsafe fn label_message(label: Adopted, raw: Raw) -> u32 {
    match raw.id {
        sys::WM_PAINT => label.paint(&|dc| {
            let Kind::Label(align) = Kind::of(label) else { return };
            line::fill(dc, label.client_rect(), Color::system(SystemColor::Window));
            dc.set_text_color(Color::system(SystemColor::WindowText));
            paragraph::draw(dc, label.client_rect(), label.own_text().to_bytes(), align);
        }),
        sys::WM_SETTEXT | sys::WM_ENABLE => {
            label.invalidate();
            // SAFETY: the message is passed on as it came. The label's own procedure would draw the codes.
            unsafe { sys::DefWindowProc(label.0, raw.id, raw.word, raw.long) }
        }
        // SAFETY: the message is passed on as it came.
        _ => unsafe { label.forward(raw) },
    }
}

/// The part of a button that its text may fill.
fn text_area(button: Adopted, kind: Kind) -> Rect {
    let (area, metrics) = (button.client_rect(), line::metrics());
    let cell = metrics.cell.width;
    match kind {
        Kind::PushButton => area.inflate(-cell / 2, 0),
        Kind::Group => Rect::new(cell, 0, area.right - cell / 2, metrics.line),
        _ => Rect { left: 2 * cell + 2, ..area },
    }
}

fn button_room(button: Adopted) -> i16 {
    text_area(button, Kind::of(button)).width()
}

pub(super) unsafe fn button_message(button: Adopted, raw @ Raw { id, .. }: Raw) -> u32 {
    // SAFETY: the message is passed on as it came.
    let reply = unsafe { button.forward_with_label(raw, button_room) };
    let may_have_drawn = matches!(
        id,
        sys::WM_PAINT | sys::WM_ENABLE | sys::WM_SETFOCUS | sys::WM_KILLFOCUS | sys::BM_SETCHECK | sys::BM_SETSTATE
            ..=0x404
    );
    if id == sys::WM_SETTEXT {
        button.invalidate();
    } else if may_have_drawn && button.is_shown() && button.has_label() {
        button.draw(false, &|dc| draw_label(dc, button));
    }
    reply
}

#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
fn draw_label(dc: &Dc, button: Adopted) {
    let (label, kind) = (button.label(), Kind::of(button));
    let area = text_area(button, kind);
    let line = Line::within(label.to_bytes(), area.width());
    let middle = area.centered(Size::new(line.width(), line.height));
    let place =
        if kind == Kind::PushButton { middle } else { Rect::at(Point::new(area.left, middle.top), middle.size()) };
    let is_pressed = kind == Kind::PushButton && button.ask(sys::BM_GETSTATE) & PRESSED != 0;
    if kind != Kind::PushButton {
        line::fill(dc, place, Color::system(SystemColor::Window));
    }
    dc.set_text_color(Color::system(if is_pressed { SystemColor::Window } else { SystemColor::WindowText }));
    line.draw(dc, place.origin());
    if button.style() & sys::WS_DISABLED != 0 {
        line::grey(dc, place);
    }
}
