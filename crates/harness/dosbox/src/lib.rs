//! Starts DOSBox in a folder of its own.
//!
//! A configuration names only fixed paths relative to that folder, so no path of the user's can become a command.

mod batch;
mod drives;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use harness_common::{At, Result, replace_file};
use host_tools::Process;
use host_tools::emulator::{Emulator, Variant};

pub use self::batch::run_batch;
pub use self::drives::Drives;

const BASE: &str = include_str!("../../../../dosbox-conf/base.conf");
/// The profile for DOS programs with no screen, at full speed.
pub const DOS: &str = include_str!("../../../../dosbox-conf/dos.conf");
/// The profile for a machine that the host drives and photographs.
pub const TEST: &str = include_str!("../../../../dosbox-conf/test.conf");
const LINK: &str = include_str!("../../../../dosbox-conf/link.conf");
/// The profile for a person at the keyboard.
pub const PLAY: &str = include_str!("../../../../dosbox-conf/play.conf");
const STAGING: &str = include_str!("../../../../dosbox-conf/staging.conf");
const STAGING_TEST: &str = include_str!("../../../../dosbox-conf/staging-test.conf");
const X: &str = include_str!("../../../../dosbox-conf/x.conf");

/// Told of DOS 4 or 5, Windows 1.03 drops back to the prompt.
pub const DOS_3_30: &str = "ver set 3 30";

/// The MS-DOS Executive shows the label, for which each DOSBox has its own default.
const MOUNT_C: &str = "mount c c -label C_DRIVE";

/// A DOSBox that is being set up.
pub struct DosBox {
    emulator: &'static Emulator,
    folder: PathBuf,
    settings: String,
    autoexec: Vec<String>,
}

impl DosBox {
    /// A machine with the settings of `profile`, whose drive C is `c` in `folder`.
    pub fn new(folder: &Path, profile: &str) -> Result<Self> {
        let emulator = Emulator::get()?;
        let own = match emulator.variant {
            Variant::Original => "",
            Variant::Staging if profile == PLAY => STAGING,
            Variant::Staging => &format!("{STAGING}\n{STAGING_TEST}"),
            Variant::X => X,
        };
        let settings = format!("{BASE}\n{profile}\n{own}");
        let dosbox = Self { emulator, folder: folder.to_owned(), settings, autoexec: vec![MOUNT_C.into()] };
        fs::create_dir_all(dosbox.drive_c()).at(dosbox.drive_c())?;
        Ok(dosbox)
    }

    /// The folder of the host that is drive C.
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
        self.launch(&mut Command::new(&self.emulator.program), corner)
    }

    /// Starts the machine with no screen.
    pub fn start_unseen(&self) -> Result<Process> {
        // DOSBox Staging asks for OpenGL, which the dummy driver lacks.
        let driver = if self.emulator.variant == Variant::Staging { "offscreen" } else { "dummy" };
        self.launch(self.isolated().env("SDL_VIDEODRIVER", driver), None)
    }

    /// Starts the machine in the top left corner of the X display `display`.
    pub fn start_on(&self, display: &str) -> Result<Process> {
        self.launch(self.isolated().envs([("DISPLAY", display), ("SDL_VIDEODRIVER", "x11")]), Some((0, 0)))
    }

    /// Silent, and blind to the user's own DOSBox settings.
    fn isolated(&self) -> Command {
        let mut command = Command::new(&self.emulator.program);
        command.env("HOME", &self.folder).env_remove("XDG_CONFIG_HOME").env("SDL_AUDIODRIVER", "dummy");
        command
    }

    fn launch(&self, command: &mut Command, corner: Option<(u16, u16)>) -> Result<Process> {
        let mut settings = self.settings.clone();
        if self.emulator.variant == Variant::X && settings.contains("machine=hercules") {
            // The mouse driver expects the range that the original DOSBox gives there.
            settings += "\n[dos]\nint33 max x=640\nint33 max y=229\n";
        }
        if let Some((x, y)) = corner {
            match self.emulator.variant {
                Variant::Original => drop(command.env("SDL_VIDEO_WINDOW_POS", format!("{x},{y}"))),
                Variant::Staging => settings += &format!("\n[sdl]\nwindow_position={x},{y}\n"),
                Variant::X => settings += &format!("\n[sdl]\nwindowposition={x},{y}\n"),
            }
        }
        let text = format!("{settings}\n[autoexec]\n@echo off\n{}\nexit\n", self.autoexec.join("\n"));
        replace_file(&self.folder.join("dosbox.conf"), text.as_bytes())?;
        if self.emulator.variant == Variant::Staging {
            // Without `--exit` it ignores an `exit` that comes soon after the start.
            command.args(["--noprimaryconf", "--nolocalconf", "--exit"]);
            // SDL would still draw through OpenGL, with a gamma that changes the colours.
            command.env("SDL_FRAMEBUFFER_ACCELERATION", "0");
            // Unless a desktop is named, it takes itself for the only program and captures the mouse.
            command.env("DESKTOP_SESSION", env::var_os("DESKTOP_SESSION").unwrap_or("x11".into()));
        }
        command.args(["-conf", "dosbox.conf"]).current_dir(&self.folder);
        Process::spawn(command, &self.folder.join("dosbox.log"))
    }
}
