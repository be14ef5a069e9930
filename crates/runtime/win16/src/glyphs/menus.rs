//! Menus whose items are bitmaps. The titles are made at once, and the items of a popup when it opens.
//!
//! Windows shows nothing for a bitmap that is greyed, so such an item is only disabled, and gets a grey picture. It also
//! finds no letter for Alt in a bitmap, so the keys that lead to that title are posted instead.

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HMENU, HWND};

use super::letters::{self, Letters};
use super::line::{self, Line};
use super::subclass::Adopted;
use super::{Coded, has_codes};
use crate::gdi::{Bitmap, MemoryDc, Rop};
use crate::menu::template::{Reader, append};
use crate::message::Raw;
use crate::ui::Global;
use crate::{Point, Rect, Result, Size, Text, language, system};

/// The titles and items after so many stay as they are.
const MAX_ENTRIES: usize = 128;
/// Marks the entry of a title, whose `id` is its letter.
const BAR: u8 = u8::MAX;

/// A title or an item. Windows 1.x cannot say which items a popup has, so they are read from the resource.
struct Entry {
    id: Global<u16>,
    /// The position of its popup.
    popup: Global<u8>,
    /// Whether its text has been dealt with.
    is_done: Global<bool>,
    /// The letter that chooses an item in its open popup, or 0.
    letter: Global<u8>,
    plain: Global<Option<Bitmap>>,
    grey: Global<Option<Bitmap>>,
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
#[inline(never)]
pub(crate) fn begin(window: HWND) {
    forget_all();
    OWNER.set(window);
}

/// The next entry, if there is one.
fn add_entry(id: u16, popup: u8) -> Option<&'static Entry> {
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

/// Adds the translation of a `title`, which is one of `count`. Its letter for Alt stays the original's.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
pub(crate) fn append_title(bar: HMENU, title: &Reader, id: u16, count: i16) {
    let (metrics, mut own, original, flags) = (line::metrics(), Text::<32>::new(), title.text(), title.flags());
    original.iter().for_each(|byte| _ = own.push_byte(byte));
    let letter = original.get(0).unwrap_or(0).to_ascii_uppercase();
    let (entry, text) = (add_entry(letter.into(), BAR), language::translate(own.to_bytes()));
    if !has_codes(text.to_bytes()) {
        return append(bar, (&*text).into(), id, flags);
    }
    // Windows adds the width of a character on each side.
    let room = system::screen_size().width / count.max(1) - 2 * metrics.cell.width;
    let (brackets, height) = ([b'(', letter, b')'], metrics.line + 2);
    let name = Line { height, ..Line::within(text.to_bytes(), room + 2 - metrics.cell.width) };
    let (key, at) = match name.width() {
        width if width + 3 * metrics.cell.width <= room => (&brackets[..], width),
        // The letter alone, in the blank columns that a doubled glyph ends with.
        width => (&brackets[1..2], width - 2 * i16::from(name.is_doubled)),
    };
    let key = Line { text: key, ..name };
    match (entry, line::picture(Size::new(at + key.width(), height), &[(name, 0), (key, at)])) {
        (Some(entry), Ok(picture)) => {
            append(bar, Far::from_bits(picture.as_raw().0.into()), id, flags | sys::MF_BITMAP);
            entry.plain.set(Some(picture));
            entry.is_done.set(true);
        }
        _ => append(bar, original.as_far(), id, flags),
    }
}

fn text_of(menu: HMENU, item: u16) -> Text<64> {
    // SAFETY: the item is a text, and Windows writes no more than `room` bytes.
    Text::filled(|buffer, room| unsafe { sys::GetMenuString(menu, item, buffer, room - 1, sys::MF_BYCOMMAND) })
}

/// The translation of an item's text, and the name of its key.
fn parts(text: &CStr) -> (Coded, &[u8]) {
    let mut parts = text.to_bytes().splitn(2, |&byte| byte == b'\t');
    (language::translate(parts.next().unwrap_or_default()), parts.next().unwrap_or_default())
}

fn change(menu: HMENU, id: u16, flags: u16, bitmap: &Global<Option<Bitmap>>) {
    let picture = bitmap.take();
    if let Some(picture) = &picture {
        let (handle, flags) = (Far::from_bits(picture.as_raw().0.into()), flags | sys::MF_CHANGE | sys::MF_BITMAP);
        // SAFETY: the menu exists, and the bitmap is kept for as long as the menu shows it.
        unsafe { sys::ChangeMenu(menu, id, handle, id, flags) };
    }
    bitmap.set(picture);
}

fn items_of(popup: u8) -> impl Iterator<Item = &'static Entry> {
    entries().iter().filter(move |entry| entry.popup.get() == popup)
}

/// Gives a letter to each new item of a popup that is translated: that of its key, or if it has no key, one of its
/// original text.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
fn give_letters(menu: HMENU, position: u8) {
    let mut letters = Letters::default();
    items_of(position).filter(|entry| entry.is_done.get()).for_each(|entry| _ = letters.take(&[entry.letter.get()]));
    for are_keys in [true, false] {
        for entry in items_of(position).filter(|entry| !entry.is_done.get()) {
            let text = text_of(menu, entry.id.get());
            let (label, key) = parts(&text);
            let is_translated = has_codes(label.to_bytes()) && !has_codes(text.to_bytes());
            let choices = match key {
                _ if key.is_empty() == are_keys => continue,
                [] if is_translated => text.to_bytes(),
                [_] if is_translated => key,
                _ => &[],
            };
            entry.letter.set(letters.take(choices).unwrap_or(0));
        }
    }
}

/// The same as [`parts`], with the `letter` of an item that has no key in brackets, before any dots.
fn lettered_parts(text: &CStr, letter: u8) -> (Coded, &[u8]) {
    let (mut label, key) = parts(text);
    if key.is_empty() && letter != 0 {
        let (dots, length) = (if label.to_bytes().ends_with(b"...") { &b"..."[..] } else { &[] }, label.len());
        label.truncate(length - dots.len()).push_bytes(&[b'(', letter, b')']).push_bytes(dots);
    }
    (label, key)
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

/// Brings the items of a popup up to date with their texts, ticks and greying.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
fn make_items(menu: HMENU, position: u8) {
    let (metrics, mut widest) = (line::metrics(), 0);
    // A long menu must fit the screen, with a few dividing lines. On a CGA its glyphs may lose a row for that.
    let room = (system::screen_size().height - 3 * metrics.line - 4) / (items_of(position).count() as i16).max(1);
    let (cell, height) = (metrics.cell.width, (metrics.line + 2).min(room).max(metrics.cell.height));
    let new_text = |entry: &Entry| if entry.is_done.get() { Text::new() } else { text_of(menu, entry.id.get()) };
    for entry in items_of(position) {
        let text = new_text(entry);
        if !text.is_empty() {
            widest = widest.max(Line::new(lettered_parts(&text, entry.letter.get()).0.to_bytes()).width());
        }
    }
    for entry in items_of(position) {
        let (id, text) = (entry.id.get(), new_text(entry));
        // SAFETY: the menu exists. These calls are the only way to read an item's state.
        let (was_ticked, was_enabled) = unsafe {
            (
                sys::CheckMenuItem(menu, id, sys::MF_UNCHECKED) as u16,
                sys::EnableMenuItem(menu, id, sys::MF_ENABLED) as u16,
            )
        };
        let (tick, greying) = (was_ticked & sys::MF_CHECKED, was_enabled & (sys::MF_GRAYED | sys::MF_DISABLED));
        if !text.is_empty() {
            let (mut label, key) = lettered_parts(&text, entry.letter.get());
            let (left, right) = (Line { height, ..Line::new(label.to_bytes()) }, Line { height, ..Line::new(key) });
            let size = Size::new(widest + cell + if key.is_empty() { 0 } else { cell + right.width() }, height);
            let picture =
                has_codes(label.to_bytes()).then(|| line::picture(size, &[(left, 0), (right, widest + 2 * cell)]));
            entry.is_done.set(picture.as_ref().is_none_or(Result::is_ok));
            if picture.is_none() {
                label.push_byte(if key.is_empty() { 0 } else { b'\t' }).push_bytes(key);
                // SAFETY: the menu exists, and the text ends in NUL.
                unsafe { sys::ChangeMenu(menu, id, (&*label).into(), id, sys::MF_CHANGE) };
            }
            entry.plain.set(picture.and_then(Result::ok));
            entry.grey.set(None);
        }
        // SAFETY: the menu exists.
        unsafe { (sys::CheckMenuItem(menu, id, tick), sys::EnableMenuItem(menu, id, greying)) };
        if greying == 0 {
            change(menu, id, tick, &entry.plain);
        } else {
            entry.grey.set(entry.grey.take().or_else(|| greyed(entry).ok()));
            change(menu, id, tick | sys::MF_DISABLED, &entry.grey);
        }
    }
}

fn greyed(entry: &Entry) -> Result<Bitmap> {
    let plain = entry.plain.take().ok_or(crate::Error::MissingResource)?;
    let area = Rect::at(Point::default(), plain.size());
    let copy = Bitmap::monochrome(area.size()).and_then(MemoryDc::new);
    if let Ok(copy) = &copy {
        line::with_context(&plain, &|source| copy.blit(area, source, Point::default(), Rop::COPY));
    }
    entry.plain.set(Some(plain));
    let copy = copy?;
    line::grey(&copy, area);
    Ok(copy.into_bitmap())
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
                give_letters(HMENU(word), long as u8);
                make_items(HMENU(word), long as u8);
            }
            reply
        }
        _ => forward(),
    }
}
