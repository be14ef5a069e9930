//! Adobe's Glyph Bitmap Distribution Format.

use std::collections::BTreeMap;

use crate::font::{Bitmap, Font, Mistake, is_hexadecimal};

/// The registries whose codes are Unicode's. Of ISO 8859 that holds for the first part, which needs no glyphs.
const UNICODE: [&str; 2] = ["ISO10646", "UNICODE"];

/// The first `N` numbers after a line's keyword.
fn numbers<const N: usize>(line: &str) -> Result<[i32; N], Mistake<'_>> {
    let words = line.split_whitespace().skip(1).take(N);
    let numbers = words.map(|word| word.parse().ok().filter(|number: &i32| number.unsigned_abs() <= 0x10_FFFF));
    let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| Mistake(line, format!("this line needs {N} whole number{}", if N == 1 { "" } else { "s" })))
}

pub(crate) fn read<'a>(lines: &mut dyn Iterator<Item = &'a str>) -> Result<Font, Mistake<'a>> {
    let (mut font, mut last) = (Font::default(), "");
    // A font may give one width and one box for all its glyphs.
    let (mut character, mut advance, mut bounds) = (None, 0, [0; 4]);
    while let Some(line) = lines.next() {
        last = line;
        let (keyword, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match keyword {
            "CHARSET_REGISTRY" if !UNICODE.iter().any(|name| value.to_ascii_uppercase().contains(name)) => {
                return Err(Mistake(line, "the font's codes are not Unicode's: use its ISO10646 version".into()));
            }
            "ENCODING" => character = u32::try_from(numbers::<1>(line)?[0]).ok().and_then(char::from_u32),
            "DWIDTH" => [advance] = numbers(line)?,
            "FONTBOUNDINGBOX" | "BBX" => bounds = numbers(line)?,
            "BITMAP" => {
                let [width, height, left, bottom] = bounds;
                let width = usize::try_from(width).unwrap_or(0);
                let mut rows = Vec::new();
                for row in (&mut *lines).take_while(|&row| row != "ENDCHAR") {
                    if !is_hexadecimal(row) || 4 * row.len() < width {
                        return Err(Mistake(row, format!("this is not a row of {width} pixels in hexadecimal")));
                    }
                    rows.push(row.to_owned());
                }
                if width > 0 && i32::try_from(rows.len()) != Ok(height) {
                    return Err(Mistake(line, format!("{} rows follow, but the glyph's box has {height}", rows.len())));
                }
                font.0.extend(
                    character.take().map(|it| (it, Bitmap { advance, left, top: -bottom - height, width, rows })),
                );
            }
            "ENDFONT" => return Ok(font),
            _ => {}
        }
    }
    Err(Mistake(last, "the font is cut short: it has no ENDFONT".into()))
}

pub(crate) fn write(name: &str, notice: &str, glyphs: &BTreeMap<char, &Bitmap>) -> String {
    let most = |measure: fn(&Bitmap) -> i32| glyphs.values().map(|glyph| measure(glyph)).max().unwrap_or(0);
    let (ascent, descent) = (most(|it| -it.top), most(|it| it.top + it.rows.len() as i32));
    let (left, right, size) = (-most(|it| -it.left), most(|it| it.left + it.width as i32), (ascent + descent).max(1));
    let mut text = format!(
        "STARTFONT 2.1\nCOMMENT {notice}\nFONT {name}\nSIZE {size} 75 75\nFONTBOUNDINGBOX {} {size} {left} {}\n\
         STARTPROPERTIES 4\nFONT_ASCENT {ascent}\nFONT_DESCENT {descent}\nCHARSET_REGISTRY \"ISO10646\"\n\
         CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS {}\n",
        right - left,
        -descent,
        glyphs.len()
    );
    for (&character, Bitmap { advance, left, top, width, rows }) in glyphs {
        let (code, height) = (u32::from(character), rows.len() as i32);
        text += &format!("STARTCHAR U+{code:04X}\nENCODING {code}\nSWIDTH {} 0\n", 1000 * advance / size);
        text += &format!("DWIDTH {advance} 0\nBBX {width} {height} {left} {}\nBITMAP\n", -top - height);
        text.extend(rows.iter().map(|row| format!("{row}\n")));
        text += "ENDCHAR\n";
    }
    text + "ENDFONT\n"
}
