//! A list box whose rows are as high as a line of glyphs. Windows' own only keeps the items.

use win16_sys as sys;

use super::Coded;
use super::line::{self, Line};
use super::subclass::{Adopted, Property, Role};
use crate::gdi::{Color, SystemColor};
use crate::message::Raw;
use crate::{Dc, Point, Rect, Text};

pub(super) fn adopt(list: Adopted) {
    list.ask(sys::WM_SETREDRAW);
    list.subclass(Role::List);
}

/// What a list shows.
#[derive(Clone, Copy, PartialEq, Eq)]
struct View {
    count: i16,
    rows: i16,
    top: i16,
    /// -1 for none.
    selection: i16,
}

impl View {
    fn of(list: Adopted) -> Self {
        Self {
            count: list.ask(sys::LB_GETCOUNT) as i16,
            rows: (list.client_rect().height() / line::metrics().line.max(1)).max(1),
            top: list.get(Property::Top) as i16,
            selection: list.get(Property::Selection) as i16 - 1,
        }
    }

    fn scrolled_to(self, top: i16) -> Self {
        Self { top: top.min(self.count - self.rows).max(0), ..self }
    }

    /// With the nearest item to `index` selected, and in sight.
    fn selecting(self, index: i16) -> Self {
        let selection = index.max(0).min(self.count - 1);
        Self { selection, ..self.scrolled_to(self.top.min(selection).max(selection + 1 - self.rows)) }
    }

    /// What a message of the mouse, the keyboard or the scroll bar makes of it.
    fn after(self, Raw { id, word, long }: Raw) -> Self {
        let Self { top, rows, selection, count } = self;
        let point = Point::from_bits(long);
        match (id, word) {
            (sys::WM_KEYDOWN, sys::VK_UP | sys::VK_LEFT) => self.selecting(selection - 1),
            (sys::WM_KEYDOWN, sys::VK_DOWN | sys::VK_RIGHT) => self.selecting(selection + 1),
            (sys::WM_KEYDOWN, sys::VK_PRIOR) => self.selecting(selection - rows),
            (sys::WM_KEYDOWN, sys::VK_NEXT) => self.selecting(selection + rows),
            (sys::WM_KEYDOWN, sys::VK_HOME) => self.selecting(0),
            (sys::WM_KEYDOWN, sys::VK_END) => self.selecting(count),
            (sys::WM_KEYDOWN, sys::VK_SPACE) => self.selecting(selection),
            (sys::WM_VSCROLL, sys::SB_LINEUP) => self.scrolled_to(top - 1),
            (sys::WM_VSCROLL, sys::SB_LINEDOWN) => self.scrolled_to(top + 1),
            (sys::WM_VSCROLL, sys::SB_PAGEUP) => self.scrolled_to(top - rows),
            (sys::WM_VSCROLL, sys::SB_PAGEDOWN) => self.scrolled_to(top + rows),
            (sys::WM_VSCROLL, sys::SB_THUMBPOSITION) => self.scrolled_to(point.x),
            (sys::WM_LBUTTONDOWN | sys::WM_LBUTTONDBLCLK, _) => {
                self.selecting(top + point.y / line::metrics().line.max(1))
            }
            (sys::LB_SETCURSEL, _) if word < count as u16 => self.selecting(word as i16),
            (sys::LB_SETCURSEL, _) => Self { selection: -1, ..self },
            _ => self,
        }
    }
}

pub(super) unsafe fn list_message(list: Adopted, raw @ Raw { id, .. }: Raw) -> u32 {
    match id {
        sys::WM_PAINT => return list.paint(&|dc| paint(dc, list)),
        sys::LB_GETCURSEL => return i32::from(View::of(list).selection) as u32,
        sys::LB_ADDSTRING..=sys::LB_RESETCONTENT => {
            if id == sys::LB_DELETESTRING || id == sys::LB_RESETCONTENT {
                list.set(Property::Selection, 0);
                list.set(Property::Top, 0);
            }
            list.invalidate();
            // SAFETY: the message is passed on as it came.
            return unsafe { list.forward(raw) };
        }
        sys::WM_SETFOCUS | sys::WM_KILLFOCUS => {
            let view = View::of(list);
            draw_rows(list, view, [view.selection.max(0), -1], id == sys::WM_SETFOCUS);
        }
        sys::WM_LBUTTONDOWN | sys::WM_LBUTTONDBLCLK | sys::WM_KEYDOWN | sys::WM_VSCROLL | sys::LB_SETCURSEL => {
            follow(list, raw);
        }
        sys::WM_MOUSEFIRST..=sys::WM_MOUSELAST | sys::WM_KEYUP | sys::WM_CHAR | sys::WM_SETREDRAW => {}
        // SAFETY: the message is passed on as it came.
        _ => return unsafe { list.forward(raw) },
    }
    0
}

/// Selects or scrolls, and tells the dialog what the user has chosen.
fn follow(list: Adopted, raw @ Raw { id, .. }: Raw) {
    if id == sys::WM_LBUTTONDOWN {
        // SAFETY: the window exists.
        unsafe { sys::SetFocus(list.0) };
    }
    let old = View::of(list);
    let new = old.after(raw);
    list.set(Property::Top, new.top as u16);
    list.set(Property::Selection, (new.selection + 1) as u16);
    if new.top != old.top {
        list.invalidate();
    } else if new != old {
        draw_rows(list, new, [old.selection.max(0), new.selection], has_focus(list));
    }
    let code = match id {
        sys::WM_LBUTTONDBLCLK => sys::LBN_DBLCLK,
        sys::WM_LBUTTONDOWN => sys::LBN_SELCHANGE,
        sys::WM_KEYDOWN if new != old => sys::LBN_SELCHANGE,
        _ => return,
    };
    if new.selection >= 0 && list.style() & sys::LBS_NOTIFY != 0 {
        // SAFETY: the window exists, and the message carries no pointer.
        unsafe {
            let (own_id, long) = (sys::GetWindowWord(list.0, sys::GWW_ID), u32::from(code) << 16 | u32::from(list.0.0));
            sys::SendMessage(sys::GetParent(list.0), sys::WM_COMMAND, own_id, long);
        }
    }
}

fn has_focus(list: Adopted) -> bool {
    // SAFETY: it takes no argument.
    unsafe { sys::GetFocus() == list.0 }
}

fn paint(dc: &Dc, list: Adopted) {
    let view = View::of(list);
    (view.top..view.top + view.rows + 1).for_each(|index| draw_row(dc, list, view, index, has_focus(list)));
    if list.style() & sys::WS_VSCROLL != 0 {
        // SAFETY: the window exists, and has the bar. An empty range would take it away.
        unsafe {
            sys::SetScrollRange(list.0, sys::SB_VERT, 0, (view.count - view.rows).max(1), sys::FALSE);
            sys::SetScrollPos(list.0, sys::SB_VERT, view.top, sys::TRUE);
        }
    }
}

fn draw_rows(list: Adopted, view: View, indexes: [i16; 2], has_focus: bool) {
    if list.is_shown() {
        list.draw(false, &|dc| indexes.into_iter().for_each(|index| draw_row(dc, list, view, index, has_focus)));
    }
}

fn draw_row(dc: &Dc, list: Adopted, view: View, index: i16, has_focus: bool) {
    let (row, height) = (index - view.top, line::metrics().line);
    if !(0..=view.rows).contains(&row) {
        return;
    }
    let area = Rect { top: row * height, bottom: (row + 1) * height, ..list.client_rect() };
    let (mut ground, mut ink) = (Color::system(SystemColor::Window), Color::system(SystemColor::WindowText));
    let is_item = row < view.rows && index < view.count;
    if is_item && index == view.selection {
        (ground, ink) = (ink, ground);
    }
    line::fill(dc, area, ground);
    if is_item {
        let text = item(list, index as u16);
        dc.set_text_color(ink);
        Line::within(text.to_bytes(), area.width() - 4).draw(dc, Point::new(4, area.top));
        if has_focus && index == view.selection.max(0) {
            line::fill(dc, Rect { left: 1, right: 3, ..area.inflate(0, -2) }, ink);
        }
    }
}

fn item(list: Adopted, word: u16) -> Coded {
    // SAFETY: the text is fetched only if it fits.
    Text::filled(|buffer, room| unsafe {
        if list.forward(Raw { id: sys::LB_GETTEXTLEN, word, long: 0 }) < room as u32 {
            list.forward(Raw { id: sys::LB_GETTEXT, word, long: buffer.to_bits() });
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_selection_stays_in_the_list_and_in_sight() {
        let keys = [sys::VK_UP, sys::VK_NEXT, sys::VK_DOWN, sys::VK_END, sys::VK_DOWN, sys::VK_PRIOR, sys::VK_HOME];
        let walk = |count| {
            let mut view = View { count, rows: 4, top: 0, selection: -1 };
            keys.map(|word| {
                view = view.after(Raw { id: sys::WM_KEYDOWN, word, long: 0 });
                (view.top, view.selection)
            })
        };
        assert_eq!(walk(10), [(0, 0), (1, 4), (2, 5), (6, 9), (6, 9), (5, 5), (0, 0)]);
        assert_eq!(walk(0), [(0, -1); 7]);
    }
}
