//! A program's texts in another language, from a file that also has their [glyphs](crate::glyphs).
//!
//! The program's resources stay in its own language, and a text is looked up by its wording, as with gettext. Once a file
//! is in use, strings, dialogs and the menus of a window that calls [`use_glyphs`](crate::Window::use_glyphs) are
//! translated as they are loaded. What the file lacks stays as it is. `docs/glyphs.md` has the format.

use core::cmp::Ordering;
use core::ffi::CStr;

use dos::cpu::far_load16;
use win16_sys::Far;

use crate::file::{self, File, SeekFrom};
use crate::glyphs::{self, Coded, FIRST_LEAD};
use crate::ui::Global;
use crate::{FarBytes, GlobalBlock, Text};

const SIGNATURE: [u8; 4] = *b"LNG\x1A";
const FORMAT: u16 = 2;
const ROW_LENGTH: usize = 5;
/// The bytes that the checksum takes in before it mixes the sum.
const GROUP_LENGTH: usize = 32;
/// In a stored text, the byte before an ANSI character past ASCII.
const ESCAPE: u8 = 0x0F;

/// The index of the translations, and their texts.
static TEXTS: Global<Option<GlobalBlock>> = Global::new(None);
/// Whether texts are translated. A program that never sets it is built without this module.
static IN_USE: Global<bool> = Global::new(false);

/// Why a language file cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LanguageError {
    /// It could not be opened or read.
    File(file::Error),
    /// It is no language file, or is not as it was written.
    Damaged,
    /// It has another format, or was made for other texts than the program's.
    OtherVersion,
    /// There is no memory for it.
    OutOfMemory,
}

type Result<T> = core::result::Result<T, LanguageError>;

impl From<file::Error> for LanguageError {
    fn from(error: file::Error) -> Self {
        if error == file::Error::UnexpectedEnd { Self::Damaged } else { Self::File(error) }
    }
}

/// The parts of a file, in their order.
#[derive(Clone, Copy)]
enum Part {
    Name,
    NameGlyphs,
    Texts,
    Glyphs,
}

/// An open language file whose header has been checked.
#[derive(Debug)]
pub struct LanguageFile {
    file: File,
    /// The length and the checksum of each part.
    parts: [[u16; 2]; 4],
}

impl LanguageFile {
    /// Opens the file at `path`, which must have been made for the texts that `stamp` stands for.
    #[inline(never)]
    pub fn open(path: &CStr, stamp: u16) -> Result<Self> {
        let (mut file, mut header) = (File::open(path)?, [[0; 4]; 6]);
        // A name such as CON.LNG opens a device, and reading that could wait for ever.
        if file.size()? == 0 {
            return Err(LanguageError::Damaged);
        }
        file.read_exact(header.as_flattened_mut())?;
        let words = |[a, b, c, d]: [u8; 4]| [u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d])];
        match header {
            [SIGNATURE, version, parts @ ..] if words(version) == [FORMAT, stamp] => {
                Ok(Self { file, parts: parts.map(words) })
            }
            [SIGNATURE, ..] => Err(LanguageError::OtherVersion),
            _ => Err(LanguageError::Damaged),
        }
    }

    /// The bytes of memory that it takes while it is in use.
    pub fn bytes(&self) -> u32 {
        u32::from(self.parts[Part::Texts as usize][0]) + u32::from(self.parts[Part::Glyphs as usize][0])
    }

    fn read(&mut self, part: Part) -> Result<GlobalBlock> {
        let [length, checksum] = self.parts[part as usize];
        let start = self.parts[..part as usize].iter().fold(24, |start, &[length, _]| start + u32::from(length));
        self.file.seek(SeekFrom::Start(start))?;
        let mut block = GlobalBlock::uncleared(length.into()).map_err(|_| LanguageError::OutOfMemory)?;
        let mut locked = block.lock();
        locked.read_exact_from(&mut self.file)?;
        let is_whole = sum(locked.bytes()) == checksum;
        drop(locked);
        if is_whole { Ok(block) } else { Err(LanguageError::Damaged) }
    }

    /// The language's name for itself. It shows in any language, until [`forget_names`]. Up to
    /// [`MAX_ADDED`](glyphs::MAX_ADDED) names can show at once.
    #[inline(never)]
    pub fn name(&mut self) -> Result<Text<48>> {
        let mut name = Text::<48>::new();
        self.read(Part::Name)?.lock().bytes().iter().for_each(|byte| _ = name.push_byte(byte));
        glyphs::add(self.read(Part::NameGlyphs)?, name.to_bytes()).map_err(|_| LanguageError::OutOfMemory)
    }

    /// Reads the file into memory, and makes its language the program's. If that fails, nothing changes.
    ///
    /// A dialog that is open keeps the codes of the old glyphs, so close all of them first.
    #[inline(never)]
    pub fn select(mut self) -> Result<()> {
        let (texts, subset) = (self.read(Part::Texts)?, self.read(Part::Glyphs)?);
        glyphs::strip::require().map_err(|_| LanguageError::OutOfMemory)?;
        TEXTS.set(Some(texts));
        glyphs::set(Some(subset));
        IN_USE.set(true);
        Ok(())
    }
}

/// Goes back to the language of the program's resources.
#[inline(never)]
pub fn deselect() {
    IN_USE.set(false);
    TEXTS.set(None);
    glyphs::set(None);
}

/// Frees the glyphs of each [`LanguageFile::name`].
#[inline(never)]
pub fn forget_names() {
    glyphs::remove_added();
}

/// Whether a language file is in use.
#[inline(always)]
pub fn is_selected() -> bool {
    IN_USE.get()
}

/// Runs `load` with strings left as the resources have them: for a message box, an edit control or a file, where
/// glyphs cannot show.
#[inline(always)]
pub fn untranslated<R>(load: impl FnOnce() -> R) -> R {
    let was_in_use = IN_USE.replace(false);
    let result = load();
    IN_USE.set(was_in_use);
    result
}

/// The translation of a menu's or dialog's `text`, or else `text` itself.
#[inline(never)]
pub fn translate(text: &[u8]) -> Text<256> {
    let mut translation = Coded::new();
    translate_into(text, &mut |byte| _ = translation.push_byte(byte));
    translation
}

/// Hands that to `put`.
pub(crate) fn translate_into(text: &[u8], put: &mut dyn FnMut(u8)) {
    if !is_selected() || !look_up(key(0, text), put) {
        text.iter().copied().for_each(put);
    }
}

/// Hands the translation of the string resource `id` to `put`, and returns whether there is one.
#[inline(never)]
pub(crate) fn translate_string(id: u16, put: &mut dyn FnMut(u8)) -> bool {
    look_up(key(id, Coded::new().push_untranslated(id).to_bytes()), put)
}

/// A checksum that takes one operation for each word. A CRC would take an XT most of a second.
#[inline(never)]
fn sum(bytes: FarBytes) -> u16 {
    let (mut sum, mut group) = (0_u16, bytes.as_far());
    // The length of a part is a multiple of a group's.
    for _ in 0..bytes.len() / GROUP_LENGTH {
        // SAFETY: the whole group lies in `bytes`. It is written out, since a loop would take longer than the sum.
        unsafe {
            sum = add_pair(add_pair(add_pair(add_pair(sum, group, 0), group, 4), group, 8), group, 12);
            sum = add_pair(add_pair(add_pair(add_pair(sum, group, 16), group, 20), group, 24), group, 28);
        }
        (sum, group) = (mix(sum), group.byte_add(GROUP_LENGTH as u16));
    }
    sum
}

/// # Safety
/// `group` must have four bytes from `at` on.
#[inline(always)]
unsafe fn add_pair(sum: u16, group: Far<u8>, at: u16) -> u16 {
    let (segment, at) = (group.segment(), group.offset().wrapping_add(at));
    // SAFETY: the caller vouches for the bytes.
    unsafe { sum.wrapping_add(far_load16(segment, at)) ^ far_load16(segment, at.wrapping_add(2)) }
}

/// Spreads each bit of a hash over the others.
#[inline(always)]
fn mix(hash: u16) -> u16 {
    hash.wrapping_mul(0x9E37).swap_bytes()
}

/// What the index has in place of the text of the string `id`, or of a menu or dialog for 0.
fn key(id: u16, text: &[u8]) -> (u16, u8) {
    text.trim_ascii().iter().fold((id, 0), |(hash, check): (u16, u8), &byte| {
        let hash = mix(hash ^ u16::from(byte));
        (hash, check.rotate_left(1).wrapping_add(hash as u8))
    })
}

fn look_up(key: (u16, u8), put: &mut dyn FnMut(u8)) -> bool {
    let mut texts = TEXTS.take();
    let found = texts.as_mut().and_then(|texts| unpack(texts.lock().bytes(), key, put));
    TEXTS.set(texts);
    found.is_some()
}

/// The offset of the translation that has this key.
fn find(texts: FarBytes, (hash, check): (u16, u8)) -> Option<usize> {
    let count = usize::from(texts.get_u16(0)?);
    let index = texts.part(2, count.checked_mul(ROW_LENGTH)?)?;
    // Hashes are spread evenly, so the row is near the place that their size suggests.
    let mut row = ((u32::from(hash) * count as u32) >> 16) as usize * ROW_LENGTH;
    while row > 0 && index.get_u16(row)? >= hash {
        row -= ROW_LENGTH;
    }
    loop {
        match index.get_u16(row)?.cmp(&hash) {
            Ordering::Equal if index.get(row + 2)? == check => return index.get_u16(row + 3).map(usize::from),
            Ordering::Greater => return None,
            _ => row += ROW_LENGTH,
        }
    }
}

fn unpack(texts: FarBytes, key: (u16, u8), put: &mut dyn FnMut(u8)) -> Option<()> {
    let mut at = find(texts, key)?;
    while let Some(byte @ 1..) = texts.get(at) {
        match byte {
            ESCAPE => at += 1,
            FIRST_LEAD..0x20 => {
                put(byte);
                at += 1;
            }
            // The commonest glyphs are stored without their first byte.
            0x80.. => put(FIRST_LEAD),
            _ => {}
        }
        put(texts.get(at)?);
        at += 1;
    }
    Some(())
}
