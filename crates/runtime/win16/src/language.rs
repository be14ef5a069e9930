//! A program's texts in another language, from a file that also has their [glyphs](crate::glyphs).
//!
//! The program's resources stay in its own language, and a text is looked up by its wording, as with gettext. Once a file
//! is in use, strings, dialogs and the menus of a window that calls [`use_glyphs`](crate::Window::use_glyphs) are
//! translated as they are loaded. What the file lacks stays as it is. `docs/glyphs.md` has the format.

use core::ffi::CStr;

use crate::file::{self, File, SeekFrom};
use crate::glyphs::{self, Coded, FIRST_LEAD};
use crate::ui::Global;
use crate::{FarBytes, GlobalBlock, Text};

const SIGNATURE: [u8; 4] = *b"LNG\x1A";
const FORMAT: u16 = 1;
const ROW_LENGTH: usize = 5;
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
        let mut block = GlobalBlock::new(length.into()).map_err(|_| LanguageError::OutOfMemory)?;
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
    if !is_selected() || !look_up(key(0, text), &mut |byte| _ = translation.push_byte(byte)) {
        translation.push_bytes(text);
    }
    translation
}

/// Hands the translation of the string resource `id` to `put`, and returns whether there is one.
#[inline(never)]
pub(crate) fn translate_string(id: u16, put: &mut dyn FnMut(u8)) -> bool {
    look_up(key(id, Coded::new().push_untranslated(id).to_bytes()), put)
}

/// The sum of the words, each added after the sum has been rotated. A CRC would take an XT most of a second.
fn sum(bytes: FarBytes) -> u16 {
    let (mut sum, mut start) = (0_u16, 0);
    // The length of a part is a multiple of 16.
    while let Some(part) = bytes.part(start, 16) {
        // Written out, since a loop would take longer than the sum.
        sum = add_word(add_word(add_word(add_word(sum, part, 0), part, 2), part, 4), part, 6);
        sum = add_word(add_word(add_word(add_word(sum, part, 8), part, 10), part, 12), part, 14);
        start += 16;
    }
    sum
}

#[inline(always)]
fn add_word(sum: u16, bytes: FarBytes, at: usize) -> u16 {
    sum.rotate_left(1).wrapping_add(bytes.get_u16(at).unwrap_or(0))
}

/// What the index has in place of the text of the string `id`, or of a menu or dialog for 0.
fn key(id: u16, text: &[u8]) -> (u16, u8) {
    text.trim_ascii().iter().fold((id, 0), |(hash, check): (u16, u8), &byte| {
        let hash = (hash ^ u16::from(byte)).wrapping_mul(0x9E37).swap_bytes();
        (hash, check.rotate_left(1).wrapping_add(hash as u8))
    })
}

fn look_up(key: (u16, u8), put: &mut dyn FnMut(u8)) -> bool {
    let mut texts = TEXTS.take();
    let found = texts.as_mut().and_then(|texts| unpack(texts.lock().bytes(), key, put));
    TEXTS.set(texts);
    found.is_some()
}

fn unpack(texts: FarBytes, key: (u16, u8), put: &mut dyn FnMut(u8)) -> Option<()> {
    let (mut low, mut high) = (0, texts.get_u16(0)?);
    let start = loop {
        let middle = (low < high).then(|| low.midpoint(high))?;
        let row = usize::from(middle).wrapping_mul(ROW_LENGTH).wrapping_add(2);
        let hash = texts.get_u16(row)?;
        match if hash == key.0 { texts.get(row + 2)?.cmp(&key.1) } else { hash.cmp(&key.0) } {
            core::cmp::Ordering::Less => low = middle + 1,
            core::cmp::Ordering::Equal => break usize::from(texts.get_u16(row + 3)?),
            core::cmp::Ordering::Greater => high = middle,
        }
    };
    let mut bytes = texts.part(start, texts.len().checked_sub(start)?)?.iter();
    while let Some(byte @ 1..) = bytes.next() {
        let (first, second) = match byte {
            ESCAPE => (0, bytes.next()?),
            FIRST_LEAD..0x20 => (byte, bytes.next()?),
            // The commonest glyphs are stored without their first byte.
            0x80.. => (FIRST_LEAD, byte),
            _ => (0, byte),
        };
        if first != 0 {
            put(first);
        }
        put(second);
    }
    Some(())
}
