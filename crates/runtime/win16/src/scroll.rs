//! Scroll bars: a window's own, and those that are controls.

use win16_sys as sys;

use crate::message::Raw;
use crate::ui::Global;
use crate::{Message, Ui, Window};

/// Whether any bar has been given a range. The compiler drops what depends on this from a program that has none.
static IN_USE: Global<bool> = Global::new(false);

/// The message, if this is one from a window's own bar. A control gives its handle in the high half.
#[inline(always)]
pub(crate) fn message(raw: Raw) -> Option<Message> {
    let request = if IN_USE.get() && raw.long >> 16 == 0 { Scroll::decode(raw) } else { None };
    request.map(|(axis, request)| Message::Scroll(axis, request))
}

/// A direction of scrolling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left and right.
    Horizontal = 0,
    /// Up and down.
    Vertical = 1,
}

/// What the user asks of a scroll bar. The bar does not move until the program says so, with [`ScrollBar::follow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scroll {
    /// The arrow that points up or left.
    LineBack,
    /// The other arrow.
    LineForward,
    /// The track before the thumb.
    PageBack,
    /// The track after the thumb.
    PageForward,
    /// The Home key.
    Start,
    /// The End key.
    End,
    /// The thumb is being dragged, and has reached this position.
    Drag(i16),
    /// The thumb was let go at this position.
    Drop(i16),
}

impl Scroll {
    /// The axis and the request of a scroll message.
    #[inline(always)]
    pub(crate) fn decode(Raw { id, word, long }: Raw) -> Option<(Axis, Self)> {
        let axis = match id {
            sys::WM_HSCROLL => Axis::Horizontal,
            sys::WM_VSCROLL => Axis::Vertical,
            _ => return None,
        };
        let request = match word {
            sys::SB_LINEUP => Self::LineBack,
            sys::SB_LINEDOWN => Self::LineForward,
            sys::SB_PAGEUP => Self::PageBack,
            sys::SB_PAGEDOWN => Self::PageForward,
            sys::SB_TOP => Self::Start,
            sys::SB_BOTTOM => Self::End,
            sys::SB_THUMBTRACK => Self::Drag(long as i16),
            sys::SB_THUMBPOSITION => Self::Drop(long as i16),
            _ => return None,
        };
        Some((axis, request))
    }

    fn target(self, position: i16, (low, high): (i16, i16), line: i16, page: i16) -> i16 {
        let wanted = match self {
            Self::LineBack => position.saturating_sub(line),
            Self::LineForward => position.saturating_add(line),
            Self::PageBack => position.saturating_sub(page),
            Self::PageForward => position.saturating_add(page),
            Self::Start => low,
            Self::End => high,
            Self::Drag(position) | Self::Drop(position) => position,
        };
        wanted.min(high).max(low)
    }
}

/// A scroll bar. Its thumb has a position in a range, which has to be [set](Self::set_range) first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScrollBar {
    pub(crate) window: Window,
    pub(crate) bar: i16,
}

impl Window {
    /// The window's own scroll bar. Its requests come as [`Message::Scroll`].
    pub const fn scroll_bar(self, axis: Axis) -> ScrollBar {
        ScrollBar { window: self, bar: axis as i16 }
    }
}

impl ScrollBar {
    /// The control, or the window whose frame has the bar.
    pub const fn window(self) -> Window {
        self.window
    }

    /// The first and the last position.
    pub fn range(self, ui: &mut Ui) -> (i16, i16) {
        let (mut low, mut high) = (0, 0);
        // SAFETY: the window exists, is a scroll bar if `bar` says so, and Windows fills the numbers.
        let ask = |handle| unsafe { sys::GetScrollRange(handle, self.bar, (&mut low).into(), (&mut high).into()) };
        self.window.lend(ui, ask);
        (low, high)
    }

    /// Sets the first and the last position, at most 32,767 apart, and keeps the thumb between them.
    ///
    /// If they are equal, a window's own bar vanishes. That changes the client area, and so sends
    /// [`Message::Size`].
    pub fn set_range(self, ui: &mut Ui, low: i16, high: i16) {
        IN_USE.set(true);
        let high = high.max(low).min(low.saturating_add(i16::MAX));
        // SAFETY: the window exists, and is a scroll bar if `bar` says so.
        self.window.lend(ui, |handle| unsafe { sys::SetScrollRange(handle, self.bar, low, high, sys::FALSE) });
        let position = self.position(ui);
        self.set_position(ui, position.min(high).max(low));
    }

    /// Where the thumb is.
    pub fn position(self, ui: &mut Ui) -> i16 {
        // SAFETY: the window exists, and is a scroll bar if `bar` says so.
        self.window.lend(ui, |handle| unsafe { sys::GetScrollPos(handle, self.bar) })
    }

    /// Moves the thumb, as far as the range allows.
    pub fn set_position(self, ui: &mut Ui, position: i16) {
        // SAFETY: the window exists, and is a scroll bar if `bar` says so.
        self.window.lend(ui, |handle| unsafe { sys::SetScrollPos(handle, self.bar, position, sys::TRUE) });
    }

    /// Moves the thumb as the user asks, given the lengths of a `line` and a `page`, and returns how far it went.
    pub fn follow(self, ui: &mut Ui, request: Scroll, line: i16, page: i16) -> i16 {
        let position = self.position(ui);
        let target = request.target(position, self.range(ui), line, page);
        self.set_position(ui, target);
        target.wrapping_sub(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_request_stays_inside_the_range() {
        let requests = (0..8).map(|word| Scroll::decode(Raw { id: 0x115, word, long: 0xFFF0 }).unwrap().1);
        assert!(requests.map(|request| request.target(5, (-9, 20), 2, i16::MAX)).eq([3, 7, -9, 20, -9, -9, -9, 20]));
        assert_eq!(Scroll::decode(Raw { id: 0x114, word: 5, long: 7 }), Some((Axis::Horizontal, Scroll::Drag(7))));
        assert_eq!(Scroll::decode(Raw { id: 0x114, word: sys::SB_ENDSCROLL, long: 0 }), None);
    }
}
