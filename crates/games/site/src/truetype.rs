//! A bitmap font as TrueType, with rectangles for its pixels. Browsers take no other kind of font.

use std::collections::BTreeSet;

use glyphs::{Font, Glyph};

/// The units in a pixel. The rest are in pixels.
const UNIT: i32 = 64;
const EM: i32 = 16;
const ASCENT: i32 = 12;
const DESCENT: i32 = EM - ASCENT;
/// The left, bottom, right and top that no glyph passes.
const BOUNDS: [i32; 4] = [0, -DESCENT * UNIT, EM * UNIT, EM * UNIT];

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

/// Rectangles that cover the ink, each as its left, top, right and bottom.
fn rectangles(glyph: &Glyph) -> Vec<[i32; 4]> {
    let mut ink = BTreeSet::from_iter(glyph.ink.iter().map(|&(x, y)| (y, x)));
    let mut found = Vec::new();
    while let Some(&(top, left)) = ink.first() {
        let right = left + (left..).take_while(|&x| ink.contains(&(top, x))).count() as i32;
        let bottom = top + (top..).take_while(|&y| (left..right).all(|x| ink.contains(&(y, x)))).count() as i32;
        ink.retain(|(y, x)| !(top..bottom).contains(y) || !(left..right).contains(x));
        found.push([left, top, right, bottom]);
    }
    found
}

/// A glyph's entry in the table `glyf`. Every outline claims to start at the pen, so none is shifted by its bearing.
fn outline(glyph: &Glyph) -> Vec<u8> {
    const ON_CURVE: u8 = 1;
    let rectangles = rectangles(glyph);
    if rectangles.is_empty() {
        return Vec::new();
    }
    let corners =
        |&[left, top, right, bottom]: &[i32; 4]| [[left, -bottom], [left, -top], [right, -top], [right, -bottom]];
    let points = Vec::from_iter([[0, 0]].into_iter().chain(rectangles.iter().flat_map(corners)));
    let steps = |axis: usize| Vec::from_iter(points.array_windows().map(|[from, to]| (to[axis] - from[axis]) * UNIT));
    let count = rectangles.len() as i32;
    let ends = Vec::from_iter((1..=count).map(|contours| 4 * contours - 1));
    let flags = vec![ON_CURVE; 4 * rectangles.len()];
    [words(&[count]), words(&BOUNDS), words(&ends), words(&[0]), flags, words(&steps(0)), words(&steps(1))].concat()
}

/// The table `cmap`, in format 12. The glyphs are numbered from 1, in the order of `characters`.
fn character_map(characters: &[char]) -> Vec<u8> {
    let count = characters.len() as i32;
    let groups = (1..).zip(characters).flat_map(|(glyph, &it)| [0, it as i32, 0, it as i32, 0, glyph]);
    words(&Vec::from_iter([0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count].into_iter().chain(groups)))
}

/// The table `name`: the family, the style, the full name and the PostScript name.
fn names(family: &str) -> Vec<u8> {
    let (mut records, mut strings) = (vec![0, 4, 6 + 4 * 12], Vec::new());
    for (id, name) in [(1, family), (2, "Regular"), (4, family), (6, family)] {
        records.extend([3, 1, 0x409, id, 2 * name.len() as i32, 2 * strings.len() as i32]);
        strings.extend(name.bytes().map(i32::from));
    }
    words(&[records, strings].concat())
}

fn checksum(bytes: &[u8]) -> u32 {
    bytes.as_chunks().0.iter().fold(0, |sum, &word| sum.wrapping_add(u32::from_be_bytes(word)))
}

/// The file that holds `tables`, which are in the order of their tags.
fn container(tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    let count = tables.len() as i32;
    let range = 16 << count.ilog2();
    let (mut directory, mut body) =
        (words(&[1, 0, count, range, count.ilog2() as i32, 16 * count - range]), Vec::new());
    for (tag, mut table) in tables {
        let (offset, length) = (12 + 16 * count as u32 + body.len() as u32, table.len() as u32);
        table.resize(table.len().next_multiple_of(4), 0);
        directory.extend(tag);
        directory.extend([checksum(&table), offset, length].map(u32::to_be_bytes).as_flattened());
        body.extend(table);
    }
    [directory, body].concat()
}

/// The file of `font`. Its em is 16 pixels, of which 12 lie above the baseline.
pub fn write(name: &str, font: &Font) -> Vec<u8> {
    let (characters, mut glyphs): (Vec<_>, Vec<_>) =
        (' '..'\u{FFFF}').filter_map(|it| Some((it, font.glyph(it)?))).unzip();
    glyphs.insert(0, Glyph::default());
    let (mut outlines, mut places) = (Vec::new(), vec![0; 4]);
    for glyph in &glyphs {
        outlines.extend(outline(glyph));
        places.extend((outlines.len() as u32).to_be_bytes());
    }
    let (count, [em, ascent, descent]) = (glyphs.len() as i32, [EM, ASCENT, DESCENT].map(|pixels| pixels * UNIT));
    let most_contours = glyphs.iter().map(|glyph| rectangles(glyph).len() as i32).max().unwrap_or(0);
    let zeros = |words: usize| vec![0; 2 * words];

    // The version, the average width, a regular weight and width, and at the end the heights of a line.
    let metrics = [words(&[1, em / 2, 400, 5]), zeros(27), words(&[0x40, 0x20, 0xFFFF])].concat();
    let metrics = [metrics, words(&[ascent, -descent, 0, ascent, descent, 0, 1, 0, 0])].concat();
    // The version, the magic number and the em; no dates; the bounds; and that `loca` has long offsets.
    let head = [words(&[1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 1, em]), zeros(8), words(&BOUNDS), words(&[0, EM, 2, 1, 0])];
    container(vec![
        (b"OS/2", metrics),
        (b"cmap", character_map(&characters)),
        (b"glyf", outlines),
        (b"head", head.concat()),
        (b"hhea", [words(&[1, 0, ascent, -descent, 0, em, 0, 0, em, 1]), zeros(7), words(&[count])].concat()),
        (b"hmtx", glyphs.iter().flat_map(|glyph| words(&[glyph.advance * UNIT, 0])).collect()),
        (b"loca", places),
        (b"maxp", [words(&[1, 0, count, 4 * most_contours, most_contours, 0, 0, 1]), zeros(8)].concat()),
        (b"name", names(&format!("TWOEAT-{name}"))),
        (b"post", [words(&[3]), zeros(15)].concat()),
    ])
}
