//! Whole commands, with what they print, for a command line to call.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use disk_image::BootDisk;
use harness_common::{Adapter, Dos, Error, Release, Result, System};
use host_tools::{Installer, Tool};
use install::{Disks, DosInstall, Lacking, Model, Printer, Version, Windows};
use machine::play::{self, Machine};
use machine::{Cable, Launch};
use scenario::Suite;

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

    /// Installs each release of Windows whose disks are all among `paths`, showing progress, and the newest DOS 2
    /// and DOS 3 whose boot disks are.
    pub fn install_windows(self, paths: &[PathBuf], mouse_driver: &[u8]) -> Result<()> {
        let (sets, dos) =
            Disks::read_with_dos(paths, |release, faults| eprintln!("warning: passing over {release}:\n{faults}"))?;
        self.installer.ensure([Tool::DosBox])?;
        for disks in &sets {
            println!("Found the disks of {}.", disks.release());
            let windows = Windows::locate(disks.release())?;
            windows.install(disks, mouse_driver, show_progress)?;
            println!("{} is installed in {}", disks.release(), windows.folder().display());
        }
        if install_dos(&dos)? == 0 && sets.is_empty() {
            return Err(Error::Disks(vec!["these disks hold no Windows, and no DOS 2 or 3 that boots".into()]));
        }
        Ok(())
    }

    /// Installs the driver of `model` from the disks among `paths`.
    pub fn install_printer(self, model: Model, paths: &[PathBuf]) -> Result<()> {
        Printer::locate()?.install(model, paths)?;
        println!("The {} is installed. It prints to {} in a program's own folder.", model.name(), Printer::FILE);
        Ok(())
    }

    /// Says which releases are installed, and returns whether 1.03 is.
    pub fn windows_status(self) -> Result<bool> {
        for release in Release::ALL {
            let windows = Windows::locate(release)?;
            if windows.is_installed() {
                println!("{release} is installed in {}", windows.folder().display());
            } else if release == Release::V1_03 {
                println!("{}: {}", Error::WindowsNotInstalled(release), self.how_to_install(Lacking::Windows(release)));
            }
        }
        for dos in Dos::ALL {
            let install = DosInstall::locate(dos)?;
            if install.is_installed() {
                println!("{dos} is installed in {}", install.path().display());
            }
        }
        if let Some(model) = Printer::locate()?.model() {
            println!("The printer is the {}", model.name());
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
        let system = match (system, Lacking::of(system.unwrap_or(ega))?) {
            (_, None) => system.unwrap_or(ega),
            (Some(_), Some(lacking)) => {
                return Err(Error::NotInstalled { what: lacking.name(), remedy: self.how_to_install(lacking) });
            }
            (None, Some(lacking)) => {
                println!("Running on Wine. For the real Windows 1.03, {}", self.how_to_install(lacking));
                System::Wine
            }
        };
        let screenshot = screenshot.or_else(|| {
            (!play::has_display())
                .then_some(fallback)
                .inspect(|_| println!("There is no display, so taking a screenshot."))
        });
        self.installer.ensure([Tool::behind(system)].into_iter().chain(screenshot.map(|_| Tool::Xvfb)))?;
        if let Some(limit) = machine::known_limit(system).filter(|_| screenshot.is_some() || !system.is_for_dos()) {
            return Err(Error::tool(&system.to_string(), limit));
        }

        let (machines, _relay) = Machine::all(&launch.clone().with_printer(), cable)?;
        if let Some(path) = screenshot {
            play::screenshot(&machines, system, path)?;
            println!("Wrote {}", path.display());
            return Ok(());
        }
        for machine in &machines {
            println!("Your saved files are in {}", machine.where_saves_are(system));
        }
        if system != System::Wine {
            println!("Alt+Enter fills the screen. To leave, close the program, then DOSBox's window.");
        }
        play::play(&machines, system)
    }

    /// Fails, with advice, unless DOSBox can boot that real DOS.
    pub(crate) fn require_dos(self, dos: Dos) -> Result<()> {
        if !DosInstall::locate(dos)?.is_installed() {
            return Err(Error::NotInstalled { what: dos.to_string(), remedy: self.how_to_install(Lacking::Dos(dos)) });
        }
        Ok(())
    }

    /// Installs what the scenarios of `suite` need.
    pub fn prepare_for(self, suite: &Suite) -> Result<()> {
        let systems = suite.systems().into_iter().filter(|&system| matches!(Lacking::of(system), Ok(None)));
        let checker = suite.checks_disks().then_some(Tool::Inspectors);
        self.installer.ensure(systems.flat_map(|system| [Tool::behind(system), Tool::Xvfb]).chain(checker))
    }

    /// What asks before it installs a missing tool.
    pub fn installer(self) -> Installer {
        self.installer
    }

    fn how_to_install(self, lacking: Lacking) -> String {
        let disks = match lacking {
            Lacking::Windows(Release::V1_03) => "six disks",
            Lacking::Windows(Release::Debug) => "six disks of Windows 1.03 and disk 5 of its SDK",
            Lacking::Windows(_) => "disks",
            Lacking::Dos(_) => "boot disk",
        };
        format!("run `{} windows install PATH...` on your own {disks}", self.invocation)
    }
}

/// Installs the newest of each major version that boots, and returns how many that made.
fn install_dos(disks: &[BootDisk]) -> Result<usize> {
    let mut newest = BTreeMap::new();
    for disk in disks {
        match Version::of(disk).map(|version| (version, version.dos())) {
            Ok((version, Some(dos))) => {
                println!("Found {version} on {}.", disk.source);
                if newest.get(&dos).is_none_or(|&(best, _)| version > best) {
                    newest.insert(dos, (version, disk));
                }
            }
            Ok((version, None)) => eprintln!("warning: passing over {}: it is {version}, not 2 or 3", disk.source),
            Err(error) => eprintln!("warning: passing over {}: {error}", disk.source),
        }
    }
    for (&dos, (version, disk)) in &newest {
        let install = DosInstall::locate(dos)?;
        install.install(disk)?;
        println!("{version} is installed as {} in {}", dos.name(), install.path().display());
    }
    Ok(newest.len())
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
