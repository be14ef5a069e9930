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
    /// Every adapter.
    pub const ALL: [Self; 3] = [Self::Ega, Self::Cga, Self::Hercules];

    /// Its name in scripts, on command lines and in DOSBox's `machine` setting.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ega => "ega",
            Self::Cga => "cga",
            Self::Hercules => "hercules",
        }
    }
}

/// A version of Windows that can be installed from the user's disks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Release {
    /// Windows 1.03, which programs are built for.
    V1_03,
    /// Windows 1.04.
    V1_04,
    /// Windows 2.03.
    V2_03,
    /// Windows 1.03 with its SDK's KERNEL, USER and GDI, which check arguments and stop at a bad one.
    Debug,
}

impl Release {
    /// Every release.
    pub const ALL: [Self; 4] = [Self::V1_03, Self::V1_04, Self::V2_03, Self::Debug];

    /// Its name in scripts and on command lines.
    pub fn name(self) -> &'static str {
        ["1.03", "1.04", "2.03", "debug"][self as usize]
    }

    /// The displays that it is installed for.
    pub fn adapters(self) -> &'static [Adapter] {
        if self == Self::V1_03 { &Adapter::ALL } else { &[Adapter::Ega] }
    }

    /// Its folder on drive C. A player's drive may hold them all.
    pub fn dos_folder(self) -> &'static str {
        ["WINDOWS", "WIN104", "WIN203", "WINDEBUG"][self as usize]
    }
}

impl fmt::Display for Release {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Debug => write!(formatter, "Windows 1.03 with the debug kernel"),
            _ => write!(formatter, "Windows {}", self.name()),
        }
    }
}

/// A major version of DOS that can be installed from the user's boot disk.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Dos {
    /// DOS 2.x, the oldest that Windows 1.03 runs on.
    V2 = 2,
    /// DOS 3.x.
    V3 = 3,
}

impl Dos {
    /// Every version.
    pub const ALL: [Self; 2] = [Self::V2, Self::V3];

    /// Its name in scripts and on command lines.
    pub fn name(self) -> &'static str {
        match self {
            Self::V2 => "dos2",
            Self::V3 => "dos3",
        }
    }
}

impl fmt::Display for Dos {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DOS {}", *self as u8)
    }
}

/// A display adapter for a DOS program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Video {
    /// The Color Graphics Adapter.
    Cga,
    /// The Enhanced Graphics Adapter.
    Ega,
    /// The Video Graphics Array.
    Vga,
}

impl Video {
    /// Its name in scripts and on command lines.
    pub fn name(self) -> &'static str {
        ["cga", "ega", "vga"][self as usize]
    }
}

/// Where a program runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum System {
    /// Windows 1.03 in DOSBox.
    Windows(Adapter),
    /// Another release in DOSBox, on an EGA.
    Other(Release),
    /// Wine.
    Wine,
    /// Windows 1.03 on an EGA, on a real DOS that DOSBox boots from a disk image.
    Dos(Dos),
    /// A PC without Windows, for a DOS program: on a real DOS, or else on DOSBox's own.
    Pc(Option<Dos>, Video),
}

impl System {
    /// Every system.
    pub const ALL: &[Self] = &[
        Self::Windows(Adapter::Ega),
        Self::Windows(Adapter::Cga),
        Self::Windows(Adapter::Hercules),
        Self::Other(Release::V1_04),
        Self::Other(Release::V2_03),
        Self::Other(Release::Debug),
        Self::Wine,
        Self::Dos(Dos::V2),
        Self::Dos(Dos::V3),
        Self::Pc(None, Video::Cga),
        Self::Pc(None, Video::Ega),
        Self::Pc(None, Video::Vga),
        Self::Pc(Some(Dos::V2), Video::Cga),
        Self::Pc(Some(Dos::V2), Video::Ega),
        Self::Pc(Some(Dos::V2), Video::Vga),
        Self::Pc(Some(Dos::V3), Video::Cga),
        Self::Pc(Some(Dos::V3), Video::Ega),
        Self::Pc(Some(Dos::V3), Video::Vga),
    ];

    /// The install of Windows that it needs, if any.
    pub fn install(self) -> Option<(Release, Adapter)> {
        match self {
            Self::Windows(adapter) => Some((Release::V1_03, adapter)),
            Self::Other(release) => Some((release, Adapter::Ega)),
            Self::Dos(_) => Some((Release::V1_03, Adapter::Ega)),
            Self::Wine | Self::Pc(..) => None,
        }
    }

    /// The DOS that it boots in place of DOSBox's own.
    pub fn real_dos(self) -> Option<Dos> {
        match self {
            Self::Dos(dos) | Self::Pc(Some(dos), _) => Some(dos),
            _ => None,
        }
    }

    /// Whether it runs DOS programs, and not those for Windows.
    pub fn is_for_dos(self) -> bool {
        matches!(self, Self::Pc(..))
    }

    /// The system whose goldens it must match.
    pub fn pictured_as(self) -> Self {
        match self {
            Self::Dos(_) => Self::Windows(Adapter::Ega),
            Self::Pc(_, video) => Self::Pc(None, video),
            _ => self,
        }
    }

    /// The systems that a word stands for: one by its name, all three adapters for `windows`, or both for `dos`.
    pub fn group(word: &str) -> Result<Vec<Self>, String> {
        match word.to_ascii_lowercase().as_str() {
            "windows" => Ok(Adapter::ALL.map(Self::Windows).to_vec()),
            "dos" => Ok(Dos::ALL.map(Self::Dos).to_vec()),
            _ => Ok(vec![word.parse()?]),
        }
    }

    /// The width and height of a screenshot.
    pub fn screen_size(self) -> (u16, u16) {
        match self {
            Self::Windows(Adapter::Ega) | Self::Other(_) | Self::Dos(_) => (640, 350),
            Self::Windows(Adapter::Cga) => (640, 400),
            Self::Windows(Adapter::Hercules) => (720, 348),
            Self::Wine => (800, 600),
            // The largest of their modes.
            Self::Pc(_, Video::Cga | Video::Ega) => (640, 400),
            Self::Pc(_, Video::Vga) => (720, 480),
        }
    }
}

impl fmt::Display for System {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Windows(adapter) => adapter.name(),
            Self::Other(release) => release.name(),
            Self::Dos(dos) => dos.name(),
            Self::Wine => "wine",
            Self::Pc(dos, video) => {
                return formatter.pad(&format!("{}-{}", dos.map_or("dos", Dos::name), video.name()));
            }
        })
    }
}

impl FromStr for System {
    type Err = String;

    /// Reads a system's name. `windows` alone means EGA, and so does `1.03`.
    fn from_str(word: &str) -> Result<Self, String> {
        let name = if word.eq_ignore_ascii_case("windows") || word == "1.03" { "ega" } else { word };
        let system = Self::ALL.iter().find(|system| system.to_string().eq_ignore_ascii_case(name));
        system.copied().ok_or_else(|| {
            format!(
                "`{word}` is not a system: use windows, ega, cga, hercules, 1.04, 2.03, debug, dos2, dos3 or wine, or for \
                 a DOS program dos-cga, dos-ega or dos-vga, in which dos may also be dos2 or dos3"
            )
        })
    }
}
