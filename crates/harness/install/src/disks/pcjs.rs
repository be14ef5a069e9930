//! PCjs disk dumps: JSON that lists cylinders, each of heads, each of sectors, whose data are 32-bit words.

use disk_image::Floppy;
use serde::Deserialize;

type Cylinders = Vec<Vec<Vec<Option<Sector>>>>;

/// The newer layout wraps the cylinders in an object and shortens the keys.
#[derive(Deserialize)]
struct Wrapped {
    #[serde(rename = "diskData")]
    cylinders: Cylinders,
}

#[derive(Deserialize)]
struct Sector {
    #[serde(alias = "s")]
    sector: u32,
    #[serde(alias = "l")]
    length: Option<usize>,
    /// Older layout: `pattern`, or else zero, fills the rest of the sector.
    #[serde(default)]
    data: Vec<i64>,
    pattern: Option<i64>,
    /// Newer layout: the last word fills the rest of the sector.
    #[serde(default)]
    d: Vec<i64>,
}

/// The raw image that the JSON `text` describes.
pub(super) fn to_image(text: &str) -> Result<Vec<u8>, String> {
    let cylinders = match text.trim_start().starts_with('{') {
        true => serde_json::from_str::<Wrapped>(text).map(|dump| dump.cylinders),
        false => serde_json::from_str::<Cylinders>(text),
    };
    let mut image = Vec::new();
    for track in cylinders.map_err(|cause| format!("not a PCjs disk dump: {cause}"))?.into_iter().flatten() {
        let mut sectors: Vec<_> = track.into_iter().flatten().collect();
        sectors.sort_by_key(|sector| sector.sector);
        for sector in sectors {
            let length = sector.length.unwrap_or(512);
            if length > Floppy::K2880.size().saturating_sub(image.len()) {
                return Err("this PCjs dump is larger than any floppy".into());
            }
            let filler = sector.d.last().copied().or(sector.pattern).unwrap_or(0);
            let words = sector.data.into_iter().chain(sector.d).chain(std::iter::repeat(filler));
            image.extend(words.flat_map(|word| (word as u32).to_le_bytes()).take(length));
        }
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_layouts_fill_and_order_their_sectors() {
        let expected = b"\x01\0\0\0\xFE\xFF\xFF\xFF\xFE\xFF\xFF\xFF\0\0\0\0";
        let old = r#"[[[{"sector":2,"length":4},{"sector":1,"length":12,"data":[1],"pattern":-2}]]]"#;
        let new = r#" {"imageInfo":{},"diskData":[[[{"c":0,"h":0,"s":1,"l":12,"d":[1,-2]}],[{"s":1,"l":4,"d":[0]}]]]}"#;
        assert_eq!(to_image(old).unwrap(), expected);
        assert_eq!(to_image(new).unwrap(), expected);
    }

    #[test]
    fn a_huge_sector_is_refused() {
        let error = to_image(r#"[[[{"sector":1,"length":18446744073709551615}]]]"#).unwrap_err();
        assert_eq!(error, "this PCjs dump is larger than any floppy");
    }
}
