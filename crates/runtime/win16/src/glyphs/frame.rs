//! The caption of a main window or dialog.

use win16_sys::{self as sys, HWND};

use super::line::{self, Line};
use super::menus;
use super::subclass::{Adopted, Role};
use crate::gdi::{Color, PatternOp, SystemColor};
use crate::message::Raw;
use crate::{Dc, Point, Rect, language, system};

pub(super) fn adopt(handle: HWND) {
    let window = Adopted(handle);
    window.subclass(Role::Frame);
    if !window.has_label() && window.style() & sys::WS_CAPTION == sys::WS_CAPTION {
        window.set_label(&language::translate(window.own_text().to_bytes()), room(window));
    }
}

/// The width between the boxes at the two ends. A tiled window has no size before it shows.
fn room(window: Adopted) -> i16 {
    let width = window.screen_rect().width();
    let width =
        if window.is_shown() || window.style() & sys::WS_POPUP != 0 { width } else { system::screen_size().width };
    width - 6 * line::metrics().cell.width
}

pub(super) unsafe fn frame_message(window: Adopted, raw @ Raw { id, .. }: Raw) -> u32 {
    // SAFETY: the message is passed on as it came.
    let reply = menus::around(window, raw, &|| unsafe { window.forward_with_label(raw, room) });
    // A dialog's frame is also drawn when its background is, without a message of its own.
    let may_have_drawn = matches!(id, sys::WM_NCPAINT | sys::WM_NCACTIVATE | sys::WM_SETTEXT)
        || id == sys::WM_PAINT && window.is_shown() && window.style() & sys::WS_POPUP != 0;
    // SAFETY: the window exists.
    if may_have_drawn && window.is_shown() && window.has_label() && unsafe { sys::IsIconic(window.0) } == 0 {
        window.draw(true, &|dc| draw_caption(dc, window));
    }
    reply
}

#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
fn draw_caption(dc: &Dc, window: Adopted) {
    let text = window.label();
    let (metrics, line) = (line::metrics(), Line::within(text.to_bytes(), room(window)));
    // Later versions, and Wine, have a thick frame around a main window.
    let has_frame = system::version().0 >= 2 && window.style() & sys::WS_SIZEBOX != 0;
    // SAFETY: the index is valid.
    let bar = unsafe { sys::GetSystemMetrics(sys::SM_CYCAPTION) }
        - i16::from(window.style() & sys::WS_POPUP == 0 && !has_frame);
    // A CGA's caption is too low, so there the glyphs lose a row or two.
    let line = Line { height: metrics.line.min(bar), ..line };
    let (width, top) = (line.width(), if has_frame { 3 } else { 0 } + (bar - line.height) / 2);
    let at = Point::new((window.screen_rect().width() - width) / 2, top);
    let ground = Rect::new(at.x - 4, top, at.x + width + 4, top + line.height);
    let ink = Color::system(SystemColor::CaptionText);
    dc.pattern(ground, if dc.nearest_color(ink) == Color::BLACK { PatternOp::WHITE } else { PatternOp::BLACK });
    dc.set_text_color(ink);
    line.draw(dc, at);
}
