//! The titles of a menu bar. One that has glyphs is a bitmap, which also shows its letter for Alt.

use win16_sys::{self as sys, Far, HMENU, HWND};

use super::line::{self, Line};
use super::sheet::Room;
use super::strip::{self, Characters};
use super::{Hold, has_codes, menus};
use crate::menu::template::{MAX_TITLES, Reader, append};
use crate::{Size, Text, language, system};

/// Adds the translations of `titles` to `bar`, which is about to replace the menus of `window`.
#[inline(never)] // Its buffers must not lie in a frame during which Windows sends messages.
pub(crate) fn append_all(window: HWND, bar: HMENU, titles: &[Reader]) {
    menus::begin(window);
    let (mut keys, room) = (Text::<{ MAX_TITLES + 3 }>::new(), &mut Room::new());
    keys.push_bytes(b"()");
    titles.iter().for_each(|title| _ = keys.push_byte(letter(title)));
    let keys = Characters::read(keys.to_bytes(), room);
    // Windows adds the width of a character on each side.
    let width = system::screen_size().width / (titles.len() as i16).max(1) - 2 * line::metrics().cell.width;
    let _hold = Hold::new();
    titles.iter().for_each(|title| append_one(bar, title, width, keys.as_ref()));
}

/// The letter for Alt, which stays the original's.
fn letter(title: &Reader) -> u8 {
    title.text().get(0).unwrap_or(0).to_ascii_uppercase()
}

/// Adds a title that has `room` pixels.
fn append_one(bar: HMENU, title: &Reader, room: i16, keys: Option<&Characters>) {
    let (metrics, letter, mut own, mut text) = (line::metrics(), letter(title), [0; 31], Text::<64>::new());
    let own = &mut own[..title.text().len().min(31)];
    _ = title.text().read(0, own);
    language::translate_into(own, &mut |byte| _ = text.push_byte(byte));
    let entry = menus::add_entry(letter.into(), menus::BAR);
    if !has_codes(text.to_bytes()) {
        return append(bar, (&*text).into(), title.id, title.flags());
    }
    let (brackets, height) = ([b'(', letter, b')'], metrics.line + 2);
    let name = Line { height, ..Line::within(text.to_bytes(), room + 2 - metrics.cell.width) };
    let (key, at) = match name.width() {
        width if width + 3 * metrics.cell.width <= room => (&brackets[..], width),
        // The letter alone, in the blank columns that a doubled glyph ends with.
        width => (&brackets[1..2], width - 2 * i16::from(name.is_doubled)),
    };
    let size = Size::new(at + key.len() as i16 * metrics.cell.width, height);
    match (entry, strip::picture(size, &[(name, 0), (Line { text: key, ..name }, at)], keys)) {
        (Some(entry), Ok(picture)) => {
            append(bar, Far::from_bits(picture.as_raw().0.into()), title.id, title.flags() | sys::MF_BITMAP);
            entry.plain.set(Some(picture));
            entry.is_done.set(true);
        }
        _ => append(bar, title.text().as_far(), title.id, title.flags()),
    }
}
