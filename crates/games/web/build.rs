//! Gathers the texts of every language: the shared ones, each game's, and the page's own.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use fluent_syntax::ast::{Entry, PatternElement};
use text_compiler::{Catalogue, Scope, Translation, constant_name};

const GAMES: [&str; 3] = ["twoeat", "flip", "gomoku"];
/// The page's texts are numbered from here, above those of the catalogues.
const FIRST_NUMBER: u16 = 5000;

fn main() -> Result<()> {
    let games = Path::new("..");
    for folder in GAMES.iter().chain(&["texts", "web/texts"]) {
        println!("cargo::rerun-if-changed=../{folder}");
    }
    let shared = Catalogue::read(&games.join("texts/en.ftl"), Scope::Shared)?;
    let mut english = String::from_iter(shared.entries.iter().map(|entry| record("texts", entry.number, entry)));
    for game in GAMES {
        let mut own = Catalogue::read(&games.join(game).join("en.ftl"), Scope::Game)?;
        own.add_fallbacks(&shared);
        english.extend(own.entries.iter().map(|entry| record(game, entry.number, entry)));
    }
    let mut constants = String::new();
    for (number, (key, text)) in (FIRST_NUMBER..).zip(page_texts("en")?) {
        write!(english, "texts\t{number}\t{key}\t{text}\0")?;
        if let Some(name) = key.strip_prefix("page-").map(constant_name) {
            writeln!(constants, "pub const {name}: texts::TextId = texts::TextId::numbered({number});")?;
        }
    }

    let mut languages = vec![("en".to_owned(), english)];
    for language in Translation::all(games)? {
        let mut records = String::new();
        for text in &language.texts {
            let folder = text.folder.file_name().unwrap_or_default().to_string_lossy();
            records.extend(text.entry.as_ref().map(|entry| record(&folder, 0, entry)));
        }
        records.extend(page_texts(&language.tag)?.iter().map(|(key, text)| format!("texts\t0\t{key}\t{text}\0")));
        languages.push((language.tag, records));
    }
    let rust = format!("pub mod page {{\n{constants}}}\nconst LANGUAGES: &[(&str, &str)] = &{languages:?};\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("languages.rs"), rust)?)
}

fn record(folder: &str, number: u16, entry: &text_compiler::Entry) -> String {
    format!("{folder}\t{number}\t{}\t{}\0", entry.key, entry.unicode())
}

/// The keys and texts in `texts/TAG.ftl`. A language that has no such file shows them in English.
fn page_texts(tag: &str) -> Result<Vec<(String, String)>> {
    let path = format!("texts/{tag}.ftl");
    if !fs::exists(&path)? {
        return Ok(Vec::new());
    }
    let source = source_text::Source::read(path.as_ref()).context(path.clone())?;
    let resource =
        fluent_syntax::parser::parse(source.text()).map_err(|(_, errors)| anyhow!("{path}: {}", errors[0]))?;
    let mut texts = Vec::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let Some([PatternElement::TextElement { value }]) = message.value.as_ref().map(|it| &it.elements[..]) else {
            bail!("{path}: `{}` must be one line of plain text", message.id.name);
        };
        texts.push((message.id.name.to_owned(), (*value).to_owned()));
    }
    Ok(texts)
}
