//! Keeps track of menus whose titles and items are bitmaps. The titles are made at once, and a popup's items when it opens.
//!
//! Windows finds no letter for Alt in a bitmap, so the keys that lead to that title are posted instead.

use win16_sys::{self as sys, HMENU, HWND};

use super::subclass::Adopted;
use super::{items, letters};
use crate::gdi::Bitmap;
use crate::message::Raw;
use crate::ui::Global;

/// The titles and items after so many stay as they are.
const MAX_ENTRIES: usize = 128;
/// Marks the entry of a title, whose `id` is its letter.
pub(super) const BAR: u8 = u8::MAX;

/// A title or an item. Windows 1.x cannot say which items a popup has, so they are read from the resource.
pub(super) struct Entry {
    pub(super) id: Global<u16>,
    /// The position of its popup.
    popup: Global<u8>,
    /// Whether its text has been dealt with.
    pub(super) is_done: Global<bool>,
    /// The letter that chooses an item in its open popup, or 0.
    pub(super) letter: Global<u8>,
    pub(super) plain: Global<Option<Bitmap>>,
    pub(super) grey: Global<Option<Bitmap>>,
}

static ENTRIES: [Entry; MAX_ENTRIES] = [const {
    Entry {
        id: Global::new(0),
        popup: Global::new(0),
        is_done: Global::new(false),
        letter: Global::new(0),
        plain: Global::new(None),
        grey: Global::new(None),
    }
}; _];
static COUNT: Global<usize> = Global::new(0);
static OWNER: Global<HWND> = Global::new(HWND::NULL);
/// Whether the user is in the menus. An accelerator sends the same messages as an opening popup, and must not wait.
static IS_OPEN: Global<bool> = Global::new(false);
/// The position of the popup that shows.
static SHOWN: Global<Option<u8>> = Global::new(None);
/// The title that Alt and a letter are on their way to.
static WANTED: Global<Option<u8>> = Global::new(None);

fn entries() -> &'static [Entry] {
    ENTRIES.get(..COUNT.get()).unwrap_or_default()
}

fn titles() -> impl Iterator<Item = (u16, &'static Entry)> {
    (0..).zip(entries().iter().filter(|entry| entry.popup.get() == BAR))
}

/// Frees the bitmaps. No menu may show them after this.
pub(super) fn forget_all() {
    for entry in entries() {
        entry.is_done.set(false);
        entry.plain.set(None);
        entry.grey.set(None);
    }
    COUNT.set(0);
}

/// Notes that the program has given the item `id` a new text.
#[inline(never)]
pub(crate) fn note_change(id: u16) {
    entries().iter().filter(|it| it.id.get() == id && it.popup.get() != BAR).for_each(|it| it.is_done.set(false));
}

/// Forgets the old menus of `window`, which is about to get new ones.
pub(super) fn begin(window: HWND) {
    forget_all();
    OWNER.set(window);
}

/// The next entry, if there is one.
pub(super) fn add_entry(id: u16, popup: u8) -> Option<&'static Entry> {
    let entry = ENTRIES.get(COUNT.get())?;
    entry.id.set(id);
    entry.popup.set(popup);
    COUNT.set(COUNT.get() + 1);
    Some(entry)
}

/// Notes that the popup at `position` has got the item `id`.
#[inline(never)]
pub(crate) fn note_item(id: u16, position: u8) {
    add_entry(id, position);
}

pub(super) fn items_of(popup: u8) -> impl Iterator<Item = &'static Entry> {
    entries().iter().filter(move |entry| entry.popup.get() == popup)
}

/// The item of the open popup that `key` chooses.
pub(super) fn item_with_letter(key: u16) -> Option<u16> {
    let id = items_of(SHOWN.get()?).find(|entry| key != 0 && u16::from(entry.letter.get()) == key)?.id.get();
    // SAFETY: the window exists while its menu is open. These calls are the only way to read an item's state.
    let greying = unsafe {
        let menu = sys::GetMenu(OWNER.get());
        let greying = sys::EnableMenuItem(menu, id, sys::MF_ENABLED) as u16 & (sys::MF_GRAYED | sys::MF_DISABLED);
        sys::EnableMenuItem(menu, id, greying);
        greying
    };
    (greying == 0).then_some(id)
}

/// Opens the system menu, and posts the arrow keys that lead from there to the title at `position`. The shorter way
/// round keeps within the few messages that a queue holds.
fn open_by_key(window: HWND, position: u16) {
    let from_right = titles().count() as u16 - position;
    let (key, steps) = if position < from_right { (sys::VK_RIGHT, position + 1) } else { (sys::VK_LEFT, from_right) };
    WANTED.set(Some(position as u8));
    // SAFETY: the window exists, and the messages carry no pointer.
    unsafe {
        (0..steps).for_each(|_| _ = sys::PostMessage(window, sys::WM_KEYDOWN, key, 0));
        sys::SendMessage(window, sys::WM_SYSCOMMAND, sys::SC_KEYMENU, b' '.into());
    }
    WANTED.set(None);
}

/// Has `forward` answer a message to a main window, and does what the menus need before and after.
pub(super) fn around(window: Adopted, Raw { id, word, long }: Raw, forward: &dyn Fn() -> u32) -> u32 {
    match id {
        _ if window.0 != OWNER.get() => forward(),
        sys::WM_SYSCHAR => {
            let letter = u16::from((word as u8).to_ascii_uppercase());
            match titles().find(|(_, title)| title.is_done.get() && title.id.get() == letter) {
                // SAFETY: the window exists.
                Some((position, _)) if unsafe { sys::IsIconic(window.0) } == 0 => open_by_key(window.0, position),
                _ => return forward(),
            }
            0
        }
        sys::WM_SYSCOMMAND if matches!(word & 0xFFF0, sys::SC_MOUSEMENU | sys::SC_KEYMENU) => {
            let was_open = IS_OPEN.replace(true);
            let reply = letters::watch(window.0, forward);
            SHOWN.set(None);
            IS_OPEN.set(was_open);
            reply
        }
        letters::WM_MENUCHAR if letters::choose((word as u8).to_ascii_uppercase().into()) => letters::CLOSE_MENU,
        sys::WM_INITMENUPOPUP if IS_OPEN.get() => {
            let (reply, is_system_menu) = (forward(), long >> 16 != 0);
            SHOWN.set(None);
            if !is_system_menu && WANTED.get().is_none_or(|wanted| wanted == long as u8) {
                WANTED.set(None);
                SHOWN.set(Some(long as u8));
                items::give_letters(HMENU(word), long as u8);
                items::make_pictures(HMENU(word), long as u8);
            }
            reply
        }
        _ => forward(),
    }
}
