//! Whole commands, with what they print, for a command line to call.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::disks::Disks;
use crate::error::{Error, Result};
use crate::install::Windows;
use crate::launch::Launch;
use crate::play::{self, Cable, Machine};
use crate::scenario::Suite;
use crate::system::{Adapter, Release, System};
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

    /// Installs each release of Windows whose disks are all among `paths`, showing progress.
    pub fn install_windows(self, paths: &[PathBuf], mouse_driver: &[u8]) -> Result<()> {
        let sets = Disks::read(paths, |release, faults| eprintln!("warning: passing over {release}:\n{faults}"))?;
        self.installer.ensure([Tool::DosBox])?;
        for disks in sets {
            println!("Found the disks of {}.", disks.release());
            let windows = Windows::locate(disks.release())?;
            windows.install(&disks, mouse_driver, show_progress)?;
            println!("{} is installed in {}", disks.release(), windows.folder().display());
        }
        Ok(())
    }

    /// Says which releases are installed, and returns whether 1.03 is.
    pub fn windows_status(self) -> Result<bool> {
        for release in Release::ALL {
            let windows = Windows::locate(release)?;
            if windows.is_installed() {
                println!("{release} is installed in {}", windows.folder().display());
            } else if release == Release::V1_03 {
                println!("{}: {}", Error::WindowsNotInstalled(release), self.how_to_install(release));
            }
        }
        Ok(Windows::locate(Release::V1_03)?.is_installed())
    }

    /// Plays a program on `system`, which by default is Windows 1.03 if that is installed and otherwise Wine.
    ///
    /// Given `screenshot`, it opens no window and writes that file. With no display it writes `fallback` likewise.
    pub fn run(
        self,
        launch: &Launch,
        system: Option<System>,
        cable: Option<&Cable>,
        screenshot: Option<&Path>,
        fallback: &Path,
    ) -> Result<()> {
        let ega = System::Windows(Adapter::Ega);
        if cable.is_some() && system == Some(System::Wine) {
            return Err(Error::Link("a link needs Windows in DOSBox, not Wine".into()));
        }
        let system = system.or(cable.map(|_| ega));
        let system = match (system, Windows::lacking_for(system.unwrap_or(ega))?) {
            (_, None) => system.unwrap_or(ega),
            (Some(_), Some(release)) => {
                return Err(Error::NotInstalled { what: release.to_string(), remedy: self.how_to_install(release) });
            }
            (None, Some(release)) => {
                println!("Running on Wine. For the real Windows 1.03, {}", self.how_to_install(release));
                System::Wine
            }
        };
        let screenshot = screenshot.or_else(|| {
            (!play::has_display())
                .then_some(fallback)
                .inspect(|_| println!("There is no display, so taking a screenshot."))
        });
        self.installer.ensure([Tool::behind(system)].into_iter().chain(screenshot.map(|_| Tool::Xvfb)))?;

        let (machines, _relay) = Machine::all(launch, cable)?;
        if let Some(path) = screenshot {
            play::screenshot(&machines, system, path)?;
            println!("Wrote {}", path.display());
            return Ok(());
        }
        for machine in &machines {
            println!("Your saved files are in {}", machine.player_folder().display());
        }
        if system != System::Wine {
            println!("Alt+Enter fills the screen. To leave, close the program, then DOSBox's window.");
        }
        play::play(&machines, system)
    }

    /// Installs what the scenarios of `suite` need.
    pub fn prepare_for(self, suite: &Suite) -> Result<()> {
        let systems = suite.systems().into_iter().filter(|&system| matches!(Windows::lacking_for(system), Ok(None)));
        self.installer.ensure(systems.flat_map(|system| [Tool::behind(system), Tool::Xvfb]))
    }

    /// What asks before it installs a missing tool.
    pub fn installer(self) -> Installer {
        self.installer
    }

    fn how_to_install(self, release: Release) -> String {
        let disks = match release {
            Release::V1_03 => "six disks",
            Release::Debug => "six disks of Windows 1.03 and disk 5 of its SDK",
            Release::V1_04 | Release::V2_03 => "disks",
        };
        format!("run `{} windows install PATH...` on your own {disks}", self.invocation)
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
