//! The language that the games speak: English, or that of a file `TAG.LNG` beside the programs.

use crate::disk::{self, SaveFolder};
use crate::{boxes, memory};
use boardgame::files::{Disk, Fault};
use texts::wording::cause_of;
use texts::{TextId, cause, notice};
use win16::language::{self, LanguageError, LanguageFile};
use win16::system::path_beside_program;
use win16::{Shared, Text, Ui, Window};

/// The file in the folder of saves that holds the tag of the language that was last chosen, in any of the games.
const CHOICE: &[u8] = b"LANGUAGE";

/// The name of a language's file without its extension: up to 8 capitals, digits and `-`, and then zeros.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tag([u8; 8]);

impl Tag {
    pub(crate) const ENGLISH: Self = Self(*b"EN\0\0\0\0\0\0");

    /// The tag that `text` starts with, in either case, and what follows it.
    pub(crate) fn split(text: &[u8]) -> Option<(Self, &[u8])> {
        let (mut tag, mut length) = ([0; 8], 0);
        while let Some(byte @ (b'A'..=b'Z' | b'0'..=b'9' | b'-')) = text.get(length).map(u8::to_ascii_uppercase) {
            *tag.get_mut(length)? = byte;
            length += 1;
        }
        (length > 0).then_some((Self(tag), text.get(length..)?))
    }

    fn text(&self) -> Text<13> {
        let mut text = Text::new();
        text.push_bytes(&self.0);
        text
    }

    fn file_name(&self) -> Text<13> {
        let mut name = self.text();
        name.push_bytes(b".LNG");
        name
    }

    pub(crate) fn open(&self) -> Result<LanguageFile, LanguageError> {
        LanguageFile::open(&path_beside_program(&self.file_name()), texts::STAMP)
    }
}

static CURRENT: Shared<Tag> = Shared::new(Tag::ENGLISH);
/// The language that could not be had, and why, until the player has been told.
static FAILURE: Shared<Option<(Tag, LanguageError)>> = Shared::new(None);

pub(crate) fn current(ui: &Ui) -> Tag {
    *CURRENT.get(ui)
}

/// Takes up the language that the command line `wants`, or else the one that was last chosen.
pub(crate) fn start(ui: &mut Ui, wants: Option<Tag>) {
    if let Some(tag) = wants.or_else(remembered).filter(|&tag| tag != Tag::ENGLISH) {
        select(ui, tag, memory::DEFERRED);
    }
}

fn remembered() -> Option<Tag> {
    let mut bytes = [0; 16];
    SaveFolder.read(CHOICE, &mut bytes).ok()?;
    Some(Tag::split(&bytes)?.0)
}

pub(crate) fn remember(folder: &mut SaveFolder, tag: Tag) -> Result<(), Fault> {
    folder.write(CHOICE, tag.text().to_bytes())
}

/// Returns whether it worked, `leaving` so many bytes to spare. If not, the language stays as it was, and
/// [`tell_failure`] says why.
#[inline(never)] // An entry into the games' segment GLYPHS.
pub(crate) fn select(ui: &mut Ui, tag: Tag, leaving: u32) -> bool {
    let load = |file: LanguageFile| {
        if memory::can_spare(file.bytes() + leaving) { file.select() } else { Err(LanguageError::OutOfMemory) }
    };
    if tag == Tag::ENGLISH {
        language::deselect();
    } else if let Err(error) = tag.open().and_then(load) {
        *FAILURE.get_mut(ui) = Some((tag, error));
        return false;
    }
    *CURRENT.get_mut(ui) = tag;
    true
}

pub(crate) fn tell_failure(ui: &mut Ui, window: Window) {
    if let Some((tag, error)) = FAILURE.get_mut(ui).take() {
        boxes::tell(ui, Some(window), notice::CANNOT_USE_LANGUAGE.with(tag.file_name().to_bytes(), cause(error)));
    }
}

fn cause(error: LanguageError) -> TextId {
    match error {
        LanguageError::File(error) => cause_of(disk::fault(error)),
        LanguageError::OtherVersion => cause::OTHER_VERSION,
        LanguageError::OutOfMemory => cause::NO_MEMORY,
        _ => cause::DAMAGED,
    }
}

/// The rows that a line of the current language needs, or 0 if the system font decides.
pub(crate) fn line_height() -> i16 {
    win16::glyphs::line_height().filter(|_| language::is_selected()).unwrap_or(0)
}
