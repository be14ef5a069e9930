//! Starts DOSBox in a folder of its own.
//!
//! A configuration names only fixed paths relative to that folder, so no path of the user's can become a command.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::error::{At, Result};
use crate::files::replace_file;
use crate::process::Process;

const BASE: &str = include_str!("../../../../dosbox-conf/base.conf");
pub(crate) const DOS: &str = include_str!("../../../../dosbox-conf/dos.conf");
pub(crate) const TEST: &str = include_str!("../../../../dosbox-conf/test.conf");
const LINK: &str = include_str!("../../../../dosbox-conf/link.conf");
pub(crate) const PLAY: &str = include_str!("../../../../dosbox-conf/play.conf");

/// Told of DOS 4 or 5, Windows 1.03 drops back to the prompt.
pub(crate) const DOS_3_30: &str = "ver set 3 30";

/// A DOSBox that is being set up.
pub(crate) struct DosBox {
    folder: PathBuf,
    settings: String,
    autoexec: Vec<String>,
}

impl DosBox {
    /// A machine with the settings of `profile`, whose drive C is `c` in `folder`.
    pub fn new(folder: &Path, profile: &str) -> Result<Self> {
        let settings = format!("{BASE}\n{profile}");
        let dosbox = Self { folder: folder.to_owned(), settings, autoexec: vec!["mount c c".into()] };
        fs::create_dir_all(dosbox.drive_c()).at(dosbox.drive_c())?;
        Ok(dosbox)
    }

    pub fn drive_c(&self) -> PathBuf {
        self.folder.join("c")
    }

    /// Puts a copy of `image` in drive A, and returns the copy's path.
    pub fn insert_floppy(&mut self, image: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join("a.img");
        replace_file(&path, image)?;
        self.run(&["imgmount a a.img -t floppy"]);
        Ok(path)
    }

    /// Connects COM1 to a relay that waits on `port` of 127.0.0.1.
    pub fn plug_in(&mut self, port: u16) {
        self.settings += &format!("\n{}", LINK.replace("port:PORT", &format!("port:{port}")));
    }

    /// Overrides one setting.
    pub fn set(&mut self, section: &str, key: &str, value: &str) {
        self.settings += &format!("\n[{section}]\n{key}={value}\n");
    }

    /// Adds commands to run at start-up. DOSBox ends after the last.
    pub fn run(&mut self, commands: &[&str]) {
        self.autoexec.extend(commands.iter().map(|&command| command.to_owned()));
    }

    /// Starts the machine on the user's own screen and speakers, with its window at `corner` if there is one.
    pub fn start(&self, corner: Option<(u16, u16)>) -> Result<Process> {
        self.launch(Command::new("dosbox").envs(corner.map(|(x, y)| ("SDL_VIDEO_WINDOW_POS", format!("{x},{y}")))))
    }

    /// Starts the machine with no screen.
    pub fn start_unseen(&self) -> Result<Process> {
        self.launch(self.isolated().env("SDL_VIDEODRIVER", "dummy"))
    }

    /// Starts the machine in the top left corner of the X display `display`.
    pub fn start_on(&self, display: &str) -> Result<Process> {
        let placement = [("DISPLAY", display), ("SDL_VIDEODRIVER", "x11"), ("SDL_VIDEO_WINDOW_POS", "0,0")];
        self.launch(self.isolated().envs(placement))
    }

    /// Silent, and blind to the user's own DOSBox settings.
    fn isolated(&self) -> Command {
        let mut command = Command::new("dosbox");
        command.env("HOME", &self.folder).env("SDL_AUDIODRIVER", "dummy");
        command
    }

    fn launch(&self, command: &mut Command) -> Result<Process> {
        let text = format!("{}\n[autoexec]\n@echo off\n{}\nexit\n", self.settings, self.autoexec.join("\n"));
        replace_file(&self.folder.join("dosbox.conf"), text.as_bytes())?;
        command.args(["-conf", "dosbox.conf"]).current_dir(&self.folder);
        Process::spawn(command, &self.folder.join("dosbox.log"))
    }
}
