//! Tells whether Windows can play the bytes of a metafile without harm.
//!
//! A metafile is made of words: a header, and then records. A record has its length in two words, the number of its call,
//! and the call's arguments from the last to the first.

use crate::gdi::PatternOp;

/// Gives the word at an index, if there is one.
type Words<'a> = &'a dyn Fn(usize) -> Option<u16>;

pub(super) const HEADER: usize = 9;
/// The words of a record before its arguments.
const HEAD: usize = 3;
const VERSION_1: u16 = 0x100;
const VERSION_3: u16 = 0x300;

const END: u16 = 0;
const SET_BACKGROUND_MODE: u16 = 0x102;
const SET_MAP_MODE: u16 = 0x103;
const SET_MIX: u16 = 0x104;
const SET_FILL_MODE: u16 = 0x106;
const SELECT_OBJECT: u16 = 0x12D;
const DELETE_OBJECT: u16 = 0x1F0;
const CREATE_PATTERN_BRUSH: u16 = 0x1F9;
const SET_WINDOW_EXTENT: u16 = 0x20C;
const SET_VIEWPORT_EXTENT: u16 = 0x20E;
const CREATE_PEN: u16 = 0x2FA;
const CREATE_FONT: u16 = 0x2FB;
const CREATE_BRUSH: u16 = 0x2FC;
const POLYGON: u16 = 0x324;
const POLYLINE: u16 = 0x325;
const TEXT_OUT: u16 = 0x521;
const PAT_BLT: u16 = 0x61D;
const EXTENDED_TEXT_OUT: u16 = 0xA32;
/// The calls that take any numbers, and as many as their high byte says: the two colours, the origin, LineTo, MoveTo,
/// Ellipse, Rectangle, SetPixel, RoundRect, Arc and Pie.
const PLAIN: [u16; 11] = [0x201, 0x209, 0x20B, 0x213, 0x214, 0x418, 0x41B, 0x41F, 0x61C, 0x817, 0x81A];

/// `is_windows_3` allows that release's metafiles too.
pub(super) fn is_playable(word: Words, is_windows_3: bool) -> bool {
    walk(word, is_windows_3).is_some()
}

fn walk(word: Words, is_windows_3: bool) -> Option<()> {
    let length_at = |index| word(index).filter(|_| word(index + 1) == Some(0)).map(usize::from);
    let (version, total, most_objects, longest) = (word(2)?, length_at(3)?, word(5)?, length_at(6)?);
    require(matches!(word(0)?, 1 | 2) && usize::from(word(1)?) == HEADER)?;
    require(version == VERSION_1 || version == VERSION_3 && is_windows_3)?;
    // Windows 1.x and 2.x add three words to the total with each copy, and copy record by record.
    require(version == VERSION_1 || word(total.checked_sub(1)?).is_some())?;

    // A new object takes the first free place of a table.
    let (mut start, mut objects, mut places) = (HEADER, 0u16, 0);
    loop {
        let (length, call) = (length_at(start)?, word(start + 2)?);
        let (count, end) = (length.checked_sub(HEAD)?, start.checked_add(length).filter(|&end| end <= total)?);
        word(end - 1)?;
        let argument = |index| word(start + HEAD + index).filter(|_| index < count);
        if call == END {
            return require(count == 0);
        }
        require(length <= longest && has_valid_arguments(call, count, &argument)?)?;
        match call {
            CREATE_PEN | CREATE_BRUSH | CREATE_PATTERN_BRUSH | CREATE_FONT => objects += 1,
            SELECT_OBJECT => require(argument(0)? < places)?,
            DELETE_OBJECT if version == VERSION_3 && argument(0)? < places => objects = objects.checked_sub(1)?,
            DELETE_OBJECT => return None,
            EXTENDED_TEXT_OUT => require(version == VERSION_3)?,
            _ => {}
        }
        places = places.max(objects);
        require(places <= most_objects)?;
        start = end;
    }
}

/// There are `count` words of arguments.
fn has_valid_arguments(call: u16, count: usize, argument: Words) -> Option<bool> {
    let (first, has_usual_count) = (argument(0)?, count == usize::from(call >> 8));
    Some(match call {
        SELECT_OBJECT | DELETE_OBJECT => has_usual_count,
        SET_BACKGROUND_MODE | SET_FILL_MODE => has_usual_count && matches!(first, 1..=2),
        SET_MAP_MODE => has_usual_count && matches!(first, 1..=8),
        SET_MIX => has_usual_count && matches!(first, 1..=16),
        SET_WINDOW_EXTENT | SET_VIEWPORT_EXTENT => has_usual_count && first != 0 && argument(1)? != 0,
        // A driver makes machine code from the operation.
        PAT_BLT => {
            has_usual_count && PatternOp::ALL.contains(&PatternOp(u32::from(argument(1)?) << 16 | u32::from(first)))
        }
        POLYGON | POLYLINE => first >= 2 && count % 2 == 1 && count / 2 == first.into(),
        TEXT_OUT => count == 3 + usize::from(first.div_ceil(2)),
        // The place, the length, no options, the text, and perhaps the width of each character.
        EXTENDED_TEXT_OUT => {
            let (length, rest) = (argument(2)?, count.checked_sub(4 + usize::from(argument(2)?.div_ceil(2)))?);
            argument(3)? == 0 && (rest == 0 || rest == length.into())
        }
        // The style, which a brush follows with a colour and a hatch.
        CREATE_PEN => count == 5 && first <= 5,
        CREATE_BRUSH => count == 4 && (first <= 1 || first == 2 && argument(3)? <= 5),
        // The name of the face starts at the tenth word, and must end.
        CREATE_FONT => (9..25).map_while(argument).any(|pair| pair.to_le_bytes().contains(&0)),
        // A BITMAP, padded to 16 words, and then the bits.
        CREATE_PATTERN_BRUSH => {
            let (width, height, row_bytes, [planes, depth]) =
                (argument(1)?, argument(2)?, argument(3)?, argument(4)?.to_le_bytes());
            let bytes = row_bytes.checked_mul(height)?.checked_mul(planes.into())?;
            (width >= 8 && height >= 8 && bytes > 0)
                && row_bytes == width.checked_mul(depth.into())?.div_ceil(16) * 2
                && count >= 16 + usize::from(bytes / 2)
        }
        _ => has_usual_count && PLAIN.contains(&call),
    })
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pen, its selection, a text, a polygon and a black rectangle.
    #[rustfmt::skip]
    const PICTURE: [u16; 51] = [
        1, 9, 0x100, 51, 0, 1, 10, 0, 0,
        8, 0, 0x2FA, 0, 1, 0, 0, 0,
        4, 0, 0x12D, 0,
        8, 0, 0x521, 3, 0x6261, 0x63, 2, 1,
        10, 0, 0x324, 3, 1, 2, 3, 4, 5, 6,
        9, 0, 0x61D, 0x42, 0, 4, 16, 0, 0,
        3, 0, 0,
    ];

    fn plays(words: &[u16], is_windows_3: bool) -> bool {
        is_playable(&|index| words.get(index).copied(), is_windows_3)
    }

    fn with(index: usize, word: u16) -> [u16; 51] {
        let mut words = PICTURE;
        words[index] = word;
        words
    }

    #[test]
    fn only_a_whole_file_plays() {
        assert!((0..=PICTURE.len()).filter(|&length| plays(&PICTURE[..length], false)).eq([PICTURE.len()]));
    }

    #[test]
    fn the_header_may_overstate_the_length_as_windows_1_does() {
        assert!(plays(&with(3, 60), false));
    }

    #[test]
    fn a_file_of_windows_3_plays_only_there() {
        assert_eq!([false, true].map(|is_windows_3| plays(&with(2, 0x300), is_windows_3)), [false, true]);
    }

    #[test]
    fn what_would_lead_windows_astray_is_refused() {
        let faults = [
            (3, 48, "no last record"),
            (5, 0, "no place for the pen"),
            (6, 9, "a record longer than the longest"),
            (9, 0, "a record of no length"),
            (9, 0xFFFF, "a record past the end"),
            (12, 6, "an unknown pen"),
            (19, 0x1F0, "a call that Windows 1 lacks"),
            (19, 0x127, "RestoreDC"),
            (20, 1, "an object that was not made"),
            (24, 5, "more characters than there are"),
            (32, 4, "more points than there are"),
            (42, 0x20, "an unknown operation"),
        ];
        for (index, word, fault) in faults {
            assert!(!plays(&with(index, word), false), "{fault}");
        }
    }
}
