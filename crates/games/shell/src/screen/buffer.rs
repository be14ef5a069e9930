//! The bitmap that a band is painted for, and how the display's driver wants its planes laid out.

use core::ops::Deref;
use picture::raster::Sheet;
use picture::{Ink, Pair};
use win16::gdi::{Bitmap, Color, DirectDc, MemoryDc, PatternOp, Rop};
use win16::{Dc, GlobalBlock, Locked, Point, Rect, Size};

/// What the display's bitmaps are like.
#[derive(Clone, Copy)]
pub(super) struct Device {
    pub(super) has_colour: bool,
    planes: Planes,
}

/// How the planes of a band lie in such a bitmap, one after the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Planes {
    /// Red, green and blue, or the only one.
    InOrder,
    Reversed,
    /// In some other way, or out of reach.
    Unknown,
}

impl Device {
    /// What the bitmaps of `dc` are most likely to be like.
    pub(super) fn presumed(dc: &Dc) -> Self {
        let depth = dc.color_depth();
        Self { has_colour: depth > 1, planes: if matches!(depth, 1 | 3) { Planes::InOrder } else { Planes::Unknown } }
    }

    /// Checks that on the `first` buffer, if one could be made. Returns false if another has to be.
    pub(super) fn confirm(&mut self, first: Option<&mut Buffer>) -> bool {
        if self.planes == Planes::Unknown {
            return true;
        }
        self.planes = match first {
            Some(buffer) if self.has_colour => buffer.probe_planes(),
            Some(_) => Planes::InOrder,
            None => Planes::Unknown,
        };
        self.planes != Planes::Unknown
    }

    /// The bytes in one row of a band that is so `wide`, in all its planes.
    pub(super) fn row_bytes(self, wide: i16) -> u16 {
        wide as u16 / 8 * if self.has_colour { 3 } else { 1 }
    }

    /// The colour of an ink that needs no dithering.
    pub(super) fn color(self, ink: Ink) -> Color {
        let [red, green, blue] = if self.has_colour { ink.colour() } else { [ink.grey(); 3] };
        // An EGA shows its colours paled by a third. Any other display is asked for what the eye sees there.
        let unlit = if self.planes == Planes::Unknown && red | green | blue != 0 { 0x55 } else { 0 };
        let part = |part| if part > 8 { 0xFF } else { unlit };
        Color::rgb(part(red), part(green), part(blue))
    }

    /// The layout of a band in `buffer`.
    pub(super) fn sheet(self, buffer: &Buffer, origin: Pair) -> Sheet {
        let (row_step, plane) = (buffer.size.x as u16 / 8, buffer.plane_bytes());
        let (start, plane_step) =
            if self.planes == Planes::Reversed { (2 * plane, plane.wrapping_neg()) } else { (0, plane) };
        Sheet { origin, start, row_step, plane_step }
    }

    /// Sees to it that the bitmap of `buffer` has the first `rows` of its band.
    pub(super) fn load(self, buffer: &mut Buffer, rows: i16) {
        const PRIMARIES: [Ink; 3] = [Ink::new([16, 0, 0], 16), Ink::new([0, 16, 0], 0), Ink::new([0, 0, 16], 0)];
        let (size, plane) = (Size::new(buffer.size.x, rows), usize::from(buffer.plane_bytes()));
        let Pixels::Copied(dc, block) = &mut buffer.pixels else { return };
        let (Ok(mask), band) = (Bitmap::monochrome(size).and_then(MemoryDc::new), block.lock()) else { return };
        dc.set_text_color(Color::BLACK);
        for (index, &ink) in PRIMARIES.iter().enumerate().take(if self.has_colour { 3 } else { 1 }) {
            let Some(bits) = band.bytes().part(index * plane, size.width as usize / 8 * rows as usize) else { break };
            mask.set_far_bits(bits);
            dc.set_background_color(self.color(ink));
            let operation = if index == 0 { Rop::COPY } else { Rop::OR };
            dc.blit(Rect::at(Point::new(0, 0), size), &mask, Point::new(0, 0), operation);
        }
        dc.set_background_color(Color::WHITE);
    }
}

/// A bitmap like the screen, and the memory in which its band is painted.
pub(super) struct Buffer {
    pixels: Pixels,
    size: Pair,
}

enum Pixels {
    /// The band is the bitmap's own memory.
    InPlace(DirectDc),
    /// GDI adds each plane's colour to the bitmap through a black and white one.
    Copied(MemoryDc, GlobalBlock),
}

impl Buffer {
    /// A buffer of `size`, whose memory has so many `bytes` and starts with the band. Its width is a multiple of 16.
    pub(super) fn new(dc: &Dc, device: Device, size: Pair, bytes: u16) -> win16::Result<Self> {
        let bitmap = Bitmap::compatible(dc, Size::new(size.x, size.y))?;
        let pixels = match device.planes {
            Planes::Unknown => Pixels::Copied(MemoryDc::new(bitmap)?, GlobalBlock::new(bytes.into())?),
            _ => Pixels::InPlace(DirectDc::new(bitmap, bytes)?),
        };
        let buffer = Self { pixels, size };
        buffer.set_transparent(true);
        Ok(buffer)
    }

    pub(super) fn size(&self) -> Pair {
        self.size
    }

    /// The band, and the bytes after it.
    pub(super) fn lock(&mut self) -> Locked<'_> {
        match &mut self.pixels {
            Pixels::InPlace(dc) => dc.lock(),
            Pixels::Copied(_, block) => block.lock(),
        }
    }

    fn plane_bytes(&self) -> u16 {
        self.size.x as u16 / 8 * self.size.y as u16
    }

    /// Lights one pixel in what should be the first plane and another in the second, and looks at their colours.
    fn probe_planes(&mut self) -> Planes {
        self.pattern(Rect::new(0, 0, 2, 1), PatternOp::BLACK);
        for (start, pixel) in [(0, 0x80), (self.plane_bytes(), 0x40)] {
            _ = self.lock().bytes_mut().set(start.into(), pixel);
        }
        match [0, 1].map(|x| self.pixel(Point::new(x, 0))) {
            [Some(Color::RED), Some(Color::GREEN)] => Planes::InOrder,
            [Some(Color::BLUE), Some(Color::GREEN)] => Planes::Reversed,
            _ => Planes::Unknown,
        }
    }
}

impl Deref for Buffer {
    type Target = Dc;

    fn deref(&self) -> &Dc {
        match &self.pixels {
            Pixels::InPlace(dc) => dc,
            Pixels::Copied(dc, _) => dc,
        }
    }
}
