//! The bitmaps that take a raster's planes, and how the display's driver wants those laid out.

use core::ops::Deref;
use picture::raster::Sheet;
use picture::{Ink, Pair, xy};
use win16::gdi::{Bitmap, Color, MemoryDc, Rop};
use win16::{Dc, FarBytes, Point, Rect, Size};

/// A bitmap like the screen.
pub(super) struct Buffer {
    dc: MemoryDc,
    size: Pair,
}

impl Buffer {
    /// Enough for a cell on an EGA.
    pub(super) const CELL: Pair = xy(80, 64);
    /// Enough for a plaque or two cells.
    pub(super) const NARROW: Pair = xy(144, 64);
    /// The bytes of its band in three planes.
    pub(super) const NARROW_BYTES: u16 = (Self::NARROW.x / 8 * Self::NARROW.y * 3) as u16;

    /// About what a buffer of `size` takes, with its context.
    pub(super) fn bytes(dc: &Dc, size: Pair) -> u32 {
        const OVERHEAD: u32 = 256;
        u32::from((size.x / 8 * size.y) as u16) * u32::from(dc.color_depth().min(4)) + OVERHEAD
    }

    pub(super) fn new(dc: &Dc, size: Pair) -> win16::Result<Self> {
        let dc = MemoryDc::compatible(dc, Size::new(size.x, size.y))?;
        dc.set_transparent(true);
        Ok(Self { dc, size })
    }

    pub(super) fn size(&self) -> Pair {
        self.size
    }

    fn row_bytes(&self) -> u16 {
        self.size.x as u16 / 8
    }
}

impl Deref for Buffer {
    type Target = Dc;

    fn deref(&self) -> &Dc {
        &self.dc
    }
}

/// How the planes of a band get into a [`Buffer`].
pub(super) enum Device {
    /// The buffer has one plane too.
    Monochrome,
    /// It has three. The driver keeps them one after the other, or else takes a row of each in turn.
    Planar { takes_turns: bool, blue_first: bool },
    /// Its layout is unknown, so GDI adds each plane's colour through a black and white bitmap.
    Other,
}

impl Device {
    /// Finds out by trying `buffer`.
    pub(super) fn of(dc: &Dc, buffer: &Buffer) -> Self {
        const ROW: usize = Buffer::NARROW.x as usize / 8;
        match dc.color_depth() {
            1 => Self::Monochrome,
            3 => {
                buffer.pattern(Rect::new(0, 0, 2, 1), win16::gdi::PatternOp::BLACK);
                // The first pixel of the first row of bytes, and the second of the second.
                let mut bits = [0; 2 * ROW];
                (bits[0], bits[ROW]) = (0x80, 0x40);
                buffer.dc.set_bits(&bits);
                let [first, second] = [0, 1].map(|x| buffer.pixel(Point::new(x, 0)));
                match first {
                    Some(Color::RED | Color::BLUE) => Self::Planar {
                        takes_turns: second == Some(Color::GREEN),
                        blue_first: first == Some(Color::BLUE),
                    },
                    _ => Self::Other,
                }
            }
            _ => Self::Other,
        }
    }

    pub(super) fn has_colour(&self) -> bool {
        !matches!(self, Self::Monochrome)
    }

    /// The size of a buffer for an area so `wide`, whose band has at most `bytes`.
    pub(super) fn buffer_size(&self, wide: i16, bytes: u16) -> Pair {
        /// The screen of a Hercules, and as many rows as can have their text noted.
        const LARGEST: Pair = xy(720, 96);
        let width = (wide.min(LARGEST.x) + 15) & -16;
        let row_bytes = width as u16 / 8 * if self.has_colour() { 3 } else { 1 };
        xy(width, ((bytes / row_bytes) as i16 & -4).min(LARGEST.y))
    }

    /// The colour of an ink that needs no dithering.
    pub(super) fn color(&self, ink: Ink) -> Color {
        let [red, green, blue] = if self.has_colour() { ink.colour() } else { [ink.grey(); 3] };
        // An EGA shows its colours paled by a third. Any other display is asked for what the eye sees there.
        let unlit = if matches!(self, Self::Other) && red | green | blue != 0 { 0x55 } else { 0 };
        let part = |part| if part > 8 { 0xFF } else { unlit };
        Color::rgb(part(red), part(green), part(blue))
    }

    /// The layout of a band for `buffer`.
    pub(super) fn sheet(&self, buffer: &Buffer, origin: Pair) -> Sheet {
        let row = buffer.row_bytes();
        let (row_step, plane_step) = match self {
            Self::Planar { takes_turns: true, .. } => (3 * row, row),
            _ => (row, row * buffer.size.y as u16),
        };
        match self {
            Self::Planar { blue_first: true, .. } => {
                Sheet { origin, start: 2 * plane_step, row_step, plane_step: plane_step.wrapping_neg() }
            }
            _ => Sheet { origin, start: 0, row_step, plane_step },
        }
    }

    /// Puts the first `rows` of the band with which `memory` starts into `buffer`.
    pub(super) fn load(&self, buffer: &Buffer, memory: FarBytes, rows: i16) {
        let row = usize::from(buffer.row_bytes());
        let (plane, used) = (row * buffer.size.y as usize, row * rows as usize);
        let length = match self {
            Self::Monochrome => used,
            Self::Planar { takes_turns: true, .. } => 3 * used,
            Self::Planar { .. } => 2 * plane + used,
            Self::Other => return self.add_planes(buffer, memory, plane),
        };
        if let Some(bits) = memory.part(0, length) {
            buffer.dc.set_far_bits(bits);
        }
    }

    fn add_planes(&self, buffer: &Buffer, memory: FarBytes, plane: usize) {
        const PRIMARIES: [Ink; 3] = [Ink::new([16, 0, 0], 0), Ink::new([0, 16, 0], 0), Ink::new([0, 0, 16], 0)];
        let size = Size::new(buffer.size.x, buffer.size.y);
        let Ok(mask) = Bitmap::monochrome(size).and_then(MemoryDc::new) else { return };
        buffer.set_text_color(Color::BLACK);
        for (index, &ink) in PRIMARIES.iter().enumerate() {
            let Some(bits) = memory.part(index * plane, plane) else { return };
            mask.set_far_bits(bits);
            buffer.set_background_color(self.color(ink));
            let operation = if index == 0 { Rop::COPY } else { Rop::OR };
            buffer.blit(Rect::at(Point::new(0, 0), size), &mask, Point::new(0, 0), operation);
        }
        buffer.set_background_color(Color::WHITE);
    }
}
