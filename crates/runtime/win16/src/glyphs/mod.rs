//! Text in any script, drawn from a subset of a bitmap font. `docs/glyphs.md` is the guide.
//!
//! ```no_run
//! # fn paint(dc: &win16::Dc) -> win16::Result<()> {
//! win16::glyphs::load()?; // Once, at the start.
//! dc.text(win16::Point::new(8, 8), c"你好, мир");
//! # Ok(())
//! # }
//! ```
//!
//! Text stays a string of bytes. A character that the system font lacks becomes a *code* of two bytes, which names a
//! glyph of the subset: a control character from 10h up, and a byte from 80h up. So such text passes through
//! [`Text`](crate::Text) and Windows' controls like any other, and the rest of it is still drawn in the system font.
//!
//! `subset` reads the glyphs, `line` puts them on a `sheet`, `strip` hands that to GDI, and `paragraph` breaks lines.
//! Windows can do none of that, so `frame`, `menus`, `controls` and `list` paint those parts for it, and `layout` makes
//! room in a dialog.

mod controls;
mod frame;
mod items;
mod layout;
mod letters;
pub(crate) mod line;
mod list;
mod mask;
pub(crate) mod menus;
pub(crate) mod paragraph;
mod sheet;
pub(crate) mod strip;
mod subclass;
mod subset;
pub(crate) mod titles;

use core::ffi::CStr;

use win16_sys::{self as sys, HWND};

use crate::ui::Global;
use crate::{Error, FarBytes, GlobalBlock, Resource, Result, Text, Ui, Window, ansi};
pub use mask::Mask;
use subset::{Glyph, Rows, Subset};

/// The type and the id of the resource in which `cargo win16` stores a program's subset.
const RESOURCE: u16 = 0x4753;
/// The first byte of the codes of the first 128 glyphs.
pub(crate) const FIRST_LEAD: u8 = 0x10;
/// The first byte of the codes that [`add`] gives out.
const ADDED_LEAD: u8 = 0x1F;

/// Text with codes, as long as the drawing calls take it.
pub(crate) type Coded = Text<256>;

/// The subset in use, and then those of [`add`]. Each has the codes of one first byte, but the first has all the rest.
static SUBSETS: [Global<Option<GlobalBlock>>; 1 + MAX_ADDED] = [const { Global::new(None) }; _];
/// The subset in use, during a [`Hold`].
static HELD: Global<Option<Subset<'static>>> = Global::new(None);
/// Whether there is any subset. A program that never sets it is built without this module.
static IN_USE: Global<bool> = Global::new(false);
/// Whether there has been one, or a window has got ready for one.
static WAS_USED: Global<bool> = Global::new(false);
/// [`encode`], if the subset says which character each glyph is for. As a pointer, it keeps Windows out of host tests
/// that only put a [`Text`] together.
static ENCODER: Global<Option<Encoder>> = Global::new(None);

type Encoder = fn(&[u8], &mut dyn FnMut(u8));

/// How many small subsets can be [added](add).
pub const MAX_ADDED: usize = 8;
/// The most glyphs in one of them.
const ADDED_GLYPHS: u8 = 16;

/// Starts to use the subset that `[package.metadata.win16.glyphs]` has had built into the program.
///
/// From now on a literal such as `c"你好"`, and a `&str` that is added to a [`Text`](crate::Text), keep their characters.
/// They show wherever a [`Dc`](crate::Dc) draws text, in dialogs, and in the caption and menus of a window that has called
/// [`Window::use_glyphs`].
///
/// # Errors
/// If the program has no subset, or there is no memory for it.
pub fn load() -> Result<()> {
    let resource = Resource::lock(RESOURCE, RESOURCE)?;
    let mut block = GlobalBlock::new(resource.bytes().len())?;
    let (mut locked, mut part) = (block.lock(), [0; 16]);
    // The length of a resource is a multiple of 16.
    for start in (0..resource.bytes().len()).step_by(part.len()) {
        resource.bytes().read(start, &mut part).and_then(|()| locked.bytes_mut().write(start, &part));
    }
    drop(locked);
    strip::require()?;
    set(Some(block));
    ENCODER.set(Some(encode));
    Ok(())
}

/// Replaces the subset in use. A new one needs [`strip::require`] first.
pub(crate) fn set(subset: Option<GlobalBlock>) {
    ENCODER.set(None);
    SUBSETS[0].set(subset);
    refresh();
}

/// Adds a subset of up to 16 glyphs beside the one in use, and returns `text` with its codes changed to suit.
pub(crate) fn add<const N: usize>(subset: GlobalBlock, text: &[u8]) -> Result<Text<N>> {
    let index = (1..SUBSETS.len()).find(|&index| glyph_of(index, 0, None).is_none()).ok_or(Error::Unavailable)?;
    strip::require()?;
    SUBSETS[index].set(Some(subset));
    refresh();
    let (mut changed, first) = (Text::new(), 0x80 + (index as u8 - 1) * ADDED_GLYPHS);
    for piece in Pieces(text) {
        match piece {
            Piece::Glyph([_, trail]) => changed.push_byte(ADDED_LEAD).push_byte(first + trail % ADDED_GLYPHS),
            Piece::Plain(bytes) => changed.push_bytes(bytes),
        };
    }
    Ok(changed)
}

/// Frees the subsets of [`add`].
pub(crate) fn remove_added() {
    SUBSETS[1..].iter().for_each(|subset| subset.set(None));
    refresh();
}

fn refresh() {
    let rows = (0..SUBSETS.len()).filter_map(|index| glyph_of(index, 0, None)).map(|glyph| glyph.rows).max();
    WAS_USED.set(true);
    IN_USE.set(rows.is_some());
    strip::prepare(rows);
}

fn with_subset<R>(index: usize, read: impl FnOnce(&Subset) -> R) -> Option<R> {
    let mut block = SUBSETS.get(index)?.take()?;
    let result = Subset::new(block.lock().bytes()).map(|subset| read(&subset));
    SUBSETS[index].set(Some(block));
    result
}

/// The glyph at `index` of a `subset` that is not held.
#[inline(never)]
fn glyph_of(subset: usize, index: u8, rows: Option<&mut Rows>) -> Option<Glyph> {
    with_subset(subset, |subset| subset.glyph(index.into(), rows))
}

/// Keeps the subset in use locked until it is dropped. Locking it for each glyph would take longer than drawing that.
/// The outermost one has the block, whose place is empty meanwhile.
struct Hold(Option<GlobalBlock>);

impl Hold {
    #[inline(never)]
    fn new() -> Self {
        let block = SUBSETS[0].take();
        if let Some(block) = &block {
            // SAFETY: the block has that many bytes, and the view is withdrawn before it is unlocked.
            HELD.set(Subset::new(unsafe { FarBytes::from_raw_parts(sys::GlobalLock(block.as_raw()), block.len()) }));
        }
        Self(block)
    }
}

impl Drop for Hold {
    #[inline(never)]
    fn drop(&mut self) {
        if let Some(block) = self.0.take() {
            HELD.set(None);
            // SAFETY: it undoes the lock of `new`.
            unsafe { sys::GlobalUnlock(block.as_raw()) };
            SUBSETS[0].set(Some(block));
        }
    }
}

/// The measures of the glyph of a code. Its pixels go to `rows`. Call it only during a [`Hold`].
fn glyph([lead, trail]: Code, rows: Option<&mut Rows>) -> Glyph {
    let low = trail & 0x7F;
    match (lead, HELD.get()) {
        (ADDED_LEAD, _) => glyph_of((1 + low / ADDED_GLYPHS).into(), low % ADDED_GLYPHS, rows).unwrap_or_default(),
        (_, Some(subset)) => subset.glyph(u16::from(lead - FIRST_LEAD) << 7 | u16::from(low), rows),
        _ => Glyph::default(),
    }
}

/// The rows that a line of text takes, if glyphs are in use. On a CGA that is more than the system font's height.
#[inline(always)]
pub fn line_height() -> Option<i16> {
    is_in_use().then(|| line::metrics().line)
}

#[inline(always)]
pub(crate) fn is_in_use() -> bool {
    IN_USE.get()
}

#[inline(always)]
pub(crate) fn encoder() -> Option<Encoder> {
    ENCODER.get()
}

/// Turns UTF-8 into ANSI characters and codes. What is neither becomes `?`.
fn encode(text: &[u8], put: &mut dyn FnMut(u8)) {
    for sequence in text.chunk_by(|_, next| next & 0xC0 == 0x80) {
        let find = |subset: &Subset| subset.find(sequence);
        match (sequence[0] >= 0xC4).then(|| with_subset(0, find)).flatten().flatten() {
            Some(index) => [FIRST_LEAD + (index >> 7) as u8, 0x80 | index as u8].into_iter().for_each(&mut *put),
            None => put(match *sequence {
                [first @ ..0xC4, second] => ansi::decode(first, second),
                _ => ansi::decode(0, sequence[0]),
            }),
        }
    }
}

/// `text` as the drawing calls take it, unless Windows can draw it alone.
pub(crate) fn coded(text: &CStr) -> Option<Coded> {
    (!text.to_bytes().is_ascii()).then(|| Coded::from(text)).filter(|text| has_codes(text.to_bytes()))
}

fn has_codes(text: &[u8]) -> bool {
    text.iter().any(|&byte| is_lead(byte))
}

const fn is_lead(byte: u8) -> bool {
    byte & 0xF0 == FIRST_LEAD
}

type Code = [u8; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Piece<'a> {
    Glyph(Code),
    /// Characters of the system font.
    Plain(&'a [u8]),
}

struct Pieces<'a>(&'a [u8]);

impl<'a> Iterator for Pieces<'a> {
    type Item = Piece<'a>;

    fn next(&mut self) -> Option<Piece<'a>> {
        match *self.0 {
            [lead, trail, ref rest @ ..] if is_lead(lead) => {
                self.0 = rest;
                Some(Piece::Glyph([lead, trail]))
            }
            _ => {
                let length = self.0.iter().position(|&byte| is_lead(byte)).unwrap_or(self.0.len());
                // Half a code, where a text was cut short, ends it too.
                self.0.split_off(..length).filter(|plain| !plain.is_empty()).map(Piece::Plain)
            }
        }
    }
}

/// Takes over the painting of a new dialog and its controls.
#[inline(never)]
pub(crate) fn adopt_dialog(dialog: HWND) {
    frame::adopt(dialog);
    crate::tree::each_descendant(dialog, &mut controls::adopt);
}

pub(crate) use layout::make_room;

impl Window {
    /// Lets a main window's caption and menus show [glyphs](self), and puts the menus into the current
    /// [language](crate::language). `menu` is the id of its menu resource, if it has one.
    ///
    /// Call it on [`Message::Create`](crate::Message::Create), and again when the language has changed. It makes the
    /// menus afresh, so change or tick their items afterwards.
    #[inline(never)]
    pub fn use_glyphs(self, ui: &mut Ui, menu: Option<u16>) {
        WAS_USED.set(true);
        if let Ok(handle) = self.live() {
            ui.lend(|| {
                frame::adopt(handle);
                menu.map(|menu| crate::menu::template::replace_bar(handle, menu, true));
            });
        }
    }
}

#[inline(always)]
pub(crate) fn was_used() -> bool {
    WAS_USED.get()
}

/// Frees what Windows would keep after the program has ended.
#[inline(never)]
pub(crate) fn shut_down() {
    menus::forget_all();
    strip::prepare(None);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_falls_into_codes_and_plain_runs_and_half_a_code_is_dropped() {
        let pieces =
            [Piece::Plain(b"a\xE9"), Piece::Glyph([0x10, 0x80]), Piece::Glyph([0x1E, 0xFF]), Piece::Plain(b" ")];
        assert!(Pieces(b"a\xE9\x10\x80\x1E\xFF \x11").eq(pieces));
    }
}
