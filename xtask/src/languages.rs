//! The games' language files, and the command that a translator works with.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use glyphs::Font;
use text_compiler::Translation;

use crate::project::{root, write};

fn all() -> Result<Vec<Translation>> {
    Ok(Translation::all(&root().join("crates/games"))?)
}

/// The name and the contents of each language's file.
pub fn files() -> Result<Vec<(&'static str, Vec<u8>)>> {
    all()?.iter().map(|language| Ok((&*language.file_name().leak(), language.to_bytes()?))).collect()
}

#[derive(clap::Args)]
pub struct Languages {
    /// Only this language, such as zh-tw
    tag: Option<String>,
    /// Take the glyphs that the language lacks from this BDF or .hex font, and drop those that it no longer uses
    #[arg(long, value_name = "FILE", requires = "tag")]
    font: Option<PathBuf>,
}

impl Languages {
    pub fn run(&self) -> Result<()> {
        let mut languages = all()?;
        languages.retain(|language| self.tag.as_ref().is_none_or(|tag| *tag == language.tag));
        ensure!(!languages.is_empty(), "crates/games/texts has no {}.ftl", self.tag.as_deref().unwrap_or("other"));
        for language in &languages {
            if let Some(path) = &self.font {
                let mut font = language.font()?;
                font.fall_back_on(Font::read(path)?);
                let (name, notice) = (format!("TWOEAT-{}", language.tag), "The licence is in FONT.TXT.");
                write(&language.font_path, font.to_bdf(&name, notice, language.characters()).as_bytes())?;
            }
            write(&root().join("target/win16").join(language.file_name()), &language.to_bytes()?)?;
            for text in language.missing() {
                println!("{} lacks {}", text.folder.join(format!("{}.ftl", language.tag)).display(), text.english.key);
            }
            language.unused.iter().for_each(|key| println!("{}.ftl has no use for {key}", language.tag));
        }
        Ok(())
    }
}
