//! Turns each statement of a preprocessed script into a resource.

mod accelerators;
mod control;
mod data;
mod dialog;
mod menu;
mod names;
mod operands;
mod slips;
mod strings;
mod text;

use std::collections::BTreeMap;

use ne_format::{Resource, ResourceId};
use source_text::Diagnostic;

use crate::files::{Files, SCRIPT, Span};
use crate::font::FontDirectory;
use crate::image::ImageKind;
use crate::lexer::{Kind, Token};
use crate::notes::Note;
use crate::tokens::{Mistake, Tokens};
use crate::{Options, Result, limits, microsoft};

const TYPES: [(&str, ResourceId); 9] = [
    ("CURSOR", ResourceId::CURSOR),
    ("BITMAP", ResourceId::BITMAP),
    ("ICON", ResourceId::ICON),
    ("MENU", ResourceId::MENU),
    ("DIALOG", ResourceId::DIALOG),
    ("FONTDIR", ResourceId::FONT_DIRECTORY),
    ("FONT", ResourceId::FONT),
    ("ACCELERATORS", ResourceId::ACCELERATORS),
    ("RCDATA", ResourceId::RAW_DATA),
];

/// Types of later versions, which would otherwise be taken for the user's own.
const LATER_TYPES: [(&str, &str); 3] =
    [("DIALOGEX", "use DIALOG"), ("MENUEX", "use MENU"), ("VERSIONINFO", "remove it")];

const ONE_LANGUAGE: &str = "Windows 1.03 has one character set, and no choice of language";

/// Windows reports a resource's size in a word, rounded up to a paragraph.
const LARGEST_LOADED: usize = 65_520;

const KEPT: u16 = Resource::MOVEABLE | Resource::PURE;
const DISCARDED: u16 = KEPT | Resource::DISCARDABLE;

/// The flags that each option sets and clears. Only a moveable, pure resource can be discarded.
const MEMORY_OPTIONS: [(&str, (u16, u16)); 9] = [
    ("PRELOAD", (Resource::PRELOAD, 0)),
    ("LOADONCALL", (0, Resource::PRELOAD)),
    ("MOVEABLE", (Resource::MOVEABLE, 0)),
    ("FIXED", (0, Resource::MOVEABLE | Resource::DISCARDABLE)),
    ("PURE", (Resource::PURE, 0)),
    ("SHARED", (Resource::PURE, 0)),
    ("IMPURE", (0, Resource::PURE | Resource::DISCARDABLE)),
    ("NONSHARED", (0, Resource::PURE | Resource::DISCARDABLE)),
    ("DISCARDABLE", (DISCARDED, 0)),
];

/// A resource's type and name.
type Key = (ResourceId, ResourceId);

struct Compiler<'a, 'b> {
    files: &'a mut Files<'b>,
    tokens: Tokens,
    options: &'a Options,
    resources: Vec<Resource>,
    defined: BTreeMap<Key, Span>,
    /// The resources that dialogs name.
    wanted: Vec<(Key, Span)>,
    strings: strings::Strings,
    fonts: FontDirectory,
}

/// The resources, and the ids of the strings among them.
pub fn compile(files: &mut Files, tokens: Vec<Token>, options: &Options) -> Result<(Vec<Resource>, Vec<u16>)> {
    let tokens = tokens.into_iter().flat_map(slips::split_after_number).collect();
    let tokens = Tokens::new(tokens, Span { file: SCRIPT, start: 0, end: 0 });
    let (resources, defined, wanted, strings, fonts) = Default::default();
    let mut compiler = Compiler { files, tokens, options, resources, defined, wanted, strings, fonts };
    while !compiler.tokens.is_at_end() {
        compiler.statement()?;
    }
    let string_ids = compiler.strings.ids();
    Ok((compiler.finish()?, string_ids))
}

fn upper_case(id: &ResourceId) -> ResourceId {
    match id {
        ResourceId::Name(name) => ResourceId::Name(name.to_ascii_uppercase()),
        number => number.clone(),
    }
}

impl Compiler<'_, '_> {
    fn fail<T>(&self, span: Span, message: impl Into<String>, remedy: impl Into<String>) -> Result<T> {
        Err(self.files.error(span, message, remedy))
    }

    fn expected(&self, what: &str, remedy: &str) -> Diagnostic {
        self.tokens.expected(what, remedy).report(self.files)
    }

    /// The mistake of an id at `span` that was already used at `first`.
    fn duplicate(&self, what: &str, span: Span, first: Span) -> Mistake {
        let (spelling, place) = (self.files.spelling(first), self.files.place(first));
        let message = format!("duplicate {what}: `{spelling}` on {place} is the same");
        Mistake::new(span, message, "change or remove one of them")
    }

    fn note_duplicate(&mut self, what: &str, span: Span, first: Span) {
        // Finding the line takes a pass over the file.
        if self.files.takes_warnings() {
            self.files.note(Note::Flaw(self.duplicate(what, span, first)));
        }
    }

    fn statement(&mut self) -> Result<()> {
        if self.keyword("STRINGTABLE") {
            let flags = self.memory_options(DISCARDED);
            return self.string_table(flags);
        }
        let start = self.tokens.peek().span;
        if self.tokens.peek().is("LANGUAGE") && self.tokens.look(2).is(",") {
            return self.fail(start, ONE_LANGUAGE, "remove the line");
        }
        if self.tokens.take_if("KANJI") {
            self.files.flaw(start, ONE_LANGUAGE, "remove the line");
            self.files.note(Note::difference(start, "obeys this line, which is ignored here", "remove it"));
            while !self.tokens.peek().starts_line {
                self.tokens.take();
            }
            return Ok(());
        }
        if self.tokens.look(1).kind == Kind::End && self.tokens.peek().kind != Kind::Unclosed {
            self.tokens.take();
            self.files.warn(start, "this is left over after the last resource, and is ignored", "remove it");
            return Ok(());
        }
        let name = match self.name_with_brace()? {
            Some(name) => name,
            None => self.heading_name("a resource's name or number")?,
        };
        let span = self.tokens.since(start);
        if self.take_last_file() {
            self.files.flaw(span, "this resource has a file but no type, and is left out", names::LAYOUT);
            self.files.note(Note::difference(span, "takes the file's name for the type too", "add the type"));
            return Ok(());
        }
        let kind = self.resource_type()?;
        let flags =
            self.memory_options(if matches!(kind, ResourceId::Number(1 | 3..=5 | 8)) { DISCARDED } else { KEPT });
        let data = match kind {
            ResourceId::CURSOR => self.image(ImageKind::Cursor)?,
            ResourceId::BITMAP => self.image(ImageKind::Bitmap)?,
            ResourceId::ICON => self.image(ImageKind::Icon)?,
            ResourceId::MENU => self.menu()?,
            ResourceId::DIALOG => self.dialog()?,
            ResourceId::FONT => self.font(&name, span)?,
            ResourceId::ACCELERATORS => self.accelerators()?,
            ResourceId::STRINGS | ResourceId::FONT_DIRECTORY => {
                self.files.flaw(span, "the compiler makes this type itself", "use a STRINGTABLE or a FONT statement");
                self.raw_data()?
            }
            _ => self.raw_data()?,
        };
        if data.is_empty() {
            return Ok(());
        }
        self.add(kind, name, flags, data, span)
    }

    /// A name or a type. BEGIN and END may be one, but not at the end of a line, where they mark a block.
    fn heading_name(&mut self, what: &str) -> Result<ResourceId> {
        let marks_block = self.is_at_begin() || self.tokens.peek().is("END");
        if marks_block && self.tokens.look(1).starts_line {
            return Err(self.expected(what, names::LAYOUT));
        }
        Ok(upper_case(&self.resource_name(what)?))
    }

    fn resource_type(&mut self) -> Result<ResourceId> {
        let span = self.tokens.peek().span;
        let (theirs, _) = self.tokens.trial(microsoft::name);
        if let Some((keyword, kind)) = TYPES.into_iter().find(|(keyword, _)| self.keyword(keyword)) {
            // Microsoft's RC has no keyword for raw data.
            let ours = if kind == ResourceId::RAW_DATA { kind.clone() } else { ResourceId::Name(keyword.to_owned()) };
            self.compare_names(&ours, &theirs, span);
            return Ok(kind);
        }
        let later = LATER_TYPES.into_iter().find(|(keyword, _)| self.tokens.peek().is(keyword));
        let kind = self.heading_name("a resource type")?;
        match later {
            Some((_, remedy)) if !self.is_at_file() => {
                self.fail(span, "Windows 1.03 does not have this type of resource", remedy)
            }
            _ => Ok(kind),
        }
    }

    fn memory_options(&mut self, mut flags: u16) -> u16 {
        while let Some((set, clear)) = self.keyword_from(&MEMORY_OPTIONS) {
            flags = flags & !clear | set;
        }
        flags
    }

    fn add(&mut self, kind: ResourceId, name: ResourceId, flags: u16, data: Vec<u8>, span: Span) -> Result<()> {
        let key = (kind.clone(), name.clone());
        if let Some(&first) = self.defined.get(&key) {
            self.note_duplicate(&format!("{} {name}", kind.type_name()), span, first);
            self.files.note(Note::difference(span, "stores this second resource, which is left out here", "rename it"));
            return Ok(());
        }
        self.defined.insert(key, span);
        if self.resources.len() == limits::RESOURCES {
            let message = format!("past the limit of {} resources", limits::RESOURCES);
            return self.fail(span, message, "join small resources into larger ones");
        }
        if data.len() > LARGEST_LOADED {
            let message = format!("this resource has {} bytes, and a program can load {LARGEST_LOADED}", data.len());
            self.files.warn(span, message, "split it, or read it from the EXE with AccessResource");
        }
        let mut resource = Resource::new(kind, name, data);
        resource.flags = flags;
        self.resources.push(resource);
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Resource>> {
        for ((kind, name), span) in self.wanted.iter().filter(|(key, _)| !self.defined.contains_key(key)) {
            let missing = format!("the script has no {} called `{name}`", kind.type_name());
            let remedy = format!("correct the name, or add the resource: `{name} {} ...`", kind.type_name());
            if *kind == ResourceId::MENU {
                self.files.flaw(*span, missing + ", so Windows would hang", &remedy);
            } else {
                self.files.warn(*span, missing + ", so this place stays blank", &remedy);
            }
        }
        self.strings.fill(&mut self.resources);
        self.resources.extend(self.fonts.into_resource());
        Ok(self.resources)
    }
}
