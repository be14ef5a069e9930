//! The systems that a program can run on.

use std::fmt;
use std::str::FromStr;

/// A display adapter for which Windows 1.03 is installed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Adapter {
    /// 640 by 350, eight colours.
    Ega,
    /// 640 by 200, black and white. DOSBox shows each line twice.
    Cga,
    /// 720 by 348, black and white.
    Hercules,
}

impl Adapter {
    pub(crate) const ALL: [Self; 3] = [Self::Ega, Self::Cga, Self::Hercules];

    /// Its name in scripts, on command lines and in DOSBox's `machine` setting.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ega => "ega",
            Self::Cga => "cga",
            Self::Hercules => "hercules",
        }
    }
}

/// Where a Windows program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum System {
    /// Windows 1.03 in DOSBox.
    Windows(Adapter),
    /// Wine.
    Wine,
}

impl System {
    /// Every system.
    pub const ALL: &[Self] =
        &[Self::Windows(Adapter::Ega), Self::Windows(Adapter::Cga), Self::Windows(Adapter::Hercules), Self::Wine];

    /// The systems that a word stands for: one by its name, or all three adapters for `windows`.
    pub fn group(word: &str) -> Result<Vec<Self>, String> {
        match word.eq_ignore_ascii_case("windows") {
            true => Ok(Adapter::ALL.map(Self::Windows).to_vec()),
            false => Ok(vec![word.parse()?]),
        }
    }

    /// The width and height of a screenshot.
    pub fn screen_size(self) -> (u16, u16) {
        match self {
            Self::Windows(Adapter::Ega) => (640, 350),
            Self::Windows(Adapter::Cga) => (640, 400),
            Self::Windows(Adapter::Hercules) => (720, 348),
            Self::Wine => (800, 600),
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Windows(adapter) => adapter.name(),
            Self::Wine => "wine",
        })
    }
}

impl FromStr for System {
    type Err = String;

    /// Reads a system's name. `windows` alone means EGA.
    fn from_str(word: &str) -> Result<Self, String> {
        let name = if word.eq_ignore_ascii_case("windows") { "ega" } else { word };
        let system = Self::ALL.iter().find(|system| system.to_string().eq_ignore_ascii_case(name));
        system.copied().ok_or_else(|| format!("`{word}` is not a system: use windows, ega, cga, hercules or wine"))
    }
}
