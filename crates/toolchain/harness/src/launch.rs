//! What to run, and how it is put on a DOS machine.

use std::path::{Path, PathBuf};

use crate::dosbox::{DOS_3_30, DosBox};
use crate::error::{Error, Result};
use crate::files::{Files, dos_name};
use crate::floppy::Floppy;
use crate::install::Windows;
use crate::system::{Adapter, Release};

/// Programs to start together, and the files beside them.
#[derive(Debug, Clone)]
pub struct Launch {
    pub(crate) files: Files,
    /// DOS file names.
    pub(crate) programs: Vec<String>,
    pub(crate) floppy: Option<Floppy>,
    cycles: Option<u32>,
    ballast: u16,
    /// Where the relay waits for COM1.
    relay_port: Option<u16>,
    pub(crate) arguments: String,
}

impl Launch {
    /// Starts `program`, which is one of `files` or comes with Windows, in a folder of drive C named after it.
    pub fn new(program: &str, files: Files) -> Result<Self> {
        Self { files, ..Self::nothing() }.and(program)
    }

    /// Starts no program, so that the MS-DOS Executive shows a folder with `files` in it.
    pub fn executive(files: Files) -> Self {
        Self { files, ..Self::nothing() }
    }

    /// Windows alone.
    pub(crate) fn nothing() -> Self {
        Self {
            files: Files::new(),
            programs: Vec::new(),
            floppy: None,
            cycles: None,
            ballast: 0,
            relay_port: None,
            arguments: String::new(),
        }
    }

    /// Also starts `program`, which may be the same one again.
    pub fn and(mut self, program: &str) -> Result<Self> {
        self.programs.push(dos_name(program)?);
        Ok(self)
    }

    /// Gives the last program a command line. Windows 1.03 can start the others only without one.
    ///
    /// # Errors
    /// If DOS would cut `arguments` short, or take part of it for a command of its own.
    pub fn with_arguments(self, arguments: &str) -> Result<Self> {
        const MAX_LENGTH: usize = 100;
        let is_plain = |character: char| matches!(character, ' '..='~') && !"<>|%\"".contains(character);
        if arguments.len() > MAX_LENGTH || !arguments.chars().all(is_plain) {
            let rule = format!("use at most {MAX_LENGTH} ASCII characters, without < > | % or \"");
            return Err(Error::Package(format!("{arguments:?} cannot be a DOS command line: {rule}")));
        }
        Ok(Self { arguments: arguments.to_owned(), ..self })
    }

    /// Each program with its arguments.
    pub(crate) fn command_lines(&self) -> impl Iterator<Item = (&str, &str)> {
        let arguments = |place| if place == self.programs.len() { self.arguments.as_str() } else { "" };
        (1..).zip(&self.programs).map(move |(place, name)| (name.as_str(), arguments(place)))
    }

    /// Puts the files on a floppy in drive A instead.
    #[must_use]
    pub fn on_floppy(self, format: Floppy) -> Self {
        Self { floppy: Some(format), ..self }
    }

    /// Sets DOSBox's speed: about 315 is an XT and 2750 an AT.
    #[must_use]
    pub fn at_cycles(self, cycles: u32) -> Self {
        Self { cycles: Some(cycles), ..self }
    }

    /// Takes so many kilobytes of memory away before Windows starts.
    #[must_use]
    pub fn without_kilobytes(self, ballast: u16) -> Self {
        Self { ballast, ..self }
    }

    /// The same, with COM1 connected to the relay on `port`.
    pub(crate) fn plugged_into(&self, port: u16) -> Self {
        Self { relay_port: Some(port), ..self.clone() }
    }

    /// The folder of drive C that holds the files.
    pub(crate) fn folder_name(&self) -> &str {
        self.programs.first().and_then(|name| name.split('.').next()).unwrap_or("EMPTY")
    }

    /// A DOSBox in `folder`, ready to start Windows and the programs, and where on the host their files are: a
    /// folder, or a floppy image. Whatever an earlier run left on drive C stays, and so does its WIN.INI.
    pub(crate) fn prepare(
        &self,
        folder: &Path,
        profile: &str,
        (release, adapter): (Release, Adapter),
    ) -> Result<(DosBox, PathBuf)> {
        let mut dosbox = DosBox::new(folder, profile)?;
        dosbox.set("dosbox", "machine", adapter.name());
        if let Some(cycles) = self.cycles {
            dosbox.set("cpu", "cycles", &format!("fixed {cycles}"));
        }
        if let Some(port) = self.relay_port {
            dosbox.plug_in(port);
        }

        let mut windows = Windows::locate(release)?.files(adapter)?;
        if let Some(lost) = self.programs.iter().find(|name| self.files.get(name).or(windows.get(name)).is_none()) {
            return Err(Error::Package(format!("there is no {lost} to start")));
        }
        let windows_folder = dosbox.drive_c().join(release.dos_folder());
        let earlier = std::fs::read(windows_folder.join("WIN.INI")).ok();
        let settings = earlier.as_deref().or(windows.get("WIN.INI")).unwrap_or_default();
        let (last, others) = self.programs.split_last().map_or(("", &[][..]), |(last, others)| (last, others));
        windows.insert("WIN.INI", also_running(settings, others))?;
        windows.write_to(&windows_folder)?;

        let place = match self.floppy {
            Some(format) => {
                let image = dosbox.insert_floppy(&format.image(&self.files)?)?;
                dosbox.run(&["a:"]);
                image
            }
            None => {
                let place = dosbox.drive_c().join(self.folder_name());
                self.files.write_to(&place)?;
                dosbox.run(&["c:", &format!("cd \\{}", self.folder_name())]);
                place
            }
        };
        if self.ballast > 0 {
            dosbox.run(&[&format!("loadfix -{}", self.ballast)]);
        }
        dosbox.run(&[
            DOS_3_30,
            &format!("path C:\\{}", release.dos_folder()),
            format!("C:\\{}\\WIN.COM {last} {}", release.dos_folder(), self.arguments).trim_end(),
        ]);
        Ok((dosbox, place))
    }
}

/// WIN.INI with `programs` on its `run=` line.
fn also_running(settings: &[u8], programs: &[String]) -> Vec<u8> {
    let rewrite = |line: &[u8]| match line.trim_ascii().starts_with(b"run=") && !programs.is_empty() {
        true => format!("run={}\r\n", programs.join(" ")).into_bytes(),
        false => line.to_vec(),
    };
    settings.split_inclusive(|&byte| byte == b'\n').flat_map(rewrite).collect()
}
