//! Puts the files of the games' web site together, and serves them on this computer. `docs/web.md` describes the site.

mod server;
mod truetype;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use glyphs::Font;

pub use server::Server;

/// The contents of each file of the site, by its name.
pub type Files = BTreeMap<String, Vec<u8>>;

fn games_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("")
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The glyphs of a language: those of the games' texts, and those that only the page needs.
fn font_of(tag: &str) -> Result<Font> {
    let mut font = Font::read(&games_folder().join(format!("texts/fonts/{tag}.bdf")))?;
    font.fall_back_on(Font::read(&games_folder().join(format!("web/fonts/{tag}.bdf")))?);
    Ok(font)
}

/// All that a first visit keeps for later: the page, the WebAssembly `module`, the fonts and the icons.
pub fn page(module: &Path) -> Result<Files> {
    let (games, mut files) = (games_folder(), Files::new());
    for entry in fs::read_dir(games.join("web/page"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it == "html" || it == "css" || it == "js") {
            files.insert(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), read(&path)?);
        }
    }
    files.insert("games.wasm".into(), read(module)?);
    for game in ["twoeat", "flip", "gomoku"] {
        files.insert(format!("{game}.png"), read(&games.join(format!("{game}/{game}.png")))?);
    }
    files.insert("latin.ttf".into(), truetype::write("latin", &Font::read(&games.join("web/fonts/latin.hex"))?));
    for tag in ["zh", "zh-tw"] {
        files.insert(format!("{tag}.ttf"), truetype::write(tag, &font_of(tag)?));
    }
    files.insert("FONT.TXT".into(), read(&games.join("texts/fonts/FONT.TXT"))?);
    let names = String::from_iter(files.keys().map(|name| format!("{name}\n")));
    files.insert("files.txt".into(), names.into_bytes());
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_translation_of_the_page_has_every_text_and_every_glyph() {
        let catalogue = |tag| fs::read_to_string(games_folder().join(format!("web/texts/{tag}.ftl"))).unwrap();
        let keys = |text: &str| Vec::from_iter(text.lines().filter_map(|it| Some(it.split_once(" = ")?.0.to_owned())));
        for tag in ["zh", "zh-tw"] {
            let (text, font) = (catalogue(tag), font_of(tag).unwrap());
            assert_eq!(keys(&text), keys(&catalogue("en")), "{tag}");
            let lacking = String::from_iter(text.chars().filter(|&it| !it.is_ascii() && font.glyph(it).is_none()));
            assert_eq!(lacking, "", "web/fonts/{tag}.bdf lacks these");
        }
    }
}
