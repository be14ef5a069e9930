//! GNU Unifont's format: a line for each character, with its code, a colon and 16 rows, all in hexadecimal.

use crate::font::{Bitmap, Font, Mistake, is_hexadecimal};

const ROWS: usize = 16;
const ASCENT: i32 = 14;

fn glyph(line: &str) -> Option<(u32, Bitmap)> {
    let (code, digits) = line.split_once(':').filter(|(_, it)| is_hexadecimal(it) && it.len() % (2 * ROWS) == 0)?;
    let length = digits.len() / ROWS;
    let rows = (0..ROWS).map(|row| digits[row * length..][..length].to_owned()).collect();
    let bitmap = Bitmap { advance: 4 * length as i32, left: 0, top: -ASCENT, width: 4 * length, rows };
    Some((u32::from_str_radix(code, 16).ok()?, bitmap))
}

pub(crate) fn is_glyph(line: &str) -> bool {
    glyph(line).is_some()
}

pub(crate) fn read<'a>(lines: &mut dyn Iterator<Item = &'a str>) -> Result<Font, Mistake<'a>> {
    let mut font = Font::default();
    for line in lines.filter(|line| !line.starts_with('#')) {
        let mistake = || Mistake(line, format!("this is not a code, a colon and {ROWS} rows in hexadecimal"));
        let (code, bitmap) = glyph(line).ok_or_else(mistake)?;
        font.0.extend(char::from_u32(code).map(|character| (character, bitmap)));
    }
    Ok(font)
}
