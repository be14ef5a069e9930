//! Hands lines to GDI. Their glyphs are put together in memory and copied at once, which is six times as fast as a copy
//! of each.

use win16_sys as sys;

use super::line::{self, Line};
use super::sheet::{LARGEST, Room, Sheet};
use crate::gdi::{Bitmap, Color, MemoryDc, Rop};
use crate::ui::Global;
use crate::{Dc, Point, Rect, Result, Size};

/// Carries pixels to GDI and back.
static STRIP: Global<Option<MemoryDc>> = Global::new(None);

/// Makes the strip if there is none. No glyph can show without it.
#[inline(never)]
pub(crate) fn require() -> Result<()> {
    let strip = match STRIP.take() {
        Some(strip) => strip,
        None => MemoryDc::new(Bitmap::monochrome(LARGEST)?)?,
    };
    // The EGA's driver damages the heap when it draws the background of one character in such a bitmap.
    strip.set_transparent(true);
    STRIP.set(Some(strip));
    Ok(())
}

/// Gets ready for glyphs of up to so many `rows`. For none, it frees the strip.
pub(super) fn prepare(rows: Option<u8>) {
    if let (Some(strip), Some(rows)) = (STRIP.take(), rows) {
        line::measure(&strip, rows);
        STRIP.set(Some(strip));
    }
}

/// Runs `work` with `bitmap` in the strip's context, which is much quicker than making another.
pub(super) fn with_context(bitmap: &Bitmap, work: &dyn Fn(&Dc)) {
    let strip = STRIP.take();
    if let Some(dc) = &strip {
        // SAFETY: the context and the bitmap exist, and the context gets its own bitmap back.
        unsafe {
            let own = sys::SelectObject(dc.as_raw(), bitmap.as_raw().into());
            work(dc);
            sys::SelectObject(dc.as_raw(), own);
        }
    }
    STRIP.set(strip);
}

fn write(dc: &Dc, at: Point, text: &[u8]) {
    // SAFETY: the text has that many characters.
    unsafe { sys::TextOut(dc.as_raw(), at.x, at.y, text.into(), text.len() as i16) };
}

impl Line<'_> {
    /// Draws with the top left corner at `at`, in the text colour, and leaves the background as it is.
    pub(super) fn draw(&self, dc: &Dc, at: Point) {
        let room = &mut Room::new();
        let mut sheet = room.sheet(Size::new(LARGEST.width, self.height));
        // SAFETY: the DC exists.
        let mode = unsafe { sys::SetBkMode(dc.as_raw(), sys::TRANSPARENT) };
        let width = self.walk(Some(dc), Some(&mut sheet), 0, &mut |text, place, _| {
            write(dc, Point::new(at.x.wrapping_add(place.x), at.y + place.y), text);
        });
        dc.set_transparent(mode == sys::TRANSPARENT);
        let strip = STRIP.take();
        if let Some(strip) = strip.as_ref().filter(|_| super::has_codes(self.text)) {
            strip.set_bits(sheet.bits);
            stamp(dc, Rect::at(at, Size::new(width.min(LARGEST.width), self.height)), strip);
        }
        STRIP.set(strip);
    }
}

/// Paints `area` in the text colour wherever `mask` is black.
fn stamp(dc: &Dc, area: Rect, mask: &Dc) {
    // SAFETY: the DC exists.
    let (ink, ground) = unsafe { (sys::SetTextColor(dc.as_raw(), 0), sys::SetBkColor(dc.as_raw(), 0xFF_FFFF)) };
    let [red, green, blue, _] = ink.to_le_bytes();
    let color = dc.nearest_color(Color::rgb(red, green, blue));
    if color != Color::WHITE {
        dc.blit(area, mask, Point::default(), Rop::AND);
    }
    if color != Color::BLACK {
        // The operation inverts the mask's colour.
        let [red, green, blue] = color.to_rgb();
        dc.set_text_color(Color::rgb(!red, !green, !blue));
        dc.blit(area, mask, Point::default(), Rop::NOT_OR);
    }
    // SAFETY: the DC exists.
    unsafe { (sys::SetTextColor(dc.as_raw(), ink), sys::SetBkColor(dc.as_raw(), ground)) };
}

/// The pixels of some characters of the system font. GDI takes an XT 15 ms to write in a new bitmap, so for many
/// bitmaps it is quicker to have it write their characters once, and to read those back.
pub(super) struct Characters<'a> {
    text: &'a [u8],
    /// Each row has a byte for each character of the text.
    sheet: Sheet<'a>,
}

impl<'a> Characters<'a> {
    /// Those of `text`, if each is 8 pixels wide, as in Windows 1 and 2.
    pub(super) fn read(text: &'a [u8], room: &'a mut Room) -> Option<Self> {
        let cell = line::metrics().cell;
        let strip = (cell.width == 8).then(|| STRIP.take())??;
        let sheet = room.sheet(Size::new(LARGEST.width, cell.height));
        strip.set_bits(sheet.bits);
        write(&strip, Point::default(), text);
        // SAFETY: the bitmap exists, and the sheet has that many bytes.
        unsafe { sys::GetBitmapBits(strip.bitmap().as_raw(), sheet.bits.len() as u32, (&mut *sheet.bits).into()) };
        STRIP.set(Some(strip));
        Some(Self { text, sheet })
    }

    /// Puts `text` on `sheet` from `at` on, unless it comes to a character that is not here.
    fn put(&self, text: &[u8], sheet: &mut Sheet, mut at: Point) -> Option<()> {
        for character in text {
            sheet.put_bytes(&self.sheet, self.text.iter().position(|known| known == character)?, at);
            at.x += 8;
        }
        Some(())
    }
}

/// A black and white picture of `size`, with each of `lines` at its distance from the left. GDI writes what `known` lacks.
pub(super) fn picture(size: Size, lines: &[(Line, i16); 2], known: Option<&Characters>) -> Result<Bitmap> {
    let room = &mut Room::new();
    let (mut sheet, mut is_whole) = (room.sheet(size), true);
    for (line, left) in lines {
        line.walk(None, Some(&mut sheet), *left, &mut |text, at, sheet| {
            is_whole &= sheet.and_then(|sheet| known?.put(text, sheet, at)).is_some();
        });
    }
    let picture = Bitmap::from_bits(size, sheet.bits)?;
    if !is_whole {
        with_context(&picture, &|dc| {
            for (line, left) in lines {
                line.walk(None, None, *left, &mut |text, at, _| write(dc, at, text));
            }
        });
    }
    Ok(picture)
}
