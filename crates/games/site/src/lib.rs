//! Puts the files of the games' web site together, and serves them on this computer. `docs/web.md` describes the site.

mod server;
mod truetype;

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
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

/// What `index.html` and `worker.js` have where the name of the release's folder belongs.
const RELEASE: &str = "{release}";

/// All that a first visit keeps for later: the page, the WebAssembly `module`, the fonts and the icons.
pub fn page(module: &Path) -> Result<Files> {
    gather(module).map(release)
}

fn gather(module: &Path) -> Result<Files> {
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
    Ok(files)
}

/// Moves all that the page loads into a folder that is named after a hash of the `files`, with a list for the worker.
fn release(files: Files) -> Files {
    let folder = format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(&files));
    let (mut site, mut list) = (Files::new(), String::new());
    for (name, bytes) in files {
        if name == "index.html" || name == "worker.js" {
            site.insert(name, String::from_utf8_lossy(&bytes).replace(RELEASE, &folder).into_bytes());
        } else {
            // The module links to the licence, and does not know the folder.
            let path = if name == "FONT.TXT" { name } else { format!("{folder}/{name}") };
            list.extend([&path, "\n"]);
            site.insert(path, bytes);
        }
    }
    site.insert(format!("{folder}/files.txt"), list.into_bytes());
    site
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_in_one_file_moves_them_all_and_changes_the_page_and_the_worker() {
        let site = |module| {
            let loader = "{release}/main.js";
            let files = [("index.html", loader), ("worker.js", loader), ("main.js", ""), ("games.wasm", module)];
            release(files.map(|(name, text): (_, &str)| (name.into(), text.into())).into())
        };
        let (old, new) = (site("old"), site("new"));
        assert_eq!(old, site("old"));
        for loader in ["index.html", "worker.js"] {
            let script = str::from_utf8(&new[loader]).unwrap();
            assert!(new.contains_key(script) && !old.contains_key(script), "{loader} loads {script}");
        }
    }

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
