//! Wine prefixes. Making one takes many seconds, so one is kept as a template and each run gets a light copy.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use harness_common::{At, Error, Region, Result, data_folder, lock_file, remove_folder, replace_file, scratch_folder};
use host_tools::{Process, find, output_of, poll};
use tempfile::TempDir;

use crate::watch::{DriveC, Following};
use crate::{Launch, client_area};

const SET_UP_TIMEOUT: Duration = Duration::from_secs(600);
const PLACING_TIMEOUT: Duration = Duration::from_secs(60);
/// No offer to download Mono or Gecko, no entries in the user's menus, and no debugger window after a crash.
const OVERRIDES: &str = "mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d";
/// A template has a file of this name if its Wine has the limit below.
const NO_16_BITS_MARK: &str = "no-16-bits";
pub(crate) const NO_16_BITS: &str = "this Wine cannot run 16-bit programs, as no WoW64 build before 10.16 can";
/// With no window manager, Wine must place and frame its windows itself.
const UNMANAGED: &str = "\n[Software\\\\Wine\\\\X11 Driver]\n\"Decorated\"=\"N\"\n\"Managed\"=\"N\"\n";

/// A prefix of our own, with its own Wine server. Dropping it ends that server and its programs, and no others.
pub(crate) struct Prefix {
    folder: TempDir,
    /// `None` for the user's own screen.
    display: Option<String>,
}

impl Prefix {
    pub fn new(display: Option<&str>) -> Result<Self> {
        let template = template()?;
        let prefix = Self { folder: scratch_folder()?, display: display.map(str::to_owned) };
        let root = prefix.folder.path();
        for folder in ["", "drive_c", "drive_c/windows"] {
            mirror(&template.join(folder), &root.join(folder))?;
        }
        prefix.mount('c', &root.join("drive_c"))?;
        if display.is_some() {
            let registry = root.join("user.reg");
            fs::read(&registry)
                .and_then(|keys| fs::write(&registry, [&keys, UNMANAGED.as_bytes()].concat()))
                .at(root)?;
        }
        Ok(prefix)
    }

    /// Makes `folder` a drive.
    pub fn mount(&self, letter: char, folder: &Path) -> Result<()> {
        link(folder, &self.folder.path().join(format!("dosdevices/{letter}:")))
    }

    /// Prints the lines of `win16::debug!`, if the programs are watched.
    pub fn follow(&self, launch: &Launch) -> Result<Option<Following>> {
        let drive = self.folder.path().join("drive_c");
        launch.root_files()?.write_to(&drive)?;
        Ok(launch.watched.as_ref().map(|watched| watched.follow(DriveC::Folder(drive))))
    }

    /// Starts the program `name` in `folder`, which must be on a mounted drive.
    pub fn start(&self, folder: &Path, name: &str, arguments: &str) -> Result<Process> {
        let mut command = command("wine", self.folder.path());
        command
            .arg(format!(".\\{name}"))
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .envs(self.display.iter().map(|name| ("DISPLAY", name)));
        Process::spawn(&mut command, &self.folder.path().join(format!("{name}.log")))
    }

    /// Moves and sizes the main window in front so that its client area is `wanted`.
    pub fn place_client_area(&self, wanted: Region) -> Result<()> {
        const PLACER: &str = "PLACE.EXE";
        let drive = self.folder.path().join("drive_c");
        replace_file(&drive.join(PLACER), &client_area::placer(wanted))?;
        // A window may show a moment before it comes to the front.
        let placed = poll(PLACING_TIMEOUT, || {
            Ok(self.start(&drive, PLACER, "")?.wait(PLACING_TIMEOUT)?.filter(|status| status.success()))
        })?;
        let (width, height) = wanted.size;
        placed.map(drop).ok_or_else(|| Error::tool("wine", format!("no window took a client area of {width}x{height}")))
    }
}

impl Drop for Prefix {
    fn drop(&mut self) {
        let _ = output_of(command("wineserver", self.folder.path()).arg("--kill"));
    }
}

fn command(program: &str, prefix: &Path) -> Command {
    let mut command = Command::new(find(program).unwrap_or(program.into()));
    // A WoW64 build refuses a 32-bit prefix, and a 32-bit build any other, so Wine chooses.
    command.env("WINEPREFIX", prefix).env_remove("WINEARCH").env("WINEDLLOVERRIDES", OVERRIDES);
    // Wine chooses its fonts, and so the height of a menu bar, by the locale.
    command.env("LC_ALL", "C.UTF-8").env("WINEDEBUG", "fixme-all,-wineboot").env_remove("WAYLAND_DISPLAY");
    command
}

pub(crate) fn lacks_16_bits() -> bool {
    template().is_ok_and(|template| template.join(NO_16_BITS_MARK).exists())
}

/// The template for the installed version of Wine, made on first use.
fn template() -> Result<PathBuf> {
    let home = data_folder()?.join("wine");
    let lock = lock_file(&home, "lock")?;
    lock.lock().at(&home)?;
    let (template, stamp) = (home.join("prefix"), home.join("version"));
    let version = output_of(command("wine", &template).arg("--version"))?;
    if template.is_dir() && fs::read_to_string(&stamp).is_ok_and(|made_by| made_by == version) {
        return Ok(template);
    }

    fs::write(&stamp, "").at(&stamp)?;
    remove_folder(&template)?;
    // Wine cannot make a prefix at a path that Windows would not allow, such as one with a quotation mark.
    let plain = tempfile::tempdir_in("/tmp").at("/tmp")?;
    link(&home, &plain.path().join("wine"))?;
    // Returns the end of the log if the command fails.
    let run = |program: &str, arguments: &[&str]| -> Result<Option<String>> {
        let mut command = command(program, &plain.path().join("wine/prefix"));
        command.args(arguments).current_dir(plain.path()).env_remove("DISPLAY");
        let mut process = Process::spawn(&mut command, &home.join("set-up.log"))?;
        Ok((!process.wait(SET_UP_TIMEOUT)?.is_some_and(|status| status.success())).then(|| process.log_tail()))
    };
    let require = |program, arguments| match run(program, arguments)? {
        Some(log) => Err(Error::tool("wine", format!("could not make a prefix:\n{log}"))),
        None => Ok(()),
    };
    require("wine", &["wineboot", "--init"])?;
    // RUNDLL is a 16-bit program of Wine's own, which without arguments does nothing.
    if run("wine", &["rundll.exe"])?.is_some_and(|log| log.contains(r#""krnl386.exe16" failed to initialize"#)) {
        replace_file(&template.join(NO_16_BITS_MARK), b"")?;
    }
    require("wineserver", &["--wait"])?;
    // Copies have no use for a timestamp that would make Wine rewrite the files they share.
    fs::write(template.join(".update-timestamp"), "disable\n").at(&template)?;
    fs::write(&stamp, version).at(&stamp)?;
    Ok(template)
}

/// Fills `to` with copies of the files in `from`, links to its large folders, and empty folders for the rest.
fn mirror(from: &Path, to: &Path) -> Result<()> {
    const OWN: [&str; 4] = ["dosdevices", "drive_c", "windows", "temp"];
    for entry in fs::read_dir(from).at(from)? {
        let name = entry.at(from)?.file_name();
        let (source, target) = (from.join(&name), to.join(&name));
        if OWN.iter().any(|own| name == *own) {
            fs::create_dir(&target).at(&target)?;
        } else if source.is_dir() || source.extension().is_some_and(|extension| extension == "exe") {
            link(&source, &target)?;
        } else {
            fs::copy(&source, &target).at(&source)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(source: &Path, target: &Path) -> Result<()> {
    std::os::unix::fs::symlink(source, target).at(target)
}

#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> Result<()> {
    Err(Error::MissingTool("wine".into()))
}
