//! Builds a window's menus from a resource: all at once, or the titles first and each popup later.

use win16_sys::{self as sys, Far, HMENU, HWND};

use super::Menu;
use crate::glyphs::{self, menus};
use crate::{FarBytes, Resource, Ui, Window, resource};

/// The flag of the last line at its level.
const LAST: u8 = 0x80;

/// Reads a menu resource, whose lines are titles and items.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    template: FarBytes<'a>,
    /// The offsets of the current line's text and of the next line.
    text: usize,
    next: usize,
    flags: u8,
    pub(crate) id: u16,
}

impl<'a> Reader<'a> {
    fn new(template: FarBytes<'a>) -> Self {
        Self { template, text: 0, next: 0, flags: 0, id: 0 }
    }

    pub(crate) fn flags(&self) -> u16 {
        (self.flags & !LAST).into()
    }

    fn has_popup(&self) -> bool {
        self.flags() & sys::MF_POPUP != 0
    }

    /// A NUL follows it.
    pub(crate) fn text(&self) -> FarBytes<'a> {
        self.template.part(self.text, self.next - self.text - 1).unwrap_or(self.template)
    }

    /// Goes on to the next line, and returns whether that is the last at its level.
    fn advance(&mut self) -> Option<bool> {
        let template = self.template;
        (self.flags, self.id) = (template.get(self.next)?, template.get_u16(self.next + 1)?);
        self.text = self.next + if self.has_popup() { 1 } else { 3 };
        let mut end = self.text;
        while template.get(end)? != 0 {
            end += 1;
        }
        self.next = end + 1;
        Some(self.flags & LAST != 0)
    }

    /// Visits each item of the current title.
    fn each_item(&mut self, visit: &mut dyn FnMut(&Self)) {
        let mut is_over = !self.has_popup();
        while !is_over && let Some(is_last) = self.advance() {
            visit(self);
            is_over = is_last;
        }
    }

    /// Visits each title with its position, for as long as `visit` returns true.
    fn each_title(&mut self, visit: &mut dyn FnMut(&Self, u8) -> bool) {
        let mut position = 0_u8;
        while let Some(is_last) = self.advance()
            && visit(self, position)
            && !is_last
        {
            self.each_item(&mut |_| {});
            position = position.wrapping_add(1);
        }
    }

    /// Adds the items of the current title, which is at `position`, to its `popup`.
    fn fill(mut self, popup: HMENU, position: u8, has_glyphs: bool) {
        self.each_item(&mut |item| {
            let text = item.text();
            append(popup, text.as_far(), item.id, if text.is_empty() { sys::MF_SEPARATOR } else { item.flags() });
            if has_glyphs && !text.is_empty() {
                menus::note_item(item.id, position);
            }
        });
    }
}

pub(crate) fn append(menu: HMENU, text: Far<u8>, id: u16, flags: u16) {
    if !menu.is_null() {
        // SAFETY: the menu exists, and every caller passes a string, or a bitmap that is kept while the menu shows it.
        unsafe { sys::ChangeMenu(menu, 0, text, id, flags | sys::MF_APPEND) };
    }
}

/// Runs `read` at the start of the menu resource `id`, which then stays in memory.
fn with_reader(id: u16, read: &mut dyn FnMut(Reader)) {
    resource::keep(sys::RT_MENU, id);
    if let Ok(template) = Resource::lock(sys::RT_MENU.offset(), id) {
        read(Reader::new(template.bytes()));
    }
}

/// Gives `window` new menus, made from the resource `id`. Its own cannot be reused: Windows 1.x destroys a popup when
/// its title is changed.
pub(crate) fn replace_bar(window: HWND, id: u16, has_glyphs: bool, has_items: bool) {
    with_reader(id, &mut |mut reader| {
        // SAFETY: it takes no argument.
        let (bar, mut titles) = (unsafe { sys::CreateMenu() }, 0);
        if bar.is_null() {
            return;
        }
        if has_glyphs {
            // Nothing draws the old menus from here on.
            menus::begin(window);
            { reader }.each_title(&mut |_, position| {
                titles = position;
                true
            });
        }
        reader.each_title(&mut |title, position| {
            // SAFETY: it takes no argument.
            let id = if title.has_popup() { unsafe { sys::CreateMenu() }.0 } else { title.id };
            if has_glyphs {
                menus::append_title(bar, title, id, i16::from(titles) + 1);
            } else {
                append(bar, title.text().as_far(), id, title.flags());
            }
            if has_items {
                title.fill(HMENU(id), position, has_glyphs);
            }
            true
        });
        // SAFETY: the window exists, and the old menu is destroyed once the window has let go of it.
        unsafe {
            let old = sys::GetMenu(window);
            sys::SetMenu(window, bar);
            if !old.is_null() {
                sys::DestroyMenu(old);
            }
        }
    });
}

impl Window {
    /// Gives a main window the titles of the menu resource `id`, with empty popups. That spares an XT 4 ms for each item
    /// at the start. [`Menu::load_items`] fills them: in idle time, and on [`Message::InitMenu`](crate::Message::InitMenu)
    /// at the latest.
    ///
    /// Windows lets an accelerator through whose item is not there yet, so the program must check such a command itself.
    /// A program with [glyphs](crate::glyphs) calls [`use_glyphs`](Self::use_glyphs) without a menu first. Only one of
    /// its windows can have such menus.
    #[inline(always)]
    pub fn load_menu_titles(self, ui: &mut Ui, id: u16) {
        resource::announce(sys::RT_MENU, id);
        if let Ok(handle) = self.live() {
            ui.lend(|| replace_bar(handle, id, glyphs::was_used(), false));
        }
    }
}

impl Menu {
    /// Adds its items to the popup at `position` of a bar that [`Window::load_menu_titles`] has made from the resource
    /// `id`. Call it once for each. It returns false if there is no title at that position.
    pub fn load_items(self, id: u16, position: u8) -> bool {
        let Some(bar) = self.handle() else { return false };
        let mut is_found = false;
        with_reader(id, &mut |mut reader| {
            reader.each_title(&mut |title, at| {
                is_found = at == position;
                if is_found {
                    // SAFETY: the menu exists.
                    title.fill(unsafe { sys::GetSubMenu(bar, position.into()) }, position, glyphs::was_used());
                }
                !is_found
            });
        });
        is_found
    }
}
