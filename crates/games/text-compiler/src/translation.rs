//! The catalogues of another language, and the language file that is made of them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use glyphs::{Font, Key, LanguageFile};
use source_text::{Diagnostic, Source};

use crate::parse::{self, Characters};
use crate::{Catalogue, Entry, Scope, check};

/// The text in which a language names itself.
const OWN_NAME: &str = "label-language";
/// The tag of the catalogues that the others translate.
const ENGLISH: &str = "en";
/// What shows in Windows' own menu or box, or is written to a save.
const ALWAYS_ENGLISH: [&str; 3] = ["label-about", "label-unfinished-game", "notice-box-is-open"];

/// A text in English, and in the other language if that has it.
#[derive(Clone, Debug)]
pub struct Translated {
    /// The folder of its catalogue.
    pub folder: PathBuf,
    /// The English entry, which has the number.
    pub english: Entry,
    /// The translated one.
    pub entry: Option<Entry>,
}

/// All the games' texts in one language.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The name of its catalogues, such as `zh-tw`.
    pub tag: String,
    /// Every text that can be translated.
    pub texts: Vec<Translated>,
    /// The translated texts whose names the English catalogues no longer have.
    pub unused: Vec<String>,
    file: LanguageFile,
    sources: Vec<(Source, Vec<Entry>)>,
    /// Where its font lies. Only a language that goes beyond Latin-1 needs one.
    pub font_path: PathBuf,
}

/// The files in `folder`, in the order of their names.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<_> = paths.map_err(|error| Diagnostic::unreadable(folder, &error))?;
    paths.sort();
    Ok(paths)
}

impl Translation {
    /// Each language that has a catalogue in `texts`, which is one of the folders in `games`. Any other with an English
    /// catalogue is a game.
    pub fn all(games: &Path) -> Result<Vec<Self>, Diagnostic> {
        let (shared, mut folders) = (games.join("texts"), files_in(games)?);
        folders.retain(|folder| *folder != shared && folder.join("en.ftl").exists());
        let files = files_in(&shared)?;
        let tags = files.iter().filter_map(|path| path.file_name()?.to_str()?.strip_suffix(".ftl"));
        tags.filter(|&tag| tag != ENGLISH).map(|tag| Self::read(tag, &shared, &folders)).collect()
    }

    /// Reads and checks the catalogues of one language. A game that has none stays in English.
    fn read(tag: &str, shared: &Path, games: &[PathBuf]) -> Result<Self, Diagnostic> {
        let english = Catalogue::read(&shared.join("en.ftl"), Scope::Shared)?;
        let file = LanguageFile { stamp: english.stamp(), ..LanguageFile::default() };
        let font_path = shared.join("fonts").join(format!("{tag}.bdf"));
        let mut this =
            Self { tag: tag.into(), texts: Vec::new(), unused: Vec::new(), file, sources: Vec::new(), font_path };
        this.add(shared, english)?;
        for game in games {
            this.add(game, Catalogue::read(&game.join("en.ftl"), Scope::Game)?)?;
        }

        let (source, entries) = &this.sources[0];
        if tag.len() > 8 || !tag.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return Err(source.diagnostic(0..0, "a catalogue's name has at most 8 small letters, digits and `-`"));
        }
        let name = entries.iter().find(|entry| entry.key == OWN_NAME);
        let name =
            name.ok_or_else(|| source.diagnostic(0..0, format!("`{OWN_NAME}` must name the language in itself")))?;
        this.file.name = name.unicode();
        Ok(this)
    }

    fn add(&mut self, folder: &Path, english: Catalogue) -> Result<(), Diagnostic> {
        let path = folder.join(format!("{}.ftl", self.tag));
        let source = match Source::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Source::from_bytes(&path, b""),
            read => read.map_err(|error| Diagnostic::unreadable(&path, &error))?,
        };
        let entries = parse::entries(&source, Characters::Unicode)?;
        let originals = Vec::from_iter(english.entries.into_iter().chain(english.fallbacks));
        check::translation(&source, &entries, &originals)?;
        let is_unused = |entry: &&Entry| originals.iter().all(|original| original.key != entry.key);
        self.unused.extend(entries.iter().filter(is_unused).map(|entry| entry.key.clone()));

        // The `startup` texts show when there is no memory for a language.
        let stays = |it: &Entry| it.place.name == "startup" || ALWAYS_ENGLISH.contains(&it.key.as_str());
        for english in originals.into_iter().filter(|original| !stays(original)) {
            let entry = entries.iter().find(|entry| entry.key == english.key).cloned();
            if let Some(entry) = &entry {
                let text = entry.unicode();
                if self.file.texts.insert(key(&english), text.clone()).is_some_and(|earlier| earlier != text) {
                    let twin = self.texts.iter().find(|other| key(&other.english) == key(&english));
                    let twin = twin.map_or("", |twin| &twin.english.key);
                    let message =
                        format!("`{}` differs from `{twin}`, but the games cannot tell the two apart", entry.key);
                    let remedy = "translate them alike, or word them differently in English";
                    return Err(source.diagnostic(entry.span.clone(), message).with_remedy(remedy));
                }
            }
            self.texts.push(Translated { folder: folder.into(), english, entry });
        }
        self.sources.push((source, entries));
        Ok(())
    }

    /// What the language calls itself.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// The name of its file beside the programs.
    pub fn file_name(&self) -> String {
        format!("{}.LNG", self.tag.to_ascii_uppercase())
    }

    /// The characters of its texts that need glyphs.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.file.texts.values().flat_map(|text| text.chars()).filter(|&it| glyphs::needs_glyph(it))
    }

    /// The texts that it lacks, and that therefore show in English.
    pub fn missing(&self) -> impl Iterator<Item = &Translated> {
        self.texts.iter().filter(|text| text.entry.is_none())
    }

    /// Its glyphs, if it has any.
    pub fn font(&self) -> Result<Font, Diagnostic> {
        if self.font_path.exists() { Font::read(&self.font_path) } else { Ok(Font::default()) }
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Diagnostic> {
        self.file.to_bytes(&self.font()?).map_err(|error| {
            let character = match error {
                glyphs::Error::Missing(character) | glyphs::Error::TooLarge(character) => character,
                _ => return self.sources[0].0.diagnostic(0..0, error.to_string()),
            };
            let mut entries = self.sources.iter().flat_map(|(source, all)| all.iter().map(move |it| (source, it)));
            let user = entries.find(|(_, entry)| entry.unicode().contains(character));
            let (source, span) =
                user.map_or((&self.sources[0].0, 0..0), |(source, entry)| (source, entry.span.clone()));
            let remedy = format!("use another character, or run: cargo xtask languages {} --font FONT.bdf", self.tag);
            source.diagnostic(span, error.to_string()).with_remedy(remedy)
        })
    }
}

/// What the running game looks `english` up by.
fn key(english: &Entry) -> Key {
    let template = english.template();
    if english.place.is_stored { Key::of_string(english.number, &template) } else { Key::of_label(&template) }
}
