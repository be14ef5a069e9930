//! The bitmap that a band is painted for, and how the display's driver wants its planes laid out.

use core::ops::Deref;
use picture::raster::Sheet;
use picture::{Ink, Pair};
use win16::gdi::{Bitmap, Color, DirectDc, MemoryDc, PatternOp, Rop};
use win16::{Dc, GlobalBlock, Locked, Point, Rect, Size, system};

/// What the display's bitmaps are like.
#[derive(Clone, Copy)]
pub(super) struct Device {
    pub(super) has_colour: bool,
    /// Whether it has more than an EGA's eight colours.
    has_shades: bool,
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
        let planes = if matches!(depth, 1 | 3) && system::version().0 < 3 { Planes::InOrder } else { Planes::Unknown };
        Self { has_colour: depth > 1, has_shades: depth > 3, planes }
    }

    /// Checks that on the `first` buffer, if one could be made. Returns false if the buffers must be of the other kind.
    pub(super) fn confirm(&mut self, first: Option<&mut Buffer>) -> bool {
        if self.planes == Planes::Unknown {
            return true;
        }
        self.planes = first.map_or(Planes::Unknown, Buffer::probe_planes);
        self.planes != Planes::Unknown
    }

    /// About the memory of a buffer whose `band` has so many bytes, without its cache. One that is copied also has a
    /// bitmap of its own with four planes, and a mask.
    pub(super) fn buffer_bytes(self, band: u16) -> u32 {
        const CONTEXT: u16 = 256;
        u32::from(band + CONTEXT) * if self.planes == Planes::Unknown { 3 } else { 1 }
    }

    /// The bytes in one row of a band that is so `wide`, in all its planes.
    pub(super) fn row_bytes(self, wide: i16) -> u16 {
        wide as u16 / 8 * if self.has_colour { 3 } else { 1 }
    }

    /// The colour of an ink that needs no dithering.
    pub(super) fn color(self, ink: Ink) -> Color {
        let [red, green, blue] = if self.has_colour { ink.colour() } else { [ink.grey(); 3] };
        // An EGA shows its colours paled by a third. A display with more is asked for what the eye sees there.
        let unlit = if self.has_shades && red | green | blue != 0 { 0x55 } else { 0 };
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

    /// Sees to it that the bitmap of `buffer` has as much of its band as is `used`, from the top left.
    pub(super) fn load(self, buffer: &mut Buffer, used: Pair) {
        const PRIMARIES: [Ink; 3] = [Ink::new([16, 0, 0], 0), Ink::new([0, 16, 0], 0), Ink::new([0, 0, 16], 0)];
        let (plane, length) = (usize::from(buffer.plane_bytes()), buffer.size.x as usize / 8 * used.y as usize);
        let Pixels::Copied { dc, mask, block } = &mut buffer.pixels else { return };
        let (inks, band) = (if self.has_colour { &PRIMARIES[..] } else { &[Ink::WHITE] }, block.lock());
        dc.set_text_color(Color::BLACK);
        for (index, &ink) in inks.iter().enumerate() {
            let Some(bits) = band.bytes().part(index * plane, length) else { break };
            mask.set_far_bits(bits);
            dc.set_background_color(self.color(ink));
            let operation = if index == 0 { Rop::COPY } else { Rop::OR };
            dc.blit(Rect::new(0, 0, used.x, used.y), mask, Point::new(0, 0), operation);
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
    /// GDI adds each plane's colour to the bitmap through a black and white `mask`.
    Copied { dc: MemoryDc, mask: MemoryDc, block: GlobalBlock },
}

impl Buffer {
    /// A buffer of `size`, whose memory has so many `bytes` and starts with the band. Its width is a multiple of 16.
    pub(super) fn new(dc: &Dc, device: Device, size: Pair, bytes: u16) -> win16::Result<Self> {
        let extent = Size::new(size.x, size.y);
        let pixels = match device.planes {
            Planes::Unknown => Pixels::Copied {
                dc: MemoryDc::compatible(dc, extent)?,
                mask: MemoryDc::new(Bitmap::monochrome(extent)?)?,
                block: GlobalBlock::new(bytes.into())?,
            },
            _ => Pixels::InPlace(DirectDc::compatible(dc, extent, bytes)?),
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
            Pixels::Copied { block, .. } => block.lock(),
        }
    }

    fn plane_bytes(&self) -> u16 {
        self.size.x as u16 / 8 * self.size.y as u16
    }

    /// Lights one pixel in what should be the first plane and another in the second, and looks at their colours.
    /// Without colour, the second falls on the bytes after the band.
    fn probe_planes(&mut self) -> Planes {
        self.pattern(Rect::new(0, 0, 2, 1), PatternOp::BLACK);
        for (start, pixel) in [(0, 0x80), (self.plane_bytes(), 0x40)] {
            _ = self.lock().bytes_mut().set(start.into(), pixel);
        }
        match [0, 1].map(|x| self.pixel(Point::new(x, 0))) {
            [Some(Color::RED), Some(Color::GREEN)] | [Some(Color::WHITE), Some(Color::BLACK)] => Planes::InOrder,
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
            Pixels::Copied { dc, .. } => dc,
        }
    }
}
