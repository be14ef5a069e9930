//! Pixels, written straight into the adapter's memory.

use core::ops::Range;

use super::{Adapter, Claim, Error, call_bios};
use crate::far::{Far, FarBytesMut};
use crate::{cpu, port};

/// A graphics mode, by the first adapter that has it and its size. The values are the BIOS's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Black, cyan, magenta and white.
    Cga320x200 = 0x04,
    /// Black and white.
    Cga640x200 = 0x06,
    /// 16 colours, numbered as in an [`Attribute`](super::Attribute).
    Ega320x200 = 0x0D,
    /// The same 16. It needs an EGA with 128 KB or more, and its own monitor.
    Ega640x350 = 0x10,
    /// The same 16.
    Vga640x480 = 0x12,
    /// 256 colours, which start with those 16.
    Vga320x200 = 0x13,
}

impl Mode {
    /// The first adapter that has it.
    pub const fn adapter(self) -> Adapter {
        match self {
            Self::Cga320x200 | Self::Cga640x200 => Adapter::Cga,
            Self::Ega320x200 | Self::Ega640x350 => Adapter::Ega,
            Self::Vga640x480 | Self::Vga320x200 => Adapter::Vga,
        }
    }

    /// The width and the height in pixels.
    pub const fn size(self) -> (u16, u16) {
        match self {
            Self::Cga320x200 | Self::Ega320x200 | Self::Vga320x200 => (320, 200),
            Self::Cga640x200 => (640, 200),
            Self::Ega640x350 => (640, 350),
            Self::Vga640x480 => (640, 480),
        }
    }

    /// How many colours it has. They are numbered from 0, and a larger number wraps around.
    pub const fn colours(self) -> u16 {
        match self {
            Self::Cga640x200 => 2,
            Self::Cga320x200 => 4,
            Self::Ega320x200 | Self::Ega640x350 | Self::Vga640x480 => 16,
            Self::Vga320x200 => 256,
        }
    }

    /// Whether each bit of a colour lies in a plane of its own, at the same address.
    const fn is_planar(self) -> bool {
        self.colours() == 16
    }

    const fn segment(self) -> u16 {
        if matches!(self.adapter(), Adapter::Cga) { 0xB800 } else { 0xA000 }
    }

    /// The logarithm of the bits that a pixel has in its byte.
    const fn depth(self) -> u8 {
        match self {
            Self::Cga320x200 => 1,
            Self::Vga320x200 => 3,
            _ => 0,
        }
    }

    /// The offset of a row. A CGA keeps its odd rows apart from the even ones.
    fn row(self, y: u16) -> u16 {
        match self.adapter() {
            Adapter::Cga => y % 2 * 0x2000 + y / 2 * 80,
            _ => y * ((self.size().0 << self.depth()) / 8),
        }
    }
}

// The registers of an EGA's or VGA's graphics controller.
const SET_RESET: u8 = 0;
const ENABLE_SET_RESET: u8 = 1;
const READ_PLANE: u8 = 4;
const BIT_MASK: u8 = 8;
const ALL_PLANES: u8 = 0xF;

fn set_register(register: u8, value: u8) {
    // SAFETY: these registers only change how the adapter's own memory is read and written.
    unsafe { port::write16(0x3CE, u16::from_le_bytes([register, value])) }
}

/// The screen in a graphics mode. Places count from 0 at the top left, and what lies outside is left out.
#[derive(Debug)]
pub struct Graphics {
    mode: Mode,
    _claim: Claim,
}

impl Graphics {
    /// Gives a black screen.
    pub fn open(mode: Mode) -> Result<Self, Error> {
        if Adapter::detect() < mode.adapter() {
            return Err(Error::Needs(mode.adapter()));
        }
        Ok(Self { mode, _claim: Claim::new(mode as u8)? })
    }

    /// Its mode.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Colours one pixel.
    pub fn set_pixel(&mut self, x: u16, y: u16, colour: u8) {
        self.fill(x..x.saturating_add(1), y..y.saturating_add(1), colour);
    }

    /// The colour of a pixel.
    pub fn pixel(&self, x: u16, y: u16) -> Option<u8> {
        let (mode, (width, height)) = (self.mode, self.mode.size());
        (x < width && y < height).then_some(())?;
        let (bit, bits) = (x << mode.depth(), 1 << mode.depth());
        // SAFETY: the pixel lies in the adapter's memory.
        let read = || unsafe { cpu::far_load8(mode.segment(), mode.row(y) + bit / 8) } << (bit % 8) >> (8 - bits);
        let add_plane = |colour: u8, plane| {
            set_register(READ_PLANE, plane);
            colour << 1 | read()
        };
        Some(if mode.is_planar() { (0..4).rev().fold(0, add_plane) } else { read() })
    }

    /// Colours a rectangle, whole bytes at a time.
    pub fn fill(&mut self, columns: Range<u16>, rows: Range<u16>, colour: u8) {
        let (mode, (width, height)) = (self.mode, self.mode.size());
        let end = columns.end.min(width);
        if columns.start >= end {
            return;
        }
        let (first_bit, last_bit) = (columns.start << mode.depth(), (end << mode.depth()) - 1);
        let (first, last) = (first_bit / 8, last_bit / 8);
        let (first_mask, last_mask) = (0xFF >> (first_bit % 8), 0xFF << (7 - last_bit % 8));
        let pattern = match mode.depth() {
            0 => (colour & 1) * 0xFF,
            1 => (colour & 3) * 0x55,
            _ => colour,
        };
        if mode.is_planar() {
            set_register(SET_RESET, colour);
            set_register(ENABLE_SET_RESET, ALL_PLANES);
        }
        for row in (rows.start..rows.end.min(height)).map(|y| mode.row(y)) {
            if first == last {
                self.store_bits(row + first, first_mask & last_mask, pattern);
                continue;
            }
            self.store_bits(row + first, first_mask, pattern);
            self.store_bits(row + last, last_mask, pattern);
            // SAFETY: the row lies in the adapter's memory.
            unsafe { cpu::far_fill(row + first + 1, pattern, mode.segment(), last - first - 1) };
        }
        if mode.is_planar() {
            set_register(ENABLE_SET_RESET, 0);
        }
    }

    /// The adapter keeps the other bits of each plane as it last read them.
    fn store_bits(&mut self, offset: u16, mask: u8, pattern: u8) {
        let (segment, is_planar) = (self.mode.segment(), self.mode.is_planar());
        if is_planar {
            set_register(BIT_MASK, mask);
        }
        // SAFETY: the caller names a byte of the adapter's memory.
        unsafe { cpu::far_store8(segment, offset, cpu::far_load8(segment, offset) & !mask | pattern & mask) };
        if is_planar {
            set_register(BIT_MASK, 0xFF);
        }
    }

    /// In [`Mode::Vga320x200`], gives a colour these amounts of red, green and blue. Other modes keep their colours.
    pub fn set_palette(&mut self, colour: u8, [red, green, blue]: [u8; 3]) {
        if self.mode == Mode::Vga320x200 {
            let [red, green, blue] = [red, green, blue].map(|amount| u16::from(amount >> 2));
            call_bios(0x1010, colour.into(), green << 8 | blue, red << 8);
        }
    }

    /// The picture as the adapter keeps it. In a mode with 16 colours, a write goes to all four planes.
    pub fn memory(&mut self) -> FarBytesMut<'_> {
        let length = if self.mode.adapter() == Adapter::Cga { 0x4000 } else { self.mode.row(self.mode.size().1) };
        // SAFETY: the adapter has that much, and no value of the program's lies there.
        unsafe { FarBytesMut::from_raw_parts(Far::new(self.mode.segment(), 0), length.into()) }
    }
}
