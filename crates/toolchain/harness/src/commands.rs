//! Whole commands, with what they print, for a command line to call.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::disks::Disks;
use crate::error::{Error, Result};
use crate::install::Windows;
use crate::launch::Launch;
use crate::play;
use crate::scenario::Suite;
use crate::system::{Adapter, System};
use crate::tools::{Installer, Tool};

/// The commands of one front end.
#[derive(Debug, Clone, Copy)]
pub struct Commands {
    invocation: &'static str,
    installer: Installer,
}

impl Commands {
    /// `invocation` is how the user starts the front end, such as `cargo xtask`; advice quotes it.
    pub fn new(invocation: &'static str, installer: Installer) -> Self {
        Self { invocation, installer }
    }

    /// Installs Windows 1.03 from the user's disks, showing progress.
    pub fn install_windows(self, paths: &[PathBuf], mouse_driver: &[u8]) -> Result<()> {
        let disks = Disks::read(paths)?;
        println!("Found all six disks of Windows 1.03.");
        self.installer.ensure([Tool::DosBox])?;
        let windows = Windows::locate()?;
        windows.install(&disks, mouse_driver, show_progress)?;
        println!("Windows 1.03 is installed in {}", windows.folder().display());
        Ok(())
    }

    /// Says whether Windows 1.03 is installed, and returns that.
    pub fn windows_status(self) -> Result<bool> {
        let windows = Windows::locate()?;
        let installed = windows.is_installed();
        match installed {
            true => println!("Windows 1.03 is installed for EGA, CGA and Hercules in {}", windows.folder().display()),
            false => println!("{}: {}", Error::WindowsNotInstalled, self.how_to_install()),
        }
        Ok(installed)
    }

    /// Plays a program on `system`, which by default is Windows 1.03 if that is installed and otherwise Wine.
    ///
    /// Given `screenshot`, it opens no window and writes that file. With no display it writes `fallback` likewise.
    pub fn run(
        self,
        launch: &Launch,
        system: Option<System>,
        screenshot: Option<&Path>,
        fallback: &Path,
    ) -> Result<()> {
        let system = match (system, Windows::locate()?.is_installed()) {
            (Some(System::Windows(_)), false) => {
                return Err(Error::NotInstalled { what: "Windows 1.03".into(), remedy: self.how_to_install() });
            }
            (Some(system), _) => system,
            (None, true) => System::Windows(Adapter::Ega),
            (None, false) => {
                println!("Running on Wine. For the real Windows 1.03, {}", self.how_to_install());
                System::Wine
            }
        };
        let screenshot = screenshot.or_else(|| {
            (!play::has_display())
                .then_some(fallback)
                .inspect(|_| println!("There is no display, so taking a screenshot."))
        });
        self.installer.ensure([Tool::behind(system)].into_iter().chain(screenshot.map(|_| Tool::Xvfb)))?;

        if let Some(path) = screenshot {
            play::screenshot(launch, system, path)?;
            println!("Wrote {}", path.display());
            return Ok(());
        }
        println!("Your saved files are in {}", play::player_folder(launch)?.display());
        if system != System::Wine {
            println!("Alt+Enter fills the screen. To leave, close the program, then DOSBox's window.");
        }
        play::play(launch, system)
    }

    /// Installs what the scenarios of `suite` need.
    pub fn prepare_for(self, suite: &Suite) -> Result<()> {
        let has_windows = Windows::locate()?.is_installed();
        let systems = suite.systems().into_iter().filter(|&system| has_windows || system == System::Wine);
        self.installer.ensure(systems.flat_map(|system| [Tool::behind(system), Tool::Xvfb]))
    }

    fn how_to_install(self) -> String {
        format!("run `{} windows install PATH...` on your own six disks", self.invocation)
    }
}

fn show_progress(adapter: Adapter, percent: u8) {
    const WIDTH: usize = 25;
    let line = format!(
        "SETUP for {:8} [{:WIDTH$}] {percent:3}%",
        adapter.name(),
        "#".repeat(usize::from(percent) * WIDTH / 100)
    );
    match (io::stderr().is_terminal(), percent) {
        (true, 100) => eprintln!("\r{line}"),
        (true, _) => eprint!("\r{line}"),
        (false, 100) => eprintln!("{line}"),
        (false, _) => {}
    }
}
