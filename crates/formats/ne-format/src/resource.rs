//! Compiled resources, ready to be placed in a module.

use std::fmt;

/// The type or the name of a resource.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ResourceId {
    /// A number up to [`ResourceId::MAX_NUMBER`].
    Number(u16),
    /// A name. It is stored in upper case, because Windows folds only the name that it is asked for.
    Name(String),
}

impl ResourceId {
    /// The largest number that an NE file can hold.
    pub const MAX_NUMBER: u16 = 0x7FFF;

    /// The type of a cursor.
    pub const CURSOR: Self = Self::Number(1);
    /// The type of a bitmap.
    pub const BITMAP: Self = Self::Number(2);
    /// The type of an icon.
    pub const ICON: Self = Self::Number(3);
    /// The type of a menu.
    pub const MENU: Self = Self::Number(4);
    /// The type of a dialog template.
    pub const DIALOG: Self = Self::Number(5);
    /// The type of a block of 16 strings.
    pub const STRINGS: Self = Self::Number(6);
    /// The type of a font directory.
    pub const FONT_DIRECTORY: Self = Self::Number(7);
    /// The type of a font.
    pub const FONT: Self = Self::Number(8);
    /// The type of an accelerator table.
    pub const ACCELERATORS: Self = Self::Number(9);
    /// The type of raw data.
    pub const RAW_DATA: Self = Self::Number(10);

    /// This id as a type: the keyword of a standard type, otherwise its number or name.
    pub fn type_name(&self) -> String {
        const KEYWORDS: [&str; 10] =
            ["CURSOR", "BITMAP", "ICON", "MENU", "DIALOG", "STRINGTABLE", "FONTDIR", "FONT", "ACCELERATORS", "RCDATA"];
        match *self {
            Self::Number(number @ 1..=10) => KEYWORDS[usize::from(number) - 1].to_owned(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for ResourceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// One resource.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// Its type, such as [`ResourceId::MENU`].
    pub kind: ResourceId,
    /// The name or number by which a program loads it.
    pub name: ResourceId,
    /// Load and memory options, such as [`Resource::PRELOAD`].
    pub flags: u16,
    /// The contents.
    pub data: Vec<u8>,
}

impl Resource {
    /// Windows may move it in memory.
    pub const MOVEABLE: u16 = 0x0010;
    /// Instances share one copy.
    pub const PURE: u16 = 0x0020;
    /// It is loaded with the module, not on first use.
    pub const PRELOAD: u16 = 0x0040;
    /// Windows may drop it and read it again.
    pub const DISCARDABLE: u16 = 0x1000;

    /// A moveable, pure, discardable resource that is loaded on first use.
    pub fn new(kind: ResourceId, name: ResourceId, data: Vec<u8>) -> Self {
        Self { kind, name, flags: Self::MOVEABLE | Self::PURE | Self::DISCARDABLE, data }
    }
}
