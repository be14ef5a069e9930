//! Builds a window's menus from a resource: all at once, or the titles first and each popup later.

use win16_sys::{self as sys, Far, HMENU, HWND};

use super::Menu;
use crate::glyphs::{self, menus, titles};
use crate::{FarBytes, Resource, Ui, Window, resource};

/// The flag of the last line at its level.
const LAST: u8 = 0x80;
/// The most titles on a bar.
pub(crate) const MAX_TITLES: usize = 24;

/// Reads a menu resource, whose lines are titles and items.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    template: FarBytes<'a>,
    /// The offsets of the current line's text and of the next line.
    text: usize,
    next: usize,
    flags: u8,
    /// A command's id. For a title with a popup, that popup's handle once it has been made.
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

    /// Visits each title with its position for as long as `visit` returns true, and returns whether it always did.
    fn each_title(&mut self, visit: &mut dyn FnMut(&Self, u8) -> bool) -> bool {
        let mut position = 0_u8;
        while let Some(is_last) = self.advance() {
            if !visit(self, position) {
                return false;
            } else if is_last {
                break;
            }
            self.each_item(&mut |_| {});
            position = position.wrapping_add(1);
        }
        true
    }

    /// Adds the items of the current title, which is at `position`, to its `popup`.
    fn fill(mut self, popup: HMENU, position: u8) {
        self.each_item(&mut |item| {
            let text = item.text();
            append(popup, text.as_far(), item.id, if text.is_empty() { sys::MF_SEPARATOR } else { item.flags() });
            if glyphs::was_used() && !text.is_empty() {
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

/// Gives `window` new menus, made from the resource `id`, and returns whether it could. Its own cannot be reused: Windows
/// 1.x destroys a popup when its title is changed.
pub(crate) fn replace_bar(window: HWND, id: u16, has_items: bool) -> bool {
    let mut bar = None;
    with_reader(id, &mut |reader| bar = new_bar(window, reader, has_items));
    let Some(bar) = bar else { return false };
    // SAFETY: the window exists, and the old menu is destroyed once the window has let go of it.
    unsafe {
        let old = sys::GetMenu(window);
        sys::SetMenu(window, bar);
        if !old.is_null() {
            sys::DestroyMenu(old);
        }
    }
    true
}

/// Makes every popup before it touches what the old menus need, so that those still work if it fails.
fn new_bar(window: HWND, mut reader: Reader, has_items: bool) -> Option<HMENU> {
    // SAFETY: it takes no argument.
    let create = || Some(unsafe { sys::CreateMenu() }).filter(|menu| !menu.is_null());
    let (bar, mut titles, mut count) = (create()?, [reader; MAX_TITLES], 0);
    let is_whole = reader.each_title(&mut |title, _| {
        let Some(place) = titles.get_mut(count) else { return false };
        let Some(id) = (if title.has_popup() { create().map(|popup| popup.0) } else { Some(title.id) }) else {
            return false;
        };
        (*place, count) = (Reader { id, ..*title }, count + 1);
        true
    });
    let titles = titles.get(..count)?;
    if !is_whole {
        let popups = titles.iter().filter(|title| title.has_popup()).map(|title| HMENU(title.id));
        // SAFETY: nothing else knows these menus.
        unsafe {
            popups.for_each(|popup| _ = sys::DestroyMenu(popup));
            sys::DestroyMenu(bar);
        }
        return None;
    }
    if glyphs::was_used() {
        titles::append_all(window, bar, titles);
    } else {
        titles.iter().for_each(|title| append(bar, title.text().as_far(), title.id, title.flags()));
    }
    if has_items {
        titles.iter().zip(0..).for_each(|(title, position)| title.fill(HMENU(title.id), position));
    }
    Some(bar)
}

impl Window {
    /// Gives a main window the titles of the menu resource `id`, with empty popups. That spares an XT 4 ms for each item
    /// at the start. [`Menu::load_items`] fills them: in idle time, and on [`Message::InitMenu`](crate::Message::InitMenu)
    /// at the latest.
    ///
    /// Windows lets an accelerator through whose item is not there yet, so the program must check such a command itself.
    /// A program with [glyphs](crate::glyphs) calls [`use_glyphs`](Self::use_glyphs) without a menu first. Only one of
    /// its windows can have such menus.
    ///
    /// It returns false if Windows has no memory for the menus, or there are more than 24 titles. The window then keeps
    /// the menus that it had, with their items.
    #[inline(always)]
    pub fn load_menu_titles(self, ui: &mut Ui, id: u16) -> bool {
        resource::announce(sys::RT_MENU, id);
        self.live().is_ok_and(|handle| ui.lend(|| replace_bar(handle, id, false)))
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
                    title.fill(unsafe { sys::GetSubMenu(bar, position.into()) }, position);
                }
                !is_found
            });
        });
        is_found
    }
}
