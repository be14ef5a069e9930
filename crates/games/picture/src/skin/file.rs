//! The text files that players write skins in. `docs/skins.md` describes them.

use super::{Skin, SkinList};
use crate::Ink;
use arrayvec::ArrayVec;
use boardgame::AddedSkin;
use boardgame::exchange::{Input, Problem, Source};
use boardgame::files::Fault;
use texts::wording::cause_of;
use texts::{Literal, Message, Number, TextId, notice};

/// The longest file. A longer one would keep an XT busy for many seconds.
pub const MAX_SKIN_FILE_BYTES: u16 = 16 * 1024;

/// The parts, in the order of an [`AddedSkin`]. Before each stands the number of steps from dark to bright that it can
/// take: cells need patterns that repeat every 2 pixels, and letters and stones need no pattern at all.
const PARTS: &[u8] = b"8table,8frame,8edge,8far-edge,8front,1letters,4board,4dark,4grain,4cloth,\
                       1white-shade,1white-light,1black-shade,1black-light";
const BUILT_IN: &[u8] = b"Green,Dark green,Bright green,Ocean,Lacquer,Paper";

/// Why the rest of a file of skins was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkinError {
    /// It could not be read.
    Fault(Fault),
    /// It has more than [`MAX_SKIN_FILE_BYTES`].
    TooLong,
    /// What is wrong with the line that has this number.
    Line(u16, Mistake),
}

type Mistake = TextId<(Number, Literal)>;

impl SkinError {
    /// What to tell the player about the `file` of this name.
    pub fn message(self, file: &[u8]) -> Message<'_> {
        match self {
            Self::Fault(fault) => notice::CANNOT_READ_SKINS.with(file, cause_of(fault)),
            Self::TooLong => notice::SKINS_TOO_LONG.with(file),
            Self::Line(number, mistake) => mistake.with(number, file),
        }
    }
}

/// A line without its comment, and with one space for each run of blanks. No line that makes sense fills it.
type Line = ArrayVec<u8, 48>;

fn take_line(input: &mut Input) -> Line {
    let mut line = Line::new();
    while let Some(byte) = input.peek().filter(|&byte| byte != b'\n' && byte != b';') {
        // A byte order mark is all that can start a line and not be ASCII.
        let is_blank = byte <= b' ' || !byte.is_ascii() && line.is_empty() && input.is_unicode() && input.line() == 1;
        if !is_blank || line.last().is_some_and(|&last| last != b' ') {
            _ = line.try_push(byte.max(b' '));
        }
        input.take();
    }
    input.skip_line();
    input.take();
    line
}

/// The place of `word` among the `names`, each of which has `skipped` bytes before it, and its first byte.
fn look_up(names: &[u8], skipped: usize, word: &[u8]) -> Option<(usize, u8)> {
    let mut names = names.split(|&byte| byte == b',').enumerate();
    names.find_map(|(index, name)| name.get(skipped..)?.eq_ignore_ascii_case(word).then_some((index, *name.first()?)))
}

fn split_at_byte(text: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut parts = text.splitn(2, |&byte| byte == separator);
    (parts.next().unwrap_or_default().trim_ascii(), parts.next().unwrap_or_default().trim_ascii())
}

/// The part of an ink that is nearest to `digits` out of `full`, if it can take so many `steps`.
fn part_of_ink(digits: &[u8], radix: u8, full: u16, steps: u8) -> Option<u8> {
    let mut value = 0;
    for &digit in digits {
        value = value * u16::from(radix) + char::from(digit).to_digit(radix.into())? as u16;
        if value > full {
            return None;
        }
    }
    (!digits.is_empty()).then(|| ((value * u16::from(steps) + full / 2) / full) as u8 * (16 / steps))
}

/// Reads `#RGB` or `#RRGGBB`, and any grey after it. Without one the grey stays that of the `old` ink.
fn parse_ink(text: &[u8], old: Ink, steps: u8) -> Option<Ink> {
    let ([b'#', digits @ ..], grey) = split_at_byte(text, b' ') else { return None };
    let (width, full) = match digits.len() {
        3 => (1, 0xF),
        6 => (2, 0xFF),
        _ => return None,
    };
    let mut colour = [0; 3];
    for (part, digits) in colour.iter_mut().zip(digits.chunks(width)) {
        *part = part_of_ink(digits, 16, full, steps)?;
    }
    let grey = match grey {
        [] => old.grey(),
        [digits @ .., b'%'] => part_of_ink(digits.trim_ascii(), 10, 100, steps)?,
        _ => return None,
    };
    Some(Ink::new(colour, grey))
}

/// What the lines so far have been.
#[derive(Clone, Copy, PartialEq, Eq)]
enum After {
    Nothing,
    Name,
    Part,
}

impl SkinList {
    /// Adds the skins of one file.
    ///
    /// # Errors
    /// Those before the one that has the mistake are kept.
    pub fn read(&mut self, source: Source) -> Result<(), SkinError> {
        let (input, mut after) = (&mut Input::new(source), After::Nothing);
        let mut result = Ok(());
        while result.is_ok() && input.peek().is_some() {
            let number = input.line();
            result = self.take(take_line(input).trim_ascii(), &mut after).map_err(|it| SkinError::Line(number, it));
        }
        match input.take_failure() {
            Some(Problem::Fault(fault)) => result = Err(SkinError::Fault(fault)),
            Some(_) => result = Err(SkinError::TooLong),
            None => {}
        }
        if result.is_err() && after != After::Nothing {
            self.skins.pop();
        }
        result
    }

    fn take(&mut self, line: &[u8], after: &mut After) -> Result<(), Mistake> {
        match line {
            [] | [b'#', ..] => Ok(()),
            [b'[', rest @ ..] => {
                *after = After::Nothing;
                self.begin(rest.strip_suffix(b"]").ok_or(notice::SKIN_NAME)?.trim_ascii())?;
                *after = After::Name;
                Ok(())
            }
            _ => {
                let (_, skin) = self.skins.last_mut().filter(|_| *after != After::Nothing).ok_or(notice::SKIN_NAME)?;
                set_part(skin, line, core::mem::replace(after, After::Part) == After::Name)
            }
        }
    }

    fn begin(&mut self, name: &[u8]) -> Result<(), Mistake> {
        let name = ArrayVec::try_from(name).ok().filter(|_| !name.is_empty() && name.is_ascii());
        let skin = (name.ok_or(notice::SKIN_NAME)?, Skin::numbered(0).inks());
        self.skins.try_push(skin).map_err(|_| notice::TOO_MANY_SKINS)
    }
}

fn set_part(skin: &mut AddedSkin, line: &[u8], is_first: bool) -> Result<(), Mistake> {
    let (key, value) = split_at_byte(line, b'=');
    if key.eq_ignore_ascii_case(b"like") {
        let (number, _) = look_up(BUILT_IN, 0, value).filter(|_| is_first).ok_or(notice::SKIN_LIKE)?;
        *skin = Skin::numbered(number as u8).inks();
    } else {
        let (index, steps) = look_up(PARTS, 1, key).ok_or(notice::SKIN_PART)?;
        let ink = &mut skin.0[index];
        *ink = parse_ink(value, Ink(*ink), steps - b'0').ok_or(notice::SKIN_COLOUR)?.0;
    }
    Ok(())
}
