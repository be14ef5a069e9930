//! Lists the fonts that a device has, and makes a font of any style.

use core::ffi::CStr;

use win16_sys::{self as sys, Far, LOGFONT, LPSTR, TEXTMETRIC};

use super::object::Owned;
use super::{Dc, Font};
use crate::{Error, Result, Text, Ui, wm};

/// The name of a typeface.
pub type Face = Text<{ sys::LF_FACESIZE }>;

/// A font that a device has, or one to ask for with [`Font::matching`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FontDescription {
    /// The typeface. If it is empty, any will do.
    pub face: Face,
    /// The height of a character cell, in the DC's units. With 0, Windows chooses.
    pub height: i16,
    /// The width of a typical character. With 0, Windows chooses.
    pub width: i16,
    /// Whether the strokes are heavy.
    pub bold: bool,
    /// Whether the characters slant.
    pub italic: bool,
    /// Whether there is a line below them.
    pub underline: bool,
    /// Whether there is a line through them.
    pub strike_out: bool,
    /// Whether all characters are equally wide.
    pub fixed_pitch: bool,
    /// Whether it has a character set other than ANSI, as `Terminal`, `Modern`, `Roman` and `Script` do.
    pub oem: bool,
}

impl From<LOGFONT> for FontDescription {
    fn from(font: LOGFONT) -> Self {
        let name = font.lfFaceName;
        Self {
            face: *Face::new().push_bytes(name.split(|&byte| byte == 0).next().unwrap_or_default()),
            height: font.lfHeight,
            width: font.lfWidth,
            bold: font.lfWeight > sys::FW_MEDIUM,
            italic: font.lfItalic != 0,
            underline: font.lfUnderline != 0,
            strike_out: font.lfStrikeOut != 0,
            fixed_pitch: font.lfPitchAndFamily & 3 == sys::FIXED_PITCH,
            oem: font.lfCharSet == sys::OEM_CHARSET,
        }
    }
}

impl Font {
    /// The installed font that is nearest to `wanted`. Windows makes up bold, italics and the lines if it must.
    pub fn matching(wanted: &FontDescription) -> Result<Self> {
        let mut name = [0; sys::LF_FACESIZE];
        name.iter_mut().zip(wanted.face.to_bytes()).for_each(|(place, &byte)| *place = byte);
        let font = LOGFONT {
            lfHeight: wanted.height,
            lfWidth: wanted.width,
            lfWeight: if wanted.bold { sys::FW_BOLD } else { sys::FW_NORMAL },
            lfItalic: wanted.italic.into(),
            lfUnderline: wanted.underline.into(),
            lfStrikeOut: wanted.strike_out.into(),
            lfCharSet: if wanted.oem { sys::OEM_CHARSET } else { sys::ANSI_CHARSET },
            lfPitchAndFamily: if wanted.fixed_pitch { sys::FIXED_PITCH } else { sys::DEFAULT_PITCH },
            lfFaceName: name,
            ..LOGFONT::default()
        };
        // SAFETY: Windows only reads the description.
        Owned::new(unsafe { sys::CreateFontIndirect((&font).into()) }).map(|object| Self { object })
    }

    /// Makes the fonts of a `.FON` file available to all programs until Windows ends, and returns their number.
    pub fn install(ui: &mut Ui, path: &CStr) -> Result<u16> {
        // Windows would ask for the disk of a file that is missing.
        crate::file::File::open(path).map_err(|_| Error::InvalidArgument)?;
        // SAFETY: the path ends in NUL, and the message carries no pointer.
        ui.lend(|| unsafe {
            let count = sys::AddFontResource(path.into());
            Error::InvalidArgument.unless(count > 0)?;
            sys::SendMessage(wm::ALL_WINDOWS, sys::WM_FONTCHANGE, 0, 0);
            Ok(count as u16)
        })
    }
}

/// The fonts of the device.
impl Dc {
    /// One font of each typeface.
    pub fn typefaces(&self) -> impl Iterator<Item = FontDescription> {
        (0..).map_while(|index| self.nth_font(Far::NULL, index))
    }

    /// Each size and style of the typeface `face`.
    pub fn fonts(&self, face: &CStr) -> impl Iterator<Item = FontDescription> {
        let face = Face::from(face);
        (0..).map_while(move |index| self.nth_font((&*face).into(), index))
    }

    /// The typeface of the font that is selected.
    pub fn face(&self) -> Face {
        // SAFETY: Windows writes no more than `room` bytes.
        Text::filled(|buffer, room| unsafe { sys::GetTextFace(self.as_raw(), room, buffer) })
    }

    /// Windows holds its table of fonts while it calls back, so the list is walked afresh for each font and none of the
    /// program's code runs meanwhile.
    fn nth_font(&self, face: LPSTR, index: u16) -> Option<FontDescription> {
        unsafe extern "C" {
            #[link_name = "i8086.far_address.Win16VisitFont"]
            safe fn visit_font_address() -> u32;
        }
        let mut search = Search { to_skip: index, found: None };
        let address = Far::from_bits((&raw mut search).expose_provenance() as u32);
        // SAFETY: the face is null or ends in NUL, and the callback takes the address for what it is.
        unsafe { sys::EnumFonts(self.as_raw(), face, Far::from_bits(visit_font_address()), address) };
        search.found.map(FontDescription::from)
    }
}

struct Search {
    to_skip: u16,
    found: Option<LOGFONT>,
}

#[unsafe(export_name = "callback.Win16VisitFont")]
extern "C" fn visit_font(font: Far<LOGFONT>, _: Far<TEXTMETRIC>, _: u16, search: u32) -> sys::BOOL {
    // SAFETY: `nth_font` passes the address of its `Search`, and Windows that of a font.
    unsafe {
        let search = &mut *core::ptr::with_exposed_provenance_mut::<Search>(search as usize);
        if search.to_skip == 0 {
            search.found = Some(font.read());
        }
        search.to_skip = search.to_skip.wrapping_sub(1);
    }
    sys::TRUE
}
