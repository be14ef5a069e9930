//! The items of a popup, which become bitmaps when it opens.
//!
//! Windows shows nothing for a bitmap that is greyed, so such an item is only disabled, and gets a grey picture.

use core::ffi::CStr;

use win16_sys::{self as sys, Far, HMENU};

use super::letters::Letters;
use super::line::{self, Line};
use super::menus::{Entry, items_of};
use super::strip;
use super::{Coded, has_codes};
use crate::gdi::{Bitmap, MemoryDc, Rop};
use crate::ui::Global;
use crate::{Point, Rect, Result, Size, Text, language, system};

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

/// Gives a letter to each new item of a popup that is translated: that of its key, or if it has no key, one of its
/// original text.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
pub(super) fn give_letters(menu: HMENU, position: u8) {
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

/// Brings the items of a popup up to date with their texts, ticks and greying.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
pub(super) fn make_pictures(menu: HMENU, position: u8) {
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
            let lines = [(left, 0), (right, widest + 2 * cell)];
            let picture = has_codes(label.to_bytes()).then(|| strip::picture(size, &lines, None));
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
        strip::with_context(&plain, &|source| copy.blit(area, source, Point::default(), Rop::COPY));
    }
    entry.plain.set(Some(plain));
    let copy = copy?;
    line::grey(&copy, area);
    Ok(copy.into_bitmap())
}
